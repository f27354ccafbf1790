// Finds the rolls whose odds differ between two rulesets. Each that a difference can reach is searched with the
// ready-made creatures, and with each feature that differs.
import { FIGHT, type Graph, indexGraph, stepsIn, triedBy, symmetricDifference } from "../../graph/index.ts";
import { append, listed } from "../../util/index.ts";
import type { Change, Comparison } from "../answers.ts";
import { namesDifference, unmatchedHooks } from "../differences.ts";
import type { Variant } from "../requests.ts";
import { castsOf, fallbackCasts, standIns } from "./casts.ts";
import { type Circumstance, wordsFor } from "./circumstances.ts";
import { ALLOWED } from "./figures.ts";
import { featuresOfNote, holding } from "./holders.ts";
import { levelsMended } from "./levels.ts";
import { compareHarm } from "./like-for-like.ts";
import { probe } from "./probes.ts";
import { rolesIn, ROUNDING, Search } from "./search.ts";

/** More new rolls than this would crowd out what has changed. */
const MOST_NEW = 6;
const SLIGHT = 0.005;
/** The states that one roll may take. */
const [BUDGET, BUDGET_WHILE_TYPING] = [120_000, 20_000];

const isSlight = ({ before, after }: Change): boolean => Math.abs(after - before) < SLIGHT;

/** Chances come before means, as the two cannot be held against each other. What is too slight to show comes last. */
export function largestFirst(a: Change, b: Change): number {
  if (isSlight(a) !== isSlight(b)) return isSlight(a) ? 1 : -1;
  if (a.unit !== b.unit) return a.unit === "chance" ? -1 : 1;
  const larger = Math.abs(b.after - b.before) - Math.abs(a.after - a.before);
  return Math.abs(larger) < ROUNDING ? 0 : larger;
}

const namedByDifference = (before: Graph, after: Graph): string[] => [
  ...unmatchedHooks(before, after).map(({ happening }) => happening),
  ...symmetricDifference(before.happenings, after.happenings).map(({ name }) => name),
  ...after.happenings.filter(namesDifference(before, after)).map(({ name }) => name),
];

/** Those that are not a kind of another, or that the usual tactics use. */
const mainHappenings = ({ happenings, features }: Graph): string[] => [
  ...happenings.filter(({ lineage, sort }) => lineage.length === 1 && sort !== "action").map(({ name }) => name),
  ...triedBy(features.filter(({ kind }) => kind === "tactic")),
];

/** A new action has no odds before, so what it does stands against nothing. */
function newActions(before: Variant, after: Variant, budget: number): Change[] {
  const [was, is] = [before.ruleset.graph, after.ruleset.graph];
  const added = is.happenings.filter(
    ({ name, sort, removed }) => ["action", "test"].includes(sort) && !removed && !indexGraph(was).happenings.has(name),
  );
  return (added.length > MOST_NEW ? [] : added).flatMap((happening) => {
    if (standIns(was, is, happening)) return [];
    const effectsIn = (circumstance: Circumstance): Change[] => {
      const figures = probe(after, happening, circumstance)?.figures(budget);
      if (typeof figures !== "object") return [];
      return [...figures.measures]
        .filter(([measure]) => measure !== ALLOWED)
        .map(([measure, { unit, amount }]) => ({
          name: happening.name,
          also: [],
          circumstances: [...wordsFor(circumstance), "new"],
          measure,
          unit,
          before: 0,
          after: amount,
          method: figures.bounded ? "bounded" : "exact",
        }));
    };
    const [nobody, ...readyMade] = castsOf(was, is, happening);
    for (const cast of [...readyMade, nobody]) {
      const parts = probe(after, happening, { ...cast, tags: [] })?.slice().contents ?? [];
      // Healing shows only on the wounded.
      const most = [undefined, ...levelsMended(parts, is, rolesIn(happening))]
        .map((level) => effectsIn({ ...cast, level, tags: [] }))
        .reduce((best, next) => (next.length > best.length ? next : best));
      if (most.length > 0) return most;
    }
    return [];
  });
}

/** `quickly` looks only at the main rolls, so that the answer can follow typing. */
export function compareRolls(
  before: Variant,
  after: Variant,
  { quickly = false } = {},
): Pick<Comparison, "rolls" | "skipped"> {
  const [was, is] = [before.ruleset.graph, after.ruleset.graph];
  const [features, named] = [featuresOfNote(was, is), new Set(namedByDifference(was, is))];
  const budget = quickly ? BUDGET_WHILE_TYPING : BUDGET;
  const main = quickly ? new Set([...mainHappenings(is), ...named]) : undefined;
  const [rolls, tooLarge] = [new Map<string, Change>(), [] as string[]];
  const unlike = new Map<string, string[]>();
  for (const happening of is.happenings) {
    const { name, sort } = happening;
    const earlier = indexGraph(was).happenings.get(name);
    if (!earlier || happening.removed || earlier.removed || main?.has(name) === false) continue;
    // An event is tried only where a difference names it. Most are met through the rolls that set them off.
    if (sort === "event" && (!named.has(name) || happening.becoming !== undefined || name === FIGHT)) continue;
    const [search, casts] = [new Search([before, after], [earlier, happening], budget), castsOf(was, is, happening)];
    const own = standIns(was, is, happening);
    search.run(own ? [own] : casts);
    // A roll that deals out a race says nothing of the race that it takes away.
    const dealt = stepsIn(happening.steps).flatMap((step) => (step.do === "give" ? [step.kind] : []));
    for (const feature of own ? [] : features)
      for (const role of rolesIn(happening))
        for (const some of holding(casts, feature, role, was, is))
          search.run(some.filter(({ holder }) => !dealt.some((kind) => kind === holder?.swaps)));
    if (!own && !quickly && named.has(name) && search.found.length === 0)
      search.run(fallbackCasts(was, is, happening, casts));
    if (search.tooLarge > 0) tooLarge.push(name);
    for (const measure of search.unlike) append(unlike, measure, name);
    for (const { change } of search.found) {
      const key = JSON.stringify([
        change.circumstances,
        change.measure,
        change.before.toFixed(8),
        change.after.toFixed(8),
      ]);
      if (rolls.has(key)) rolls.get(key)!.also.push(name);
      else rolls.set(key, change);
    }
  }
  const skipped =
    tooLarge.length > 0
      ? [
          `Some circumstances of ${listed(tooLarge, "and")} are too large to solve, and are left out. Their odds can still be sampled.`,
        ]
      : [];
  if (unlike.size > 0)
    skipped.push(
      `${listed([...new Set([...unlike.values()].flat())], "and", 4)} cannot be compared by ${listed([...unlike.keys()], "or", 4)}, which only one of the two has.`,
    );
  return {
    rolls: [
      ...newActions(before, after, budget),
      ...compareHarm(before, after, budget),
      ...[...rolls.values()].sort(largestFirst),
    ],
    skipped,
  };
}
