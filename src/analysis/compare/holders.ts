// Which features a comparison tries, and on whom.
import {
  type Build,
  canBeGiven,
  formulasIn,
  type Graph,
  indexGraph,
  isHeldSingly,
  symmetricDifference,
} from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { namesDifference, unmatchedHooks } from "../differences.ts";
import type { Pairing } from "./casts.ts";
import type { Untagged } from "./circumstances.ts";
import type { Participant } from "./levels.ts";

/** This keeps the search short where two rulesets have little in common. */
const MOST_FEATURES = 12;

/** Those that differ, those that a part which differs asks about, and those that use a die, stat or creature that differs. */
export function featuresOfNote(before: Graph, after: Graph): string[] {
  const parts = [unmatchedHooks(before, after), symmetricDifference(before.happenings, after.happenings)];
  const named = formulasIn(parts).flatMap((one) =>
    one.op === "holds" && one.feature.op === "feature" ? [one.feature.name] : [],
  );
  const held = new Set(after.features.filter(canBeGiven).map(({ name }) => name));
  const differing = symmetricDifference(before.features, after.features).map(({ name }) => name);
  const naming = after.features.filter(namesDifference(before, after)).map(({ name }) => name);
  return [...new Set([...differing, ...named, ...naming])].filter((name) => held.has(name)).slice(0, MOST_FEATURES);
}

const holdsKind = ({ features }: Build, kind: string | undefined, graph: Graph): boolean =>
  features.some((name) => indexGraph(graph).features.get(name)?.kind === kind);

const rulesOfKind = ({ features }: Build, kind: string, graph: Graph): number =>
  features
    .flatMap((name) => indexGraph(graph).features.get(name) ?? [])
    .flatMap((one) => (one.kind === kind ? [...one.hooks, ...one.gives] : [])).length;

/** Its kind, if it is new and takes the place of what one of these has. That loss is then part of the difference. */
export function kindSwapped(
  feature: string,
  builds: readonly Build[],
  before: Graph,
  after: Graph,
): string | undefined {
  const kind = indexGraph(after).features.get(feature)?.kind;
  const isNew = !indexGraph(before).features.has(feature);
  return isNew && isHeldSingly(after, kind) && builds.some((build) => holdsKind(build, kind, after)) ? kind : undefined;
}

/**
 * Each way of trying a feature, with the casts in which that makes sense. It goes to those who have others of its kind,
 * if any do, and of those to the one who loses least by it. A blank creature is too slight to bear lasting changes.
 */
export function holding(
  casts: readonly Pairing[],
  feature: string,
  role: Participant,
  before: Graph,
  after: Graph,
): Untagged[][] {
  const { kind, modifiers, gives, hooks } = known(indexGraph(after).features.get(feature));
  const all = casts.map((cast) => ({
    cast,
    build: indexGraph(after).creatures.get((role === "actor" ? cast.by : cast.on) ?? "")?.build,
  }));
  const readyMade = all.filter(({ build }) => build);
  const holders = readyMade.filter(({ build }) => build && holdsKind(build, kind, after));
  const lost = ({ build }: (typeof all)[number]): number =>
    build && kindSwapped(feature, [build], before, after) ? rulesOfKind(build, kind, after) : 0;
  const [least] = holders.toSorted((a, b) => lost(a) - lost(b));
  const fitting = holders.filter((one) => lost(one) === 0 || one.build === least?.build);
  // Those who have others of a kind may have no use for one more, so one who has none is tried too.
  const plain = isHeldSingly(after, kind) ? [] : readyMade.filter((one) => !holders.includes(one)).slice(0, 1);
  const isHeld = after.creatures.some(({ build }) => holdsKind(build, kind, after));
  const tried = isHeld ? fitting.toSpliced(1, 0, ...plain) : readyMade;
  const blank = readyMade.length > 0 && modifiers.length + gives.length > 0 ? [] : all.filter(({ build }) => !build);
  const watchesAlly = hooks.some(({ by, on }) => (role === "actor" ? by : on)?.includes("ally"));
  return (watchesAlly ? [false, true] : [false]).map((ally) =>
    [...blank, ...tried].map(({ cast, build }) => ({
      ...cast,
      holder: { feature, role, ally, swaps: kindSwapped(feature, build ? [build] : [], before, after) },
    })),
  );
}
