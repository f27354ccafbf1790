export { type Fraction, fractionText, quotient, reduced } from "./exact/fractions.ts";
export { ExactSolver, type Lengths, lengthsOf, type Solution } from "./exact/solver.ts";
export { FLOATS, fractions, FractionsUnavailable, type Arithmetic } from "./exact/weights.ts";
export { Sampler } from "./sample/sampler.ts";
export { type EndOf, Recorder } from "./trace/recorder.ts";
export type { EndingKey } from "./trace/trace-tree.ts";
