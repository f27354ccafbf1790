// A Markov chain whose states are games: a block, and the cells that have changed.
import { refuseAbove } from "../../dice/index.ts";
import { RulesError } from "../../syntax/index.ts";
import { Interner } from "../trace/interner.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { TraceTree } from "../trace/trace-tree.ts";
import type { Edges } from "./absorption.ts";
import type { Successors } from "./paths.ts";
import type { ReadSet } from "./read-set.ts";
import { NoFractions, type Weights } from "./weights.ts";

/** The ending of paths too unlikely to follow. It lies outside the 32 bits of any other key. */
export const UNRESOLVED = Number.MIN_SAFE_INTEGER;
/** A limit that is met this rarely is the tail of a rule with no end, not a fault in it. */
const FREAK = 1e-12;
const START = -1;
/** States of a large cast count for more. */
const CELLS_IN_STATE = 64;

/** Counts the states that one answer has explored. */
export class Budget {
  left = 0;
  /** States that are less likely than this are not followed. */
  rarest = 1e-60;
  cutShort = false;

  spend(states: number): void {
    refuseAbove(0, (this.left -= states));
  }
}

export class MarkovChain<W> implements Edges<W> {
  first: number[] = [];
  to: number[] = [];
  weights: W[] = [];

  private readonly states = new Interner();
  /** For each state, the chance that has been seen to flow into it. */
  private reach: number[] = [];
  private from = 0;
  private readonly recorder: Recorder;
  private readonly arithmetic: Weights<W>;
  private readonly scratch: Int32Array;

  private readonly budget: Budget;
  private readonly rest: number;
  private readonly successors: Successors<W>;
  private readonly conditions: ReadSet | undefined;

  /** It goes no further than blocks that are as good to `rest` at. */
  constructor(
    recorder: Recorder,
    arithmetic: Weights<W>,
    budget: Budget,
    rest: number,
    successors: Successors<W>,
    conditions?: ReadSet,
  ) {
    this.budget = budget;
    this.rest = rest;
    this.successors = successors;
    this.conditions = conditions;
    this.recorder = recorder;
    this.arithmetic = arithmetic;
    this.scratch = recorder.delta.blank();
  }

  get size(): number {
    return this.states.size;
  }

  /** State 0 has none. */
  treeOf(state: number): TraceTree | undefined {
    return state === 0 ? undefined : this.recorder.trees[this.states.headOf(state)];
  }

  /** Good until it is next called. */
  deltaOf(state: number): Int32Array {
    this.states.copy(state, this.scratch, this.recorder.delta.count);
    return this.scratch;
  }

  /** Adds an edge from the state being expanded. */
  link(block: TraceTree, changes: Int32Array, weight: W): void {
    let length = block.end === undefined ? this.recorder.delta.count : 0;
    while (length > 0 && changes[length - 1] === 0) length--;
    const state = this.states.idOf(block.id, changes, length);
    if (state === this.reach.length) this.reach.push(0);
    this.reach[state]! += this.reach[this.from]! * this.arithmetic.toNumber(weight);
    this.to.push(state);
    this.weights.push(weight);
  }

  leaveUnresolved(weight: W): void {
    if (this.arithmetic.exact) throw new NoFractions();
    this.link(this.recorder.endTree(UNRESOLVED), this.scratch, weight);
  }

  /** Takes back the edges of the state being expanded. */
  unlink(): void {
    this.to.length = this.weights.length = this.first[this.from]!;
  }

  /** Breadth first, from a state 0 that nothing leads back to. With `untilEnd`, the first end stops it as too much work would. */
  grow(block: TraceTree, changes: Int32Array, untilEnd = false): void {
    this.states.clear();
    this.states.idOf(START, this.scratch, 0);
    this.first = [0];
    this.to = [];
    this.weights = [];
    this.reach = [1];
    this.from = 0;
    for (let slot = 0; slot < this.recorder.delta.count; slot++) this.scratch[slot] = changes[slot]!;
    this.successors.link(block, this.scratch, this, this.conditions);
    for (let state = 1, counted = 1; state < this.size; state++) {
      this.budget.spend((this.size - counted) * (1 + this.recorder.delta.count / CELLS_IN_STATE));
      counted = this.size;
      this.from = state;
      this.first.push(this.to.length);
      const next = this.treeOf(state)!;
      if (next.rest < this.rest) this.expand(state, next);
      else if (untilEnd) this.budget.spend(Infinity);
    }
    this.first.push(this.to.length);
  }

  private expand(state: number, block: TraceTree): void {
    try {
      if (this.reach[state]! >= this.budget.rarest)
        return this.successors.link(block, this.deltaOf(state), this, this.conditions);
      this.budget.cutShort = true;
    } catch (error) {
      if (!(
        error instanceof RulesError &&
        error.diagnostics[0]?.code.startsWith("limit-") &&
        this.reach[state]! < FREAK
      ))
        throw error;
      this.unlink();
    }
    this.leaveUnresolved(this.arithmetic.one);
  }
}
