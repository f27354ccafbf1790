// Warns of a `give` or a `take` that does less than it seems to.
import {
  calledIn,
  type Formula,
  type Graph,
  type Happening,
  type Hook,
  indexGraph,
  isHeldSingly,
  OUT,
  stepsIn,
  takesFeature,
} from "../../graph/index.ts";
import { article, listed } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";

/** A bare `role Construct` looks like a label to add, but where the game hands out one role, it takes that one's place. */
function warnOfRivalMarkers(graph: Graph, top: string | undefined, report: Report): void {
  const given = graph.features.flatMap(({ gives, span }) =>
    span.file === top ? [] : gives.map(({ feature }) => feature),
  );
  for (const { name, kind, span } of graph.features) {
    if (span.file !== top || !isHeldSingly(graph, kind)) continue;
    const rivals = graph.features.filter((other) => other.kind === kind && other.span.file !== top);
    const areMarkers = rivals.every(({ hooks, modifiers }) => hooks.length + modifiers.length === 0);
    const hasFigures = graph.stats.some(({ per }) => per === kind);
    if (areMarkers && !hasFigures && rivals.some((other) => given.includes(other.name)))
      report.warn(
        span,
        "one-at-a-time",
        `A creature has one ${kind} at a time, so ${article(name)} is no longer ${listed(
          rivals.map((other) => article(other.name)),
          "or",
        )}.`,
        `For a label that goes beside those, declare \`kind sort\`, and then \`sort ${quoteName(name)}\`.`,
      );
  }
}

/** "Whenever a hero dies, the others get +1" can happen twice, and a feature that is held already adds nothing more. */
function warnOfSecondGift({ happening, by, condition, gate, steps }: Hook, graph: Graph, report: Report): void {
  const { happenings, features } = indexGraph(graph);
  const isOfOthers = happenings.get(happening)?.becoming !== undefined && by?.includes("me") !== true;
  if (!isOfOthers || condition || gate.frequency || stepsIn(steps).some((step) => step.do === "if")) return;
  for (const step of stepsIn(steps)) {
    const given = step.do === "give" && step.feature.op === "feature" ? features.get(step.feature.name) : undefined;
    const changes = [...(given?.modifiers ?? []), ...stepsIn(given?.hooks)];
    if (
      given &&
      step.do === "give" &&
      step.to.op !== "actor" &&
      changes.some((one) => "operation" in one && one.operation === "add")
    )
      report.warn(
        step.span,
        "does-not-stack",
        `If this happens twice, ${given.name} still counts once.`,
        `For a bonus that grows, count in a track: \`track Fury: 0, refills each Fight\`. If once is meant, end this line with \`if ${step.to.op === "me" ? "I have" : "it has"} no ${quoteName(given.name)}\`.`,
      );
  }
}

/** Whether the hook can run in the course of `outer`, once its dice are rolled. */
function runsWithin(hook: Hook, outer: Happening, graph: Graph): boolean {
  const { happenings } = indexGraph(graph);
  const sort = happenings.get(hook.happening)?.watch?.sort;
  if (sort === "wound" || sort === "defeat") return outer.sort === "action" && outer.needsTarget;
  const called = new Set(calledIn(outer));
  for (const name of called) for (const next of calledIn(happenings.get(name))) called.add(next);
  return outer.sort === "action" && called.has(hook.happening) && hook.timing === "after";
}

/** "After a kill, you are Focused" is given during the Attack, and that same Attack then uses it up. */
function warnOfSpentGift(hook: Hook, graph: Graph, report: Report): void {
  const { happenings, features } = indexGraph(graph);
  const isActor = (who?: Formula): boolean => who?.op === "actor" || (who?.op === "me" && hook.by?.join() === "me");
  // In a table or an event that the hook does at once, `me` is whoever does it.
  const inner = stepsIn(hook.steps).flatMap((step) =>
    step.do === "call" && !step.queued && isActor(step.call.actor) ? stepsIn(happenings.get(step.call.happening)) : [],
  );
  for (const step of [...stepsIn(hook.steps), ...inner]) {
    if (step.do !== "give" || step.feature.op !== "feature" || step.span.file !== hook.span.file) continue;
    const { name } = step.feature;
    const isInner = inner.includes(step);
    const isForActor = isActor(step.to) || (isInner && step.to.op === "me");
    const spender = features.get(name)?.hooks.find(({ timing, by, condition, happening, steps }) => {
      const takes = steps.some((one) => takesFeature(one, name));
      const outer = happenings.get(happening);
      return (
        takes && timing === "after" && by?.join() === "me" && !condition && outer && runsWithin(hook, outer, graph)
      );
    });
    if (isForActor && spender)
      report.warn(
        step.span,
        "never-fires",
        `This is given in the course of ${article(spender.happening)}, and that same ${spender.happening} then takes ${name} away.`,
        isInner
          ? `Write \`then do\` in place of \`do\` in the hook on line ${hook.span.line}.`
          : `Give it afterwards. Declare \`event Reward: give ${quoteName(name)}\`, and write \`then do Reward\` here.`,
      );
  }
}

/** In a kind whose features are used up, and so are things, a track of charges is taken to be meant as the thing's own. */
function warnOfCharges({ stats, happenings, features }: Graph, top: string | undefined, report: Report): void {
  const actionsOf = (name: string): Happening[] => happenings.filter(({ within }) => within === name);
  const isUsedUp = (name: string): boolean => stepsIn(actionsOf(name)).some((step) => takesFeature(step, name));
  for (const { name, role, within = "", refills, span } of stats) {
    if (span.file !== top || role !== "track" || refills !== undefined) continue;
    if (!actionsOf(within).some(({ gate }) => gate.costs.some(({ track }) => track.name === name))) continue;
    const isHandedOn = stepsIn(actionsOf(within)).some(
      (step) => step.do === "write" && step.track.name === name && step.track.owner?.op === "target",
    );
    if (isHandedOn) continue;
    const kind = features.find((one) => one.name === within)?.kind;
    if (features.some((one) => one.kind === kind && one.span.file !== top && isUsedUp(one.name)))
      report.warn(
        span,
        "belongs-to-holder",
        `${name} belongs to whoever holds ${within}, so it starts afresh for each who is given one.`,
        `For uses that pass from hand to hand, declare \`kind supply, several at a time\` and \`supply ${quoteName(within)}:\`. Each use is then one of them, and \`take ${quoteName(within)}\` spends it. Or give it an action that hands it over, and sets the target's ${name}.`,
      );
  }
}

/** A `require` directly in a feature reads like a condition on gaining it, but only limits builds. */
function warnOfIgnoredLimits({ happenings, features }: Graph, top: string | undefined, report: Report): void {
  const limited = features.filter(({ limits }) => limits.some(({ span }) => span.file === top));
  for (const step of limited.length > 0 ? stepsIn([happenings, features]) : []) {
    if (step.do !== "give" || step.feature.op !== "feature") continue;
    const { name } = step.feature;
    for (const { span, alone } of limited.find((one) => one.name === name)?.limits ?? [])
      if (span.file === top && !alone)
        report.warn(
          span,
          "build-only",
          `This only limits how creatures are built, so a \`give\` step gives ${name} whether or not it holds.`,
          `End that step in \`if ...\`. Or put ${name}'s lines under \`while ...:\`, to make them depend on it.`,
        );
  }
}

export function warnOfGifts(graph: Graph, report: Report): void {
  const top = graph.sources.at(-1)?.name;
  warnOfCharges(graph, top, report);
  warnOfIgnoredLimits(graph, top, report);
  for (const hook of graph.features.flatMap(({ hooks }) => hooks))
    if (hook.span.file === top) {
      warnOfSecondGift(hook, graph, report);
      warnOfSpentGift(hook, graph, report);
    }
  for (const { name, kind, gives, span } of graph.features) {
    const rival = gives.find(({ feature }) => indexGraph(graph).features.get(feature)?.kind === kind)?.feature;
    if (rival !== undefined && span.file === top && isHeldSingly(graph, kind))
      report.warn(
        span,
        "never-fires",
        `A creature has one ${kind} at a time, so ${name} cannot give ${rival}.`,
        `For ${article(kind)} like it, copy the lines that \`houserule show ${quoteName(rival)}\` prints.`,
      );
  }
  warnOfRivalMarkers(graph, top, report);
  for (const step of stepsIn([graph.happenings, graph.features])) {
    if (step.do !== "take" || step.feature.op !== "feature" || step.span.file !== top) continue;
    const taken = step.feature.name;
    const giver = graph.features.find(
      ({ gives, span }) => span.file !== top && gives.some(({ feature, condition }) => feature === taken && !condition),
    );
    if (giver && taken !== OUT)
      report.warn(
        step.span,
        "cannot-take",
        `${giver.name} gives ${taken} for as long as it is held, so this takes nothing from one who has it that way.`,
        `Give a condition of your own instead, and ask for that. Or \`replace\` ${giver.name}, with \`give ${quoteName(taken)} if ...\`.`,
      );
  }
}
