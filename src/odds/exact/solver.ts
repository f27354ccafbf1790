// Exact odds: builds the Markov chain of a scene, with a state between each two actions, and finds its absorption
// probabilities.
import { WorkLimitExceeded } from "../../dice/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { Recorder } from "../trace/recorder.ts";
import { AT_ACTION, AT_CHANGE, AT_END, type EndingKey } from "../trace/trace-tree.ts";
import { AbsorptionSolver } from "./absorption.ts";
import { Budget, MarkovChain, type SceneChain, UNRESOLVED } from "./markov-chain.ts";
import { Paths } from "./paths.ts";
import { TransitionCache } from "./transition-cache.ts";
import { FLOATS, type Arithmetic } from "./weights.ts";

export interface Solution<W> {
  ends: Map<EndingKey, W>;
  /** States from which no roll leads to an end. */
  endless: { state: number; chance: W }[];
  unresolved: number;
  /** A bit for each of the world's first cells that the answer depends on, if they were known to change. */
  firstCells: number;
  /** Valid until the solver is next used. */
  chain: SceneChain<W>;
}

/** The successors of a state after one whole action. */
export function actionTransitions<W>(recorder: Recorder, weights: Arithmetic<W>, budget: Budget): TransitionCache<W> {
  const short = new TransitionCache(recorder, weights, budget, AT_CHANGE, new Paths(recorder, weights, budget));
  return new TransitionCache(recorder, weights, budget, AT_ACTION, short);
}

/** Where a chain ends up. */
export function solutionOf<W>(chain: SceneChain<W>, weights: Arithmetic<W>): Solution<W> {
  const absorption = new AbsorptionSolver(chain, weights);
  const absorbed = absorption.fromStart();
  const solution: Solution<W> = { ends: new Map(), endless: [], unresolved: absorption.lost, firstCells: 0, chain };
  for (let state = 1; state < absorbed.length; state++) {
    const chance = absorbed[state]!;
    if (chance === weights.zero) continue;
    const { end } = chain.treeOf(state)!;
    if (end === undefined) solution.endless.push({ state, chance });
    else if (end === UNRESOLVED) solution.unresolved += weights.toNumber(chance);
    else solution.ends.set(end, chance);
  }
  return solution;
}

export class ExactSolver<W> {
  private readonly recorder: Recorder;
  private readonly weights: Arithmetic<W>;
  private readonly budget = new Budget();
  /** The states explored by the last `solve`, even if it gave up. */
  chain!: MarkovChain<W>;
  private actions!: TransitionCache<W>;

  constructor(recorder: Recorder, weights: Arithmetic<W>) {
    this.recorder = recorder;
    this.weights = weights;
    this.begin();
  }

  private begin(): void {
    const { recorder, weights, budget } = this;
    this.actions = actionTransitions(recorder, weights, budget);
    this.chain = new MarkovChain(recorder, weights, budget, AT_END, this.actions);
  }

  private explore(start: Int32Array, untilEnd: boolean): Solution<W> {
    const { chain, recorder, weights, actions } = this;
    actions.firstCells = 0;
    chain.grow(recorder.first, start, untilEnd);
    return { ...solutionOf(chain, weights), firstCells: actions.firstCells };
  }

  /** Undefined if that takes more than `states`, or leaves more than `tolerance` unresolved. */
  solve(
    states: number,
    tolerance: number,
    start = this.recorder.encoding.blank(),
    untilEnd = false,
  ): Solution<W> | undefined {
    const { budget } = this;
    budget.left = states;
    try {
      const solution = this.explore(start, untilEnd);
      if (solution.unresolved <= tolerance) return solution;
      if (!budget.cutShort || budget.epsilon === 0) return undefined;
      // In a very long scene every single state is unlikely, so none may be left out.
      budget.epsilon = 0;
      this.begin();
      return this.solve(states, tolerance, start, untilEnd);
    } catch (error) {
      if (error instanceof WorkLimitExceeded) return undefined;
      throw error;
    }
  }

  /** Whether it can be shown, within `states`, that no roll leads to an end. */
  isEndless(states: number): boolean {
    return this.solve(states, 0, undefined, true) !== undefined;
  }
}

/** Each state at which a stage of an adventure starts, with the probability of passing through it. */
export function stageVisits({ chain }: Solution<number>): { state: number; chance: number }[] {
  const absorption = new AbsorptionSolver(chain, FLOATS);
  const visits = (absorption.visits = absorption.zeros());
  absorption.fromStart();
  return visits.flatMap((chance, state) =>
    chance > 0 && (chain.treeOf(state)?.stage ?? -1) >= 0 ? [{ state, chance }] : [],
  );
}

const NO_MORE_ROUNDS = 1e-12;

export interface Lengths {
  /** The chance of ending in each round, up to the limit of rounds. */
  chances: number[];
  /** Of the runs that end later still: their probability, and their rounds summed by probability. */
  tail?: { chance: number; rounds: number };
}

/** The distribution of rounds, over the runs whose ending `counts`. */
export function lengthsOf({ chain, ends: all }: Solution<number>, counts: (end: EndingKey) => boolean): Lengths {
  const ends = new Map([...all].filter(([end]) => counts(end)));
  const startsRound = Array.from({ length: chain.size }, (_, state) => chain.treeOf(state)?.startsRound ?? false);
  const finals = startsRound.flatMap((_, state) => (ends.has(chain.treeOf(state)?.end ?? UNRESOLVED) ? [state] : []));
  const endedIn = (absorbed: readonly number[]): number => finals.reduce((sum, state) => sum + absorbed[state]!, 0);
  const atRoundStarts = (chances: number[]): number[] => {
    for (let state = 0; state < chances.length; state++) if (!startsRound[state]) chances[state] = 0;
    return chances;
  };
  const oneRound = new AbsorptionSolver(chain, FLOATS, (state) => startsRound[state]!);
  const chances: number[] = [];
  let left = [...ends.values()].reduce((sum, chance) => sum + chance, 0);
  let absorbed = oneRound.fromStart();
  for (; ; absorbed = oneRound.run(atRoundStarts(absorbed))) {
    chances.push(endedIn(absorbed));
    left -= chances.at(-1)!;
    if (left < NO_MORE_ROUNDS) return { chances };
    if (chances.length > LIMITS.rounds) break;
  }
  // Each further start of a round counts by the chance that the run then goes on to end.
  const toTheEnd = new AbsorptionSolver(chain, FLOATS);
  const visits = (toTheEnd.visits = toTheEnd.zeros());
  const chance = endedIn(toTheEnd.run(atRoundStarts(absorbed)));
  const further = endedIn(toTheEnd.run(atRoundStarts(visits)));
  return { chances, tail: { chance, rounds: chance * LIMITS.rounds + further } };
}
