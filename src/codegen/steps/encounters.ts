// Who comes and goes: `summon`, an encounter as a step, and the stages of an adventure.
import type { Span } from "../../../grammar/index.ts";
import { PARTY, type StepOf } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import { type CreatureId, type Machine, NOBODY, PLACE, SIDE } from "../../vm/index.ts";
import { type EmitContext, originOf } from "../context.ts";
import { linkIf } from "../env.ts";
import { linkSomeone } from "../formulas/formulas.ts";
import { everyone } from "../formulas/groups.ts";
import { emitTriggers } from "./triggers.ts";

export function emitSummon(step: StepOf<"summon">, context: EmitContext): void {
  const { world, stats } = context.linker;
  const { layout } = stats;
  const template = layout.templateOf(step);
  const count = linkIf(step.count, context.env);
  const summoner = step.by && linkSomeone(step.by, "side to join", context.env);
  context.frame.assembler.emit(step.span, (machine) => {
    const arrival = {
      template,
      side: step.side ?? layout.cell(machine, summoner!(machine), SIDE),
      place: summoner ? layout.cell(machine, summoner(machine), PLACE) : 1,
    };
    const first = machine.creatures + 1;
    const length = Math.min(count?.(machine) ?? 1, LIMITS.creatures + 1);
    if (length > 0)
      world.join(
        machine,
        Array.from({ length }, () => arrival),
      );
    for (let creature = first; machine.explanation && creature <= machine.creatures; creature++)
      machine.explanation.add({
        kind: "feature",
        text: `${layout.nameOf(machine, creature)} joins in`,
        why: context.within?.feature.name,
        ...originOf(context, step.span),
      });
    world.afterChange(machine, NOBODY, originOf(context, step.span), []);
  });
  emitTriggers(step.span, context, { names: [] });
}

/** Ends all that is under way if no hero is standing. Says whether it did. */
function endIfFallen(machine: Machine, span: Span, { linker: { stats } }: EmitContext): boolean {
  const stands = (creature: CreatureId): boolean =>
    stats.layout.cell(machine, creature, SIDE) === PARTY && !stats.isOut(machine, creature);
  if (everyone(machine).some(stands)) return false;
  machine.unwind();
  machine.explanation?.add({ kind: "stopped", text: "The party has fallen", span });
  return true;
}

/** An adventure goes no further once a trap, or anything else that it does, has felled the party. */
export function emitPartyCheck(span: Span, context: EmitContext): void {
  context.frame.assembler.emit(span, (machine) => void endIfFallen(machine, span, context));
}

export function emitEncounter({ label, steps, dismissesCast, span }: StepOf<"encounter">, context: EmitContext): void {
  const { frame, linker } = context;
  const { assembler } = frame;
  const { layout } = linker.stats;
  const staying = assembler.registers();
  assembler.assign(span, staying, (machine) => {
    const fight = layout.reach.happenings.find(({ hasRounds }) => hasRounds)?.name;
    if (machine.frames().some((at) => machine.routineAt(at).name === fight))
      fail({
        code: "fight-in-fight",
        message: `${label} cannot start while another fight is under way.`,
        hint: "To bring more foes into this one, write `summon 2 Wolf as foes`.",
      });
    // Foes who were summoned just before the fight leave with the rest.
    const kept = dismissesCast || layout.scene.adventure !== undefined ? 0 : layout.scene.cast.length;
    let count = machine.creatures;
    while (count > kept && layout.cell(machine, count, SIDE) !== PARTY) count--;
    return count;
  });
  linker.emit(steps, context);
  const count = assembler.read(staying);
  assembler.emit(span, (machine) => {
    if (!endIfFallen(machine, span, context)) linker.world.dismiss(machine, count(machine), originOf(context, span));
  });
  emitTriggers(span, context, {});
}

export function emitStage({ index, label, span }: StepOf<"stage">, { frame, linker }: EmitContext): void {
  const { scene, stageCell } = linker.stats.layout;
  if (stageCell === undefined || (frame.happening && frame.happening.name !== scene.adventure)) return;
  if (label !== undefined)
    frame.assembler.emit(span, (machine) => {
      machine.write(stageCell, index);
      machine.explanation?.add({ kind: "stage", text: label, span });
    });
  frame.assembler.emit(span, (machine) =>
    machine.pause({ kind: "stage", index, label, proceed: () => machine.resume() }),
  );
}
