// Steps that change creatures: their tracks and their features.
import { type Duration, type Formula, type StepOf, WHILE } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { applyNow, NOBODY } from "../../vm/index.ts";
import { type EmitContext, originOf } from "../context.ts";
import { link, linkIf } from "../env.ts";
import { linkSomeone } from "../formulas/formulas.ts";
import { emitTriggers } from "./triggers.ts";

export function emitPlainWrite({ track, operation, amount, span }: StepOf<"write">, context: EmitContext): void {
  const { frame, env, linker } = context;
  const { world, stats } = linker;
  const target = known(world.tracks.get(track.name));
  const owner = track.owner && linkSomeone(track.owner, track.name, env);
  const index = linkIf(track.index, env);
  const old = link(track, env);
  const by = link(amount, env);
  const origin = originOf(context, span);
  const names = [track.name];
  // A track that a feature declares is written only for the holders of that feature.
  const home =
    target.stat.within === undefined || target.stat.shared === "all"
      ? undefined
      : stats.layout.featureId(target.stat.within);
  frame.assembler.emit(
    span,
    (machine) => {
      const whose = owner?.(machine) ?? NOBODY;
      const which = index?.(machine) ?? 0;
      if ((index && which === 0) || (home !== undefined && !stats.holds(home)(machine, whose))) return;
      const before = old(machine);
      const value = applyNow(operation, before, by(machine), target.stat.sort, stats.store);
      const isUnchanged = operation === "set" && value === before;
      world.write(machine, target, whose, which, value, isUnchanged ? { ...origin, minor: true } : origin, before);
      world.afterChange(machine, target.stat.shared ? NOBODY : whose, origin, names);
    },
    { marks: "change" },
  );
  emitTriggers(span, context, { names, of: track.owner });
}

const SAID_OF_ANOTHER: Record<string, string> = { "I am": " is", "I have": " has", me: "", my: "'s" };

export function durationText({ event, edge }: Pick<Duration, "event" | "edge">, whose: string, starts: number): string {
  if (event.startsWith(WHILE))
    return ` ${event.replace(/\b(?:I am|I have|me|my)\b/g, (words) => whose + SAID_OF_ANOTHER[words])}`;
  if (starts > 1) return ` for ${starts} ${event}`;
  return ` until ${starts ? `${whose}'s next ` : ""}${event} ${edge}`;
}

const namesOf = (feature: Formula): string[] | undefined => (feature.op === "feature" ? [feature.name] : undefined);

export function emitPlainGive({ feature, to, duration, span }: StepOf<"give">, context: EmitContext): void {
  const { frame, env, linker } = context;
  const { world, stats } = linker;
  const given = link(feature, env);
  const receiver = linkSomeone(to, "one to give this to", env);
  const origin = originOf(context, span);
  const timing = duration && {
    clock: world.timers.clockFor(duration),
    whose: link(duration.whose, env),
    starts: link(duration.starts, env),
  };
  frame.assembler.emit(span, (machine) => {
    const id = given(machine);
    const creature = receiver(machine);
    if (id === 0 || stats.layout.feature(id).removed || stats.layout.reach.unread.has(stats.layout.feature(id).name))
      return;
    const timer = timing && ([timing.clock, timing.whose(machine), Math.max(0, timing.starts(machine))] as const);
    const had = machine.explanation && machine.observe(() => stats.holds(id)(machine, creature));
    world.give(machine, creature, id, timer);
    if (machine.explanation) {
      const own = stats.layout.feature(id).lasts;
      const clock = duration ?? own;
      const whose = stats.layout.nameOf(machine, timer?.[1] ?? creature);
      const lasts = clock ? durationText(clock, whose, timer?.[2] ?? own?.starts ?? 0) : "";
      machine.explanation.add({
        kind: "feature",
        text: `${stats.layout.nameOf(machine, creature)} gains ${stats.layout.feature(id).name}${had ? " again" : ""}${lasts}${had ? ", but it counts once" : ""}`,
        why: origin.rule,
        ...origin,
      });
    }
    world.afterChange(machine, creature, origin, [stats.layout.feature(id).name]);
  });
  emitTriggers(span, context, { names: namesOf(feature), of: to });
}

export function emitTake({ feature, from, span }: StepOf<"take">, context: EmitContext): void {
  const { frame, env, linker } = context;
  const { layout } = linker.stats;
  const taken = link(feature, env);
  const holder = linkSomeone(from, "one to take this from", env);
  const origin = originOf(context, span);
  frame.assembler.emit(span, (machine) => {
    const id = taken(machine);
    const creature = holder(machine);
    if (!linker.world.take(machine, creature, id)) return;
    const { name } = layout.feature(id);
    machine.explanation?.add({
      kind: "feature",
      text: `${layout.nameOf(machine, creature)} loses ${name}`,
      why: origin.rule === name ? undefined : origin.rule,
      ...origin,
    });
    linker.world.afterChange(machine, creature, origin, [name]);
  });
  emitTriggers(span, context, { names: namesOf(feature), of: from });
}
