// A stride is all that can happen from one rest to the next. It depends on only a few cells, so it is worked out once
// for each way that those stand, and then serves every game that agrees on them. A short stride ends where a track is
// changed, so that an attack's dice are worked through once whoever is how hurt. A long one is a whole action.
import { refuseAbove } from "../../dice/counting/ways.ts";
import type { Recorder } from "../trace/recorder.ts";
import type { Block } from "../trace/trace-tree.ts";
import { Flow } from "./absorption.ts";
import { type Budget, Chain } from "./markov-chain.ts";
import type { Successors } from "./paths.ts";
import { type Condition, Conditions, type Keyed } from "./read-set.ts";
import type { Weights } from "./weights.ts";

interface Stride<W> {
  blocks: Block[];
  weights: W[];
  /** For each block in turn: how many slots change, then each with what it is XORed with. */
  writes: number[];
  conditions: Condition[];
  /** A bit for each of the world's first cells that it depends on. */
  firstCells: number;
}

const MOST_KEPT = 40_000;

export class Strides<W> implements Successors<W> {
  /** The `firstCells` of all the strides taken since it was set to 0. */
  firstCells = 0;
  private readonly chain: Chain<W>;
  private readonly recorder: Recorder;
  private readonly weights: Weights<W>;
  private readonly conditions: Conditions;
  /** By block. They hold for as long as no further cell turns out to change. */
  private known: (Keyed<Stride<W>> | undefined)[] = [];
  private slots = 0;
  private kept = 0;

  constructor(recorder: Recorder, weights: Weights<W>, budget: Budget, rest: number, shorter: Successors<W>) {
    this.recorder = recorder;
    this.weights = weights;
    this.conditions = new Conditions(recorder.changes);
    this.chain = new Chain(recorder, weights, budget, rest, shorter, this.conditions);
  }

  private workOut(block: Block, changes: Int32Array): Stride<W> {
    const { chain, weights, recorder, conditions } = this;
    conditions.begin(changes);
    chain.grow(block, changes);
    const flow = chain.size > 2 ? new Flow(chain, weights) : undefined;
    const resting = flow?.fromStart() ?? [weights.zero, weights.one];
    refuseAbove(flow?.lost ?? 0, 0);
    const stride: Stride<W> = { blocks: [], weights: [], writes: [], conditions: conditions.noted, firstCells: 0 };
    const bitOf = (slot: number): number =>
      slot >= 0 && recorder.changes.cells[slot]! < 32 ? 1 << recorder.changes.cells[slot]! : 0;
    for (const { slot, other } of conditions.noted) stride.firstCells |= bitOf(slot) | bitOf(other);
    for (let state = 1; state < chain.size; state++) {
      if (resting[state] === weights.zero) continue;
      const [next, after, counted] = [chain.blockOf(state)!, chain.changesOf(state), stride.writes.push(0) - 1];
      for (let slot = 0; next.end === undefined && slot < recorder.changes.count; slot++)
        if (after[slot] !== changes[slot])
          stride.writes[counted] = stride.writes.push(slot, after[slot]! ^ changes[slot]!) - counted - 1;
      stride.blocks.push(next);
      stride.weights.push(resting[state]!);
    }
    return stride;
  }

  private from(block: Block, changes: Int32Array): Stride<W> {
    const { count } = this.recorder.changes;
    if (this.slots !== count || this.kept > MOST_KEPT) [this.known, this.slots, this.kept] = [[], count, 0];
    while (this.known.length <= block.id) this.known.push(undefined);
    let stride = Conditions.find(this.known[block.id], changes);
    if (stride) return stride;
    stride = this.workOut(block, changes);
    this.known[block.id] = this.conditions.file(this.known[block.id], stride);
    this.kept++;
    return stride;
  }

  link(block: Block, changes: Int32Array, chain: Chain<W>, conditions: Conditions | undefined): void {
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
