// Compares two rulesets, or one under two settings: the odds of their rolls and encounters, and how their examples end.
import { fightScene, RequestChecker } from "../../check/index.ts";
import { type Argument, type Example, type Graph, indexGraph, Slice, symmetricDifference } from "../../graph/index.ts";
import { runExample } from "../../rules/index.ts";
import { keyOf, rethrow } from "../../syntax/index.ts";
import { append, listed } from "../../util/index.ts";
import { untriedActionAdvice } from "../advice.ts";
import type { Change, Comparison } from "../answers.ts";
import { changedCreatures, declarationNames, pickedByPlayers } from "../differences.ts";
import { type Plan, planOf } from "../effort.ts";
import { type FightVersion, areIdentical, WinEstimates, withFeatures } from "../paired.ts";
import type { Effort, Variant } from "../requests.ts";
import { marginOfDifferences, weakestMethod } from "../statistics.ts";
import type { Work } from "../workers/pool.ts";
import { holdingText } from "./circumstances.ts";
import { kindSwapped } from "./holders.ts";
import { compareDuels } from "./cross-game.ts";
import { compareRolls, largestFirst } from "./rolls.ts";

/** A comparison has few fights, so it can afford more of each than a ranking can. */
const DEFAULT_EFFORT = { budget: 200_000, runs: 10_000 };

/** With more new features than this, none is tried in the encounters, as `balance` suits that better. */
const MAX_FEATURES_TRIED = 3;

const haveSameSlice = (first: FightVersion, second: FightVersion): boolean =>
  new Slice(first.graph, first.scene).differences(new Slice(second.graph, second.scene)).length === 0;

/** Refuses an option or a tactic that the rules do not have. The result spells the tactic as it is declared. */
function checkVariant(variant: Variant): Variant {
  const { ruleset, tactic } = variant;
  const request = new RequestChecker(ruleset);
  const tactics = ruleset.graph.features
    .filter(({ kind, removed }) => kind === "tactic" && !removed)
    .map(({ name }) => name);
  const found = tactics.find((name) => keyOf(name) === keyOf(tactic?.trim() ?? ""));
  if (tactic !== undefined && found === undefined)
    request.report.unknown(request.name("the tactic", tactic), "tactic", () => tactics);
  request.options(variant);
  request.warnings();
  return { ...variant, tactic: found };
}

/**
 * The features that differ and that no encounter or changed creature has. They change no fight until they are given.
 */
function unusedChangedFeatures(before: Graph, after: Graph): string[] {
  const holders = [...after.encounters.flatMap(({ cast }) => cast), ...changedCreatures(before, after)];
  const held = new Set(holders.flatMap(({ build }) => build.features));
  const differing = new Set(symmetricDifference(before.features, after.features));
  return pickedByPlayers(
    after.features.filter((one) => differing.has(one) && !held.has(one.name)),
    after,
  ).map(({ name }) => name);
}

const encountersInCommon = (before: Graph, after: Graph): string[] =>
  after.encounters.map(({ name }) => name).filter((name) => before.encounters.some((one) => one.name === name));

/** Side 1's chance in each encounter that both have: as it is written, and with each feature in `tried` given. */
async function compareEncounters(
  before: Variant,
  after: Variant,
  tried: readonly string[],
  plan: Plan,
  work: Work,
): Promise<Change[]> {
  const versionOf = ({ ruleset, options, tactic }: Variant, encounter: string, feature?: string): FightVersion => {
    const { graph } = ruleset;
    const given = [tactic, feature].flatMap((name) =>
      graph.features.filter((one) => one.name === name && !one.removed),
    );
    return withFeatures(
      { graph, scene: fightScene(ruleset, { encounter, options }).scene },
      given.map(({ name }) => name),
    );
  };
  const rows = encountersInCommon(before.ruleset.graph, after.ruleset.graph).flatMap((name) =>
    [undefined, ...tried].flatMap((feature) => {
      const was = versionOf(before, name, feature);
      const is = versionOf(after, name, feature);
      const alike = haveSameSlice(was, is);
      return alike && tried.length > 0 ? [] : [{ name, feature, was, is: alike ? was : is }];
    }),
  );
  const estimates = new WinEstimates(plan);
  const fights = new Map<string, FightVersion[]>();
  for (const { name, was, is } of rows) for (const version of [was, is]) append(fights, name, version);
  await estimates.estimateAll(fights, work);
  // Where a new feature is tried, an encounter that is unchanged without it gets no row.
  return rows
    .filter(
      ({ feature, was, is }) => feature ?? (tried.length === 0 || !areIdentical(estimates.of(was), estimates.of(is))),
    )
    .map(({ name, feature, was, is }): Change => {
      const pair = { before: estimates.of(was), after: estimates.of(is) };
      const method = weakestMethod([pair.before.method, pair.after.method]);
      const sampledMargin = (): number =>
        areIdentical(pair.before, pair.after) ? 0 : marginOfDifferences(estimates.differences([pair]));
      const margin = method === "sampled" ? sampledMargin() : undefined;
      const builds = was.scene.cast.filter(({ side }) => side === 1).map(({ build }) => build);
      const circumstances =
        feature === undefined
          ? []
          : [`side 1 ${holdingText(feature, kindSwapped(feature, builds, was.graph, after.ruleset.graph))}`];
      return {
        name,
        also: [],
        circumstances,
        measure: "side 1 wins",
        unit: "chance",
        before: pair.before.chance,
        after: pair.after.chance,
        method,
        margin,
      };
    })
    .sort(largestFirst);
}

/** The examples that both rulesets have, and that pass under only one or fail in different ways. */
function compareExamples(before: Variant, after: Variant): Comparison["examples"] {
  const was = before.ruleset.graph;
  const is = after.ruleset.graph;
  const optionsBefore = new RequestChecker(before.ruleset).options(before);
  const optionsAfter = new RequestChecker(after.ruleset).options(after);
  const withOptions = (options: readonly Argument[], { scene, ...example }: Example): Example => ({
    ...example,
    scene: scene && { ...scene, options: [...options, ...scene.options] },
  });
  const resultOf = (graph: Graph, example: Example): string =>
    runExample(graph, example).failure?.message ?? "It passes.";
  return is.examples.flatMap((example) => {
    const earlier = was.examples.find(({ name }) => name === example.name);
    if (!earlier) return [];
    const first = withOptions(optionsBefore, earlier);
    const second = withOptions(optionsAfter, example);
    if (
      first.scene &&
      second.scene &&
      haveSameSlice({ graph: was, scene: first.scene }, { graph: is, scene: second.scene })
    )
      return [];
    const results = { before: resultOf(was, first), after: resultOf(is, second) };
    return results.before === results.after
      ? []
      : [{ name: example.name, file: example.span.file, line: example.span.line, ...results }];
  });
}

/** Says what the encounters cannot show. `leftOut` are the features that were too many to try. */
function remarksOnFights(before: Graph, after: Graph, leftOut: readonly string[]): string[] {
  const fighters = after.encounters.flatMap(({ cast }) => cast.map(({ from }) => from));
  const absent = changedCreatures(before, after)
    .map(({ name }) => name)
    .filter((name) => !fighters.includes(name));
  const advice = untriedActionAdvice(after, ({ name }) => !indexGraph(before).happenings.has(name));
  return [
    leftOut.length > 0 && `No encounter has ${listed(leftOut, "or", 4)}. Balance ranks what is new.`,
    absent.length > 0 &&
      `No encounter has ${listed(absent, "or", 4)}, so no fight shows that change. Ask for the odds of a fight with it.`,
    advice && `${advice}.`,
  ].filter((remark) => typeof remark === "string");
}

export async function compare(
  before: Variant,
  after: Variant,
  effort: Effort = {},
  work: Work = {},
): Promise<Comparison> {
  const plan = planOf(effort, DEFAULT_EFFORT);
  const namesBefore = declarationNames(before.ruleset.graph);
  const namesAfter = declarationNames(after.ruleset.graph);
  const checkedBefore = checkVariant(before);
  const checkedAfter = checkVariant(after);
  const features = unusedChangedFeatures(before.ruleset.graph, after.ruleset.graph);
  const tried = features.length > MAX_FEATURES_TRIED ? [] : features;
  try {
    const encounters = await compareEncounters(checkedBefore, checkedAfter, tried, plan, work);
    const { rolls, skipped } = compareRolls(before, after);
    const examples = compareExamples(before, after);
    const inCommon = encountersInCommon(before.ruleset.graph, after.ruleset.graph).length > 0;
    const duels = inCommon ? undefined : await compareDuels(checkedBefore, checkedAfter, plan, work);
    if (duels) {
      encounters.push(duels.wins);
      rolls.push(duels.rounds);
      skipped.push("The two have no encounter in common, so each fights a duel of its own creatures.");
    } else if (!inCommon) skipped.push("No fights were compared, as the two have no encounter in common.");
    else
      skipped.push(...remarksOnFights(before.ruleset.graph, after.ruleset.graph, tried === features ? [] : features));
    const added = namesAfter.filter((name) => !namesBefore.includes(name));
    const removed = namesBefore.filter((name) => !namesAfter.includes(name));
    return { rolls, encounters, examples, added, removed, skipped, runs: plan.runs, seed: plan.seed };
  } catch (error) {
    return rethrow(error, [...after.ruleset.graph.sources, ...before.ruleset.graph.sources]);
  }
}
