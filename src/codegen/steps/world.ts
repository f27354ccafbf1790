// Steps that change creatures: their tracks, their features, and who is there.
import type { Duration, Formula, StepOf } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { applyNow, NOBODY, PLACE, SIDE } from "../../vm/index.ts";
import { type EmitContext, originOf } from "../context.ts";
import { link, linkIf } from "../env.ts";
import { linkSomeone } from "../formulas/formulas.ts";
import { emitTriggers } from "./triggers.ts";

export function emitWrite({ track, operation, amount, span }: StepOf<"write">, site: EmitContext): void {
  const { frame, env, linker } = site;
  const { world, stats: sheets } = linker;
  const target = known(world.tracks.get(track.name));
  const [owner, index, old, by] = [
    track.owner && linkSomeone(track.owner, track.name, env),
    linkIf(track.index, env),
    link(track, env),
    link(amount, env),
  ];
  const origin = originOf(site, span);
  const home =
    target.stat.within === undefined || target.stat.shared === "all"
      ? undefined
      : sheets.layout.featureId(target.stat.within);
  frame.asm.emit(
    span,
    (machine) => {
      const [whose, which] = [owner?.(machine) ?? NOBODY, index?.(machine) ?? 0];
      if ((index && which === 0) || (home !== undefined && !sheets.holds(home)(machine, whose))) return;
      const value = applyNow(operation, old(machine), by(machine), target.stat.sort, sheets.store);
      const idle = operation === "set" && value === old(machine);
      world.write(machine, target, whose, which, value, idle ? { ...origin, minor: true } : origin);
      world.changed(machine, target.stat.shared ? NOBODY : whose, origin);
    },
    { marks: "change" },
  );
  emitTriggers(span, site, { names: [track.name], of: track.owner });
}

export function durationText({ event, edge }: Pick<Duration, "event" | "edge">, whose: string, starts: number): string {
  if (starts > 1) return ` for ${starts} ${event}`;
  return ` until ${starts ? `${whose}'s next ` : ""}${event} ${edge}`;
}

const namesOf = (feature: Formula): string[] | undefined => (feature.op === "feature" ? [feature.name] : undefined);

export function emitGive({ feature, to, duration, span }: StepOf<"give">, site: EmitContext): void {
  const { frame, env, linker } = site;
  const { world, stats: sheets } = linker;
  const [given, receiver, origin] = [
    link(feature, env),
    linkSomeone(to, "one to give this to", env),
    originOf(site, span),
  ];
  const timing = duration && {
    clock: world.clockFor(duration),
    whose: link(duration.whose, env),
    starts: link(duration.starts, env),
  };
  frame.asm.emit(span, (machine) => {
    const [id, creature] = [given(machine), receiver(machine)];
    if (id === 0 || sheets.layout.feature(id).removed) return;
    const timer = timing && ([timing.clock, timing.whose(machine), Math.max(0, timing.starts(machine))] as const);
    world.give(machine, creature, id, timer);
    if (machine.explanation) {
      const lasts = duration && timer ? durationText(duration, sheets.layout.nameOf(machine, timer[1]), timer[2]) : "";
      machine.explanation.add({
        kind: "feature",
        text: `${sheets.layout.nameOf(machine, creature)} gains ${sheets.layout.feature(id).name}${lasts}`,
        why: origin.rule,
        ...origin,
      });
    }
    world.changed(machine, creature, origin);
  });
  emitTriggers(span, site, { names: namesOf(feature), of: to });
}

export function emitTake({ feature, from, span }: StepOf<"take">, site: EmitContext): void {
  const { frame, env, linker } = site;
  const { layout } = linker.stats;
  const [taken, holder, origin] = [
    link(feature, env),
    linkSomeone(from, "one to take this from", env),
    originOf(site, span),
  ];
  frame.asm.emit(span, (machine) => {
    const [id, creature] = [taken(machine), holder(machine)];
    if (!linker.world.take(machine, creature, id)) return;
    const { name } = layout.feature(id);
    machine.explanation?.add({
      kind: "feature",
      text: `${layout.nameOf(machine, creature)} loses ${name}`,
      why: origin.rule === name ? undefined : origin.rule,
      ...origin,
    });
    linker.world.changed(machine, creature, origin);
  });
  emitTriggers(span, site, { names: namesOf(feature), of: from });
}

export function emitSummon({ creature, by, span }: StepOf<"summon">, site: EmitContext): void {
  const { world, stats: sheets } = site.linker;
  const { layout } = sheets;
  const template = layout.templates.findLastIndex(({ name }) => name === creature);
  const summoner = linkSomeone(by, "side to join", site.env);
  site.frame.asm.emit(span, (machine) => {
    world.join(machine, [
      {
        template,
        side: layout.cell(machine, summoner(machine), SIDE),
        place: layout.cell(machine, summoner(machine), PLACE),
      },
    ]);
    machine.explanation?.add({
      kind: "feature",
      text: `${layout.nameOf(machine, machine.creatures)} joins in`,
      why: site.within?.feature.name,
      ...originOf(site, span),
    });
  });
}
