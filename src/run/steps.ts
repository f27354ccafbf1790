import type { Duration, Step, StepOf } from "../graph/graph.ts";
import { conjuncts, formulasIn, known } from "../graph/walk.ts";
import { fail, RulesError } from "../syntax/diagnostic.ts";
import { emitAct } from "./acting.ts";
import { emitCall, emitNotice } from "./calls.ts";
import { emitBranch, emitChoose } from "./choices.ts";
import { link, linkIf } from "./env.ts";
import { linkCondition, linkSomeone } from "./formulas.ts";
import { PLACE, SIDE } from "./layout.ts";
import { emitForEach, emitOrder, emitRepeat } from "./loops.ts";
import { type Machine, NOBODY, type Read, TARGET } from "./machine.ts";
import { applyNow, collect } from "./modifiers.ts";
import { emitReroll, emitRoll } from "./rolls.ts";
import { originOf, type Site } from "./site.ts";
import { linkMessage, why } from "./wording.ts";

/** A rule that answers a tag is explained by the tag, and by whatever gave it: "Advantage, from Acrobat". */
function causeOf(machine: Machine, { within }: Site): string | undefined {
  if (within?.feature.kind !== "rule" || !within.hook.condition) return within?.feature.name;
  for (const part of conjuncts(within.hook.condition)) {
    const given = part.op === "part" && part.part === "tag" ? machine.trace?.level.tags.get(part.name) : undefined;
    if (given?.why === undefined || part.op !== "part") continue;
    given.minor = true;
    return `${part.name}, from ${given.why}`;
  }
  return within.feature.name;
}

/** A value that cannot be worked out yet has no figure to show. */
function figure(machine: Machine, read: Read): number | undefined {
  try {
    return read(machine);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    machine.depth = 0;
    return undefined;
  }
}

function emitModify({ name, operation, amount, layer, span }: StepOf<"modify">, site: Site): void {
  const { frame, env } = site;
  const { sheets } = env;
  const slot = frame.slot(name);
  const { sort, base } = slot.value;
  const [tally, by, read] = [known(slot.tally), link(amount, env), frame.linkValue(slot)];
  const waitsForDice =
    !slot.settled &&
    site.within?.hook.timing === "before" &&
    formulasIn(base).some(
      (part) => part.op === "local" || (part.op === "part" && part.part !== "value" && part.part !== "tag"),
    );
  frame.asm.emit(span, (machine) => {
    const old = machine.trace && !waitsForDice ? figure(machine, read) : undefined;
    const change = by(machine);
    collect(machine.stack, machine.frame + tally, operation, change, layer, sort, sheets.store);
    if (!machine.trace) return;
    const now = old === undefined ? undefined : figure(machine, read);
    const show = (value: number): string => sheets.show(machine, value, sort);
    const pending = `${name}: ${operation} ${operation === "set" || operation === "add" || operation === "subtract" ? show(change) : change}`;
    const text =
      old === undefined || now === undefined
        ? pending
        : old === now
          ? `${name} stays ${show(now)}`
          : `${name} ${show(old)} → ${show(now)}`;
    const idle = old === now && old !== undefined && (operation === "at least" || operation === "at most");
    machine.trace.add({
      kind: "value",
      text,
      why: causeOf(machine, site),
      minor: idle || undefined,
      ...originOf(site, span),
    });
  });
}

function emitWrite({ track, operation, amount, span }: StepOf<"write">, site: Site): void {
  const { frame, env, linker } = site;
  const { world, sheets } = linker;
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
  frame.asm.emit(span, (machine) => {
    const [whose, which] = [owner?.(machine) ?? NOBODY, index?.(machine) ?? 0];
    if ((index && which === 0) || (home !== undefined && !sheets.holds(home)(machine, whose))) return;
    const value = applyNow(operation, old(machine), by(machine), target.stat.sort, sheets.store);
    const idle = operation === "set" && value === old(machine);
    world.write(machine, target, whose, which, value, idle ? { ...origin, minor: true } : origin);
    world.changed(machine, target.stat.shared ? NOBODY : whose, origin);
  });
  emitNotice(span, site);
}

function durationText({ event, edge }: Duration, whose: string, starts: number, periodic: boolean): string {
  if (starts > 1) return ` for ${starts} ${event}`;
  return ` until ${periodic ? `${whose}'s ` : ""}${starts ? "next " : ""}${event} ${edge}`;
}

function emitGive({ feature, to, duration, span }: StepOf<"give">, site: Site): void {
  const { frame, env, linker } = site;
  const { world, sheets } = linker;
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
    if (machine.trace) {
      const lasts =
        duration && timer
          ? durationText(duration, sheets.layout.nameOf(machine, timer[1]), timer[2], timer[2] > 0)
          : "";
      machine.trace.add({
        kind: "feature",
        text: `${sheets.layout.nameOf(machine, creature)} gains ${sheets.layout.feature(id).name}${lasts}`,
        why: origin.rule,
        ...origin,
      });
    }
    world.changed(machine, creature, origin);
  });
  emitNotice(span, site);
}

function emitTake({ feature, from, span }: StepOf<"take">, site: Site): void {
  const { frame, env, linker } = site;
  const { layout } = linker.sheets;
  const [taken, holder, origin] = [
    link(feature, env),
    linkSomeone(from, "one to take this from", env),
    originOf(site, span),
  ];
  frame.asm.emit(span, (machine) => {
    const [id, creature] = [taken(machine), holder(machine)];
    if (!linker.world.take(machine, creature, id)) return;
    const { name } = layout.feature(id);
    machine.trace?.add({
      kind: "feature",
      text: `${layout.nameOf(machine, creature)} loses ${name}`,
      why: origin.rule === name ? undefined : origin.rule,
      ...origin,
    });
    linker.world.changed(machine, creature, origin);
  });
  emitNotice(span, site);
}

function emitTag(step: StepOf<"tag" | "untag">, site: Site): void {
  const { name, span } = step;
  const [register, mask] = site.linker.tags.at(name);
  site.frame.asm.emit(span, (machine) => {
    const old = machine.get(register);
    machine.set(register, step.do === "tag" ? old | mask : old & ~mask);
    const { trace } = machine;
    if (!trace) return;
    const idle = old === machine.get(register);
    const text = step.do === "untag" ? `no longer ${name}` : idle ? `already ${name}` : name;
    const note = trace.add({
      kind: "tag",
      text,
      why: causeOf(machine, site),
      minor: (idle && step.do === "untag") || undefined,
      ...originOf(site, span),
    });
    if (!idle) trace.level.tags.set(name, note);
  });
}

export function emitSettle(name: string, span: Step["span"], { frame }: Site, leniently = false): void {
  const slot = frame.slot(name);
  const [fixed, formula] = [frame.asm.read(slot.base + 1), slot.formula()];
  frame.asm.emit(span, (machine) => {
    if (!fixed(machine)) machine.set(slot.base, leniently ? (figure(machine, formula) ?? 0) : formula(machine));
    machine.set(slot.base + 1, 1);
  });
}

function emitDecide({ span }: Step, { frame, env }: Site): void {
  const outcome = env.part({ op: "part", part: "outcome", name: "outcome" });
  frame.asm.emit(span, (machine) => {
    machine.set(frame.outcome, outcome(machine));
    if (!machine.trace) return;
    const text = env.sheets.show(machine, machine.get(frame.outcome), "outcome");
    const last = machine.trace.level.notes.findLast(({ kind, minor }) => kind !== "unused" && !minor);
    if (last?.kind === "roll" && last.why === undefined) last.why = text;
    else machine.trace.add({ kind: "outcome", text, span });
  });
  frame.decided = true;
}

function emitIf({ condition, yes, no, span }: StepOf<"if">, site: Site): void {
  const { asm } = site.frame;
  const [other, end] = [asm.label(), asm.label()];
  const holds = linkCondition(condition, site.env);
  asm.goIf(span, (machine) => !holds(machine), other);
  emitSteps(yes, site);
  if (no.length > 0) asm.goTo(span, end);
  asm.mark(other);
  emitSteps(no, site);
  asm.mark(end);
}

function emitSummon({ creature, by, span }: StepOf<"summon">, site: Site): void {
  const { world, sheets } = site.linker;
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
    machine.trace?.add({
      kind: "feature",
      text: `${layout.nameOf(machine, machine.creatures)} joins in`,
      why: site.within?.feature.name,
      ...originOf(site, span),
    });
  });
}

function emitStep(step: Step, site: Site): void {
  const { frame, env } = site;
  const { asm } = frame;
  const { span } = step;
  const origin = originOf(site, span);
  switch (step.do) {
    case "roll":
      return emitRoll(step, site);
    case "reroll":
    case "explode":
      return emitReroll(step, site);
    case "let":
      return asm.assign(span, frame.register({ name: step.name, own: false }), link(step.value, env));
    case "settle":
      emitSettle(step.name, span, site);
      frame.slot(step.name).settled = true;
      return;
    case "decide":
      return emitDecide(step, site);
    case "after rolling":
      return site.afterRolling?.();
    case "modify":
      return emitModify(step, site);
    case "write":
      return emitWrite(step, site);
    case "set target": {
      const target = link(step.to, env);
      return asm.emit(span, (machine) => {
        const [old, now] = [machine.get(TARGET), target(machine)];
        machine.set(TARGET, now);
        machine.trace?.add({
          kind: "target",
          text: `target ${[old, now].map((one) => env.sheets.show(machine, one, "creature")).join(" → ")}`,
          why: origin.rule,
          ...origin,
        });
      });
    }
    case "set outcome": {
      const outcome = frame.outcomeId(step.to);
      return asm.emit(span, (machine) => {
        machine.set(frame.outcome, outcome);
        machine.trace?.add({ kind: "outcome", text: `counts as ${step.to}`, why: origin.rule, ...origin });
      });
    }
    case "tag":
    case "untag":
      return emitTag(step, site);
    case "give":
      return emitGive(step, site);
    case "take":
      return emitTake(step, site);
    case "call":
      return emitCall(step, site);
    case "act":
      return emitAct(step, site);
    case "say": {
      const words = linkMessage(step.message, env);
      // Worked out even when unexplained, so that a fault in it shows either way.
      return asm.emit(span, (machine) =>
        ((text) => void machine.trace?.add({ kind: "say", text, why: origin.rule, ...origin }))(words(machine)),
      );
    }
    case "if":
      return emitIf(step, site);
    case "no row": {
      const amount = link(step.amount, env);
      return asm.emit(span, (machine) =>
        fail({
          code: "no-row",
          message: `The table ${step.table} has no row for ${amount(machine)}.`,
          hint: "Add a row such as `on 11 or more:`, or end the table with `otherwise:`.",
        }),
      );
    }
    case "branch":
      return emitBranch(step, site);
    case "choose":
      return emitChoose(step, site);
    case "for each":
      return emitForEach(step, site);
    case "repeat":
      return emitRepeat(step, site);
    case "order":
      return emitOrder(step, site);
    case "summon":
      return emitSummon(step, site);
    case "prevent":
      asm.emit(
        span,
        (machine) =>
          void machine.trace?.add({
            kind: "stopped",
            text: `${frame.happening?.name} is prevented`,
            why: origin.rule,
            ...origin,
          }),
      );
      return asm.goTo(span, site.prevented);
    case "stop":
      return asm.goTo(span, site.stopped);
    case "report": {
      const { formula } = step.value;
      const read = link(formula, env);
      return asm.emit(span, (machine) =>
        machine.pause({
          kind: "report",
          step,
          value: read(machine),
          why: () => why(machine, formula, env),
          proceed: () => machine.resume(),
        }),
      );
    }
    case "script dice":
    case "script answer":
      return asm.emit(span, (machine) => machine.pause({ kind: "script", step, proceed: () => machine.resume() }));
  }
}

export function emitSteps(steps: readonly Step[], site: Site): void {
  for (const step of steps) emitStep(step, site);
}
