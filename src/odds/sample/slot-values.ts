import type { Cells } from "../../vm/index.ts";
import type { DeltaEncoding } from "../trace/state-delta.ts";

/** The game that is being sampled: by slot, each value itself rather than how it has changed. */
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

  /** Slots past the end of `changes` have not changed. */
  load(encoding: Int32Array): void {
    const { baseline, cells } = this.encoding;
    for (let slot = 0; slot < cells.length; slot++)
      this.values[slot] = baseline[cells[slot]!]! ^ (slot < encoding.length ? encoding[slot]! : 0);
    this.count = cells.length;
  }

  /** Takes in the slots that have been given out since. */
  extend(): void {
    const { baseline, cells } = this.encoding;
    for (; this.count < cells.length; this.count++) this.values[this.count] = baseline[cells[this.count]!]!;
  }

  /** Good until it is next called. */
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
