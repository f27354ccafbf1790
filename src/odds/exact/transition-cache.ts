// A stride is all that can happen from one rest to the next. It depends on only a few cells, so it is worked out once
// for each way that those stand, and then serves every game that agrees on them. A short stride ends where a track is
// changed, so that an attack's dice are worked through once whoever is how hurt. A long one is a whole action.
import { refuseAbove } from "../../dice/index.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { TraceTree } from "../trace/trace-tree.ts";
import { AbsorptionSolver } from "./absorption.ts";
import { type Budget, MarkovChain } from "./markov-chain.ts";
import type { Successors } from "./paths.ts";
import { type DecisionTree, type ReadCondition, ReadSet } from "./read-set.ts";
import type { Weights } from "./weights.ts";

interface Transition<W> {
  blocks: TraceTree[];
  weights: W[];
  /** For each block in turn: how many slots change, then each with what it is XORed with. */
  writes: number[];
  conditions: ReadCondition[];
  /** A bit for each of the world's first cells that it depends on. */
  firstCells: number;
}

const MOST_KEPT = 40_000;

export class TransitionCache<W> implements Successors<W> {
  /** The `firstCells` of all the strides taken since it was set to 0. */
  firstCells = 0;
  private readonly chain: MarkovChain<W>;
  private readonly recorder: Recorder;
  private readonly weights: Weights<W>;
  private readonly conditions: ReadSet;
  /** By block. They hold for as long as no further cell turns out to change. */
  private known: (DecisionTree<Transition<W>> | undefined)[] = [];
  private slots = 0;
  private kept = 0;

  constructor(recorder: Recorder, weights: Weights<W>, budget: Budget, rest: number, shorter: Successors<W>) {
    this.recorder = recorder;
    this.weights = weights;
    this.conditions = new ReadSet(recorder.delta);
    this.chain = new MarkovChain(recorder, weights, budget, rest, shorter, this.conditions);
  }

  private workOut(block: TraceTree, changes: Int32Array): Transition<W> {
    const { chain, weights, recorder, conditions } = this;
    conditions.begin(changes);
    chain.grow(block, changes);
    const flow = chain.size > 2 ? new AbsorptionSolver(chain, weights) : undefined;
    const resting = flow?.fromStart() ?? [weights.zero, weights.one];
    refuseAbove(flow?.lost ?? 0, 0);
    const stride: Transition<W> = { blocks: [], weights: [], writes: [], conditions: conditions.noted, firstCells: 0 };
    const bitOf = (slot: number): number =>
      slot >= 0 && recorder.delta.cells[slot]! < 32 ? 1 << recorder.delta.cells[slot]! : 0;
    for (const { slot, other } of conditions.noted) stride.firstCells |= bitOf(slot) | bitOf(other);
    for (let state = 1; state < chain.size; state++) {
      if (resting[state] === weights.zero) continue;
      const [next, after, counted] = [chain.treeOf(state)!, chain.deltaOf(state), stride.writes.push(0) - 1];
      for (let slot = 0; next.end === undefined && slot < recorder.delta.count; slot++)
        if (after[slot] !== changes[slot])
          stride.writes[counted] = stride.writes.push(slot, after[slot]! ^ changes[slot]!) - counted - 1;
      stride.blocks.push(next);
      stride.weights.push(resting[state]!);
    }
    return stride;
  }

  private from(block: TraceTree, changes: Int32Array): Transition<W> {
    const { count } = this.recorder.delta;
    if (this.slots !== count || this.kept > MOST_KEPT) [this.known, this.slots, this.kept] = [[], count, 0];
    while (this.known.length <= block.id) this.known.push(undefined);
    let stride = ReadSet.find(this.known[block.id], changes);
    if (stride) return stride;
    stride = this.workOut(block, changes);
    this.known[block.id] = this.conditions.file(this.known[block.id], stride);
    this.kept++;
    return stride;
  }

  link(block: TraceTree, changes: Int32Array, chain: MarkovChain<W>, conditions: ReadSet | undefined): void {
    const stride = this.from(block, changes);
    const { blocks, weights, writes } = stride;
    this.firstCells |= stride.firstCells;
    if (conditions) for (const condition of stride.conditions) conditions.note(condition);
    for (let index = 0, start = 1; index < blocks.length; index++) {
      const end = start + writes[start - 1]!;
      for (let at = start; at < end; at += 2) changes[writes[at]!]! ^= writes[at + 1]!;
      chain.link(blocks[index]!, changes, weights[index]!);
      for (let at = start; at < end; at += 2) changes[writes[at]!]! ^= writes[at + 1]!;
      start = end + 1;
    }
  }
}
