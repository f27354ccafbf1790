// Turn order and loops. Each creature has a place; those who tie share one, and go in listed order.
import type { StepOf } from "../graph/graph.ts";
import { jump } from "./assembler.ts";
import { link, linkIf, withVariable } from "./env.ts";
import { everyone, linkGroup } from "./groups.ts";
import { KEY, type Layout, PLACE, SORTING } from "./layout.ts";
import { type Machine, NOBODY } from "./machine.ts";
import { originOf, type Site } from "./site.ts";

export const inTurnOrder = (machine: Machine, layout: Layout): number[] =>
  everyone(machine).toSorted((a, b) => layout.cell(machine, a, PLACE) - layout.cell(machine, b, PLACE) || a - b);

/** Whether a member still belongs is asked when its turn comes. */
export function emitForEach({ group, until, steps, span }: StepOf<"for each">, site: Site): void {
  const { frame, env, linker } = site;
  const { asm } = frame;
  const cursor = frame.register({ name: group.as, own: false });
  asm.assign(span, cursor, () => NOBODY);
  const [start, end] = [asm.mark(), asm.label()];
  if (until) asm.goIf(span, link(until, env), end);
  const { candidates, has } = linkGroup(group, env);
  asm.uses(cursor);
  const advance = (machine: Machine): void => {
    const order = group.of === "creatures" ? inTurnOrder(machine, env.sheets.layout) : candidates(machine);
    machine.spend(order.length >> 3);
    for (let at = order.indexOf(machine.get(cursor)) + 1; at < order.length; at++)
      if (has(machine, order[at]!)) return machine.set(cursor, order[at]!);
    jump(machine, end);
  };
  asm.emit(span, advance, { jumps: [end] });
  linker.emit(steps, site);
  asm.goTo(span, start);
  asm.mark(end);
}

export function emitRepeat(step: StepOf<"repeat">, site: Site): void {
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

const [WAITING, KEYED] = [1, 2];

export function emitOrder(
  { refines, as, where, steps, key, lowest, untilUntied, span }: StepOf<"order">,
  site: Site,
): void {
  const { frame, env, linker } = site;
  const { asm } = frame;
  const { layout } = env.sheets;
  const cursor = frame.register({ name: as, own: false });
  const takingPart = asm.shared(() => {
    const { inner, variable } = withVariable(env, as);
    const fits = linkIf(where, inner);
    return (machine: Machine, onlyTied: boolean): number[] => {
      machine.spend(machine.creatures);
      const all = everyone(machine).filter((creature) => ((variable.value = creature), !fits || fits(machine)));
      const places = all.map((creature) => layout.cell(machine, creature, PLACE));
      return all.filter(
        (_, index) => !onlyTied || places.indexOf(places[index]!) !== places.lastIndexOf(places[index]!),
      );
    };
  });
  const call = (onlyTied: boolean) => {
    const find = takingPart();
    return (machine: Machine): boolean => {
      const called = find(machine, onlyTied);
      for (const creature of called) layout.setCell(machine, creature, SORTING, WAITING);
      return called.length > 0;
    };
  };

  if (!refines)
    asm.emit(span, (machine) => everyone(machine).forEach((creature) => layout.setCell(machine, creature, PLACE, 1)));
  const callFirst = call(refines);
  asm.emit(span, (machine) => void callFirst(machine));
  const [next, sort] = [asm.mark(), asm.label()];
  const advance = (machine: Machine): void => {
    machine.set(
      cursor,
      everyone(machine).find((creature) => layout.cell(machine, creature, SORTING) === WAITING) ?? NOBODY,
    );
    if (machine.get(cursor) === NOBODY) jump(machine, sort);
  };
  asm.emit(span, advance, { writes: [cursor], jumps: [sort] });
  linker.emit(steps, site);
  const [creatureNow, score] = [asm.read(cursor), link(key, env)];
  asm.emit(span, (machine) => {
    layout.setCell(machine, creatureNow(machine), KEY, lowest ? score(machine) : -score(machine));
    layout.setCell(machine, creatureNow(machine), SORTING, KEYED);
  });
  asm.goTo(span, next);

  asm.mark(sort);
  asm.emit(span, (machine) => {
    const cell = (creature: number, offset: number): number => layout.cell(machine, creature, offset);
    const compare = (a: number, b: number): number =>
      cell(a, PLACE) - cell(b, PLACE) || cell(b, SORTING) - cell(a, SORTING) || cell(a, KEY) - cell(b, KEY);
    const sorted = everyone(machine).toSorted(compare);
    const places: number[] = [];
    sorted.forEach((creature, index) =>
      places.push(index > 0 && compare(sorted[index - 1]!, creature) === 0 ? places[index - 1]! : index + 1),
    );
    sorted.forEach((creature, index) => machine.world.set([places[index]!, 0, 0], layout.row(creature) + PLACE));
  });
  if (untilUntied) asm.goIf(span, call(true), next);
  asm.emit(span, (machine) => {
    const { trace } = machine;
    if (!trace) return;
    // Only the last word on the order is worth reading.
    for (const note of trace.level.notes) if (note.kind === "order") note.minor = true;
    trace.add({
      kind: "order",
      text: `Order: ${inTurnOrder(machine, layout)
        .map((creature) => layout.nameOf(machine, creature))
        .join(", ")}`,
      ...originOf(site, span),
    });
  });
}
