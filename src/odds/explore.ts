// Follows every roll from one action to the next, and joins the games that meet. The result is a Markov chain.
import { applyWrites, type Block } from "./blocks.ts";
import { Budget, Chain, UNRESOLVED } from "./chain.ts";
import { TooManyWays } from "./dice/ways.ts";
import { Flow } from "./flow.ts";
import type { Recorder } from "./recorder.ts";
import { Strides } from "./strides.ts";
import type { Weights } from "./weights.ts";

/** Rules that can count up for ever are followed until they are this unlikely. */
const RAREST = 1e-60;

export interface Solution<W> {
  ends: Map<string, W>;
  /** States from which no roll leads to an end. */
  endless: { state: number; chance: W }[];
  unresolved: number;
  /** Good until the explorer is next used. */
  chain: Chain<W>;
}

export class Explorer<W> {
  readonly recorder: Recorder;
  readonly weights: Weights<W>;
  private readonly chain: Chain<W>;
  private readonly scratch: Int32Array;
  private rarest = RAREST;
  private strides: Strides<W>;

  constructor(recorder: Recorder, weights: Weights<W>) {
    this.recorder = recorder;
    this.weights = weights;
    this.chain = new Chain(recorder, weights);
    this.scratch = recorder.changes.blank();
    this.strides = new Strides(recorder, weights, RAREST);
  }

  private explore(start: Int32Array, budget: Budget, onEnd?: () => void): Solution<W> {
    const { chain, recorder, scratch, weights } = this;
    const expand = (from: Block, changes: Int32Array): void => {
      for (const { block, writes, weight } of this.strides.from(from, changes, budget)) {
        for (let slot = 0, { count } = recorder.changes; slot < count; slot++) scratch[slot] = changes[slot]!;
        applyWrites(writes, scratch);
        chain.link(block, scratch, weight);
        if (block.end !== undefined) onEnd?.();
      }
    };
    chain.grow(
      () => expand(recorder.first, start),
      expand,
      ({ end }) => end !== undefined,
      budget,
      this.rarest,
    );
    const flow = new Flow(chain, weights);
    const resting = flow.fromStart();
    const solution: Solution<W> = { ends: new Map(), endless: [], unresolved: flow.lost, chain };
    for (let state = 1; state < resting.length; state++) {
      const chance = resting[state]!;
      if (chance === weights.zero) continue;
      const { end } = chain.blockOf(state)!;
      if (end === undefined) solution.endless.push({ state, chance });
      else if (end === UNRESOLVED) solution.unresolved += weights.toNumber(chance);
      else solution.ends.set(end, chance);
    }
    return solution;
  }

  /** Undefined if that takes more than `states`, or leaves more than `tolerance` unresolved. */
  solve(
    states: number,
    tolerance: number,
    start: Int32Array = this.recorder.changes.blank(),
    onEnd?: () => void,
  ): Solution<W> | undefined {
    try {
      const solution = this.explore(start, new Budget(states), onEnd);
      if (solution.unresolved <= tolerance) return solution;
      if (!this.chain.cutShort && !this.strides.cutShort) return undefined;
      // In a very long game every single state is unlikely, so none may be left out.
      this.rarest = 0;
      this.strides = new Strides(this.recorder, this.weights, 0);
      return this.solve(states, tolerance, start);
    } catch (error) {
      if (error instanceof TooManyWays) return undefined;
      throw error;
    }
  }

  /** Whether it can be shown, within `states`, that no roll leads to an end. */
  isEndless(states: number): boolean {
    const giveUp = (): never => {
      throw new TooManyWays();
    };
    return this.solve(states, 0, undefined, giveUp) !== undefined;
  }
}

const NO_MORE_ROUNDS = 1e-12;

/** The chance that a game ends in each round, as far as that can still happen. */
export function roundsOf(
  { chain, ends: all }: Solution<number>,
  counts: (end: string) => boolean,
  weights: Weights<number>,
  mostRounds: number,
): number[] {
  const ends = new Map([...all].filter(([end]) => counts(end)));
  const startsRound = Array.from({ length: chain.size }, (_, state) => chain.blockOf(state)?.startsRound ?? false);
  const finals = startsRound.flatMap((_, state) => (ends.has(chain.blockOf(state)?.end ?? UNRESOLVED) ? [state] : []));
  const flow = new Flow(chain, weights, (state) => startsRound[state]!);
  const chances: number[] = [];
  let left = [...ends.values()].reduce((sum, chance) => sum + chance, 0);
  for (let resting = flow.fromStart(); ; resting = flow.run(resting)) {
    const ended = finals.reduce((sum, state) => sum + resting[state]!, 0);
    chances.push(ended);
    if ((left -= ended) < NO_MORE_ROUNDS || chances.length > mostRounds) return chances;
    for (let state = 0; state < resting.length; state++) if (!startsRound[state]) resting[state] = 0;
  }
}
