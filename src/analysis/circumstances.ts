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
  /** Who stands in for them under the earlier rules, if those are another game. */
  earlier?: Cast;
}

export interface Untagged extends Cast {
  /** With `ally`, the feature is held by a third creature, like the one in that role and on its side. */
  holder?: { feature: string; role: Role; ally?: boolean; swaps?: string };
}

export interface Circumstance extends Untagged {
  level?: Level;
  tags: string[];
}

export const wordsFor = ({ by, on, earlier, holder, level, tags }: Circumstance): string[] =>
  [
    by && `by ${earlier ? `${earlier.by} then ` : ""}${by}`,
    on && `on ${earlier ? `${earlier.on} then ` : ""}${on}`,
    holder && `${holder.role}${holder.ally ? "'s ally" : ""} ${holdingText(holder.feature, holder.swaps)}`,
    level && `${level.role}'s ${level.stat} at ${level.value}`,
    tags.length > 0 && `with ${listed(tags, "and")}`,
  ].filter((words) => typeof words === "string");

export const holdingText = (feature: string, swaps?: string): string =>
  swaps === undefined ? `has ${feature}` : `swaps its ${swaps} for ${feature}`;

const holdsKind = ({ features }: Build, kind: string | undefined, graph: Graph): boolean =>
  features.some((name) => indexOf(graph).features.get(name)?.kind === kind);

const rulesOfKind = ({ features }: Build, kind: string, graph: Graph): number =>
  features
    .flatMap((name) => indexOf(graph).features.get(name) ?? [])
    .flatMap((one) => (one.kind === kind ? [...one.hooks, ...one.gives] : [])).length;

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
 * Each way of trying a feature, with the casts in which that makes sense. It goes to those who have others of its kind,
 * if any do, and of those to the ones who lose least by it. A blank creature is too slight to bear lasting changes.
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
  const holders = readyMade.filter(({ build }) => build && holdsKind(build, kind, after));
  const lost = ({ build }: (typeof all)[number]): number =>
    build && kindSwapped(feature, [build], before, after) ? rulesOfKind(build, kind, after) : 0;
  const fitting = holders.filter((one) => lost(one) === Math.min(...holders.map(lost)));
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

/** It has a target, or does something to the actor's enemies. */
const isAimed = (happening: Happening): boolean =>
  happening.needsTarget ||
  stepsIn(happening.steps).some((step) => {
    const group = groupOf(step);
    return group?.of === "creatures" && group.crowds.includes("enemy");
  });

const distinct = (casts: readonly Cast[]): Cast[] => [
  ...new Map(casts.map((cast) => [`${cast.by}\n${cast.on}`, cast])).values(),
];

/** Of each encounter, those on sides 1 and 2 who are ready-made creatures. */
const sidesOf = ({ encounters }: Graph, isCreature: (name: string) => boolean): string[][][] =>
  encounters.map(({ cast }) =>
    [1, 2].map((side) =>
      cast
        .filter((one) => one.side === side)
        .flatMap(({ name }) => [name, name.replace(/ \d+$/, "")].find(isCreature) ?? []),
    ),
  );

const duelsOf = (sides: readonly string[][][]): Cast[] =>
  sides.map(([first, second]) => ({ by: first?.[0], on: second?.[0] })).filter(({ by, on }) => by && on);

/** Two games that share no duel are each tried with the first of their own. */
export function standIns(before: Graph, after: Graph, happening: Happening): Cast | undefined {
  const has = (graph: Graph) => (name: string) => indexOf(graph).creatures.has(name);
  if (duelsOf(sidesOf(after, (name) => has(before)(name) && has(after)(name))).length > 0) return undefined;
  const [earlier, later] = [before, after].map((graph) => duelsOf(sidesOf(graph, has(graph)))[0]);
  return (
    earlier && later && (isAimed(happening) ? { ...later, earlier } : { by: later.by, earlier: { by: earlier.by } })
  );
}

/**
 * Nobody in particular; then the first of each side of each encounter, both ways round; then the other heroes, and any
 * creature that differs. What a feature brings is tried on those who have that feature, or else on the first.
 */
export function castsOf(before: Graph, after: Graph, happening: Happening): Cast[] {
  const inBoth = (name: string): boolean => indexOf(before).creatures.has(name) && indexOf(after).creatures.has(name);
  const sides = sidesOf(after, inBoth);
  const duels = duelsOf(sides);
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
  const { within } = happening;
  const able = all.filter(
    ({ by = "" }) => !within || indexOf(after).creatures.get(by)?.build.features.includes(within),
  );
  const some = able.length > 0 ? able : all.slice(0, 1);
  return distinct([{}, ...(isAimed(happening) ? some : some.map(({ by }) => ({ by })))]);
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
