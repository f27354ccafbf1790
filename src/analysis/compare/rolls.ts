// Finds the rolls whose odds differ between two rulesets. Each roll that a difference can reach is searched with the
// ready-made creatures, and with each feature that differs.
import {
  calledIn,
  FIGHT,
  type Graph,
  type Happening,
  indexGraph,
  stepsIn,
  triedBy,
  symmetricDifference,
} from "../../graph/index.ts";
import { append, listed } from "../../util/index.ts";
import type { Change, Comparison } from "../answers.ts";
import { refersToDifference, changedHooks } from "../differences.ts";
import type { Variant } from "../requests.ts";
import { pairingsFor, fallbackPairings, crossGamePairing } from "./pairings.ts";
import { type Circumstance, phrasesFor } from "./circumstances.ts";
import { ALLOWED } from "./measures.ts";
import { conditionsFor, featuresToTry, withHolder } from "./holders.ts";
import { levelsForHealing } from "./stat-levels.ts";
import { compareHarm } from "./cross-game.ts";
import { probe } from "./probes.ts";
import { rolesIn, MEASURE_EPSILON, ChangeSearch } from "./search.ts";

/** More new rolls than this would crowd out what has changed. */
const MAX_NEW_ROLLS = 6;
/** A change smaller than this is listed last. */
const SLIGHT_CHANGE = 0.005;
/** How many states the solver may explore for one roll. */
const BUDGET_PER_ROLL = 120_000;
const BUDGET_WHILE_TYPING = 20_000;

const isSlight = ({ before, after }: Change): boolean => Math.abs(after - before) < SLIGHT_CHANGE;

/** Sorts by size of change. Chances come before means, as they are in different units, and slight changes come last. */
export function largestFirst(a: Change, b: Change): number {
  if (isSlight(a) !== isSlight(b)) return isSlight(a) ? 1 : -1;
  if (a.unit !== b.unit) return a.unit === "chance" ? -1 : 1;
  const larger = Math.abs(b.after - b.before) - Math.abs(a.after - a.before);
  return Math.abs(larger) < MEASURE_EPSILON ? 0 : larger;
}

/** The names of the happenings that differ, that a changed hook watches, or that use something which differs. */
const happeningsTouched = (before: Graph, after: Graph): string[] => [
  ...changedHooks(before, after).map(({ happening }) => happening),
  ...symmetricDifference(before.happenings, after.happenings).map(({ name }) => name),
  ...after.happenings.filter(refersToDifference(before, after)).map(({ name }) => name),
];

/** The names of the happenings that are not a kind of another, and of the actions that a tactic tries. */
const mainHappenings = ({ happenings, features }: Graph): string[] => [
  ...happenings.filter(({ lineage, sort }) => lineage.length === 1 && sort !== "action").map(({ name }) => name),
  ...triedBy(features.filter(({ kind }) => kind === "tactic")),
];

/** Whether a happening, or one that it does, has a `fight` step. */
function bringsFoes(happening: Happening, graph: Graph): boolean {
  const reached = new Set([happening]);
  for (const { steps } of reached)
    for (const name of calledIn(steps)) reached.add(indexGraph(graph).happenings.get(name) ?? happening);
  return stepsIn([...reached]).some((step) => step.do === "encounter");
}

/** A new action or test has no odds before, so each of its measures is shown as a change from 0. */
function newActions(before: Variant, after: Variant, budget: number): Change[] {
  const was = before.ruleset.graph;
  const is = after.ruleset.graph;
  const added = is.happenings.filter(
    ({ name, sort, removed }) => ["action", "test"].includes(sort) && !removed && !indexGraph(was).happenings.has(name),
  );
  return (added.length > MAX_NEW_ROLLS ? [] : added).flatMap((happening) => {
    if (crossGamePairing(was, is, happening)) return [];
    const effectsIn = (circumstance: Circumstance): Change[] => {
      const measured = probe(after, happening, circumstance)?.measure(budget);
      if (typeof measured !== "object") return [];
      return [...measured.measures]
        .filter(([measure]) => measure !== ALLOWED)
        .map(([measure, { unit, amount }]) => ({
          name: happening.name,
          also: [],
          circumstances: [...phrasesFor(circumstance), "new"],
          measure,
          unit,
          before: 0,
          after: amount,
          method: measured.bounded ? "bounded" : "exact",
        }));
    };
    const [blank, ...readyMade] = pairingsFor(was, is, happening);
    for (const pairing of [...readyMade, blank]) {
      const parts = probe(after, happening, { ...pairing, tags: [] })?.slice().contents ?? [];
      // Healing shows only on the wounded.
      const most = [undefined, ...levelsForHealing(parts, is, rolesIn(happening))]
        .map((level) => effectsIn({ ...pairing, level, tags: [] }))
        .reduce((best, next) => (next.length > best.length ? next : best));
      if (most.length > 0) return most;
    }
    return [];
  });
}

interface RollSearchOptions {
  /** Looks only at the main rolls, so that the answer can follow typing. */
  quickly?: boolean;
  /** Hears of each change to a roll that both rulesets have, while the search goes on. */
  onFound?: (change: Change) => void;
}

export function compareRolls(
  before: Variant,
  after: Variant,
  { quickly = false, onFound }: RollSearchOptions = {},
): Pick<Comparison, "rolls" | "skipped"> {
  const was = before.ruleset.graph;
  const is = after.ruleset.graph;
  const features = featuresToTry(was, is);
  const touched = new Set(happeningsTouched(was, is));
  const budget = quickly ? BUDGET_WHILE_TYPING : BUDGET_PER_ROLL;
  const main = quickly ? new Set([...mainHappenings(is), ...touched]) : undefined;
  const rolls = new Map<string, Change>();
  const tooLarge: string[] = [];
  const withFights: string[] = [];
  const incomparable = new Map<string, string[]>();
  for (const happening of is.happenings) {
    const { name, sort } = happening;
    const earlier = indexGraph(was).happenings.get(name);
    if (!earlier || happening.removed || earlier.removed || main?.has(name) === false) continue;
    // An event is tried only where a difference names it. Most are met through the rolls that set them off.
    if (
      sort === "event" &&
      (!touched.has(name) || happening.becoming !== undefined || happening.adventure || name === FIGHT)
    )
      continue;
    if (bringsFoes(happening, is)) {
      if (touched.has(name)) withFights.push(name);
      continue;
    }
    const search = new ChangeSearch([before, after], [earlier, happening], budget, onFound);
    const pairings = pairingsFor(was, is, happening);
    const crossGame = crossGamePairing(was, is, happening);
    search.run(crossGame ? [crossGame] : pairings);
    // If a roll gives out a race, swapping the holder's race beforehand would show a false change.
    const kindsGiven = stepsIn(happening.steps).flatMap((step) => (step.do === "give" ? [step.kind] : []));
    for (const feature of crossGame ? [] : features)
      for (const role of rolesIn(happening))
        for (const some of withHolder(pairings, feature, role, was, is))
          for (const conditions of [undefined, ...conditionsFor(feature, role, was, is)])
            search.run(
              some
                .filter(({ holder }) => !kindsGiven.some((kind) => kind === holder?.swaps))
                .map((pairing) => ({ ...pairing, conditions })),
            );
    if (!crossGame && !quickly && touched.has(name) && search.found.length === 0)
      search.run(fallbackPairings(was, is, happening, pairings));
    if (search.tooLarge > 0) tooLarge.push(name);
    for (const measure of search.incomparable) append(incomparable, measure, name);
    for (const { change } of search.found) {
      // Rolls that change in just the same way share one row.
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
  if (withFights.length > 0)
    skipped.push(`What can start a fight is compared only as a part of an adventure: ${listed(withFights, "and")}.`);
  if (incomparable.size > 0)
    skipped.push(
      `${listed([...new Set([...incomparable.values()].flat())], "and", 4)} cannot be compared by ${listed([...incomparable.keys()], "or", 4)}, which only one of the two has.`,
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
