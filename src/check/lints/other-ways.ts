// Warns of a hook that takes one happening for all healing, in a game that has other ways to heal.
import { calledIn, formulasIn, type Graph, type Happening, type Hook, indexGraph, stepsIn } from "../../graph/index.ts";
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

/** "Until healed" ends its feature after the game's event for healing. After an action, it is about that one alone. */
const endsAfter = ({ timing, steps, on }: Hook, holder: string, watched?: Happening): boolean =>
  timing === "after" &&
  on !== undefined &&
  watched?.sort === "event" &&
  steps.some((step) => step.do === "take" && step.feature.op === "feature" && step.feature.name === holder);

/** `vital` are the tracks that decide whether a creature is Out. */
export function warnOfOtherWays(graph: Graph, vital: readonly string[], report: Report): void {
  for (const { name, hooks } of graph.features)
    for (const hook of hooks.filter((one) => one.layer === graph.sources.length - 1)) {
      const watched = indexGraph(graph).happenings.get(hook.happening);
      const track = watched && tracksRaisedBy(watched).find((one) => vital.includes(one));
      const namesTarget = formulasIn(hook.condition).some((part) => part.op === "compare" && part.left.op === "target");
      if (track === undefined || namesTarget || !(forbids(hook) || endsAfter(hook, name, watched))) continue;
      const isCovered = (other: Happening): boolean =>
        hooks.some(({ happening }) => [...other.lineage, ...calledIn(other)].includes(happening));
      const others = graph.happenings
        .filter((other) => !other.removed && tracksRaisedBy(other).includes(track) && !isCovered(other))
        .map((other) => other.name);
      if (others.length > 0)
        report.warn(
          hook.span,
          "other-ways",
          `${listed(others, "and")} can raise ${track} too, with no ${hook.happening}, so this hook misses that.`,
          `\`houserule show ${quoteName(others[0]!)}\` says how. If it should count, give it a hook of its own. If not, the rule is right, and \`if target is not none\` in its heading ends this warning.`,
        );
    }
}
