// Warns of a hook that seems to see every change of a track, where the track can change in other ways.
import {
  calledIn,
  type Feature,
  formulasIn,
  type Graph,
  type Happening,
  type Hook,
  indexGraph,
  stepsIn,
  tagsReadIn,
  takesFeature,
} from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";
import { warnOfSecondBlow } from "./second-blow.ts";

/** The tracks that the steps in `part` raise. Setting one counts, unless it is set to 0 or less. */
const tracksRaisedBy = (part: unknown): string[] =>
  stepsIn(part).flatMap((step) =>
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
  steps.some((step) => takesFeature(step, holder));

function warnOfOtherHealing(
  hook: Hook,
  feature: Feature,
  graph: Graph,
  vital: readonly string[],
  report: Report,
): void {
  const watched = indexGraph(graph).happenings.get(hook.happening);
  const track = tracksRaisedBy(watched).find((one) => vital.includes(one));
  const isMeant =
    tagsReadIn(hook.condition).some((tag) => indexGraph(graph).happenings.has(tag)) ||
    formulasIn(hook.condition).some((part) => part.op === "compare" && part.left.op === "target");
  if (track === undefined || isMeant || !(forbids(hook) || endsAfter(hook, feature.name, watched))) return;
  const isCovered = (other: Happening): boolean =>
    feature.hooks.some(({ happening }) => [...other.lineage, ...calledIn(other)].includes(happening));
  const others = [...graph.happenings.filter((one) => !isCovered(one)), ...graph.features]
    .filter((other) => !other.removed && tracksRaisedBy(other).includes(track))
    .map((other) => other.name);
  const who = feature.kind === "rule" ? "anyone gains" : "I gain";
  if (others.length > 0)
    report.warn(
      hook.span,
      "other-ways",
      `${listed(others, "and")} can raise ${track} too, with no ${hook.happening}, so this hook misses that.`,
      `For every way, write \`${hook.timing} ${who} ${quoteName(track)}:\`. If ${hook.happening} alone is meant, add \`if ${quoteName(hook.happening)}\` to the heading.`,
    );
}

/** A `before` hook on a change sees only steps. */
function warnOfUnseenChanges({ happening, span }: Hook, graph: Graph, report: Report): void {
  const { watch, becoming = "", lost } = indexGraph(graph).happenings.get(happening) ?? {};
  const giver = graph.features.find(({ gives }) => gives.some(({ feature }) => feature === becoming));
  if (watch?.sort === "give" && giver)
    report.warn(
      span,
      "other-ways",
      `${giver.name} gives ${becoming} for as long as it is held, and a \`before\` hook cannot stop that.`,
      `To stop that too, \`replace\` ${giver.name}, with \`give ${quoteName(becoming)} if ...\`.`,
    );
  if (watch?.sort !== "write") return;
  const options = stepsIn([graph.happenings, graph.features]).flatMap((step) =>
    step.do === "branch" ? step.options : [],
  );
  const isPaid = [...graph.happenings, ...graph.features.flatMap(({ hooks }) => hooks), ...options].some(({ gate }) =>
    gate.costs.some(({ track }) => track.name === becoming),
  );
  const refills = indexGraph(graph).stats.get(becoming)?.refills;
  if (lost ? isPaid : refills !== undefined)
    report.warn(
      span,
      "other-ways",
      `${lost ? `Paying a cost lowers ${becoming} too` : `${becoming} refills each ${refills}`}, and a \`before\` hook cannot alter that.`,
      `Write \`after\`, which sees every change, and put back or take away the Amount.`,
    );
}

/** `vital` are the tracks that decide whether a creature is Out. */
export function warnOfOtherWays(graph: Graph, vital: readonly string[], report: Report): void {
  for (const feature of graph.features)
    for (const hook of feature.hooks.filter((one) => one.layer === graph.sources.length - 1)) {
      warnOfOtherHealing(hook, feature, graph, vital, report);
      warnOfUnseenChanges(hook, graph, report);
      warnOfSecondBlow(hook, graph, vital, report);
    }
}
