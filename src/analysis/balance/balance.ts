// Ranks the features of a kind by what they do to the chance of winning. Each is given to everyone on side 1 of each
// encounter, and compared with the same encounter in which none of them has it.
import { fightScene, RequestChecker, type Ruleset } from "../../check/index.ts";
import { type Feature, isHeldSingly, Slice } from "../../graph/index.ts";
import { gameAndHouseRules } from "../../rules/index.ts";
import { type Diagnostic, fail, rethrow } from "../../syntax/index.ts";
import { untriedActionAdvice } from "../advice.ts";
import type { Balance } from "../answers.ts";
import { pickedByPlayers } from "../differences.ts";
import { checkRange, planOf } from "../effort.ts";
import { Evaluator } from "../evaluator.ts";
import { type FightVersion, areIdentical, WinEstimates, withFeatures } from "../paired.ts";
import type { BalanceRequest } from "../requests.ts";
import { marginOfDifferences, mean, weakestMethod } from "../statistics.ts";
import { distinctWarnings } from "../warnings.ts";
import { phaseOf, type Work } from "../workers/pool.ts";
import { type MeasuredEffect, placeAmong, ranked } from "./ranks.ts";

const DEFAULT_EFFORT = { budget: 100_000, runs: 1_000 };
/** How many of the strongest features are tried in pairs. */
const DEFAULT_PAIRED = 4;
const MAX_PAIRED = 20;
/** The percentage of progress at which single features are done and pairs begin. */
const PAIRS_START_AT = 70;

/**
 * The features that the house rules, or the topmost file, declare or change. They are measured in the encounters of
 * the files beneath them, so nothing counts up to the first file that has encounters.
 */
function houseRuleFeatures({ graph }: Ruleset): Feature[] {
  const { sources, encounters } = graph;
  const { houseRules } = gameAndHouseRules(sources);
  const baseline = sources.findIndex(({ name }) => encounters.some(({ span }) => span.file === name));
  const above = baseline < 0 ? [] : sources.slice(baseline + 1);
  const own = above.filter((file) => houseRules.includes(file) || file === sources.at(-1)).map(({ name }) => name);
  return graph.features.filter((feature) =>
    [feature, ...feature.hooks, ...feature.modifiers, ...feature.tries].some(({ span }) => own.includes(span.file)),
  );
}

/**
 * The kind that was asked for. The default is the kind that the house rules add to, or else the one with most features
 * that act.
 */
function kindToRank(ruleset: Ruleset, asked: string | undefined): string {
  const { kinds, features } = ruleset.graph;
  const sizeOf = (kind: string): number => features.filter((one) => one.kind === kind && !one.removed).length;
  const names = [...new Set([...kinds.map(({ name }) => name), "tactic"])].filter((kind) => sizeOf(kind) > 0);
  if (asked === undefined) {
    const activeCount = (kind: string): number =>
      features.filter((one) => one.kind === kind && one.hooks.length + one.modifiers.length > 0).length;
    const defaultKind =
      pickedByPlayers(houseRuleFeatures(ruleset), ruleset.graph).find(({ kind }) => names.includes(kind))?.kind ??
      names.toSorted((a, b) => activeCount(b) - activeCount(a))[0];
    return (
      defaultKind ??
      fail({
        code: "nothing-to-rank",
        message: "These rules have no traits, races or the like to rank.",
        hint: "Declare a kind, such as `kind trait`, or name a game that has one.",
      })
    );
  }
  const request = new RequestChecker(ruleset);
  const kind = request.checker.symbols.kind(asked.trim())?.name ?? asked.trim().toLowerCase().replace(/s$/, "");
  if (!names.includes(kind)) request.report.unknown(request.name("the kind", asked), "kind", () => names);
  request.warnings();
  return kind;
}

/** Drops the fields that only ranking needs. */
const reportedPart = <T extends MeasuredEffect>({ differences: _differences, idle: _idle, ...effect }: T) => effect;

async function rankFeatures(ruleset: Ruleset, request: BalanceRequest, work: Work): Promise<Balance> {
  const { graph } = ruleset;
  const plan = planOf(request, DEFAULT_EFFORT);
  checkRange("number of features to pair", request.pairs, 0, MAX_PAIRED);
  const kind = kindToRank(ruleset, request.kind);
  const heldSingly = isHeldSingly(graph, kind);
  const warnings: Diagnostic[] = [];
  const fights = new Map(
    (request.encounters?.length ? request.encounters : graph.encounters.map(({ name }) => name)).map(
      (encounter): [string, FightVersion] => {
        const checked = fightScene(ruleset, { ...request, encounter });
        const evaluator = new Evaluator({ graph, scene: checked.scene, ending: "verdict" }, plan);
        warnings.push(...checked.warnings, ...evaluator.startingWarnings());
        return [encounter, { graph, scene: checked.scene }];
      },
    ),
  );
  if (fights.size === 0)
    fail({
      code: "no-encounters",
      message: "These rules have no encounters to measure by.",
      hint: "Add a line such as `encounter Bridge: Hero vs Ogre`.",
    });

  const estimates = new WinEstimates(plan);
  // A creature cannot lack a kind that is held singly, such as a race, so the baseline is then the fight as written.
  const baseline = (fight: FightVersion, names: string[]): FightVersion =>
    heldSingly ? fight : withFeatures(fight, names, false);
  const featureNames = graph.features.filter((one) => one.kind === kind && !one.removed).map(({ name }) => name);
  // A feature outside the slice of a fight cannot change it, so that fight is not worked out again with it.
  const inertIn = new Map(
    [...fights.values()].map((fight) => [
      fight,
      new Set(
        heldSingly
          ? []
          : featureNames.filter((name) => !new Slice(graph, withFeatures(fight, [name]).scene).features.has(name)),
      ),
    ]),
  );
  const withGiven = (fight: FightVersion, names: string[]): FightVersion =>
    names.length === 1 && inertIn.get(fight)!.has(names[0]!) ? baseline(fight, names) : withFeatures(fight, names);
  const measure = async (sets: string[][], phase: Work): Promise<MeasuredEffect[]> => {
    const versions = (fight: FightVersion): FightVersion[] => [
      fight,
      ...sets.flatMap((names) => [baseline(fight, names), withGiven(fight, names)]),
    ];
    await estimates.estimateAll(
      new Map([...fights].map(([name, fight]) => [name, sets.length > 0 ? versions(fight) : []])),
      phase,
    );
    return sets.map((names) => {
      const pairs = [...fights].map(([name, fight]) => ({
        name,
        before: estimates.of(baseline(fight, names)),
        after: estimates.of(withGiven(fight, names)),
      }));
      const differences = estimates.differences(pairs);
      const method = weakestMethod(pairs.flatMap(({ before, after }) => [before.method, after.method]));
      const encounters = pairs.map(({ name, before, after }) => ({ name, before: before.chance, after: after.chance }));
      const margin = method === "sampled" ? marginOfDifferences(differences, 1 / fights.size) : 0;
      const idle = !heldSingly && pairs.every(({ before, after }) => areIdentical(before, after));
      return {
        names,
        shift: mean(encounters.map(({ before, after }) => after - before)),
        margin,
        method,
        encounters,
        differences,
        idle,
      };
    });
  };

  const inert = featureNames.filter((name) => [...inertIn.values()].every((names) => names.has(name)));
  const pairedCount = heldSingly ? 0 : (request.pairs ?? DEFAULT_PAIRED);
  const effects = await measure(
    featureNames.filter((name) => !inert.includes(name)).map((name) => [name]),
    phaseOf(work, 0, pairedCount > 1 ? PAIRS_START_AT : 100),
  );
  const ranking = ranked(
    effects.filter(({ idle }) => !idle),
    1 / fights.size,
  );
  const idle: Balance["idle"] = [
    ...effects
      .filter((effect) => effect.idle)
      .map(({ names }) => ({ name: names[0]!, reason: "nothing in these encounters" as const })),
    ...inert.map((name) => ({ name, reason: "nothing in a fight" as const })),
  ];
  const strongest = ranking.slice(0, pairedCount);
  const strongPairs = strongest.flatMap((first, index) =>
    strongest.slice(index + 1).map((second) => [first, second] as const),
  );
  const pairEffects = await measure(
    strongPairs.map(([a, b]) => [...a.names, ...b.names]),
    phaseOf(work, PAIRS_START_AT, 100),
  );
  return {
    kind,
    warnings: distinctWarnings(warnings),
    ranking: ranking.map(reportedPart),
    idle,
    pairs: pairEffects
      .map((pair, index) => ({
        ...reportedPart(pair),
        synergy: pair.shift - strongPairs[index]![0].shift - strongPairs[index]![1].shift,
      }))
      .sort((a, b) => b.shift - a.shift),
    placed: houseRuleFeatures(ruleset)
      .filter(({ name }) => featureNames.includes(name))
      .map(({ name }) => ({
        name,
        place: [placeAmong(name, { ranking, idle }), untriedActionAdvice(graph, ({ within }) => within === name)]
          .filter(Boolean)
          .join(". "),
      })),
    runs: plan.runs,
    seed: plan.seed,
  };
}

export const balance = (ruleset: Ruleset, request: BalanceRequest = {}, work: Work = {}): Promise<Balance> =>
  rankFeatures(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
