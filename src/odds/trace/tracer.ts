// The tracer watches the interpreter run one path, and grafts that path onto a trace tree. The first read of a cell
// becomes a guard, and later reads of it need none. A cell that has never been seen to change is assumed constant: it
// gets no guard, and the tree is invalidated if the cell ever changes.
//
// For example, a path that reads Armor (never changed), tests Life > 0 and writes Mood adds one guard, on Life, and a
// leaf.
import { UNBOUNDED } from "../../dice/index.ts";
import type { DecisionPoint, WorldObserver } from "../../vm/index.ts";
import type { DiceQuery } from "./lazy-rolls.ts";
import type { DeltaEncoding } from "./state-delta.ts";
import { CHOICE, SPLIT, TEST, TraceNode, type TraceTree, wayFrom } from "./trace-tree.ts";

export class Tracer implements WorldObserver {
  /** How many times the path has branched. */
  branchings = 0;
  /** The world as it was at the start of the tree. */
  private found: Int32Array = new Int32Array(0);
  private tree!: TraceTree;
  private readonly encoding: DeltaEncoding;
  /** The node last passed, and the edge by which it was left. From a split, the edge is the answer. */
  private at: TraceNode | undefined;
  private way: ReturnType<typeof wayFrom> | number = 0;
  private pass = 0;
  private slotsAtStart = 0;
  /** By cell: the number of the path in which its value became known, and of the path that wrote it. */
  private readonly known: Int32Array;
  private readonly changed: Int32Array;
  private readonly values: Int32Array;
  private written: number[] = [];
  private tested: number[] = [];

  constructor(encoding: DeltaEncoding) {
    this.encoding = encoding;
    this.known = encoding.blank();
    this.changed = encoding.blank();
    this.values = encoding.blank();
  }

  begin(tree: TraceTree, world: Int32Array): void {
    this.tree = tree;
    this.found = world;
    this.at = undefined;
    this.branchings = 0;
    this.pass++;
    this.slotsAtStart = this.encoding.count;
    this.written = [];
    this.tested = [];
  }

  private next(): TraceNode | undefined {
    const { at, way } = this;
    return !at ? this.tree.root : typeof way === "number" ? at.branches!.get(way) : at[way];
  }

  private graft(node: TraceNode): TraceNode {
    const { at, way } = this;
    if (!at) this.tree.root = node;
    else if (typeof way === "number") at.branches!.set(way, node);
    else at[way] = node;
    return node;
  }

  private test(cell: number, low: number, high: number, exact: boolean, other = -1): void {
    const { found, encoding } = this;
    const value = other < 0 ? found[cell]! : Number(found[cell]! < found[other]!);
    this.branchings++;
    do {
      let node = this.next();
      if (!node) {
        node = this.graft(new TraceNode(TEST));
        node.slot = encoding.slots[cell]!;
        node.baseline = encoding.baseline[cell]!;
        node.low = low;
        node.high = high;
        node.exact = exact;
        if (other >= 0) {
          node.other = encoding.slots[other]!;
          node.otherBaseline = encoding.baseline[other]!;
        }
      }
      this.at = node;
      this.way = wayFrom(node, value);
    } while (exact && this.way !== "yes");
  }

  /** Whether the path need not branch on a cell: it is known already, or has never changed. */
  private isSettled(cell: number): boolean {
    if (this.known[cell] === this.pass) return true;
    if (this.encoding.slots[cell]! >= 0) return false;
    this.known[cell] = this.pass;
    this.encoding.assumeConstant(cell, this.tree);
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
    const knowsOne = this.isSettled(cell);
    const knowsOther = this.isSettled(other);
    if (knowsOther) this.tests(cell, this.valueOf(other), UNBOUNDED);
    else if (knowsOne) this.tests(other, -UNBOUNDED, this.valueOf(cell));
    else this.test(cell, 1, 1, false, other);
  }

  writes(cell: number, value: number): void {
    this.isSettled(cell);
    if (this.changed[cell] !== this.pass) this.written.push(cell);
    this.known[cell] = this.changed[cell] = this.pass;
    this.values[cell] = value;
  }

  splits(query: DiceQuery, answer: number): void {
    let node = this.next();
    if (!node) {
      node = this.graft(new TraceNode(SPLIT));
      node.query = query;
      node.branches = new Map();
    }
    this.branchings++;
    this.at = node;
    this.way = answer;
  }

  chooses(point: DecisionPoint, move: number): void {
    this.at = this.next() ?? this.graft(Object.assign(new TraceNode(CHOICE), { point, branches: new Map() }));
    this.way = move;
  }

  /** Ends the path. A path that changed a cell for the first time lacks guards on it, and is thrown away. */
  finish(leaf: TraceNode): void {
    const { encoding, values } = this;
    const writes: number[] = [];
    for (const cell of this.written) {
      const change = values[cell]! ^ encoding.baseline[cell]!;
      if (!change && encoding.slots[cell]! < 0) continue;
      encoding.markWritten(cell);
      writes.push(encoding.slots[cell]!, change);
    }
    if (writes.length > 0) leaf.writes = Int32Array.from(writes);
    if (encoding.count === this.slotsAtStart) this.graft(leaf);
  }
}
