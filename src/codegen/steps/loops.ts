import type { StepOf } from "../../graph/index.ts";
import { type Machine, NEXT, NOBODY } from "../../vm/index.ts";
import { jump } from "../assembler.ts";
import type { EmitContext } from "../context.ts";
import { link } from "../env.ts";
import { linkGroup } from "../formulas/groups.ts";

/** Whether a member still belongs is asked when its turn comes. */
export function emitForEach({ group, until, steps, span }: StepOf<"for each">, site: EmitContext): void {
  const { frame, env, linker } = site;
  const { asm } = frame;
  const cursor = frame.register({ name: group.as, own: false });
  asm.assign(span, cursor, () => NOBODY);
  const [start, end] = [asm.mark(), asm.label()];
  if (until) asm.goIf(span, link(until, env), end);
  const { candidates, has } = linkGroup(group, env);
  asm.uses(cursor);
  const after = (machine: Machine, member: number): number => {
    if (group.of === "creatures") return env.stats.layout.cell(machine, member, NEXT);
    const all = candidates(machine);
    machine.spend(all.length >> 3);
    return all[all.indexOf(member) + 1] ?? NOBODY;
  };
  const advance = (machine: Machine): void => {
    for (let next = after(machine, machine.get(cursor)); next !== NOBODY; next = after(machine, next))
      if (has(machine, next)) return machine.set(cursor, next);
    jump(machine, end);
  };
  asm.emit(span, advance, { jumps: [end] });
  linker.emit(steps, site);
  asm.goTo(span, start);
  asm.mark(end);
}

export function emitRepeat(step: StepOf<"repeat">, site: EmitContext): void {
  const { times, until, steps, span } = step;
  const { frame, env, linker } = site;
  const { asm } = frame;
  const left = asm.registers();
  if (times) asm.assign(span, left, link(times, env));
  const [start, end] = [asm.mark(), asm.label()];
  if (until) asm.goIf(span, link(until, env), end);
  else {
    asm.uses(left);
    asm.goIf(span, (machine) => machine.stack[machine.frame + left]!-- <= 0, end);
  }
  if (frame.happening?.hasRounds && frame.happening.steps.includes(step))
    asm.emit(span, (machine) => machine.pause({ kind: "round", proceed: () => machine.resume() }));
  linker.emit(steps, site);
  asm.goTo(span, start);
  asm.mark(end);
}
