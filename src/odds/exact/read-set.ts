// Read sets, for memoising a computation by the cells that it read. A result is filed in a decision tree under the
// conditions that the computation tested, and is found again for any state that meets them.
//
// An attack that read only `Armor = 2` and `Life in 1..` is thus reused whatever the other creatures' Life may be.
import type { DeltaEncoding } from "../trace/state-delta.ts";
import { type Guard, holds } from "../trace/trace-tree.ts";

/** An `exact` condition is on the value itself, and any other on a range. */
export interface ReadCondition extends Guard {
  exact: boolean;
}

const NO_CONDITION: ReadCondition = {
  slot: 0,
  baseline: 0,
  low: 0,
  high: 0,
  other: -1,
  otherBaseline: 0,
  exact: false,
};

const copyOf = ({ slot, baseline, low, high, other, otherBaseline, exact }: ReadCondition): ReadCondition => ({
  slot,
  baseline,
  low,
  high,
  other,
  otherBaseline,
  exact,
});

/** A tree of conditions, with results for leaves. */
export interface DecisionTree<Result> {
  condition: ReadCondition;
  /**
   * An edge is labelled with the value if the condition is exact, and otherwise with 1 or 0. Most nodes have one edge,
   * `first`.
   */
  way: number;
  first: DecisionTree<Result> | undefined;
  others: Map<number, DecisionTree<Result>> | undefined;
  result: Result | undefined;
}

const wayOf = (condition: ReadCondition, delta: Int32Array): number =>
  condition.exact ? delta[condition.slot]! : Number(holds(condition, delta));

function below<Result>(tree: DecisionTree<Result>, delta: Int32Array): DecisionTree<Result> | undefined {
  const way = wayOf(tree.condition, delta);
  return way === tree.way ? tree.first : tree.others?.get(way);
}

const same = (a: ReadCondition, b: ReadCondition): boolean =>
  a.slot === b.slot &&
  a.exact === b.exact &&
  (a.exact || (a.low === b.low && a.high === b.high && a.other === b.other));

export class ReadSet {
  noted: ReadCondition[] = [];
  private start: Int32Array;
  private pass = 0;
  /** By slot: the pass in which its exact value was read, and the last range that it was tested against. */
  private readonly exact: Int32Array;
  private readonly ranges: (ReadCondition | undefined)[] = [];
  private readonly values: ReadCondition[] = [];

  constructor(delta: DeltaEncoding) {
    this.start = delta.blank();
    this.exact = delta.blank();
  }

  static find<Result>(tree: DecisionTree<Result> | undefined, delta: Int32Array): Result | undefined {
    while (tree?.first) tree = below(tree, delta);
    return tree?.result;
  }

  begin(start: Int32Array): void {
    this.start = start;
    this.noted = [];
    this.ranges.fill(undefined);
    this.pass++;
  }

  /** A cell that is written counts as read, so that every later test of it follows from the read set. */
  read(slot: number): void {
    if (this.exact[slot] === this.pass) return;
    this.exact[slot] = this.pass;
    this.noted.push((this.values[slot] ??= copyOf({ ...NO_CONDITION, slot, exact: true })));
  }

  private isExact({ slot, other }: ReadCondition): boolean {
    return this.exact[slot] === this.pass && (other < 0 || this.exact[other] === this.pass);
  }

  note(condition: ReadCondition): void {
    const { slot, other, exact } = condition;
    if (exact) return this.read(slot);
    // One of the two slots may have been written since the start, so their order then does not tell their order now.
    if (other >= 0 && this.exact[other] === this.pass) return this.read(slot);
    if (this.exact[slot] === this.pass) return other < 0 ? undefined : this.read(other);
    while (this.ranges.length <= slot) this.ranges.push(undefined);
    const last = this.ranges[slot];
    if (last && same(last, condition)) return;
    const range = (this.ranges[slot] = copyOf(condition));
    if (!this.noted.some((one) => same(one, range))) this.noted.push(range);
  }

  /** Files a result under the conditions noted since `begin`. Returns the tree, which is new if there was none. */
  file<Result>(tree: DecisionTree<Result> | undefined, result: Result): DecisionTree<Result> {
    const { start } = this;
    const passed: DecisionTree<Result>[] = [];
    for (let node = tree; node; node = below(node, start)) passed.push(node);
    let branch: DecisionTree<Result> = { condition: NO_CONDITION, way: 0, first: undefined, others: undefined, result };
    for (const condition of this.noted.toReversed()) {
      if ((!condition.exact && this.isExact(condition)) || passed.some((node) => same(node.condition, condition)))
        continue;
      branch = { condition, way: wayOf(condition, start), first: branch, others: undefined, result: undefined };
    }
    const last = passed.at(-1);
    if (last) (last.others ??= new Map()).set(wayOf(last.condition, start), branch);
    return tree ?? branch;
  }
}
