// Files a result under what had to be so for it to come about, and finds it again for any game of which that is so.
import type { Node } from "./blocks.ts";
import type { Changes } from "./changes.ts";

interface Condition {
  slot: number;
  usual: number;
  low: number;
  high: number;
}

/** A tree of conditions, with results for leaves. */
export interface Keyed<Result> extends Condition {
  yes: Keyed<Result> | undefined;
  no: Keyed<Result> | undefined;
  result: Result | undefined;
}

function isSo({ slot, usual, low, high }: Condition, changes: Int32Array): boolean {
  const value = changes[slot]! ^ usual;
  return low <= value && value <= high;
}

const same = (a: Condition, b: Condition): boolean => a.slot === b.slot && a.low === b.low && a.high === b.high;

export class Conditions {
  private readonly changes: Changes;
  private start: Int32Array;
  private noted: Condition[] = [];
  private pass = 0;
  /** By slot: the pass in which its very value came to matter, and the last range that it was tested against. */
  private readonly exact: Int32Array;
  private ranges: (Condition | undefined)[] = [];

  constructor(changes: Changes) {
    this.changes = changes;
    this.start = changes.blank();
    this.exact = changes.blank();
  }

  static find<Result>(tree: Keyed<Result> | undefined, changes: Int32Array): Result | undefined {
    while (tree && tree.result === undefined) tree = isSo(tree, changes) ? tree.yes : tree.no;
    return tree?.result;
  }

  begin(start: Int32Array): void {
    this.start = start;
    this.noted = [];
    this.ranges = [];
    this.pass++;
  }

  /** A cell that is written counts as read, so that whatever is later asked of it is known too. */
  read(slot: number): void {
    if (this.exact[slot] === this.pass) return;
    this.exact[slot] = this.pass;
    const usual = this.changes.usual[this.changes.cells[slot]!]!;
    const value = this.start[slot]! ^ usual;
    this.noted.push({ slot, usual, low: value, high: value });
  }

  test({ slot, usual, low, high, exact }: Node): void {
    if (exact) return this.read(slot);
    const last = this.ranges[slot];
    if (this.exact[slot] === this.pass || (last?.low === low && last.high === high)) return;
    const condition = (this.ranges[slot] = { slot, usual, low, high });
    if (!this.noted.some((one) => same(one, condition))) this.noted.push(condition);
  }

  /** Returns the tree, which is new if there was none. */
  file<Result>(tree: Keyed<Result> | undefined, result: Result): Keyed<Result> {
    const { start } = this;
    const passed: Keyed<Result>[] = [];
    for (let node = tree; node; node = isSo(node, start) ? node.yes : node.no) passed.push(node);
    let branch: Keyed<Result> = { slot: 0, usual: 0, low: 0, high: 0, yes: undefined, no: undefined, result };
    for (const condition of this.noted.toReversed()) {
      if (passed.some((node) => same(node, condition))) continue;
      const { slot, usual, low, high } = condition;
      const so = isSo(condition, start);
      branch = { slot, usual, low, high, yes: so ? branch : undefined, no: so ? undefined : branch, result: undefined };
    }
    const last = passed.at(-1);
    if (last) last[isSo(last, start) ? "yes" : "no"] = branch;
    return tree ?? branch;
  }
}
