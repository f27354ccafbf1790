import { type Machine, PC, type Routine } from "../run/machine.ts";

/** For each instruction, the registers that nothing will read again before overwriting them. */
function deadRegisters({ code, head, size }: Routine): number[][] {
  const live = code.map(({ reads }) => new Set(reads));
  for (let grew = true; grew;) {
    grew = false;
    for (let pc = code.length - 1; pc >= 0; pc--) {
      const [{ next, writes }, here] = [code[pc]!, live[pc]!];
      const before = here.size;
      for (const label of next)
        for (const register of live[label.pc] ?? []) if (!writes.includes(register)) here.add(register);
      grew ||= here.size > before;
    }
  }
  const registers = Array.from({ length: size - head }, (_, index) => head + index);
  return live.map((here) => registers.filter((register) => !here.has(register)));
}

const known = new WeakMap<Routine, number[][]>();

/** Clears what can no longer matter, so that games which will go on alike also look alike. */
export function forgetDead(machine: Machine): void {
  for (const frame of machine.frames()) {
    const routine = machine.routineAt(frame);
    const dead = known.get(routine) ?? deadRegisters(routine);
    known.set(routine, dead);
    for (const register of dead[machine.stack[frame + PC]!]!) machine.stack[frame + register] = 0;
  }
}
