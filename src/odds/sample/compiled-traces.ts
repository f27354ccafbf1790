// Blocks are short, so that the interpreter has few paths to run, and one after another they ask much the same things.
// A shortcut joins several and asks each thing once. Those that start at one block form a tree, and all the trees lie
// in one flat array, where they are quick to walk.
import { grown } from "../../vm/index.ts";
import type { StateDelta } from "../trace/state-delta.ts";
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
export const [LOW, TOP, LINKS] = [2, 3, 4];
export const [ASK, JUMP] = [1, 2];
export const [INQUIRY, ASKED] = [1, 2];
export const [TO_BLOCK, STEPS, EFFECT, END, WRITES] = [1, 2, 3, 4, 5];

const MOST_CELLS = 4_000_000;
const MOST_VALUES_IN_FORK = 24;

/**
 * The trees of one block. A slot that no rule writes is not asked after in a tree: there is a tree for each way that
 * the `fixed` slots stand, so games that start differently share the trees of the blocks that cannot tell them apart.
 */
export interface Specialisations {
  block: number;
  fixed: number[];
  passed: TraceTree[];
  /** Where each tree's first link lies. */
  trees: Map<string, number>;
  tree: number;
}

export class CompiledTraces {
  code: Int32Array = new Int32Array(1024);
  /** By block, the first link of its tree for the game in hand. */
  roots: Int32Array = new Int32Array(64);
  private size = 1;
  private groves: (Specialisations | undefined)[] = [];
  /** By a block that they pass through, or a slot that they take to be fixed. */
  private readonly relying = new Map<TraceTree | number, Set<Specialisations>>();
  private upsetsSeen = 0;
  private readonly changes: StateDelta;

  constructor(changes: StateDelta) {
    this.changes = changes;
  }

  /** For a game whose fixed slots may stand otherwise. */
  begin(): void {
    this.roots.fill(0);
    for (const grove of this.groves) if (grove) grove.tree = 0;
  }

  private invalidate(grove: Specialisations): void {
    grove.trees.clear();
    grove.fixed = [];
    grove.passed = [];
    grove.tree = this.roots[grove.block] = 0;
  }

  /** Drops the trees that rest on something which has turned out not to be so. */
  revise(): void {
    const { invalidations: upsets } = this.changes;
    for (; this.upsetsSeen < upsets.length; this.upsetsSeen++) {
      const upset = upsets[this.upsetsSeen]!;
      for (const grove of this.relying.get(upset) ?? []) this.invalidate(grove);
      this.relying.delete(upset);
    }
  }

  /** The grove of a block, with the tree for this game ready. */
  groveOf({ id }: TraceTree, values: Int32Array): Specialisations {
    if (this.size > MOST_CELLS) {
      this.code.fill(0, 0, this.size);
      this.size = 1;
      for (const grove of this.groves) if (grove) this.invalidate(grove);
    }
    while (this.groves.length <= id) this.groves.push(undefined);
    const grove = (this.groves[id] ??= { block: id, fixed: [], passed: [], trees: new Map(), tree: 0 });
    if (grove.tree !== 0) return grove;
    const key = grove.fixed.reduce((so, slot) => `${so} ${values[slot]}`, "");
    grove.tree = grove.trees.get(key) ?? this.claim(1);
    grove.trees.set(key, grove.tree);
    this.roots = grown(this.roots, id + 1);
    return grove;
  }

  /** Makes what has been added to its tree the first thing walked. */
  root({ block, tree }: Specialisations): void {
    this.roots[block] = this.code[tree]!;
  }

  passes(grove: Specialisations, block: TraceTree): void {
    if (grove.passed.includes(block)) return;
    grove.passed.push(block);
    this.relies(grove, block);
  }

  private relies(grove: Specialisations, on: TraceTree | number): void {
    (this.relying.get(on) ?? this.relying.set(on, new Set()).get(on)!).add(grove);
  }

  /** No tree so far has asked after the slot, so each will do for any one way that it stands. */
  fixes(grove: Specialisations, slot: number, value: number): void {
    if (grove.fixed.includes(slot)) return;
    const usual = this.changes.baseline[this.changes.cells[slot]!];
    grove.fixed.push(slot);
    grove.trees = new Map(
      [...grove.trees].map(([key, tree]) => [`${key} ${tree === grove.tree ? value : usual}`, tree]),
    );
    this.relies(grove, slot);
  }

  /** Says where some new cells start. */
  claim(cells: number): number {
    this.code = grown(this.code, (this.size += cells));
    return this.size - cells;
  }

  private newFork(link: number, slot: number, other: number, low: number, top: number): number {
    const at = this.claim(LINKS + top + 1);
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
      const [low, top] = [this.code[at + LOW]!, this.code[at + TOP]!];
      if (value > low && value < low + top) return at + LINKS + value - low;
      const lowest = Math.min(low, value - 1);
      const span = Math.max(low + top, value + 1) - lowest;
      if (span > MOST_VALUES_IN_FORK) link = at + LINKS + (value <= low ? 0 : top);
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
  ask(link: number, inquiry: number): number {
    if (this.code[link] === 0) {
      const at = this.claim(ASKED + 1);
      this.code[at] = ASK;
      this.code[at + INQUIRY] = inquiry;
      this.code[link] = -at;
    }
    return ASKED - this.code[link]!;
  }
}
