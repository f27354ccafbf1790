// The trace compiler. Where no compiled trace leads yet, it walks the trace trees, and emits a trace along the path
// that it took. It keeps an interval for each slot, and leaves out every guard that the intervals already decide.
import { UNBOUNDED } from "../../dice/index.ts";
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
  NEXT_TREE,
  WRITES,
} from "./compiled-traces.ts";
import type { SlotValues } from "./slot-values.ts";

/**
 * A trace ends once it has branched this much. A fork on an exact value counts as OF_VALUE, and one on a range as 1.
 */
const MAX_BRANCHING = 10;
const OF_VALUE = 2;

/** In place of a JUMP's effect: there is none, or the next tree starts a round or a stage, or is an end. */
export const NO_EFFECT = 0;
export const ARRIVES = 1;

export class TraceCompiler {
  /** What an ASK and a JUMP refer to, by number. An effect is a leaf that rolls dice or changes the turn order. */
  readonly queries: DiceQuery[] = [];
  readonly effects: (TraceNode | undefined)[] = [undefined, undefined];
  private readonly numbers = new Map<DiceQuery | TraceNode, number>();
  private readonly recorder: Recorder;
  private readonly compiled: CompiledTraces;
  private readonly current: SlotValues;
  private readonly answer: (query: DiceQuery) => number;

  // The trace being emitted.
  private specialisations!: Specialisations;
  /** The link to fill in next, or 0 once the code has been invalidated. */
  private link = 0;
  private branching = 0;
  private pass = 0;
  /** By slot: the pass in which it was last met, its interval, and the pass that wrote it. */
  private readonly seenIn: Int32Array;
  private readonly least: Int32Array;
  private readonly most: Int32Array;
  private readonly wrote: Int32Array;
  private readonly written: number[] = [];
  private readonly compared: number[] = [];

  constructor(recorder: Recorder, compiled: CompiledTraces, current: SlotValues, answer: (query: DiceQuery) => number) {
    const { encoding: delta } = recorder;
    this.recorder = recorder;
    this.compiled = compiled;
    this.current = current;
    this.answer = answer;
    this.seenIn = delta.blank();
    this.least = delta.blank();
    this.most = delta.blank();
    this.wrote = delta.blank();
  }

  private numberOf<T extends DiceQuery | TraceNode>(item: T, list: (T | undefined)[]): number {
    if (!this.numbers.has(item)) this.numbers.set(item, list.push(item) - 1);
    return this.numbers.get(item)!;
  }

  private settle(slot: number): void {
    this.seenIn[slot] = this.pass;
    this.least[slot] = this.most[slot] = this.current.values[slot]!;
  }

  /** Whether the guards passed so far fix a slot's value. */
  private isKnown(slot: number): boolean {
    if (this.seenIn[slot] === this.pass) return this.least[slot] === this.most[slot];
    if (this.recorder.encoding.isWritten[slot]) {
      this.seenIn[slot] = this.pass;
      this.least[slot] = -UNBOUNDED;
      this.most[slot] = UNBOUNDED;
      return false;
    }
    this.compiled.assumesConstant(this.specialisations, slot, this.current.values[slot]!);
    this.settle(slot);
    return true;
  }

  /** Asks whether a slot is below `low`, above `high` or between them, as far as that is open. A range is a point or has one end. */
  private bound(slot: number, low: number, high: number): void {
    const { least, most, current } = this;
    const cutsLow = least[slot]! < low && low <= most[slot]!;
    const cutsHigh = least[slot]! <= high && high < most[slot]!;
    if (!cutsLow && !cutsHigh) return;
    const value = current.values[slot]!;
    const from = cutsLow ? low - 1 : high;
    if (this.link)
      this.link = this.compiled.fork(this.link, slot, current.zero, from, (cutsHigh ? high + 1 : low) - from, value);
    this.branching++;
    if (value < low) most[slot] = low - 1;
    else if (value > high) least[slot] = high + 1;
    else {
      least[slot] = Math.max(least[slot]!, low);
      most[slot] = Math.min(most[slot]!, high);
    }
  }

  private compare(slot: number, other: number): void {
    const { values } = this.current;
    const { compared } = this;
    const knowsOne = this.isKnown(slot);
    const knowsOther = this.isKnown(other);
    if (knowsOther) return this.bound(slot, values[other]!, UNBOUNDED);
    if (knowsOne) return this.bound(other, -UNBOUNDED, values[slot]!);
    for (let at = 0; at < compared.length; at += 2) if (compared[at] === slot && compared[at + 1] === other) return;
    compared.push(slot, other);
    if (this.link) this.link = this.compiled.fork(this.link, slot, other, -1, 1, values[slot]! - values[other]!);
    this.branching++;
  }

  private test({ slot, other, exact, low, high }: TraceNode): void {
    if (other >= 0) return this.compare(slot, other);
    if (this.isKnown(slot)) return;
    if (!exact) return this.bound(slot, low, high);
    const { current } = this;
    if (this.link) this.link = this.compiled.forkOnValue(this.link, slot, current.zero, current.values[slot]!);
    this.branching += OF_VALUE;
    this.settle(slot);
  }

  private split(query: DiceQuery, answer: number): void {
    const { compiled, current } = this;
    if (this.link) {
      const asked = compiled.ask(this.link, this.numberOf(query, this.queries));
      this.link = compiled.forkOnValue(asked, current.answer, current.zero, answer);
    }
    this.branching += OF_VALUE;
  }

  private write({ writes }: TraceNode): void {
    const { values } = this.current;
    const { baseline, cells } = this.recorder.encoding;
    for (let at = 0; at < writes.length; at += 2) {
      const slot = writes[at]!;
      const value = writes[at + 1]! ^ baseline[cells[slot]!]!;
      if (this.isKnown(slot) && values[slot] === value) continue;
      if (this.wrote[slot] !== this.pass) this.written.push(slot);
      this.wrote[slot] = this.pass;
      values[slot] = value;
      this.settle(slot);
    }
  }

  private leafOf(tree: TraceTree): TraceNode {
    const { recorder, compiled, current, specialisations } = this;
    const { values } = current;
    // After a recording, the nodes that have been `noted` are passed again without emitting.
    let node = tree.root;
    for (let depth = 0, noted = 0; node?.kind !== LEAF; noted = Math.max(noted, depth)) {
      if (!node) {
        recorder.record(tree, current.asDelta(), this.answer);
        current.extend();
        compiled.revise();
        if (specialisations.entry === 0) this.link = 0;
        node = tree.root;
        depth = 0;
      } else if (node.kind === TEST) {
        if (depth++ >= noted) this.test(node);
        const value = values[node.slot]!;
        node = afterValue(node, node.other < 0 ? value : Number(value < values[node.other]!));
      } else {
        const answer = this.answer(node.query!);
        if (depth++ >= noted) this.split(node.query!, answer);
        node = node.branches!.get(answer);
      }
    }
    return node;
  }

  private jump(tree: TraceTree, steps: number, effect: number): number {
    const { compiled, written, link } = this;
    const at = compiled.allocate(WRITES + 2 * written.length);
    const { code } = compiled;
    code[at] = JUMP;
    code[at + NEXT_TREE] = tree.id;
    code[at + STEPS] = steps;
    code[at + EFFECT] = effect;
    let end = at + WRITES;
    for (const slot of written) {
      code[end++] = slot;
      code[end++] = this.current.values[slot]!;
    }
    code[at + END] = end;
    if (link) {
      code[link] = -at;
      compiled.root(this.specialisations);
    }
    return -at;
  }

  /** Compiles on from a tree at which the walk met an empty link. Returns the link to follow. */
  linkFrom(first: TraceTree): number {
    const { compiled } = this;
    const specialisations = (this.specialisations = compiled.specialisationsOf(first, this.current.values));
    if (compiled.roots[first.id] !== compiled.code[specialisations.entry]) {
      compiled.root(specialisations);
      return compiled.roots[first.id]!;
    }
    this.link = this.recorder.uses("compiled traces") ? specialisations.entry : 0;
    this.pass++;
    this.branching = this.written.length = this.compared.length = 0;
    for (let tree = first, steps = 0; ;) {
      compiled.inlines(specialisations, tree);
      const leaf = this.leafOf(tree);
      this.write(leaf);
      tree = leaf.next!;
      steps += leaf.steps;
      if (leaf.rolls !== 0 || leaf.reorder) return this.jump(tree, steps, this.numberOf(leaf, this.effects));
      if (tree.startsRound || tree.stage >= 0 || tree.end !== undefined) return this.jump(tree, steps, ARRIVES);
      const isLongEnough = this.branching >= MAX_BRANCHING && compiled.code[this.link] === 0;
      if (isLongEnough || steps > this.recorder.fuel) return this.jump(tree, steps, NO_EFFECT);
    }
  }
}
