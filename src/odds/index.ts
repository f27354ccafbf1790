export { type Fraction, fractionText, quotient, reduced } from "./exact/fractions.ts";
export { ExactSolver, type Lengths, lengthsOf, type Solution, solutionOf, stageVisits } from "./exact/solver.ts";
export { FLOATS, fractions, FractionsUnavailable, type Arithmetic } from "./exact/weights.ts";
export { exploreGame, type GameGraph } from "./game/game-graph.ts";
export { MAXIMISER, MINIMISER, type Objective, type SolvedGame, solveGame } from "./game/strategy-iteration.ts";
export { Sampler } from "./sample/sampler.ts";
export { type EndOf, Recorder, type Recording } from "./trace/recorder.ts";
export type { EndingKey, TraceState } from "./trace/trace-tree.ts";
