// Most cells of the world never change, so a game is held as only those that have been seen to. Each has a slot, which
// holds its value XOR its usual one: a cell that gets a slot later is then rightly 0 in every game held so far.
import type { Cells } from "../../vm/index.ts";
import type { TraceTree } from "./trace-tree.ts";

export class StateDelta {
  readonly baseline: Int32Array;
  /** By cell; -1 for one that has not changed. */
  readonly slots: Int32Array;
  /** By slot. */
  readonly cells: number[] = [];
  /** By slot: whether a rule has been seen to write it. The others differ only in how a game starts. */
  readonly moves: Int32Array;
  /** In the order that they came about: the blocks that have been forgotten, and the slots that have come to move. */
  readonly invalidations: (TraceTree | number)[] = [];
  /** By cell, the blocks that took it to have its usual value. */
  private readonly trusting: (TraceTree[] | undefined)[];

  constructor(world: Int32Array, mostCells: number) {
    this.baseline = new Int32Array(mostCells);
    this.baseline.set(world);
    this.slots = new Int32Array(mostCells).fill(-1);
    this.moves = this.blank();
    this.trusting = Array.from({ length: mostCells });
  }

  get count(): number {
    return this.cells.length;
  }

  blank(): Int32Array {
    return new Int32Array(this.baseline.length);
  }

  trust(cell: number, block: TraceTree): void {
    const blocks = (this.trusting[cell] ??= []);
    if (blocks[blocks.length - 1] !== block) blocks.push(block);
  }

  /** Gives a cell a slot. What was recorded in the belief that it never changes is forgotten. */
  private admit(cell: number): void {
    if (this.slots[cell]! >= 0) return;
    this.slots[cell] = this.cells.push(cell) - 1;
    for (const block of this.trusting[cell] ?? []) {
      if (block.root) this.invalidations.push(block);
      block.root = undefined;
    }
    this.trusting[cell] = undefined;
  }

  move(cell: number): void {
    this.admit(cell);
    const slot = this.slots[cell]!;
    if (!this.moves[slot]) this.invalidations.push(slot);
    this.moves[slot] = 1;
  }

  of(world: Int32Array): Int32Array {
    const changes = this.blank();
    world.forEach((value, cell) => {
      if (value === this.baseline[cell]) return;
      this.admit(cell);
      changes[this.slots[cell]!] = value ^ this.baseline[cell]!;
    });
    return changes;
  }

  /** Fills in a whole world. */
  expand(changes: Int32Array, world: Int32Array): void {
    const { cells, baseline: usual } = this;
    world.set(usual.subarray(0, world.length));
    for (let slot = 0; slot < cells.length; slot++) if (changes[slot]) world[cells[slot]!]! ^= changes[slot]!;
  }
}

/** A held game as a world, for cells that have slots. */
export class DeltaCells implements Cells {
  changes: Int32Array;
  private readonly slots: Int32Array;
  private readonly usual: Int32Array;

  constructor({ slots, baseline: usual }: StateDelta, changes: Int32Array) {
    this.slots = slots;
    this.usual = usual;
    this.changes = changes;
  }

  read(at: number): number {
    return this.changes[this.slots[at]!]! ^ this.usual[at]!;
  }

  write(at: number, value: number): void {
    this.changes[this.slots[at]!] = value ^ this.usual[at]!;
  }
}
