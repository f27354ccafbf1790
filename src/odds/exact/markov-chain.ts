// A Markov chain, grown breadth first. A state is a trace tree and a delta, and equal states are merged.
import { refuseAbove } from "../../dice/index.ts";
import { RulesError } from "../../syntax/index.ts";
import { withCapacity } from "../../vm/index.ts";
import { Interner } from "../trace/interner.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { TraceState, TraceTree } from "../trace/trace-tree.ts";
import type { Edges } from "./absorption.ts";
import type { ReadSet } from "./read-set.ts";
import { FractionsUnavailable, type Arithmetic, type Vector } from "./weights.ts";

/** The ending of paths too unlikely to follow. It lies outside the 32 bits of any other key. */
export const UNRESOLVED = Number.MIN_SAFE_INTEGER;
/** A limit that is met this rarely is the tail of a rule with no end, not a fault in it. */
const NEGLIGIBLE_TAIL = 1e-12;
const START = -1;
const FIRST_EDGES = 32;
const CALLS_BETWEEN_REPORTS = 16_384;
/** A state counts once more against the budget for each so many slots. */
const CELLS_IN_STATE = 64;

/** Adds a state's outgoing edges to `chain`, and notes in `reads` what they depended on. */
export interface Successors<W> {
  link(tree: TraceTree, delta: Int32Array, chain: MarkovChain<W>, reads: ReadSet | undefined): void;
}

/** Counts the states that one answer has explored. */
export class Budget {
  left = 0;
  /** States that are less likely than this are not followed. */
  epsilon = 1e-60;
  cutShort = false;

  /** Is told now and then how much is left. It may throw to stop the work. */
  onSpend?: (left: number) => void;
  private calls = 0;

  spend(states: number): void {
    refuseAbove(0, (this.left -= states));
    if (++this.calls % CALLS_BETWEEN_REPORTS === 0) this.onSpend?.(this.left);
  }
}

/** A chain whose states are those of a scene. */
export interface SceneChain<W> extends Edges<W> {
  size: number;
  /** State 0, the root, has no tree. */
  treeOf(state: number): TraceTree | undefined;
  /** Valid until the next call. */
  deltaOf(state: number): Int32Array;
}

export class MarkovChain<W> implements SceneChain<W> {
  first: number[] = [];
  /** These two have room to spare, past the first `edges`. */
  to: Int32Array = new Int32Array(0);
  weights: Vector<W> = [];
  edges = 0;

  private readonly states = new Interner();
  /** By state: the probability seen to flow into it so far, which is a lower bound on reaching it. */
  private reach: number[] = [];
  /** The state being expanded. */
  from = 0;
  private readonly recorder: Recorder;
  private readonly arithmetic: Arithmetic<W>;
  private readonly scratch: Int32Array;

  private readonly budget: Budget;
  private readonly boundary: number;
  private readonly successors: Successors<W>;
  private readonly reads: ReadSet | undefined;

  /** States at a boundary as coarse as `boundary` are not expanded. */
  constructor(
    recorder: Recorder,
    arithmetic: Arithmetic<W>,
    budget: Budget,
    boundary: number,
    successors: Successors<W>,
    reads?: ReadSet,
  ) {
    this.budget = budget;
    this.boundary = boundary;
    this.successors = successors;
    this.reads = reads;
    this.recorder = recorder;
    this.arithmetic = arithmetic;
    this.scratch = recorder.encoding.blank();
  }

  get size(): number {
    return this.states.size;
  }

  treeOf(state: number): TraceTree | undefined {
    return state === 0 ? undefined : this.recorder.trees[this.states.headOf(state)];
  }

  deltaOf(state: number): Int32Array {
    this.states.copy(state, this.scratch, this.recorder.encoding.count);
    return this.scratch;
  }

  private stateOf(tree: TraceTree, delta: Int32Array): number {
    let length = tree.end === undefined ? this.recorder.encoding.count : 0;
    while (length > 0 && delta[length - 1] === 0) length--;
    const state = this.states.idOf(tree.id, delta, length);
    if (state === this.reach.length) this.reach.push(0);
    return state;
  }

  /** Adds an edge from the state being expanded. */
  link(tree: TraceTree, delta: Int32Array, weight: W): void {
    const state = this.stateOf(tree, delta);
    this.reach[state]! += this.reach[this.from]! * this.arithmetic.toNumber(weight);
    if (this.edges === this.to.length) {
      this.to = withCapacity(this.to, this.edges + FIRST_EDGES);
      this.weights = this.arithmetic.enlarged(this.weights, this.to.length);
    }
    this.to[this.edges] = state;
    this.weights[this.edges++] = weight;
  }

  leaveUnresolved(weight: W): void {
    if (this.arithmetic.exact) throw new FractionsUnavailable();
    this.link(this.recorder.endTree(UNRESOLVED), this.scratch, weight);
  }

  /** Takes back the edges of the state being expanded. */
  unlink(): void {
    this.edges = this.first[this.from]!;
  }

  /** Grows the chain from a root that nothing leads back to. With `untilEnd`, meeting an end exhausts the budget. */
  grow(tree: TraceTree, delta: Int32Array, untilEnd = false): void {
    this.clear();
    for (let slot = 0; slot < this.recorder.encoding.count; slot++) this.scratch[slot] = delta[slot]!;
    this.successors.link(tree, this.scratch, this, this.reads);
    this.expandAll(untilEnd);
  }

  /** Grows the chain from several states. The root has an edge to each in turn, all with the same weight. */
  growFrom(starts: readonly TraceState[]): void {
    this.clear();
    for (const { tree, delta } of starts) this.link(tree, delta, this.arithmetic.ratio(1n, BigInt(starts.length)));
    this.expandAll(false);
  }

  /** Grows the chain further, from a state that the root has no edge to. Returns that state. */
  extend(tree: TraceTree, delta: Int32Array): number {
    const known = this.size;
    const state = this.stateOf(tree, delta);
    this.reach[state] = 1;
    this.first.length = known;
    this.expandAll(false, known);
    return state;
  }

  clear(): void {
    this.states.clear();
    this.states.idOf(START, this.scratch, 0);
    this.first = [0];
    this.edges = 0;
    this.reach = [1];
    this.from = 0;
  }

  private expandAll(untilEnd: boolean, from = 1): void {
    for (let state = from, counted = from; state < this.size; state++) {
      this.budget.spend((this.size - counted) * (1 + this.recorder.encoding.count / CELLS_IN_STATE));
      counted = this.size;
      this.from = state;
      this.first.push(this.edges);
      const next = this.treeOf(state)!;
      if (next.boundary < this.boundary) this.expand(state, next);
      else if (untilEnd) this.budget.spend(Infinity);
    }
    this.first.push(this.edges);
  }

  private expand(state: number, tree: TraceTree): void {
    try {
      if (this.reach[state]! >= this.budget.epsilon)
        return this.successors.link(tree, this.deltaOf(state), this, this.reads);
      this.budget.cutShort = true;
    } catch (error) {
      if (!(
        error instanceof RulesError &&
        error.diagnostics[0]?.code.startsWith("limit-") &&
        this.reach[state]! < NEGLIGIBLE_TAIL
      ))
        throw error;
      this.unlink();
    }
    this.leaveUnresolved(this.arithmetic.one);
  }
}
