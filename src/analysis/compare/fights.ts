// The fights of a comparison, each before and after, and side 1's chance in them when everyone follows their tactics.
import { fightScene } from "../../check/index.ts";
import { type Encounter, type Graph, Slice, symmetricDifference } from "../../graph/index.ts";
import { didYouMean, fail, keyOf } from "../../syntax/index.ts";
import { append, listed } from "../../util/index.ts";
import type { Change } from "../answers.ts";
import { changedCreatures, pickedByPlayers } from "../differences.ts";
import { areIdentical, type FightVersion, type WinEstimates, withFeatures } from "../paired.ts";
import type { Variant } from "../requests.ts";
import { marginOfDifferences, weakestMethod } from "../statistics.ts";
import { GETS_THROUGH } from "../wording.ts";
import type { Work } from "../workers/pool.ts";
import { holdingText } from "./circumstances.ts";
import { kindSwapped } from "./holders.ts";
import { largestFirst } from "./rolls.ts";

/** With more new features than this, none is tried in the encounters, as `balance` suits that better. */
export const MAX_FEATURES_TRIED = 3;

/** One fight under both rulesets. */
export interface FightPair {
  name: string;
  /** It says which feature side 1 was given, if any. */
  circumstances: string[];
  was: FightVersion;
  is: FightVersion;
}

export const haveSameSlice = (first: FightVersion, second: FightVersion, everyAction = false): boolean =>
  new Slice(first.graph, first.scene, { everyAction }).differences(
    new Slice(second.graph, second.scene, { everyAction }),
  ).length === 0;

/** The features that differ and that no encounter or changed creature has. They change no fight until they are given. */
export function featuresToGive(before: Graph, after: Graph): { tried: string[]; leftOut: string[] } {
  const holders = [...scenariosOf(after).flatMap(({ cast }) => cast), ...changedCreatures(before, after)];
  const held = new Set(holders.flatMap(({ build }) => build.features));
  const differing = new Set(symmetricDifference(before.features, after.features));
  const names = pickedByPlayers(
    after.features.filter((one) => differing.has(one) && !held.has(one.name)),
    after,
  ).map(({ name }) => name);
  return names.length > MAX_FEATURES_TRIED ? { tried: [], leftOut: names } : { tried: names, leftOut: [] };
}

/** The encounters, and the adventures that have a party of their own. */
export const scenariosOf = ({ encounters, adventures }: Graph): Encounter[] => [
  ...encounters,
  ...adventures.filter(({ cast, name }) => cast.length > 0 && !encounters.some((one) => one.name === name)),
];

/** The names of those that both have. With `wanted`, only those, and one that is not in both is refused. */
export function encountersInCommon(before: Graph, after: Graph, wanted: readonly string[] = []): string[] {
  const earlier = new Set(scenariosOf(before).map(({ name }) => name));
  const names = scenariosOf(after).flatMap(({ name }) => (earlier.has(name) ? [name] : []));
  const picked = wanted.map(
    (text) =>
      names.find((name) => keyOf(name) === keyOf(text.trim())) ??
      fail({
        code: "unknown-name",
        message: `The two have no encounter or adventure called ${text} in common.`,
        hint: didYouMean(text, names) ?? (names.length > 0 ? `Both have ${listed(names, "and")}.` : "Leave it out."),
      }),
  );
  return picked.length > 0 ? [...new Set(picked)] : names;
}

function versionOf({ ruleset, options, tactic }: Variant, encounter: string, feature?: string): FightVersion {
  const { graph } = ruleset;
  const given = [tactic, feature].flatMap((name) => graph.features.filter((one) => one.name === name && !one.removed));
  return withFeatures(
    { graph, scene: fightScene(ruleset, { encounter, options }).scene },
    given.map(({ name }) => name),
  );
}

/** Each encounter or adventure that both have: as it is written, and with each feature that must be given. */
export function fightPairs(before: Variant, after: Variant, wanted?: readonly string[]): FightPair[] {
  const { tried } = featuresToGive(before.ruleset.graph, after.ruleset.graph);
  return encountersInCommon(before.ruleset.graph, after.ruleset.graph, wanted).flatMap((name) =>
    [undefined, ...tried].map((feature) => {
      const was = versionOf(before, name, feature);
      const is = versionOf(after, name, feature);
      const builds = was.scene.cast.filter(({ side }) => side === 1).map(({ build }) => build);
      const circumstances =
        feature === undefined
          ? []
          : [`side 1 ${holdingText(feature, kindSwapped(feature, builds, was.graph, is.graph))}`];
      return { name, circumstances, was, is };
    }),
  );
}

/** The pair with one version standing for both, if the tactics cannot tell them apart. */
export const mergedIfAlike = (pair: FightPair): FightPair =>
  haveSameSlice(pair.was, pair.is) ? { ...pair, is: pair.was } : pair;

export async function estimatePairs(pairs: readonly FightPair[], estimates: WinEstimates, work: Work): Promise<void> {
  const fights = new Map<string, FightVersion[]>();
  for (const { name, was, is } of pairs) for (const version of [was, is]) append(fights, name, version);
  await estimates.estimateAll(fights, work);
}

/** The pair must have been estimated. */
export function changeIn({ name, circumstances, was, is }: FightPair, estimates: WinEstimates): Change {
  const before = estimates.of(was);
  const after = estimates.of(is);
  const method = weakestMethod([before.method, after.method]);
  const sampledMargin = (): number =>
    areIdentical(before, after) ? 0 : marginOfDifferences(estimates.differences([{ before, after }]));
  return {
    name,
    also: [],
    circumstances,
    measure: is.scene.adventure === undefined ? "side 1 wins" : GETS_THROUGH,
    unit: "chance",
    before: before.chance,
    after: after.chance,
    method,
    margin: method === "sampled" ? sampledMargin() : undefined,
  };
}

export async function comparePairs(all: readonly FightPair[], estimates: WinEstimates, work: Work): Promise<Change[]> {
  const givesFeatures = all.some(({ circumstances }) => circumstances.length > 0);
  const pairs = all.map(mergedIfAlike).filter(({ was, is }) => was !== is || !givesFeatures);
  await estimatePairs(pairs, estimates, work);
  // Where a new feature is tried, an encounter that is unchanged without it gets no row.
  return pairs
    .filter(
      ({ circumstances, was, is }) =>
        circumstances.length > 0 || !givesFeatures || !areIdentical(estimates.of(was), estimates.of(is)),
    )
    .map((pair) => changeIn(pair, estimates))
    .sort(largestFirst);
}
