// Warns where one feature gives another for as long as it is held, and a line does not allow for that.
import { type Graph, indexGraph, isHeldSingly, OUT, stepsIn } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";

export function warnOfGifts(graph: Graph, report: Report): void {
  const top = graph.sources.at(-1)?.name;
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
