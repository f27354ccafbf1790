// Warns of a hook that takes one happening for all healing, in a game that has other ways to heal.
import { calledIn, type Graph, type Happening, type Hook, indexGraph, stepsIn, tagsReadIn } from "../../graph/index.ts";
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

/** "Cannot be healed" prevents the happening outright, and "until healed" ends the feature after it. */
const meansAllHealing = ({ timing, happening, condition, steps, on }: Hook, holder: string): boolean =>
  on !== undefined &&
  !tagsReadIn(condition).includes(happening) &&
  steps.some((step) =>
    timing === "before"
      ? step.do === "prevent" && !condition
      : step.do === "take" && step.feature.op === "feature" && step.feature.name === holder,
  );

/** `vital` are the tracks that decide whether a creature is Out. */
export function warnOfOtherWays(graph: Graph, vital: readonly string[], report: Report): void {
  for (const { name, hooks } of graph.features)
    for (const hook of hooks.filter((one) => one.layer === graph.sources.length - 1 && meansAllHealing(one, name))) {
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
          `${listed(others, "and")} can raise ${track} too, with no ${hook.happening}, so this hook does not see that.`,
          `\`houserule show ${quoteName(others[0]!)}\` says how. If it should count, give it a hook of its own. If not, \`if ${quoteName(hook.happening)}\` in this heading changes nothing and ends this warning.`,
        );
    }
}
