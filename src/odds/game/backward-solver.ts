// Solves one scene from many starts, by memoised backward induction. The chain is kept, with the value of each state, so
// a new start costs only the states that no earlier start reached.
//
// A fight against a monster with 6 Life passes through all the states of a fight against the same monster with 5.
import { WorkLimitExceeded } from "../../dice/index.ts";
import { Budget, MarkovChain, UNRESOLVED } from "../exact/markov-chain.ts";
import { actionTransitions } from "../exact/solver.ts";
import type { TransitionCache } from "../exact/transition-cache.ts";
import { FLOATS } from "../exact/weights.ts";
import type { Recorder } from "../trace/recorder.ts";
import { AT_END, type EndingKey } from "../trace/trace-tree.ts";
import { PolicyEvaluator } from "./policy-evaluation.ts";

/** Past this the chain is begun again, which keeps its table in the processor's cache. */
const MAX_KEPT_STATES = 12_000;

/** Undefined for an ending that one number cannot account for. */
type Payoff = (end: EndingKey) => number | undefined;

export class BackwardSolver {
  private readonly recorder: Recorder;
  private readonly payoffOf: Payoff;
  private readonly budget = new Budget();
  private readonly actions: TransitionCache<number>;
  private readonly chain: MarkovChain<number>;
  private slots = -1;
  // The chain as a game in which each state has one move.
  private moves = new Int32Array(0);
  private strategy = new Int32Array(0);
  private firstEdge = new Int32Array(0);
  private values = new Float64Array(0);

  constructor(recorder: Recorder, payoffOf: Payoff) {
    this.recorder = recorder;
    this.payoffOf = payoffOf;
    this.actions = actionTransitions(recorder, FLOATS, this.budget);
    this.chain = new MarkovChain(recorder, FLOATS, this.budget, AT_END, this.actions);
  }

  /** A bit for each of the world's first cells that any answer so far has depended on. */
  get firstCells(): number {
    return this.actions.firstCells;
  }

  private makeRoom(size: number): void {
    if (size < this.moves.length) return;
    const { firstEdge, values } = this;
    this.moves = Int32Array.from({ length: 2 * size }, (_, state) => state);
    this.strategy = new Int32Array(2 * size);
    (this.firstEdge = new Int32Array(2 * size)).set(firstEdge);
    (this.values = new Float64Array(2 * size)).set(values);
  }

  /** Gives values to the states from `from` on. Says whether play is sure to reach an end from all of them. */
  private evaluate(from: number): boolean {
    const { chain } = this;
    const { size, first, to, weights: chances } = chain;
    this.makeRoom(size);
    const { moves, strategy, firstEdge, values } = this;
    const open: number[] = [];
    for (let state = from; state < size; state++) {
      const { end } = chain.treeOf(state)!;
      const value = end === undefined ? 0 : end === UNRESOLVED ? undefined : this.payoffOf(end);
      if (value === undefined) return false;
      if (end === undefined) open.push(state);
      values[state] = value;
      firstEdge[state] = first[state]!;
    }
    firstEdge[size] = chain.edges;
    const evaluator = new PolicyEvaluator({ size, firstMove: moves, firstEdge, to, chances }, strategy, values, 0);
    evaluator.evaluate(Int32Array.from(open));
    return !evaluator.foundEndless;
  }

  /**
   * The expected payoff. Undefined if it takes more than `states` new states, or if play might not end or cannot all be
   * followed, which only the forward solver can account for.
   */
  solve(start: Int32Array, states: number): number | undefined {
    const { chain, recorder } = this;
    // A cell with no slot was read without a guard, so `firstCells` does not speak for the states from before it had one.
    if (this.slots !== recorder.encoding.count || chain.size > MAX_KEPT_STATES) chain.clear();
    const slots = recorder.encoding.count;
    const known = chain.size;
    this.slots = -1;
    this.budget.left = states;
    try {
      const state = chain.extend(recorder.first, start);
      if (!this.evaluate(known)) return undefined;
      this.slots = slots;
      return this.values[state];
    } catch (error) {
      if (error instanceof WorkLimitExceeded) return undefined;
      throw error;
    }
  }
}
