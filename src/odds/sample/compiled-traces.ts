// Compiled traces, as in a tracing compiler. Trace trees are shallow, so that the interpreter has few paths to record,
// and trees that follow each other test much the same cells. A compiled trace inlines several trees and tests each cell
// once. The traces that start at one tree form a decision tree, and all of them lie in one flat array.
//
// If three trees in a row test `Life > 0`, `Life > 0` and `Life <= 3`, the trace has one fork on Life for each bound,
// and one JUMP that makes all of their writes.
import { withCapacity } from "../../vm/index.ts";
import type { DeltaEncoding } from "../trace/state-delta.ts";
import type { TraceTree } from "../trace/trace-tree.ts";

/**
 * A link is 0 until it is known. One above 0 leads to a fork:
 *   slot, another slot, low, top, and then a link for each of 0 to `top`
 * It takes the one slot less the other, less `low`, and follows that link, or the nearer of the first and the last.
 *
 * One below 0 leads to an entry that stops the walk:
 *   ASK, query, link
 *   JUMP, next tree, steps, effect, where it ends, and then slots with what goes in them
 */
export const LOW = 2;
export const TOP = 3;
export const LINKS = 4;
export const ASK = 1;
export const JUMP = 2;
export const QUERY = 1;
export const ASKED = 2;
export const NEXT_TREE = 1;
export const STEPS = 2;
export const EFFECT = 3;
export const END = 4;
export const WRITES = 5;

const MAX_CELLS = 4_000_000;
const MAX_VALUES_IN_FORK = 24;

/**
 * The compiled code of one trace tree. A slot that no rule writes is a constant, and gets no fork: there is one
 * specialisation for each way that the `constants` stand. Scenes that start differently share those that they can.
 */
export interface Specialisations {
  tree: number;
  constants: number[];
  inlined: TraceTree[];
  /** By the values of the constants: where that specialisation's first link lies. */
  entries: Map<string, number>;
  entry: number;
}

export class CompiledTraces {
  code: Int32Array = new Int32Array(1024);
  /** By trace tree: the first link of its specialisation for the current start. */
  roots: Int32Array = new Int32Array(64);
  private size = 1;
  private byTree: (Specialisations | undefined)[] = [];
  /** By a tree that they inline, or a slot that they take to be constant. */
  private readonly dependents = new Map<TraceTree | number, Set<Specialisations>>();
  private invalidationsSeen = 0;
  private readonly encoding: DeltaEncoding;

  constructor(encoding: DeltaEncoding) {
    this.encoding = encoding;
  }

  /** Called for a new start, whose constants may differ. */
  begin(): void {
    this.roots.fill(0);
    for (const specialisations of this.byTree) if (specialisations) specialisations.entry = 0;
  }

  private invalidate(specialisations: Specialisations): void {
    specialisations.entries.clear();
    specialisations.constants = [];
    specialisations.inlined = [];
    specialisations.entry = this.roots[specialisations.tree] = 0;
  }

  /** Invalidates the code that rests on an assumption which has since failed. */
  revise(): void {
    const { invalidations } = this.encoding;
    for (; this.invalidationsSeen < invalidations.length; this.invalidationsSeen++) {
      const invalidation = invalidations[this.invalidationsSeen]!;
      for (const specialisations of this.dependents.get(invalidation) ?? []) this.invalidate(specialisations);
      this.dependents.delete(invalidation);
    }
  }

  /** The specialisations of a tree, with `entry` set for the current constants. */
  specialisationsOf({ id }: TraceTree, values: Int32Array): Specialisations {
    if (this.size > MAX_CELLS) {
      this.code.fill(0, 0, this.size);
      this.size = 1;
      for (const specialisations of this.byTree) if (specialisations) this.invalidate(specialisations);
    }
    while (this.byTree.length <= id) this.byTree.push(undefined);
    const specialisations = (this.byTree[id] ??= {
      tree: id,
      constants: [],
      inlined: [],
      entries: new Map(),
      entry: 0,
    });
    if (specialisations.entry !== 0) return specialisations;
    const key = specialisations.constants.reduce((so, slot) => `${so} ${values[slot]}`, "");
    specialisations.entry = specialisations.entries.get(key) ?? this.allocate(1);
    specialisations.entries.set(key, specialisations.entry);
    this.roots = withCapacity(this.roots, id + 1);
    return specialisations;
  }

  /** Makes the current specialisation the one that is walked. */
  root({ tree, entry }: Specialisations): void {
    this.roots[tree] = this.code[entry]!;
  }

  inlines(specialisations: Specialisations, tree: TraceTree): void {
    if (specialisations.inlined.includes(tree)) return;
    specialisations.inlined.push(tree);
    this.dependsOn(specialisations, tree);
  }

  private dependsOn(specialisations: Specialisations, on: TraceTree | number): void {
    (this.dependents.get(on) ?? this.dependents.set(on, new Set()).get(on)!).add(specialisations);
  }

  /** No specialisation so far has read the slot, so each is valid for any one value of it. */
  assumesConstant(specialisations: Specialisations, slot: number, value: number): void {
    if (specialisations.constants.includes(slot)) return;
    const baseline = this.encoding.baseline[this.encoding.cells[slot]!];
    specialisations.constants.push(slot);
    specialisations.entries = new Map(
      [...specialisations.entries].map(([key, entry]) => [
        `${key} ${entry === specialisations.entry ? value : baseline}`,
        entry,
      ]),
    );
    this.dependsOn(specialisations, slot);
  }

  /** Returns where the new cells start. */
  allocate(cells: number): number {
    this.code = withCapacity(this.code, (this.size += cells));
    return this.size - cells;
  }

  private newFork(link: number, slot: number, other: number, low: number, top: number): number {
    const at = this.allocate(LINKS + top + 1);
    const { code } = this;
    code[at] = slot;
    code[at + 1] = other;
    code[at + LOW] = low;
    code[at + TOP] = top;
    return (code[link] = at);
  }

  /** The link after `link` for a difference, at a fork that is made if it is not there. */
  fork(link: number, slot: number, other: number, low: number, top: number, found: number): number {
    const at = this.code[link] || this.newFork(link, slot, other, low, top);
    return at + LINKS + Math.max(0, Math.min(top, found - low));
  }

  /**
   * The same for an exact value. The fork widens to take it in, or else its first or last link leads to another fork.
   */
  forkOnValue(link: number, slot: number, zero: number, value: number): number {
    for (;;) {
      const at = this.code[link] || this.newFork(link, slot, zero, value - 1, 2);
      const low = this.code[at + LOW]!;
      const top = this.code[at + TOP]!;
      if (value > low && value < low + top) return at + LINKS + value - low;
      const lowest = Math.min(low, value - 1);
      const span = Math.max(low + top, value + 1) - lowest;
      if (span > MAX_VALUES_IN_FORK) link = at + LINKS + (value <= low ? 0 : top);
      else {
        const links = this.newFork(link, slot, zero, lowest, span) + LINKS;
        const { code } = this;
        code.copyWithin(links + low - lowest + 1, at + LINKS + 1, at + LINKS + top);
        code[links] = code[at + LINKS]!;
        code[links + span] = code[at + LINKS + top]!;
      }
    }
  }

  /** The link after `link`, at an entry that asks something of the dice. */
  ask(link: number, query: number): number {
    if (this.code[link] === 0) {
      const at = this.allocate(ASKED + 1);
      this.code[at] = ASK;
      this.code[at + QUERY] = query;
      this.code[link] = -at;
    }
    return ASKED - this.code[link]!;
  }
}
