// Who does a happening to whom, when two rulesets are held against each other.
import { type Graph, groupOf, type Happening, indexGraph, stepsIn } from "../../graph/index.ts";
import { changedCreatures } from "../differences.ts";

/** This keeps the search short in a game with many encounters. */
const MOST_CASTS = 10;

export interface Pairing {
  by?: string;
  on?: string;
  /** Who stands in for them under the earlier rules, if those are another game. */
  earlier?: Pairing;
}

/** It has a target, or does something to the actor's enemies. */
const isAimed = (happening: Happening): boolean =>
  happening.needsTarget ||
  stepsIn(happening.steps).some((step) => {
    const group = groupOf(step);
    return group?.of === "creatures" && group.crowds.includes("enemy");
  });

/** What is meant for an ally is done by one hero to another. */
function aimed(casts: readonly Pairing[], happening: Happening, heroes: readonly string[]): readonly Pairing[] {
  const { target } = happening;
  if (!isAimed(happening)) return casts.map(({ by }) => ({ by }));
  if (target?.of !== "creatures" || target.crowds.some((crowd) => crowd === "enemy" || crowd === "anyone"))
    return casts;
  return casts
    .filter(({ by = "" }) => heroes.includes(by))
    .map(({ by }) => ({ by, on: heroes.find((one) => one !== by) ?? by }));
}

const distinct = (casts: readonly Pairing[]): Pairing[] => [
  ...new Map(casts.map((cast) => [`${cast.by}\n${cast.on}`, cast])).values(),
];

/** Of each encounter, those on sides 1 and 2 who are ready-made creatures. */
const sidesOf = ({ encounters }: Graph, isCreature: (name: string) => boolean): string[][][] =>
  encounters.map(({ cast }) =>
    [1, 2].map((side) =>
      cast.flatMap((one) => (one.side === side && one.from && isCreature(one.from) ? [one.from] : [])),
    ),
  );

const duelsOf = (sides: readonly string[][][]): Pairing[] =>
  sides.map(([first, second]) => ({ by: first?.[0], on: second?.[0] })).filter(({ by, on }) => by && on);

/** Two games that share no duel are each tried with the first of their own. */
export function ownDuels(before: Graph, after: Graph): (Pairing & { earlier: Pairing }) | undefined {
  const has = (graph: Graph) => (name: string) => indexGraph(graph).creatures.has(name);
  if (duelsOf(sidesOf(after, (name) => has(before)(name) && has(after)(name))).length > 0) return undefined;
  const [earlier, later] = [before, after].map((graph) => duelsOf(sidesOf(graph, has(graph)))[0]);
  return earlier && later && { ...later, earlier };
}

export function standIns(before: Graph, after: Graph, happening: Happening): Pairing | undefined {
  const duels = ownDuels(before, after);
  return !duels || isAimed(happening) ? duels : { by: duels.by, earlier: { by: duels.earlier.by } };
}

/**
 * Nobody in particular; then the first of each side of each encounter, both ways round; then the other heroes, and any
 * creature that differs. What a feature brings is tried on those who have that feature, or else on the first.
 */
export function castsOf(before: Graph, after: Graph, happening: Happening): Pairing[] {
  const inBoth = (name: string): boolean =>
    indexGraph(before).creatures.has(name) && indexGraph(after).creatures.has(name);
  const sides = sidesOf(after, inBoth);
  const duels = duelsOf(sides);
  const changed = changedCreatures(before, after).map(({ name }) => name);
  const heroes = [...new Set([...sides.flatMap(([first = []]) => first), ...changed])];
  const all: Pairing[] = [
    ...duels
      .flatMap(({ by, on }) => [
        { by, on },
        { by: on, on: by },
      ])
      .slice(0, MOST_CASTS),
    ...heroes.slice(0, MOST_CASTS).map((by) => ({ by, on: duels[0]?.on })),
    ...heroes.slice(0, MOST_CASTS).map((on) => ({ by: duels[0]?.on, on })),
    ...changed.slice(0, MOST_CASTS).map((on) => ({ by: duels[0]?.by, on })),
  ];
  const { within } = happening;
  const able = all.filter(
    ({ by = "" }) => !within || indexGraph(after).creatures.get(by)?.build.features.includes(within),
  );
  return distinct([{}, ...aimed(able.length > 0 ? able : all.slice(0, 1), happening, heroes)]);
}

/** The ready-made creatures that `casts` leave out, each against the first foe. One may be the only one that can do it. */
export function fallbackCasts(before: Graph, after: Graph, happening: Happening, casts: readonly Pairing[]): Pairing[] {
  const on = casts.find((cast) => cast.on)?.on;
  return after.creatures
    .filter(({ name, choices }) => choices.length === 0 && indexGraph(before).creatures.has(name))
    .filter(({ name }) => !happening.within && !casts.some(({ by }) => by === name))
    .slice(0, MOST_CASTS)
    .map(({ name }) => ({ by: name, on }));
}
