// The circumstances in which two rulesets are held against each other: who does it to whom, with what, and how tagged.
import type { Graph } from "../graph/graph.ts";
import { indexOf } from "../graph/index-of.ts";
import { formulasIn } from "../graph/walk.ts";
import { listed } from "../syntax/diagnostic.ts";
import { canBeGiven, unmatched, unmatchedHooks } from "./differences.ts";
import type { Level, Role } from "./levels.ts";

/** These keep the search short where two rulesets have little in common. */
const [MOST_CASTS, MOST_FEATURES] = [10, 12];

export interface Cast {
  by?: string;
  on?: string;
}

export interface Circumstance extends Cast {
  holder?: { feature: string; role: Role };
  level?: Level;
  tags: string[];
}

export const wordsFor = ({ by, on, holder, level, tags }: Circumstance): string[] =>
  [
    by && `by ${by}`,
    on && `on ${on}`,
    holder && `${holder.role} has ${holder.feature}`,
    level && `${level.role}'s ${level.stat} at ${level.value}`,
    tags.length > 0 && `with ${listed(tags, "and")}`,
  ].filter((words) => typeof words === "string");

const distinct = (casts: readonly Cast[]): Cast[] => [
  ...new Map(casts.map((cast) => [`${cast.by}\n${cast.on}`, cast])).values(),
];

/**
 * Nobody in particular; then the first of each side of each encounter, both ways round; then the other heroes, and any
 * creature that differs.
 */
export function castsOf(before: Graph, after: Graph, aimed: boolean): Cast[] {
  const known = (name: string): boolean => indexOf(before).creatures.has(name) && indexOf(after).creatures.has(name);
  const sides = after.encounters.map(({ cast }) =>
    [1, 2].map((side) =>
      cast
        .filter((one) => one.side === side)
        .flatMap(({ name }) => [name, name.replace(/ \d+$/, "")].find(known) ?? []),
    ),
  );
  const duels = sides.map(([first, second]) => ({ by: first?.[0], on: second?.[0] })).filter(({ by, on }) => by && on);
  const changed = [...new Set(unmatched(before.creatures, after.creatures).map(({ name }) => name))].filter(known);
  const heroes = [...new Set([...sides.flatMap(([first = []]) => first), ...changed])];
  const all: Cast[] = [
    ...duels
      .flatMap(({ by, on }) => [
        { by, on },
        { by: on, on: by },
      ])
      .slice(0, MOST_CASTS),
    ...heroes.slice(0, MOST_CASTS).map((by) => ({ by, on: duels[0]?.on })),
    ...changed.slice(0, MOST_CASTS).map((on) => ({ by: duels[0]?.by, on })),
  ];
  return distinct([{}, ...(aimed ? all : all.map(({ by }) => ({ by })))]);
}

/** Those that differ, and those that a part which differs asks about. */
export function featuresOfNote(before: Graph, after: Graph): string[] {
  const parts = [unmatchedHooks(before, after), unmatched(before.happenings, after.happenings)];
  const named = formulasIn(parts).flatMap((one) =>
    one.op === "holds" && one.feature.op === "feature" ? [one.feature.name] : [],
  );
  const held = new Set(after.features.filter(canBeGiven).map(({ name }) => name));
  return [...new Set([...unmatched(before.features, after.features).map(({ name }) => name), ...named])]
    .filter((name) => held.has(name))
    .slice(0, MOST_FEATURES);
}

/** In the order in which the rules declare them. */
export function tagsRead(parts: unknown, graphs: readonly Graph[]): string[] {
  const read = new Set(formulasIn(parts).flatMap((one) => (one.op === "part" && one.part === "tag" ? [one.name] : [])));
  return [...new Set(graphs.flatMap(({ tags }) => tags))].filter((tag) => read.has(tag));
}
