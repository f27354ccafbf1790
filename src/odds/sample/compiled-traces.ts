// Blocks are short, so that the interpreter has few paths to run, and one after another they ask much the same things.
// A shortcut joins several and asks each thing once. Those that start at one block form a tree, and all the trees lie
// in one flat array, where they are quick to walk.
import { withCapacity } from "../../vm/index.ts";
import type { DeltaEncoding } from "../trace/state-delta.ts";
import type { TraceTree } from "../trace/trace-tree.ts";

/**
 * A link is 0 until it is known. One above 0 leads to a fork:
 *   slot, another slot, low, top, and then a link for each of 0 to `top`
 * It takes the one slot less the other, less `low`, and follows that link, or the nearer of the first and the last.
 *
 * One below 0 leads to an entry that stops the walk:
 *   ASK, inquiry, link
 *   JUMP, block, steps, deed, where it ends, and then slots with what goes in them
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
 * The trees of one block. A slot that no rule writes is not asked after in a tree: there is a tree for each way that
 * the `fixed` slots stand, so games that start differently share the trees of the blocks that cannot tell them apart.
 */
export interface Specialisations {
  tree: number;
  constants: number[];
  inlined: TraceTree[];
  /** Where each tree's first link lies. */
  entries: Map<string, number>;
  entry: number;
}

export class CompiledTraces {
  code: Int32Array = new Int32Array(1024);
  /** By block, the first link of its tree for the game in hand. */
  roots: Int32Array = new Int32Array(64);
  private size = 1;
  private byTree: (Specialisations | undefined)[] = [];
  /** By a block that they pass through, or a slot that they take to be fixed. */
  private readonly dependents = new Map<TraceTree | number, Set<Specialisations>>();
  private invalidationsSeen = 0;
  private readonly encoding: DeltaEncoding;

  constructor(encoding: DeltaEncoding) {
    this.encoding = encoding;
  }

  /** For a game whose fixed slots may stand otherwise. */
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

  /** Drops the trees that rest on something which has turned out not to be so. */
  revise(): void {
    const { invalidations } = this.encoding;
    for (; this.invalidationsSeen < invalidations.length; this.invalidationsSeen++) {
      const invalidation = invalidations[this.invalidationsSeen]!;
      for (const specialisations of this.dependents.get(invalidation) ?? []) this.invalidate(specialisations);
      this.dependents.delete(invalidation);
    }
  }

  /** The grove of a block, with the tree for this game ready. */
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

  /** Makes what has been added to its tree the first thing walked. */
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

  /** No tree so far has asked after the slot, so each will do for any one way that it stands. */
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

  /** Says where some new cells start. */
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

  /** The same for a very value. The fork widens to take it in, or else its first or last link leads to another. */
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
