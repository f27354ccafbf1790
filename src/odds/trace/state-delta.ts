// Delta encoding of the world. Most cells never change, so a state holds only the cells that have been seen to. Each of
// those has a slot, which holds the cell's value XOR its baseline. A cell that gets a slot later is thus rightly 0 in
// every state stored before.
import type { Cells } from "../../vm/index.ts";
import type { TraceTree } from "./trace-tree.ts";

export class DeltaEncoding {
  readonly baseline: Int32Array;
  /** By cell: its slot, or -1 if it has never changed. */
  readonly slots: Int32Array;
  /** By slot: its cell. */
  readonly cells: number[] = [];
  /** By slot: whether a rule has been seen to write it. The other slots differ only in how a scene starts. */
  readonly isWritten: Int32Array;
  /** A log for caches to catch up on: the trees that were invalidated, and the slots that were first written. */
  readonly invalidations: (TraceTree | number)[] = [];
  /** By cell: the trees that assume it to be at its baseline. */
  private readonly dependents: (TraceTree[] | undefined)[];

  constructor(world: Int32Array, mostCells: number) {
    this.baseline = new Int32Array(mostCells);
    this.baseline.set(world);
    this.slots = new Int32Array(mostCells).fill(-1);
    this.isWritten = this.blank();
    this.dependents = Array.from({ length: mostCells });
  }

  get count(): number {
    return this.cells.length;
  }

  blank(): Int32Array {
    return new Int32Array(this.baseline.length);
  }

  assumeConstant(cell: number, tree: TraceTree): void {
    const trees = (this.dependents[cell] ??= []);
    if (trees[trees.length - 1] !== tree) trees.push(tree);
  }

  /** Gives a cell a slot, and invalidates the trees that assumed the cell constant. */
  private allocateSlot(cell: number): void {
    if (this.slots[cell]! >= 0) return;
    this.slots[cell] = this.cells.push(cell) - 1;
    for (const tree of this.dependents[cell] ?? []) {
      if (tree.root) this.invalidations.push(tree);
      tree.root = undefined;
    }
    this.dependents[cell] = undefined;
  }

  markWritten(cell: number): void {
    this.allocateSlot(cell);
    const slot = this.slots[cell]!;
    if (!this.isWritten[slot]) this.invalidations.push(slot);
    this.isWritten[slot] = 1;
  }

  encode(world: Int32Array): Int32Array {
    const delta = this.blank();
    world.forEach((value, cell) => {
      if (value === this.baseline[cell]) return;
      this.allocateSlot(cell);
      delta[this.slots[cell]!] = value ^ this.baseline[cell]!;
    });
    return delta;
  }

  /** Fills in a whole world. */
  decode(delta: Int32Array, world: Int32Array): void {
    const { cells, baseline } = this;
    world.set(baseline.subarray(0, world.length));
    for (let slot = 0; slot < cells.length; slot++) if (delta[slot]) world[cells[slot]!]! ^= delta[slot]!;
  }
}

/** A delta seen as a world. Only cells that have slots can be used. */
export class DeltaCells implements Cells {
  delta: Int32Array;
  private readonly slots: Int32Array;
  private readonly baseline: Int32Array;

  constructor({ slots, baseline }: DeltaEncoding, delta: Int32Array) {
    this.slots = slots;
    this.baseline = baseline;
    this.delta = delta;
  }

  read(at: number): number {
    return this.delta[this.slots[at]!]! ^ this.baseline[at]!;
  }

  write(at: number, value: number): void {
    this.delta[this.slots[at]!] = value ^ this.baseline[at]!;
  }
}
