// What differs in play between two rulesets, or one under two settings.
import { fightScene, RequestChecker } from "../../check/index.ts";
import { type Argument, type Example, type Graph, indexGraph, Slice, symmetricDifference } from "../../graph/index.ts";
import { runExample } from "../../rules/index.ts";
import { keyOf, rethrow } from "../../syntax/index.ts";
import { append, listed } from "../../util/index.ts";
import { adviceOnTrying } from "../advice.ts";
import type { Change, Comparison } from "../answers.ts";
import { changedCreatures, namesIn, pickedByPlayers } from "../differences.ts";
import { type Plan, planOf } from "../effort.ts";
import { type FightVersion, goAlike, WinEstimates, withFeatures } from "../paired.ts";
import type { Effort, Variant } from "../requests.ts";
import { marginOf, weakest } from "../statistics.ts";
import type { Work } from "../workers/pool.ts";
import { holdingText } from "./circumstances.ts";
import { kindSwapped } from "./holders.ts";
import { compareDuels } from "./like-for-like.ts";
import { compareRolls, largestFirst } from "./rolls.ts";

/** A comparison has few fights, so it can afford more of each than a ranking can. */
const USUAL_EFFORT = { budget: 200_000, runs: 10_000 };

const MOST_TRIED = 3;

const haveSameSlice = (first: FightVersion, second: FightVersion): boolean =>
  new Slice(first.graph, first.scene).differences(new Slice(second.graph, second.scene)).length === 0;

/** Refuses an option or a tactic that the rules do not have. Returns the tactic's own name. */
function checked(variant: Variant): string | undefined {
  const { ruleset, tactic } = variant;
  const pieces = new RequestChecker(ruleset);
  const tactics = ruleset.graph.features
    .filter(({ kind, removed }) => kind === "tactic" && !removed)
    .map(({ name }) => name);
  const found = tactics.find((name) => keyOf(name) === keyOf(tactic?.trim() ?? ""));
  if (tactic !== undefined && found === undefined)
    pieces.report.unknown(pieces.name("the tactic", tactic), "tactic", () => tactics);
  pieces.options(variant);
  pieces.warnings();
  return found;
}

/** A new trait changes no fight until someone has it. */
function untried(before: Graph, after: Graph): string[] {
  const holders = [...after.encounters.flatMap(({ cast }) => cast), ...changedCreatures(before, after)];
  const held = new Set(holders.flatMap(({ build }) => build.features));
  const differing = new Set(symmetricDifference(before.features, after.features));
  return pickedByPlayers(
    after.features.filter((one) => differing.has(one) && !held.has(one.name)),
    after,
  ).map(({ name }) => name);
}

async function compareEncounters(
  variants: readonly Variant[],
  tried: readonly string[],
  plan: Plan,
  work: Work,
): Promise<Change[]> {
  const [before, after] = variants.map(({ ruleset }) => ruleset.graph.encounters.map(({ name }) => name));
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
  const rows = after!
    .filter((name) => before!.includes(name))
    .flatMap((name) =>
      [undefined, ...tried].flatMap((feature) => {
        const [was, is] = variants.map((variant) => versionOf(variant, name, feature)) as [FightVersion, FightVersion];
        const alike = haveSameSlice(was, is);
        return alike && tried.length > 0 ? [] : [{ name, feature, was, is: alike ? was : is }];
      }),
    );
  const [prospects, fights] = [new WinEstimates(plan), new Map<string, FightVersion[]>()];
  for (const { name, was, is } of rows) for (const version of [was, is]) append(fights, name, version);
  await prospects.learn(fights, work);
  // Where a new feature is tried, that nothing changes without it is no news.
  return rows
    .filter(({ feature, was, is }) => feature ?? (tried.length === 0 || !goAlike(prospects.of(was), prospects.of(is))))
    .map(({ name, feature, was, is }): Change => {
      const pair = { before: prospects.of(was), after: prospects.of(is) };
      const method = weakest([pair.before.method, pair.after.method]);
      const margin =
        method !== "sampled"
          ? undefined
          : goAlike(pair.before, pair.after)
            ? 0
            : marginOf(prospects.differences([pair]));
      const builds = was.scene.cast.filter(({ side }) => side === 1).map(({ build }) => build);
      const circumstances =
        feature === undefined
          ? []
          : [`side 1 ${holdingText(feature, kindSwapped(feature, builds, was.graph, variants[1]!.ruleset.graph))}`];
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

function compareExamples(before: Variant, after: Variant): Comparison["examples"] {
  const [was, is] = [before.ruleset.graph, after.ruleset.graph];
  const settingsOf = (variant: Variant): Argument[] => new RequestChecker(variant.ruleset).options(variant);
  const [setBefore, setAfter] = [settingsOf(before), settingsOf(after)];
  const under = (options: readonly Argument[], { scene, ...example }: Example): Example => ({
    ...example,
    scene: scene && { ...scene, options: [...options, ...scene.options] },
  });
  const endOf = (graph: Graph, example: Example): string => runExample(graph, example).failure?.message ?? "It passes.";
  return is.examples.flatMap((example) => {
    const earlier = was.examples.find(({ name }) => name === example.name);
    if (!earlier) return [];
    const [first, second] = [under(setBefore, earlier), under(setAfter, example)];
    if (
      first.scene &&
      second.scene &&
      haveSameSlice({ graph: was, scene: first.scene }, { graph: is, scene: second.scene })
    )
      return [];
    const ends = { before: endOf(was, first), after: endOf(is, second) };
    return ends.before === ends.after
      ? []
      : [{ name: example.name, file: example.span.file, line: example.span.line, ...ends }];
  });
}

/** What the encounters cannot show, given the features that were too many to try. */
function missedByFights(before: Graph, after: Graph, leftOut: readonly string[]): string[] {
  const fighters = after.encounters.flatMap(({ cast }) => cast.map(({ from }) => from));
  const absent = changedCreatures(before, after)
    .map(({ name }) => name)
    .filter((name) => !fighters.includes(name));
  const advice = adviceOnTrying(after, ({ name }) => !indexGraph(before).happenings.has(name));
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
  const plan = planOf(effort, USUAL_EFFORT);
  const [was, is] = [before, after].map(({ ruleset }) => namesIn(ruleset.graph)) as [string[], string[]];
  const variants = [before, after].map((variant) => ({ ...variant, tactic: checked(variant) }));
  const features = untried(before.ruleset.graph, after.ruleset.graph);
  const tried = features.length > MOST_TRIED ? [] : features;
  try {
    const [encounters, { rolls, skipped }, examples] = [
      await compareEncounters(variants, tried, plan, work),
      compareRolls(before, after),
      compareExamples(before, after),
    ];
    const inCommon = before.ruleset.graph.encounters.some(({ name }) =>
      after.ruleset.graph.encounters.some((one) => one.name === name),
    );
    const duels = inCommon ? undefined : await compareDuels(variants[0]!, variants[1]!, plan, work);
    if (duels) {
      encounters.push(duels.wins);
      rolls.push(duels.rounds);
      skipped.push("The two have no encounter in common, so each fights a duel of its own creatures.");
    } else if (!inCommon) skipped.push("No fights were compared, as the two have no encounter in common.");
    else skipped.push(...missedByFights(before.ruleset.graph, after.ruleset.graph, tried === features ? [] : features));
    const [added, removed] = [is.filter((name) => !was.includes(name)), was.filter((name) => !is.includes(name))];
    return { rolls, encounters, examples, added, removed, skipped, runs: plan.runs, seed: plan.seed };
  } catch (error) {
    return rethrow(error, [...after.ruleset.graph.sources, ...before.ruleset.graph.sources]);
  }
}
