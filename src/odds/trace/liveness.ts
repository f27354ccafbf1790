// Liveness analysis of registers. Two states that differ only in dead registers go on alike, so dead registers are
// zeroed before a state is interned.
import { isLazyRoll } from "../../dice/index.ts";
import { CALLER, type Machine, PC, type Routine } from "../../vm/index.ts";

/** For each instruction, a bit for each register that something may read before it is overwritten. */
function liveRegisters({ code, size }: Routine): Int32Array {
  const words = (size + 31) >> 5;
  const live = new Int32Array((code.length + 1) * words);
  const kept = new Int32Array(code.length * words).fill(-1);
  code.forEach(({ reads, writes }, pc) => {
    for (const register of reads) live[pc * words + (register >> 5)]! |= 1 << (register & 31);
    for (const register of writes) kept[pc * words + (register >> 5)]! &= ~(1 << (register & 31));
  });
  for (let grew = true; grew;) {
    grew = false;
    for (let pc = code.length - 1; pc >= 0; pc--) {
      for (const label of code[pc]!.next) {
        for (let word = 0, at = pc * words; word < words; word++, at++) {
          const more = live[label.pc * words + word]! & kept[at]! & ~live[at]!;
          live[at]! |= more;
          grew ||= more !== 0;
        }
      }
    }
  }
  return live;
}

const known = new WeakMap<Routine, Int32Array>();

/** Zeroes the dead registers of every frame on the stack. */
export function clearDeadRegisters(machine: Machine): void {
  const { stack } = machine;
  for (let frame = machine.frame; frame >= 0; frame = stack[frame + CALLER]!) {
    const routine = machine.routineAt(frame);
    const live = known.get(routine) ?? known.set(routine, liveRegisters(routine)).get(routine)!;
    const at = stack[frame + PC]! * ((routine.size + 31) >> 5);
    for (let register = routine.head; register < routine.size; register++)
      if (!(live[at + (register >> 5)]! & (1 << (register & 31)))) stack[frame + register] = 0;
  }
}

/** Maps each register that holds a lazy roll, in the stack and in the queue. */
export function replaceLazyRolls(machine: Machine, replace: (id: number) => number): void {
  const visit = (cells: Int32Array, frame: number, { head, size }: Routine): void => {
    for (let at = frame + head; at < frame + size; at++) if (isLazyRoll(cells[at]!)) cells[at] = replace(cells[at]!);
  };
  for (const frame of machine.frames()) visit(machine.stack, frame, machine.routineAt(frame));
  for (const frame of machine.queue) visit(frame, 0, machine.routineOf(frame));
}
