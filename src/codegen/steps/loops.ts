import type { StepOf } from "../../graph/index.ts";
import { type Machine, NEXT, NOBODY } from "../../vm/index.ts";
import { jump } from "../assembler.ts";
import type { EmitContext } from "../context.ts";
import { link } from "../env.ts";
import { linkGroup } from "../formulas/groups.ts";

/** Whether a member still belongs is asked when its turn comes. */
export function emitForEach({ group, until, steps, span }: StepOf<"for each">, context: EmitContext): void {
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const cursor = frame.register({ name: group.as, own: false });
  assembler.assign(span, cursor, () => NOBODY);
  const start = assembler.mark();
  const end = assembler.label();
  if (until) assembler.goIf(span, link(until, env), end);
  const { candidates, has } = linkGroup(group, env);
  assembler.uses(cursor);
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
  assembler.emit(span, advance, { jumps: [end] });
  linker.emit(steps, context);
  assembler.goTo(span, start);
  assembler.mark(end);
}

export function emitRepeat(step: StepOf<"repeat">, context: EmitContext): void {
  const { times, until, steps, span } = step;
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const left = assembler.registers();
  if (times) assembler.assign(span, left, link(times, env));
  const start = assembler.mark();
  const end = assembler.label();
  if (until) assembler.goIf(span, link(until, env), end);
  else {
    assembler.uses(left);
    assembler.goIf(span, (machine) => machine.stack[machine.frame + left]!-- <= 0, end);
  }
  if (frame.happening?.hasRounds && frame.happening.steps.includes(step))
    assembler.emit(span, (machine) => machine.pause({ kind: "round", proceed: () => machine.resume() }));
  linker.emit(steps, context);
  assembler.goTo(span, start);
  assembler.mark(end);
}
