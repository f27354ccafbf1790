import type { Cells } from "../../vm/index.ts";
import type { DeltaEncoding } from "../trace/state-delta.ts";

/** The state being sampled: by slot, the value itself rather than its delta. */
export class SlotValues implements Cells {
  readonly values: Int32Array;
  /** Two places past the slots: one that stays 0, and one for what the dice have just answered. */
  readonly zero: number;
  readonly answer: number;
  /** How many slots it holds. */
  count = 0;
  private readonly encoding: DeltaEncoding;
  private readonly slots: Int32Array;
  private readonly scratch: Int32Array;

  constructor(encoding: DeltaEncoding) {
    this.encoding = encoding;
    this.slots = encoding.slots;
    this.scratch = encoding.blank();
    this.zero = this.scratch.length;
    this.answer = this.scratch.length + 1;
    this.values = new Int32Array(this.scratch.length + 2);
  }

  /** Slots past the end of `delta` are at their baseline. */
  load(delta: Int32Array): void {
    const { baseline, cells } = this.encoding;
    for (let slot = 0; slot < cells.length; slot++)
      this.values[slot] = baseline[cells[slot]!]! ^ (slot < delta.length ? delta[slot]! : 0);
    this.count = cells.length;
  }

  /** Takes in the slots that have been allocated since the last load. */
  extend(): void {
    const { baseline, cells } = this.encoding;
    for (; this.count < cells.length; this.count++) this.values[this.count] = baseline[cells[this.count]!]!;
  }

  /** Valid until the next call. */
  asDelta(): Int32Array {
    const { baseline, cells } = this.encoding;
    for (let slot = 0; slot < cells.length; slot++) this.scratch[slot] = this.values[slot]! ^ baseline[cells[slot]!]!;
    return this.scratch;
  }

  read(at: number): number {
    return this.values[this.slots[at]!]!;
  }

  write(at: number, value: number): void {
    this.values[this.slots[at]!] = value;
  }
}
