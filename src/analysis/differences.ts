// Which declarations differ between two rule graphs, wherever in their files they stand.
import {
  canBeGiven,
  type Creature,
  type Feature,
  type Graph,
  type Hook,
  indexGraph,
  isGenerated,
  OWN_KIND,
  referencesIn,
  stepsIn,
  symmetricDifference,
} from "../graph/index.ts";

/** A test of whether a part of the graph refers to a die, a stat or a creature that differs. */
export function refersToDifference(before: Graph, after: Graph): (part: object) => boolean {
  const differing = new Set(
    (["dice", "stats", "creatures"] as const)
      .flatMap((list) => symmetricDifference<{ name: string }>(before[list], after[list]))
      .map(({ name }) => name),
  );
  return (part) => differing.size > 0 && referencesIn(part).some(({ name }) => differing.has(name));
}

/** The hooks that only one of the two graphs has. */
export const changedHooks = (before: Graph, after: Graph): Hook[] =>
  symmetricDifference(
    before.features.flatMap(({ hooks }) => hooks),
    after.features.flatMap(({ hooks }) => hooks),
  );

/** The creatures that both graphs have and that differ in their build or their own rules, as they are afterwards. */
export const changedCreatures = (before: Graph, after: Graph): Creature[] =>
  [
    ...new Set(
      [
        ...symmetricDifference(before.creatures, after.creatures),
        ...symmetricDifference(before.features, after.features),
      ].map(({ name }) => name),
    ),
  ]
    .filter((name) => indexGraph(before).creatures.has(name))
    .flatMap((name) => indexGraph(after).creatures.get(name) ?? []);

/** Every declaration with its keyword, such as `trait Bully`. */
export function declarationNames({ features, happenings, stats, creatures, encounters }: Graph): string[] {
  return [
    ...features.filter(({ removed, kind }) => !removed && kind !== OWN_KIND).map(({ kind, name }) => `${kind} ${name}`),
    ...happenings.filter(({ removed, becoming }) => !removed && !becoming).map(({ sort, name }) => `${sort} ${name}`),
    ...stats.filter((stat) => !isGenerated(stat)).map(({ role, name }) => `${role} ${name}`),
    ...creatures.map(({ name }) => `creature ${name}`),
    ...encounters.map(({ name }) => `encounter ${name}`),
  ];
}

/** The features that a creature is built with. It leaves out conditions and the like, which the rules give in play. */
export function pickedByPlayers(features: readonly Feature[], graph: Graph): Feature[] {
  const given = new Set([
    ...graph.features.flatMap(({ gives }) => gives.map(({ feature }) => feature)),
    ...stepsIn([graph.features, graph.happenings.filter(({ sort }) => sort !== "table")]).flatMap((step) =>
      step.do === "give" && step.feature.op === "feature" ? [step.feature.name] : [],
    ),
  ]);
  return features.filter((one) => canBeGiven(one) && !given.has(one.name));
}
