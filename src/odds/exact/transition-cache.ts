// A transition is the distribution of what happens from one boundary to the next. It reads few cells, so it is computed
// once for each way that those stand, and then serves every state that agrees on them.
//
// Two caches are stacked. The inner one runs between changes to tracks, so an attack's dice are counted once however
// hurt anyone is. The outer one runs over a whole action.
import { refuseAbove } from "../../dice/index.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { TraceTree } from "../trace/trace-tree.ts";
import { AbsorptionSolver } from "./absorption.ts";
import { type Budget, MarkovChain, type Successors } from "./markov-chain.ts";
import { type DecisionTree, type ReadCondition, ReadSet } from "./read-set.ts";
import type { Arithmetic } from "./weights.ts";

interface Transition<W> {
  trees: TraceTree[];
  weights: W[];
  /** For each tree in turn: a count of cells, and then pairs of a slot and the value to XOR into it. */
  writes: number[];
  reads: ReadCondition[];
  /** A bit for each of the world's first cells that it depends on. */
  firstCells: number;
}

/** An entry takes about a kilobyte. */
const MAX_ENTRIES = 40_000;

export class TransitionCache<W> implements Successors<W> {
  /** The union of `firstCells` over the transitions taken since this was set to 0. */
  firstCells = 0;
  private readonly chain: MarkovChain<W>;
  private readonly recorder: Recorder;
  private readonly weights: Arithmetic<W>;
  private readonly reads: ReadSet;
  /** By tree. The entries hold until another cell gets a slot. */
  private known: (DecisionTree<Transition<W>> | undefined)[] = [];
  private slots = 0;
  private kept = 0;

  constructor(recorder: Recorder, weights: Arithmetic<W>, budget: Budget, boundary: number, shorter: Successors<W>) {
    this.recorder = recorder;
    this.weights = weights;
    this.reads = new ReadSet(recorder.encoding);
    this.chain = new MarkovChain(recorder, weights, budget, boundary, shorter, this.reads);
  }

  private compute(tree: TraceTree, delta: Int32Array): Transition<W> {
    const { chain, weights, recorder, reads } = this;
    reads.begin(delta);
    chain.grow(tree, delta);
    const absorption = chain.size > 2 ? new AbsorptionSolver(chain, weights) : undefined;
    const absorbed = absorption?.fromStart() ?? [weights.zero, weights.one];
    refuseAbove(absorption?.lost ?? 0, 0);
    const transition: Transition<W> = { trees: [], weights: [], writes: [], reads: reads.noted, firstCells: 0 };
    const bitOf = (slot: number): number =>
      slot >= 0 && recorder.encoding.cells[slot]! < 32 ? 1 << recorder.encoding.cells[slot]! : 0;
    for (const { slot, other } of reads.noted) transition.firstCells |= bitOf(slot) | bitOf(other);
    for (let state = 1; state < chain.size; state++) {
      if (absorbed[state] === weights.zero) continue;
      const next = chain.treeOf(state)!;
      const after = chain.deltaOf(state);
      const counted = transition.writes.push(0) - 1;
      for (let slot = 0; next.end === undefined && slot < recorder.encoding.count; slot++)
        if (after[slot] !== delta[slot])
          transition.writes[counted] = transition.writes.push(slot, after[slot]! ^ delta[slot]!) - counted - 1;
      transition.trees.push(next);
      transition.weights.push(absorbed[state]!);
    }
    return transition;
  }

  forget(): void {
    this.known = [];
    this.slots = this.recorder.encoding.count;
    this.kept = 0;
  }

  private from(tree: TraceTree, delta: Int32Array): Transition<W> {
    const { count } = this.recorder.encoding;
    if (this.slots !== count || this.kept > MAX_ENTRIES) this.forget();
    while (this.known.length <= tree.id) this.known.push(undefined);
    let transition = ReadSet.find(this.known[tree.id], delta);
    if (transition) return transition;
    transition = this.compute(tree, delta);
    if (!this.recorder.uses("transitions")) return transition;
    this.known[tree.id] = this.reads.file(this.known[tree.id], transition);
    this.kept++;
    return transition;
  }

  link(tree: TraceTree, delta: Int32Array, chain: MarkovChain<W>, reads: ReadSet | undefined): void {
    const transition = this.from(tree, delta);
    const { trees, weights, writes } = transition;
    this.firstCells |= transition.firstCells;
    if (reads) for (const condition of transition.reads) reads.note(condition);
    for (let index = 0, start = 1; index < trees.length; index++) {
      const end = start + writes[start - 1]!;
      for (let at = start; at < end; at += 2) delta[writes[at]!]! ^= writes[at + 1]!;
      chain.link(trees[index]!, delta, weights[index]!);
      for (let at = start; at < end; at += 2) delta[writes[at]!]! ^= writes[at + 1]!;
      start = end + 1;
    }
  }
}
