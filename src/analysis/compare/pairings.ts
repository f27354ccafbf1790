// Chooses who does a happening to whom, when two rulesets are compared.
import { type Graph, groupOf, type Happening, indexGraph, stepsIn } from "../../graph/index.ts";
import { changedCreatures } from "../differences.ts";

/** A limit on each group of pairings, which keeps the search short in a game with many encounters. */
const MAX_PAIRINGS = 10;

/** The names of the ready-made creatures that act and are targeted. One that is missing is a blank creature. */
export interface Pairing {
  by?: string;
  on?: string;
  /** The pairing to use under the earlier rules, if those are another game with other creatures. */
  earlier?: Pairing;
}

/** Whether a happening has a target, or does something to the actor's enemies. */
const affectsAnother = (happening: Happening): boolean =>
  happening.needsTarget ||
  stepsIn(happening.steps).some((step) => {
    const group = groupOf(step);
    return group?.of === "creatures" && group.crowds.includes("enemy");
  });

/** Drops the target where a happening has none. A happening meant for an ally is done by one hero to another. */
function withFittingTargets(
  pairings: readonly Pairing[],
  happening: Happening,
  heroes: readonly string[],
): readonly Pairing[] {
  const { target } = happening;
  if (!affectsAnother(happening)) return pairings.map(({ by }) => ({ by }));
  if (target?.of !== "creatures" || target.crowds.some((crowd) => crowd === "enemy" || crowd === "anyone"))
    return pairings;
  return pairings
    .filter(({ by = "" }) => heroes.includes(by))
    .map(({ by }) => ({ by, on: heroes.find((one) => one !== by) ?? by }));
}

const distinct = (pairings: readonly Pairing[]): Pairing[] => [
  ...new Map(pairings.map((pairing) => [`${pairing.by}\n${pairing.on}`, pairing])).values(),
];

/** For each encounter, the names of the ready-made creatures on side 1 and on side 2. */
const creaturesBySide = ({ encounters }: Graph, isCreature: (name: string) => boolean): string[][][] =>
  encounters.map(({ cast }) =>
    [1, 2].map((side) =>
      cast.flatMap((one) => (one.side === side && one.from && isCreature(one.from) ? [one.from] : [])),
    ),
  );

const firstOfEachSide = (sides: readonly string[][][]): Pairing[] =>
  sides.map(([first, second]) => ({ by: first?.[0], on: second?.[0] })).filter(({ by, on }) => by && on);

/** For two games with no duel in common, the first duel of each. Otherwise undefined. */
export function crossGameDuels(before: Graph, after: Graph): (Pairing & { earlier: Pairing }) | undefined {
  const has = (graph: Graph) => (name: string) => indexGraph(graph).creatures.has(name);
  if (firstOfEachSide(creaturesBySide(after, (name) => has(before)(name) && has(after)(name))).length > 0)
    return undefined;
  const earlier = firstOfEachSide(creaturesBySide(before, has(before)))[0];
  const later = firstOfEachSide(creaturesBySide(after, has(after)))[0];
  return earlier && later && { ...later, earlier };
}

/** For two games with no duel in common, the one pairing with which to try a happening. Otherwise undefined. */
export function crossGamePairing(before: Graph, after: Graph, happening: Happening): Pairing | undefined {
  const duels = crossGameDuels(before, after);
  return !duels || affectsAnother(happening) ? duels : { by: duels.by, earlier: { by: duels.earlier.by } };
}

/**
 * The pairings to try, simplest first: blank creatures; the first of each side of each encounter, both ways round; the
 * other heroes, who are the creatures of side 1; and any creature that differs. A happening declared within a feature
 * is done by the creatures that have that feature, or else by the first.
 */
export function pairingsFor(before: Graph, after: Graph, happening: Happening): Pairing[] {
  const inBoth = (name: string): boolean =>
    indexGraph(before).creatures.has(name) && indexGraph(after).creatures.has(name);
  const sides = creaturesBySide(after, inBoth);
  const duels = firstOfEachSide(sides);
  const changed = changedCreatures(before, after).map(({ name }) => name);
  const heroes = [...new Set([...sides.flatMap(([first = []]) => first), ...changed])];
  const all: Pairing[] = [
    ...duels
      .flatMap(({ by, on }) => [
        { by, on },
        { by: on, on: by },
      ])
      .slice(0, MAX_PAIRINGS),
    ...heroes.slice(0, MAX_PAIRINGS).map((by) => ({ by, on: duels[0]?.on })),
    ...heroes.slice(0, MAX_PAIRINGS).map((on) => ({ by: duels[0]?.on, on })),
    ...changed.slice(0, MAX_PAIRINGS).map((on) => ({ by: duels[0]?.by, on })),
  ];
  const { within } = happening;
  const able = all.filter(
    ({ by = "" }) => !within || indexGraph(after).creatures.get(by)?.build.features.includes(within),
  );
  return distinct([{}, ...withFittingTargets(able.length > 0 ? able : all.slice(0, 1), happening, heroes)]);
}

/**
 * The ready-made creatures that `pairings` leave out, each against the first foe, in case only one of them shows a
 * change.
 */
export function fallbackPairings(
  before: Graph,
  after: Graph,
  happening: Happening,
  pairings: readonly Pairing[],
): Pairing[] {
  const on = pairings.find((pairing) => pairing.on)?.on;
  return after.creatures
    .filter(({ name, choices }) => choices.length === 0 && indexGraph(before).creatures.has(name))
    .filter(({ name }) => !happening.within && !pairings.some(({ by }) => by === name))
    .slice(0, MAX_PAIRINGS)
    .map(({ name }) => ({ by: name, on }));
}
