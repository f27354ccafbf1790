import type { Span } from "../../grammar/index.ts";
import { type Instruction, type Machine, PC, type Read, type Register, type Routine } from "../vm/index.ts";

export interface Label {
  pc: number;
}

interface Effects extends Partial<Pick<Instruction, "marks" | "reorder">> {
  writes?: Register[];
  jumps?: Label[];
  /** It never goes on to the next instruction. */
  final?: boolean;
}

export const jump = (machine: Machine, { pc }: Label): void => machine.set(PC, pc);

/**
 * Builds a routine. The registers that formulas read as they are linked are put down to the next instruction, so that
 * exact odds can tell which registers still matter at a roll.
 */
export class Assembler {
  readonly routine: Routine;
  private reading = new Set<number>();

  constructor(id: number, name: string, head: number) {
    this.routine = { id, name, code: [], head, size: head };
  }

  registers(count = 1): Register {
    return (this.routine.size += count) - count;
  }

  uses(...registers: Register[]): void {
    for (const register of registers) this.reading.add(register);
  }

  read(register: Register): Read {
    this.uses(register);
    return (machine) => machine.stack[machine.frame + register]!;
  }

  /** Links something once for many instructions. Each call of the result counts as reading what it reads. */
  shared<T>(build: () => T): () => T {
    let built: { value: T; reads: number[] } | undefined;
    return () => {
      if (!built) {
        const outer = this.reading;
        this.reading = new Set();
        built = { value: build(), reads: [...this.reading] };
        this.reading = outer;
      }
      for (const register of built.reads) this.reading.add(register);
      return built.value;
    };
  }

  label(): Label {
    return { pc: -1 };
  }

  mark(label: Label = this.label()): Label {
    label.pc = this.routine.code.length;
    return label;
  }

  emit(
    span: Span,
    run: Instruction["run"],
    { writes = [], jumps = [], final = false, marks, reorder }: Effects = {},
  ): void {
    const { code } = this.routine;
    code.push({
      run,
      span,
      reads: [...this.reading],
      writes,
      marks,
      reorder,
      next: final ? jumps : [...jumps, { pc: code.length + 1 }],
    });
    this.reading = new Set();
  }

  goTo(span: Span, label: Label): void {
    this.emit(span, (machine) => jump(machine, label), { jumps: [label], final: true });
  }

  goIf(span: Span, condition: (machine: Machine) => number | boolean, label: Label): void {
    const run = (machine: Machine): void => {
      if (condition(machine)) jump(machine, label);
    };
    this.emit(span, run, { jumps: [label] });
  }

  assign(span: Span, register: Register, value: Read): void {
    this.emit(span, (machine) => machine.set(register, value(machine)), { writes: [register] });
  }
}
