// Compares two rulesets, or one under two settings: the odds of their rolls and encounters, and how their examples end.
import { RequestChecker } from "../../check/index.ts";
import { type Argument, type Example, type Graph, indexGraph, stepsIn } from "../../graph/index.ts";
import { runExample } from "../../rules/index.ts";
import { keyOf, rethrow } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { untriedActionAdvice } from "../advice.ts";
import type { Comparison, GoodPlayComparison } from "../answers.ts";
import { changedCreatures, declarationNames } from "../differences.ts";
import { type Plan, planOf } from "../effort.ts";
import { affordablePlan } from "../size.ts";
import { WinEstimates } from "../paired.ts";
import type { CompareRequest, Variant } from "../requests.ts";
import { phaseOf, type Work } from "../workers/pool.ts";
import { adviseOnChoices } from "./choices.ts";
import { compareDuels } from "./cross-game.ts";
import {
  comparePairs,
  encountersInCommon,
  featuresToGive,
  type FightPair,
  fightPairs,
  haveSameSlice,
  scenariosOf,
} from "./fights.ts";
import { playPairsWell } from "./good-play.ts";
import { compareRolls } from "./rolls.ts";

/** A comparison has few fights, so it can afford more of each than a ranking can. */
const DEFAULT_EFFORT = { budget: 200_000, runs: 10_000 };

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

/** Says what the encounters cannot show. */
function remarksOnFights(before: Graph, after: Graph): string[] {
  const { leftOut } = featuresToGive(before, after);
  const summoned = stepsIn(after.adventures.map(({ name }) => indexGraph(after).happenings.get(name))).flatMap(
    (step) => (step.do === "summon" ? [step.creature] : []),
  );
  const fighters = [...scenariosOf(after).flatMap(({ cast }) => cast.map(({ from }) => from)), ...summoned];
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

/** Each fight is sampled before and after. */
const planFor = (request: CompareRequest, pairs: readonly FightPair[]): Plan =>
  affordablePlan(
    planOf(request, DEFAULT_EFFORT),
    pairs.map(({ is }) => is),
    2,
  );

/** What a comparison adds to its first figures. A page asks for it separately, as it takes longer than they do. */
export async function compareGoodPlay(
  before: Variant,
  after: Variant,
  effort: CompareRequest,
  work: Work,
  estimates?: WinEstimates,
): Promise<GoodPlayComparison> {
  const pairs = fightPairs(checkVariant(before), checkVariant(after), effort.encounters);
  try {
    const plan = planFor(effort, pairs);
    const advised = await adviseOnChoices(before.ruleset.graph, after, plan, phaseOf(work, 0, 20));
    const played = await playPairsWell(pairs, estimates ?? new WinEstimates(plan), plan, phaseOf(work, 20, 100));
    return { ...played, ...advised, skipped: [...played.skipped, ...advised.skipped] };
  } catch (error) {
    return rethrow(error, [...after.ruleset.graph.sources, ...before.ruleset.graph.sources]);
  }
}

export async function compare(
  before: Variant,
  after: Variant,
  request: CompareRequest = {},
  work: Work = {},
): Promise<Comparison> {
  const namesBefore = declarationNames(before.ruleset.graph);
  const namesAfter = declarationNames(after.ruleset.graph);
  const checkedBefore = checkVariant(before);
  const checkedAfter = checkVariant(after);
  const first = request.asWritten ? work : phaseOf(work, 0, 20);
  try {
    const pairs = fightPairs(checkedBefore, checkedAfter, request.encounters);
    const plan = planFor(request, pairs);
    const estimates = new WinEstimates(plan);
    const encounters = await comparePairs(pairs, estimates, first);
    const { rolls, skipped } = compareRolls(before, after);
    const examples = compareExamples(before, after);
    const inCommon = encountersInCommon(before.ruleset.graph, after.ruleset.graph).length > 0;
    const duels = inCommon ? undefined : await compareDuels(checkedBefore, checkedAfter, plan, first);
    if (duels) {
      encounters.push(duels.wins);
      rolls.push(duels.rounds);
      skipped.push("The two have no encounter in common, so each fights a duel of its own creatures.");
    } else if (!inCommon) skipped.push("No fights were compared, as the two have no encounter in common.");
    else skipped.push(...remarksOnFights(before.ruleset.graph, after.ruleset.graph));
    const added = namesAfter.filter((name) => !namesBefore.includes(name));
    const removed = namesBefore.filter((name) => !namesAfter.includes(name));
    const { runs, seed } = plan;
    const play =
      request.asWritten || !inCommon
        ? undefined
        : await compareGoodPlay(before, after, { ...request, seed }, phaseOf(work, 20, 100), estimates);
    return { rolls, encounters, play, examples, added, removed, skipped, runs, seed };
  } catch (error) {
    return rethrow(error, [...after.ruleset.graph.sources, ...before.ruleset.graph.sources]);
  }
}
