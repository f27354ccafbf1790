// Warns of a feature that tries to end itself with a hook, where a `lasts` line is meant.
import { type Feature, type Graph, type Hook, indexGraph, isTurn } from "../../graph/index.ts";
import type { Report } from "../report.ts";

function troubleWith(
  { timing, happening, condition, steps, by }: Hook,
  { name }: Feature,
  graph: Graph,
): string | undefined {
  const watched = indexGraph(graph).happenings.get(happening);
  const own = steps.find(
    (step) => (step.do === "give" || step.do === "take") && step.feature.op === "feature" && step.feature.name === name,
  );
  if (!watched || timing !== "after" || condition || by?.join() !== "me") return undefined;
  if (own?.do === "give" && own.duration && watched.becoming === name && !watched.lost)
    return `A timed gift does not shorten one that is for good, so this never ends ${name}.`;
  return own?.do === "take" && isTurn(watched) && steps.length === 1
    ? `If ${name} is gained in its holder's own ${happening}, this ends it in that same one.`
    : undefined;
}

export function warnOfOwnTimers(graph: Graph, report: Report): void {
  for (const feature of graph.features)
    for (const hook of feature.hooks) {
      const trouble = hook.layer === graph.sources.length - 1 ? troubleWith(hook, feature, graph) : undefined;
      if (trouble !== undefined)
        report.warn(
          hook.span,
          "own-timer",
          trouble,
          "In place of this hook, write a line such as `lasts for 2 Turn`, `lasts until my next Turn ends` or `lasts until Turn ends`.",
        );
    }
}
