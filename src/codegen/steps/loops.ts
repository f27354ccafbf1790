import {
  type Dice,
  type DiceView,
  facesOf,
  isLazyRoll,
  isPool,
  landed,
  partsOf,
  type Pool,
  UNBOUNDED,
} from "../../dice/index.ts";
import { type Group, handsOutTurns, type StepOf } from "../../graph/index.ts";
import { type Machine, NEXT, NOBODY } from "../../vm/index.ts";
import { jump } from "../assembler.ts";
import type { EmitContext } from "../context.ts";
import { type Env, link } from "../env.ts";
import { linkCondition } from "../formulas/formulas.ts";
import { linkGroup } from "../formulas/groups.ts";
import { answer } from "../formulas/readings.ts";

/** The highest set of a lazy pool below a face, found by two readings. It is 0 if no dice are left. */
function peelSet(machine: Machine, roll: number, below: number, { die }: Pool, env: Env): Dice {
  const rest: DiceView = { of: roll, pick: [[-UNBOUNDED, below - 1]] };
  const face = answer(machine, { read: "highest", of: rest }, env);
  const count = answer(machine, { read: "count", of: rest, pick: [[face, face]] }, env);
  return count > 0 ? landed(die, Array<number>(count).fill(face)) : 0;
}

/**
 * Goes through the parts of a roll, from the highest down. The sets of a lazy pool are peeled off one at a time, and the
 * oracle may then forget them, so the exact odds of the loop are a dynamic program over the faces.
 */
function emitForEachPart(step: StepOf<"for each">, group: Group & { of: "parts" }, context: EmitContext): void {
  const { until, steps, span } = step;
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const { store } = env.stats;
  const member = frame.register({ name: group.as, own: false });
  const roll = assembler.registers();
  /** For sets, the face of the last one. For other parts, how many have been taken. */
  const cursor = assembler.registers();
  assembler.assign(span, roll, link(group.roll, env));
  assembler.assign(span, cursor, () => (group.part === "set" ? UNBOUNDED : 0));
  const start = assembler.mark();
  const end = assembler.label();
  if (until) assembler.goIf(span, link(until, env), end);
  assembler.uses(roll, cursor);
  const advance = (machine: Machine): void => {
    const id = machine.get(roll);
    const at = machine.get(cursor);
    const recipe = group.part === "set" && isLazyRoll(id) ? store.oracle?.recipeOf(id) : undefined;
    const isPeeled = recipe !== undefined && isPool(recipe) && !recipe.die.pile;
    const parts = isPeeled ? [peelSet(machine, id, at, recipe, env)] : partsOf(group.part, store.dice(id));
    const next = group.part === "set" ? parts.find((part) => part !== 0 && facesOf(part)[0]! < at) : parts[at];
    if (next === undefined) return jump(machine, end);
    const faces = facesOf(next);
    machine.set(member, store.idOfDice(next));
    machine.set(cursor, group.part === "set" ? faces[0]! : at + 1);
    if (isPeeled) store.oracle?.narrow(id, faces[0]!, faces.length);
  };
  assembler.emit(span, advance, { jumps: [end], writes: [member] });
  if (group.where) {
    const belongs = linkCondition(group.where, env);
    assembler.goIf(span, (machine) => !belongs(machine), start);
  }
  linker.emit(steps, context);
  assembler.goTo(span, start);
  assembler.mark(end);
}

/**
 * Whether a member still belongs is asked when its turn comes. One who is summoned meanwhile gets a turn in the round,
 * but is not caught by the blast that brought it.
 */
export function emitForEach(step: StepOf<"for each">, context: EmitContext): void {
  const { group, until, steps, span } = step;
  if (group.of === "parts") return emitForEachPart(step, group, context);
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const cursor = frame.register({ name: group.as, own: false });
  assembler.assign(span, cursor, () => NOBODY);
  const { reach, graph } = env.stats.layout;
  const skipsNewcomers = group.of === "creatures" && reach.summons.length > 0 && !handsOutTurns(steps, graph);
  const headcount = skipsNewcomers ? assembler.registers() : undefined;
  if (headcount !== undefined) assembler.assign(span, headcount, (machine) => machine.creatures);
  const start = assembler.mark();
  const end = assembler.label();
  if (until) assembler.goIf(span, link(until, env), end);
  const { candidates, has } = linkGroup(group, env);
  assembler.uses(cursor);
  const last = headcount === undefined ? undefined : assembler.read(headcount);
  const after = (machine: Machine, member: number): number => {
    if (group.of === "creatures") return env.stats.layout.cell(machine, member, NEXT);
    const all = candidates(machine);
    machine.spend(all.length >> 3);
    return all[all.indexOf(member) + 1] ?? NOBODY;
  };
  const advance = (machine: Machine): void => {
    for (let next = after(machine, machine.get(cursor)); next !== NOBODY; next = after(machine, next))
      if ((!last || next <= last(machine)) && has(machine, next)) return machine.set(cursor, next);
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
