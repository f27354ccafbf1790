// Warns of a hook that takes one happening for all healing, in a game that has other ways to heal.
import { calledIn, type Graph, type Happening, type Hook, indexGraph, stepsIn } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";

/** The tracks that a happening's own steps raise. Setting one counts, unless it is set to 0 or less. */
const tracksRaisedBy = ({ steps }: Happening): string[] =>
  stepsIn(steps).flatMap((step) =>
    step.do === "write" &&
    (step.operation === "add" || (step.operation === "set" && (step.amount.op !== "number" || step.amount.value > 0)))
      ? [step.track.name]
      : [],
  );

/** "Cannot be healed" is written as a hook that prevents the happening outright. */
const forbids = ({ timing, condition, steps, on }: Hook): boolean =>
  timing === "before" && on !== undefined && !condition && steps.some((step) => step.do === "prevent");

/** `vital` are the tracks that decide whether a creature is Out. */
export function warnOfOtherWays(graph: Graph, vital: readonly string[], report: Report): void {
  for (const { hooks } of graph.features)
    for (const hook of hooks.filter((one) => one.layer === graph.sources.length - 1 && forbids(one))) {
      const watched = indexGraph(graph).happenings.get(hook.happening);
      const track = watched && tracksRaisedBy(watched).find((one) => vital.includes(one));
      if (track === undefined) continue;
      const isCovered = (other: Happening): boolean =>
        hooks.some(({ happening }) => [...other.lineage, ...calledIn(other)].includes(happening));
      const others = graph.happenings
        .filter((other) => !other.removed && tracksRaisedBy(other).includes(track) && !isCovered(other))
        .map((other) => other.name);
      if (others.length > 0)
        report.warn(
          hook.span,
          "other-ways",
          `${listed(others, "and")} can raise ${track} too, with no ${hook.happening}, so this hook does not stop that.`,
          `\`houserule show ${quoteName(others[0]!)}\` says how. To stop that too, give it a hook of its own. If only ${hook.happening} is meant, any condition ends this warning, such as \`if target is not none\`.`,
        );
    }
}
