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
import { refersToDifference, changedHooks } from "../differences.ts";
import type { Pairing } from "./pairings.ts";
import type { PairingWithFeature } from "./circumstances.ts";
import type { Participant } from "./stat-levels.ts";

/** A limit that keeps the search short where two rulesets have little in common. */
const MAX_FEATURES = 12;
const MAX_CONDITION_SETS = 4;

/**
 * The features worth trying: those that differ, those that a changed rule asks about, and those that use a die, stat
 * or creature that differs.
 */
export function featuresToTry(before: Graph, after: Graph): string[] {
  const parts = [changedHooks(before, after), symmetricDifference(before.happenings, after.happenings)];
  const named = formulasIn(parts).flatMap((one) =>
    one.op === "holds" && one.feature.op === "feature" ? [one.feature.name] : [],
  );
  const held = new Set(after.features.filter(canBeGiven).map(({ name }) => name));
  const differing = symmetricDifference(before.features, after.features).map(({ name }) => name);
  const naming = after.features.filter(refersToDifference(before, after)).map(({ name }) => name);
  return [...new Set([...differing, ...named, ...naming])].filter((name) => held.has(name)).slice(0, MAX_FEATURES);
}

/**
 * The sets of features to try along with one that is given to a role: for each changed hook or modifier that is the
 * feature's own or that names it, the others that it asks after, together and one at a time.
 */
export function conditionsFor(
  name: string,
  role: Participant,
  before: Graph,
  after: Graph,
): NonNullable<PairingWithFeature["conditions"]>[] {
  const { features } = indexGraph(after);
  const { hooks, modifiers, gives } = known(features.get(name));
  const isChanged = symmetricDifference(before.features, after.features).some((one) => one.name === name);
  const changed = changedHooks(before, after);
  const own = isChanged ? [...hooks, ...modifiers, ...gives] : [];
  const sets = [...new Set([...own, ...changed])].flatMap((part) => {
    const asked = formulasIn(part).flatMap((one) => {
      const feature = one.op === "holds" && one.feature.op === "feature" ? features.get(one.feature.name) : undefined;
      if (one.op !== "holds" || !feature || !canBeGiven(feature)) return [];
      const { op } = one.owner;
      return [{ feature: feature.name, role: op === "actor" || op === "target" ? op : role }];
    });
    const others = asked.filter((one) => one.feature !== name || one.role !== role);
    if (others.length === 0 || (others.length === asked.length && !own.includes(part))) return [];
    return [...others.map((one) => [one]), others];
  });
  return [...new Map(sets.map((set) => [JSON.stringify(set), set])).values()].slice(0, MAX_CONDITION_SETS);
}

const holdsKind = ({ features }: Build, kind: string | undefined, graph: Graph): boolean =>
  features.some((name) => indexGraph(graph).features.get(name)?.kind === kind);

/** How many hooks and gifts a build's features of one kind have. It is a rough measure of what losing them costs. */
const rulesOfKind = ({ features }: Build, kind: string, graph: Graph): number =>
  features
    .flatMap((name) => indexGraph(graph).features.get(name) ?? [])
    .flatMap((one) => (one.kind === kind ? [...one.hooks, ...one.gives] : [])).length;

/**
 * A feature's kind, if the feature is new and would replace one that some of these builds have, as a race does. The
 * loss of the old one is then part of the difference.
 */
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
 * The pairings with a feature given to one role: one list for holding it, and another for an ally holding it if it
 * reacts to allies. It goes to creatures that have others of its kind, if any do, preferring the one that loses least
 * by a swap. A feature with modifiers or gifts is not tried on a blank creature, whose stats are too low to show them
 * fairly.
 */
export function withHolder(
  pairings: readonly Pairing[],
  feature: string,
  role: Participant,
  before: Graph,
  after: Graph,
): PairingWithFeature[][] {
  const { kind, modifiers, gives, hooks } = known(indexGraph(after).features.get(feature));
  const candidates = pairings.map((pairing) => ({
    pairing,
    build: indexGraph(after).creatures.get((role === "actor" ? pairing.by : pairing.on) ?? "")?.build,
  }));
  const readyMade = candidates.filter(({ build }) => build);
  const holders = readyMade.filter(({ build }) => build && holdsKind(build, kind, after));
  const rulesLost = ({ build }: (typeof candidates)[number]): number =>
    build && kindSwapped(feature, [build], before, after) ? rulesOfKind(build, kind, after) : 0;
  const [losesLeast] = holders.toSorted((a, b) => rulesLost(a) - rulesLost(b));
  const fitting = holders.filter((one) => rulesLost(one) === 0 || one.build === losesLeast?.build);
  // A creature with others of the kind may gain nothing from one more, so a creature with none is tried too.
  const withoutKind = isHeldSingly(after, kind) ? [] : readyMade.filter((one) => !holders.includes(one)).slice(0, 1);
  const isHeld = after.creatures.some(({ build }) => holdsKind(build, kind, after));
  const tried = isHeld ? fitting.toSpliced(1, 0, ...withoutKind) : readyMade;
  const blank =
    readyMade.length > 0 && modifiers.length + gives.length > 0 ? [] : candidates.filter(({ build }) => !build);
  const reactsToAlly = hooks.some(({ by, on }) => (role === "actor" ? by : on)?.includes("ally"));
  return (reactsToAlly ? [false, true] : [false]).map((ally) =>
    [...blank, ...tried].map(({ pairing, build }) => ({
      ...pairing,
      holder: { feature, role, ally, swaps: kindSwapped(feature, build ? [build] : [], before, after) },
    })),
  );
}
