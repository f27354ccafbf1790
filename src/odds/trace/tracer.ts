// Watches the interpreter run one path through a block, and grafts that path onto the block's tree.
import { EDGE } from "../../dice/index.ts";
import type { WorldObserver } from "../../vm/index.ts";
import type { DiceQuery } from "./lazy-rolls.ts";
import type { StateDelta } from "./state-delta.ts";
import { SPLIT, TEST, TraceNode, type TraceTree, wayFrom } from "./trace-tree.ts";

export class Tracer implements WorldObserver {
  /** How many times the path has branched. */
  turns = 0;
  /** The world as the block found it. */
  private found: Int32Array = new Int32Array(0);
  private block!: TraceTree;
  private readonly changes: StateDelta;
  /** The node last passed, and which way it was left by: from a split, that is the answer. */
  private at: TraceNode | undefined;
  private way: ReturnType<typeof wayFrom> | number = 0;
  private pass = 0;
  private slotsAtStart = 0;
  /** By cell: the pass in which its value became known, and in which it was written. */
  private readonly known: Int32Array;
  private readonly changed: Int32Array;
  private readonly values: Int32Array;
  private written: number[] = [];
  private tested: number[] = [];

  constructor(changes: StateDelta) {
    this.changes = changes;
    [this.known, this.changed, this.values] = [changes.blank(), changes.blank(), changes.blank()];
  }

  begin(block: TraceTree, world: Int32Array): void {
    this.block = block;
    this.found = world;
    this.at = undefined;
    this.turns = 0;
    this.pass++;
    this.slotsAtStart = this.changes.count;
    this.written = [];
    this.tested = [];
  }

  private next(): TraceNode | undefined {
    const { at, way } = this;
    return !at ? this.block.root : typeof way === "number" ? at.branches!.get(way) : at[way];
  }

  private graft(node: TraceNode): TraceNode {
    const { at, way } = this;
    if (!at) this.block.root = node;
    else if (typeof way === "number") at.branches!.set(way, node);
    else at[way] = node;
    return node;
  }

  private test(cell: number, low: number, high: number, exact: boolean, other = -1): void {
    const { found, changes } = this;
    const value = other < 0 ? found[cell]! : Number(found[cell]! < found[other]!);
    this.turns++;
    do {
      let node = this.next();
      if (!node) {
        node = this.graft(new TraceNode(TEST));
        node.slot = changes.slots[cell]!;
        node.usual = changes.baseline[cell]!;
        node.low = low;
        node.high = high;
        node.exact = exact;
        if (other >= 0) [node.other, node.otherUsual] = [changes.slots[other]!, changes.baseline[other]!];
      }
      this.at = node;
      this.way = wayFrom(node, value);
    } while (exact && this.way !== "yes");
  }

  /** Whether the path need not branch on a cell: it is known already, or has never changed. */
  private isSettled(cell: number): boolean {
    if (this.known[cell] === this.pass) return true;
    if (this.changes.slots[cell]! >= 0) return false;
    this.known[cell] = this.pass;
    this.changes.trust(cell, this.block);
    return true;
  }

  reads(cell: number): void {
    if (this.isSettled(cell)) return;
    this.known[cell] = this.pass;
    this.test(cell, this.found[cell]!, this.found[cell]!, true);
  }

  tests(cell: number, low: number, high: number): void {
    if (this.isSettled(cell)) return;
    const { tested } = this;
    for (let at = 0; at < tested.length; at += 3)
      if (tested[at] === cell && tested[at + 1] === low && tested[at + 2] === high) return;
    tested.push(cell, low, high);
    this.test(cell, low, high, false);
  }

  private valueOf(cell: number): number {
    return (this.changed[cell] === this.pass ? this.values : this.found)[cell]!;
  }

  compares(cell: number, other: number): void {
    const [knowsOne, knowsOther] = [this.isSettled(cell), this.isSettled(other)];
    if (knowsOther) this.tests(cell, this.valueOf(other), EDGE);
    else if (knowsOne) this.tests(other, -EDGE, this.valueOf(cell));
    else this.test(cell, 1, 1, false, other);
  }

  writes(cell: number, value: number): void {
    this.isSettled(cell);
    if (this.changed[cell] !== this.pass) this.written.push(cell);
    this.known[cell] = this.changed[cell] = this.pass;
    this.values[cell] = value;
  }

  splits(inquiry: DiceQuery, answer: number): void {
    let node = this.next();
    if (!node) {
      node = this.graft(new TraceNode(SPLIT));
      node.inquiry = inquiry;
      node.branches = new Map();
    }
    this.turns++;
    this.at = node;
    this.way = answer;
  }

  /** Ends the path. If it changed a cell for the first time, it is not kept, and must be run again. */
  finish(leaf: TraceNode): void {
    const { changes, values } = this;
    const writes: number[] = [];
    for (const cell of this.written) {
      const change = values[cell]! ^ changes.baseline[cell]!;
      if (!change && changes.slots[cell]! < 0) continue;
      changes.move(cell);
      writes.push(changes.slots[cell]!, change);
    }
    if (writes.length > 0) leaf.writes = Int32Array.from(writes);
    if (changes.count === this.slotsAtStart) this.graft(leaf);
  }
}
