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
  site: EmitContext,
): void {
  const { frame, env, linker } = site;
  const { asm } = frame;
  const { layout } = env.stats;
  const cursor = frame.register({ name: as, own: false });
  const emitWork = (work: typeof keepTied): void => {
    const orders = (cells: Cells, creatures: number): void => work(cells, creatures, layout);
    const run = (machine: Machine): void => {
      machine.spend(machine.creatures);
      orders(machine, machine.creatures);
    };
    asm.emit(span, run, { orders });
  };
  const emitCall = (onlyTied: boolean): void => {
    const { inner, variable } = withVariable(env, as);
    const fits = linkIf(where, inner);
    asm.emit(span, (machine) => {
      const called = everyone(machine).filter((creature) => {
        variable.value = creature;
        return !fits || fits(machine);
      });
      for (const creature of called) layout.setCell(machine, creature, SORTING, WAITING);
    });
    if (onlyTied) emitWork(keepTied);
    asm.assign(span, cursor, () => NOBODY);
  };
  const waitingAfter = (machine: Machine, last: number): number => {
    for (let creature = last + 1; creature <= machine.creatures; creature++)
      if (layout.cell(machine, creature, SORTING) === WAITING) return creature;
    return NOBODY;
  };

  if (!refines) emitWork(levelPlaces);
  emitCall(refines);
  const [next, sort] = [asm.mark(), asm.label()];
  const last = asm.read(cursor);
  const advance = (machine: Machine): void => {
    machine.set(cursor, waitingAfter(machine, last(machine)));
    if (machine.get(cursor) === NOBODY) jump(machine, sort);
  };
  asm.emit(span, advance, { jumps: [sort] });
  linker.emit(steps, { ...site, roller: (machine) => machine.get(cursor) });
  const [creatureNow, score] = [asm.read(cursor), link(key, env)];
  asm.emit(span, (machine) => {
    layout.setCell(machine, creatureNow(machine), KEY, lowest ? score(machine) : -score(machine));
    layout.setCell(machine, creatureNow(machine), SORTING, KEYED);
  });
  asm.goTo(span, next);

  asm.mark(sort);
  emitWork(placeByKey);
  if (untilUntied) {
    emitCall(true);
    asm.goIf(span, (machine) => waitingAfter(machine, NOBODY), next);
  }
  asm.emit(span, (machine) => {
    const { explanation: trace } = machine;
    if (!trace) return;
    // Only the last word on the order is worth reading.
    for (const note of trace.level.notes) if (note.kind === "order") note.minor = true;
    const names = inTurnOrder(machine, layout).map((creature) => layout.nameOf(machine, creature));
    trace.add({ kind: "order", text: `Order: ${names.join(", ")}`, ...originOf(site, span) });
  });
}
