import type { StepOf } from "../../graph/index.ts";
import {
  type Cells,
  inTurnOrder,
  keepTied,
  KEY,
  KEYED,
  levelPlaces,
  type Machine,
  NOBODY,
  placeByKey,
  SORTING,
  WAITING,
} from "../../vm/index.ts";
import { jump } from "../assembler.ts";
import { type EmitContext, originOf } from "../context.ts";
import { link, linkIf, withVariable } from "../env.ts";
import { everyone } from "../formulas/groups.ts";

export function emitOrder(
  { refines, as, where, steps, key, lowest, untilUntied, span }: StepOf<"order">,
  context: EmitContext,
): void {
  const { frame, env, linker } = context;
  const { assembler } = frame;
  const { layout } = env.stats;
  const cursor = frame.register({ name: as, own: false });
  const emitWork = (work: typeof keepTied): void => {
    const reorder = (cells: Cells, creatures: number): void => work(cells, creatures, layout);
    const run = (machine: Machine): void => {
      machine.spend(machine.creatures);
      reorder(machine, machine.creatures);
    };
    assembler.emit(span, run, { reorder });
  };
  const emitCall = (onlyTied: boolean): void => {
    const { inner, variable } = withVariable(env, as);
    const fits = linkIf(where, inner);
    assembler.emit(span, (machine) => {
      const called = everyone(machine).filter((creature) => {
        variable.value = creature;
        return !fits || fits(machine);
      });
      for (const creature of called) layout.setCell(machine, creature, SORTING, WAITING);
    });
    if (onlyTied) emitWork(keepTied);
    assembler.assign(span, cursor, () => NOBODY);
  };
  const waitingAfter = (machine: Machine, last: number): number => {
    for (let creature = last + 1; creature <= machine.creatures; creature++)
      if (layout.cell(machine, creature, SORTING) === WAITING) return creature;
    return NOBODY;
  };

  if (!refines) emitWork(levelPlaces);
  emitCall(refines);
  const next = assembler.mark();
  const sort = assembler.label();
  const last = assembler.read(cursor);
  const advance = (machine: Machine): void => {
    machine.set(cursor, waitingAfter(machine, last(machine)));
    if (machine.get(cursor) === NOBODY) jump(machine, sort);
  };
  assembler.emit(span, advance, { jumps: [sort] });
  linker.emit(steps, { ...context, roller: (machine) => machine.get(cursor) });
  const creatureNow = assembler.read(cursor);
  const score = link(key, env);
  assembler.emit(span, (machine) => {
    layout.setCell(machine, creatureNow(machine), KEY, lowest ? score(machine) : -score(machine));
    layout.setCell(machine, creatureNow(machine), SORTING, KEYED);
  });
  assembler.goTo(span, next);

  assembler.mark(sort);
  emitWork(placeByKey);
  if (untilUntied) {
    emitCall(true);
    assembler.goIf(span, (machine) => waitingAfter(machine, NOBODY), next);
  }
  assembler.emit(span, (machine) => {
    const { explanation } = machine;
    if (!explanation) return;
    // Only the last word on the order is worth reading.
    for (const note of explanation.level.notes) if (note.kind === "order") note.minor = true;
    const names = inTurnOrder(machine, layout).map((creature) => layout.nameOf(machine, creature));
    explanation.add({ kind: "order", text: `Order: ${names.join(", ")}`, ...originOf(context, span) });
  });
}
