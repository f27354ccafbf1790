// Plays on through the blocks where no shortcut leads yet, and lays one down along the way that it went.
import { EDGE } from "../../dice/index.ts";
import type { DiceQuery } from "../trace/lazy-rolls.ts";
import type { Recorder } from "../trace/recorder.ts";
import { afterValue, LEAF, TEST, type TraceNode, type TraceTree } from "../trace/trace-tree.ts";
import {
  type CompiledTraces,
  EFFECT,
  END,
  JUMP,
  type Specialisations,
  STEPS,
  TO_BLOCK,
  WRITES,
} from "./compiled-traces.ts";
import type { SlotValues } from "./slot-values.ts";

/** A shortcut ends once it has branched this much. A very value has more branches than a range. */
const [MOST_BRANCHING, OF_VALUE] = [10, 2];

/** In place of a JUMP's deed: there is none, or the block that it leads to starts a round or is an end. */
export const [NO_EFFECT, ARRIVES] = [0, 1];

export class TraceCompiler {
  /** What an ASK and a JUMP stand for, by number. A deed is a leaf that rolls dice or works on the order. */
  readonly inquiries: DiceQuery[] = [];
  readonly effects: (TraceNode | undefined)[] = [undefined, undefined];
  private readonly numbers = new Map<DiceQuery | TraceNode, number>();
  private readonly recorder: Recorder;
  private readonly shortcuts: CompiledTraces;
  private readonly held: SlotValues;
  private readonly answer: (inquiry: DiceQuery) => number;

  // The shortcut being laid.
  private grove!: Specialisations;
  /** Where it has got to, or 0 once its tree has been felled. */
  private link = 0;
  private branching = 0;
  private pass = 0;
  /** By slot: the pass in which it was last met, the least and the most that it can be, and the pass that wrote it. */
  private readonly met: Int32Array;
  private readonly least: Int32Array;
  private readonly most: Int32Array;
  private readonly wrote: Int32Array;
  private readonly written: number[] = [];
  private readonly compared: number[] = [];

  constructor(recorder: Recorder, shortcuts: CompiledTraces, held: SlotValues, answer: (inquiry: DiceQuery) => number) {
    const { delta: changes } = recorder;
    this.recorder = recorder;
    this.shortcuts = shortcuts;
    this.held = held;
    this.answer = answer;
    [this.met, this.least, this.most, this.wrote] = [
      changes.blank(),
      changes.blank(),
      changes.blank(),
      changes.blank(),
    ];
  }

  private numberOf<T extends DiceQuery | TraceNode>(item: T, list: (T | undefined)[]): number {
    if (!this.numbers.has(item)) this.numbers.set(item, list.push(item) - 1);
    return this.numbers.get(item)!;
  }

  private settle(slot: number): void {
    this.met[slot] = this.pass;
    this.least[slot] = this.most[slot] = this.held.values[slot]!;
  }

  /** Whether a slot's value follows from the way here. */
  private isKnown(slot: number): boolean {
    if (this.met[slot] === this.pass) return this.least[slot] === this.most[slot];
    if (this.recorder.delta.moves[slot]) {
      this.met[slot] = this.pass;
      this.least[slot] = -EDGE;
      this.most[slot] = EDGE;
      return false;
    }
    this.shortcuts.fixes(this.grove, slot, this.held.values[slot]!);
    this.settle(slot);
    return true;
  }

  /** Asks whether a slot is below `low`, above `high` or between them, as far as that is open. A range is a point or has one end. */
  private bound(slot: number, low: number, high: number): void {
    const { least, most, held } = this;
    const cutsLow = least[slot]! < low && low <= most[slot]!;
    const cutsHigh = least[slot]! <= high && high < most[slot]!;
    if (!cutsLow && !cutsHigh) return;
    const value = held.values[slot]!;
    const from = cutsLow ? low - 1 : high;
    if (this.link)
      this.link = this.shortcuts.fork(this.link, slot, held.zero, from, (cutsHigh ? high + 1 : low) - from, value);
    this.branching++;
    if (value < low) most[slot] = low - 1;
    else if (value > high) least[slot] = high + 1;
    else [least[slot], most[slot]] = [Math.max(least[slot]!, low), Math.min(most[slot]!, high)];
  }

  private compare(slot: number, other: number): void {
    const { values } = this.held;
    const { compared } = this;
    const [knowsOne, knowsOther] = [this.isKnown(slot), this.isKnown(other)];
    if (knowsOther) return this.bound(slot, values[other]!, EDGE);
    if (knowsOne) return this.bound(other, -EDGE, values[slot]!);
    for (let at = 0; at < compared.length; at += 2) if (compared[at] === slot && compared[at + 1] === other) return;
    compared.push(slot, other);
    if (this.link) this.link = this.shortcuts.fork(this.link, slot, other, -1, 1, values[slot]! - values[other]!);
    this.branching++;
  }

  private test({ slot, other, exact, low, high }: TraceNode): void {
    if (other >= 0) return this.compare(slot, other);
    if (this.isKnown(slot)) return;
    if (!exact) return this.bound(slot, low, high);
    const { held } = this;
    if (this.link) this.link = this.shortcuts.forkOnValue(this.link, slot, held.zero, held.values[slot]!);
    this.branching += OF_VALUE;
    this.settle(slot);
  }

  private split(inquiry: DiceQuery, answer: number): void {
    const { shortcuts, held } = this;
    if (this.link) {
      const asked = shortcuts.ask(this.link, this.numberOf(inquiry, this.inquiries));
      this.link = shortcuts.forkOnValue(asked, held.answer, held.zero, answer);
    }
    this.branching += OF_VALUE;
  }

  private write({ writes }: TraceNode): void {
    const { values } = this.held;
    const { baseline: usual, cells } = this.recorder.delta;
    for (let at = 0; at < writes.length; at += 2) {
      const slot = writes[at]!;
      const value = writes[at + 1]! ^ usual[cells[slot]!]!;
      if (this.isKnown(slot) && values[slot] === value) continue;
      if (this.wrote[slot] !== this.pass) this.written.push(slot);
      this.wrote[slot] = this.pass;
      values[slot] = value;
      this.settle(slot);
    }
  }

  private leafOf(block: TraceTree): TraceNode {
    const { recorder, shortcuts, held, grove } = this;
    const { values } = held;
    // After a recording, the nodes that have been `noted` are passed again.
    let node = block.root;
    for (let depth = 0, noted = 0; node?.sort !== LEAF; noted = Math.max(noted, depth)) {
      if (!node) {
        recorder.record(block, held.asChanges(), this.answer);
        held.extend();
        shortcuts.revise();
        if (grove.tree === 0) this.link = 0;
        [node, depth] = [block.root, 0];
      } else if (node.sort === TEST) {
        if (depth++ >= noted) this.test(node);
        const value = values[node.slot]!;
        node = afterValue(node, node.other < 0 ? value : Number(value < values[node.other]!));
      } else {
        const answer = this.answer(node.inquiry!);
        if (depth++ >= noted) this.split(node.inquiry!, answer);
        node = node.branches!.get(answer);
      }
    }
    return node;
  }

  private jump(block: TraceTree, steps: number, deed: number): number {
    const { shortcuts, written, link } = this;
    const at = shortcuts.claim(WRITES + 2 * written.length);
    const { code } = shortcuts;
    code[at] = JUMP;
    code[at + TO_BLOCK] = block.id;
    code[at + STEPS] = steps;
    code[at + EFFECT] = deed;
    let end = at + WRITES;
    for (const slot of written) {
      code[end++] = slot;
      code[end++] = this.held.values[slot]!;
    }
    code[at + END] = end;
    if (link) {
      code[link] = -at;
      shortcuts.root(this.grove);
    }
    return -at;
  }

  /** The link to follow from a block at which the walk came to nothing. */
  linkFrom(first: TraceTree): number {
    const { shortcuts } = this;
    const grove = (this.grove = shortcuts.groveOf(first, this.held.values));
    if (shortcuts.roots[first.id] !== shortcuts.code[grove.tree]) {
      shortcuts.root(grove);
      return shortcuts.roots[first.id]!;
    }
    this.link = grove.tree;
    this.pass++;
    this.branching = this.written.length = this.compared.length = 0;
    for (let block = first, steps = 0; ;) {
      shortcuts.passes(grove, block);
      const leaf = this.leafOf(block);
      this.write(leaf);
      block = leaf.next!;
      steps += leaf.steps;
      if (leaf.rolls !== 0 || leaf.orders) return this.jump(block, steps, this.numberOf(leaf, this.effects));
      if (block.startsRound || block.end !== undefined) return this.jump(block, steps, ARRIVES);
      const isLongEnough = this.branching >= MOST_BRANCHING && shortcuts.code[this.link] === 0;
      if (isLongEnough || steps > this.recorder.fuel) return this.jump(block, steps, NO_EFFECT);
    }
  }
}
