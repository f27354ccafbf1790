// The circumstances in which two rulesets are held against each other: who does it to whom, with what, and how tagged.
import type { Build, Graph, Happening } from "../graph/graph.ts";
import { indexOf, isHeldSingly } from "../graph/index-of.ts";
import { formulasIn, groupOf, known, stepsIn } from "../graph/walk.ts";
import { listed } from "../syntax/diagnostic.ts";
import { canBeGiven, unmatched, unmatchedHooks } from "./differences.ts";
import type { Level, Role } from "./levels.ts";

/** These keep the search short where two rulesets have little in common. */
const [MOST_CASTS, MOST_FEATURES] = [10, 12];

export interface Cast {
  by?: string;
  on?: string;
}

export interface Untagged extends Cast {
  /** With `ally`, the feature is held by a third creature, like the one in that role and on its side. */
  holder?: { feature: string; role: Role; ally?: boolean; swaps?: string };
}

export interface Circumstance extends Untagged {
  level?: Level;
  tags: string[];
}

export const wordsFor = ({ by, on, holder, level, tags }: Circumstance): string[] =>
  [
    by && `by ${by}`,
    on && `on ${on}`,
    holder && `${holder.role}${holder.ally ? "'s ally" : ""} ${holdingText(holder.feature, holder.swaps)}`,
    level && `${level.role}'s ${level.stat} at ${level.value}`,
    tags.length > 0 && `with ${listed(tags, "and")}`,
  ].filter((words) => typeof words === "string");

export const holdingText = (feature: string, swaps?: string): string =>
  swaps === undefined ? `has ${feature}` : `swaps its ${swaps} for ${feature}`;

const holdsKind = ({ features }: Build, kind: string | undefined, graph: Graph): boolean =>
  features.some((name) => indexOf(graph).features.get(name)?.kind === kind);

/** Its kind, if it is new and takes the place of what one of these has. That loss is then part of the difference. */
export function kindSwapped(
  feature: string,
  builds: readonly Build[],
  before: Graph,
  after: Graph,
): string | undefined {
  const kind = indexOf(after).features.get(feature)?.kind;
  const isNew = !indexOf(before).features.has(feature);
  return isNew && isHeldSingly(after, kind) && builds.some((build) => holdsKind(build, kind, after)) ? kind : undefined;
}

/**
 * Each way of trying a feature, with the casts in which that makes sense. It goes to those who have others of its kind, if any do. A blank
 * creature is too slight to bear lasting changes, such as to its Hit Points.
 */
export function holding(
  casts: readonly Cast[],
  feature: string,
  role: Role,
  before: Graph,
  after: Graph,
): Untagged[][] {
  const { kind, modifiers, gives, hooks } = known(indexOf(after).features.get(feature));
  const all = casts.map((cast) => ({
    cast,
    build: indexOf(after).creatures.get((role === "actor" ? cast.by : cast.on) ?? "")?.build,
  }));
  const readyMade = all.filter(({ build }) => build);
  const fitting = readyMade.filter(({ build }) => build && holdsKind(build, kind, after));
  const blank = readyMade.length > 0 && modifiers.length + gives.length > 0 ? [] : all.filter(({ build }) => !build);
  const watchesAlly = hooks.some(({ by, on }) => (role === "actor" ? by : on)?.includes("ally"));
  return (watchesAlly ? [false, true] : [false]).map((ally) =>
    [...blank, ...(fitting.length > 0 ? fitting : readyMade)].map(({ cast, build }) => ({
      ...cast,
      holder: { feature, role, ally, swaps: kindSwapped(feature, build ? [build] : [], before, after) },
    })),
  );
}

/** It has a target, or does something to the actor's enemies. */
export const isAimed = (happening: Happening): boolean =>
  happening.needsTarget ||
  stepsIn(happening.steps).some((step) => {
    const group = groupOf(step);
    return group?.of === "creatures" && group.crowds.includes("enemy");
  });

const distinct = (casts: readonly Cast[]): Cast[] => [
  ...new Map(casts.map((cast) => [`${cast.by}\n${cast.on}`, cast])).values(),
];

/**
 * Nobody in particular; then the first of each side of each encounter, both ways round; then the other heroes, and any
 * creature that differs.
 */
export function castsOf(before: Graph, after: Graph, aimed: boolean): Cast[] {
  const inBoth = (name: string): boolean => indexOf(before).creatures.has(name) && indexOf(after).creatures.has(name);
  const sides = after.encounters.map(({ cast }) =>
    [1, 2].map((side) =>
      cast
        .filter((one) => one.side === side)
        .flatMap(({ name }) => [name, name.replace(/ \d+$/, "")].find(inBoth) ?? []),
    ),
  );
  const duels = sides.map(([first, second]) => ({ by: first?.[0], on: second?.[0] })).filter(({ by, on }) => by && on);
  const changed = [...new Set(unmatched(before.creatures, after.creatures).map(({ name }) => name))].filter(inBoth);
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
