// Which declarations differ between two rule graphs, wherever in their files they stand.
import {
  canBeGiven,
  type Creature,
  type Feature,
  type Graph,
  type Hook,
  indexGraph,
  referencesIn,
  stepsIn,
  symmetricDifference,
} from "../graph/index.ts";

/** Says of a part of the graph whether it names a die, a stat or a creature that differs. */
export function namesDifference(before: Graph, after: Graph): (part: object) => boolean {
  const differing = new Set(
    (["dice", "stats", "creatures"] as const)
      .flatMap((list) => symmetricDifference<{ name: string }>(before[list], after[list]))
      .map(({ name }) => name),
  );
  return (part) => differing.size > 0 && referencesIn(part).some(({ name }) => differing.has(name));
}

export const unmatchedHooks = (before: Graph, after: Graph): Hook[] =>
  symmetricDifference(
    before.features.flatMap(({ hooks }) => hooks),
    after.features.flatMap(({ hooks }) => hooks),
  );

/** Those that both have, as they are afterwards. */
export const changedCreatures = (before: Graph, after: Graph): Creature[] =>
  [...new Set(symmetricDifference(before.creatures, after.creatures).map(({ name }) => name))]
    .filter((name) => indexGraph(before).creatures.has(name))
    .flatMap((name) => indexGraph(after).creatures.get(name) ?? []);

/** Such as `trait Bully`. */
export function namesIn({ features, happenings, stats, creatures, encounters }: Graph): string[] {
  return [
    ...features.filter(({ removed }) => !removed).map(({ kind, name }) => `${kind} ${name}`),
    ...happenings.filter(({ removed, becoming }) => !removed && !becoming).map(({ sort, name }) => `${sort} ${name}`),
    ...stats.map(({ role, name }) => `${role} ${name}`),
    ...creatures.map(({ name }) => `creature ${name}`),
    ...encounters.map(({ name }) => `encounter ${name}`),
  ];
}

/** Those that a creature is built with, as against conditions and the like, which the rules give. */
export function pickedByPlayers(features: readonly Feature[], graph: Graph): Feature[] {
  const given = new Set([
    ...graph.features.flatMap(({ gives }) => gives.map(({ feature }) => feature)),
    ...stepsIn([graph.features, graph.happenings.filter(({ sort }) => sort !== "table")]).flatMap((step) =>
      step.do === "give" && step.feature.op === "feature" ? [step.feature.name] : [],
    ),
  ]);
  return features.filter((one) => canBeGiven(one) && !given.has(one.name));
}
