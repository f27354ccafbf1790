// Warns of a `give` or a `take` that does less than it seems to.
import { type Graph, type Hook, indexGraph, isHeldSingly, OUT, stepsIn } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";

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

export function warnOfGifts(graph: Graph, report: Report): void {
  const top = graph.sources.at(-1)?.name;
  for (const hook of graph.features.flatMap(({ hooks }) => hooks))
    if (hook.span.file === top) warnOfSecondGift(hook, graph, report);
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
