// Ranks the features of a kind by what they add to one baseline: to the chance of winning, or to any other measure.
import type { Ruleset } from "../../check/index.ts";
import type { Feature } from "../../graph/index.ts";
import { fail, rethrow } from "../../syntax/index.ts";
import { untriedActionAdvice } from "../advice.ts";
import type { Balance, Tuning } from "../answers.ts";
import { checkRange } from "../effort.ts";
import type { BalanceRequest } from "../requests.ts";
import { distinctWarnings } from "../warnings.ts";
import type { Work } from "../workers/pool.ts";
import type { BalanceMemo } from "./bench.ts";
import { exchangeFor } from "./coins.ts";
import { idleEntry } from "./idle.ts";
import { placeAmong, ranked } from "./ranks.ts";
import { type Row, Study } from "./study.ts";
import { nameToMatch, numbersIn, targetOf, tune } from "./tune.ts";

/** How many of the strongest features are tried in pairs. */
const DEFAULT_PAIRED = 4;
const MAX_PAIRED = 20;
const MAX_NUMBERS_TUNED = 4;
/** How many batches a phase takes is not known beforehand, so each is shown as this share of what is left of it. */
const BATCH_SHARE = 0.25;

interface BalanceWork extends Work {
  /** Keeps what was measured for the next ranking, which then works out only what an edit can have changed. */
  memo?: BalanceMemo;
}

/** Reports the batches of a phase as running between two percentages of the whole. */
function phase(work: Work, from: number, to: number): (share: number) => void {
  let reached = from;
  return (share) => {
    const now = reached + (to - reached) * BATCH_SHARE * share;
    if (share === 1) reached = now;
    work.onProgress?.(Math.round(now), 100);
  };
}

/** The numbers to tune, each with its feature. */
function numbersToTune({ kind, graph, asked }: Study, { only, match }: BalanceRequest): [Feature, Tuning["span"]][] {
  const own = kind.features.filter(({ name }) => (only === undefined ? kind.own.includes(name) : name === only));
  const numbers = own.flatMap((feature) =>
    numbersIn(feature, graph).map((span): [Feature, Tuning["span"]] => [feature, span]),
  );
  if (numbers.length === 0 && only === undefined)
    fail({
      code: "nothing-to-match",
      message: `No ${kind.name} of a house rule has a number that could be tuned to match ${match}.`,
      hint: `Name a file that adds or changes a ${kind.name}, with a line such as \`add 2 to\` some stat.`,
    });
  if (numbers.length > MAX_NUMBERS_TUNED)
    asked.skipped.push(`Only the first ${MAX_NUMBERS_TUNED} of the ${numbers.length} numbers are tuned.`);
  return numbers.slice(0, MAX_NUMBERS_TUNED);
}

const reported = <Measured extends Row>({
  differences: _differences,
  contrasts: _contrasts,
  isIdle: _isIdle,
  ...effect
}: Measured) => effect;

async function rankFeatures(ruleset: Ruleset, request: BalanceRequest, work: BalanceWork): Promise<Balance> {
  checkRange("number of features to pair", request.pairs, 0, MAX_PAIRED);
  const isTuning = request.match !== undefined;
  // Each value of a number is a study of its own, which finds the baselines in the memo.
  const memo = work.memo ?? (isTuning ? new Map<string, unknown>() : undefined);
  const study = new Study(ruleset, request, work, memo);
  const { kind, asked, graph, bench } = study;
  const match = request.match === undefined ? undefined : nameToMatch(request.match, kind);
  const numbers = isTuning ? numbersToTune(study, request) : [];
  const features = kind.features.filter(({ name }) => isTuning || (request.only ?? name) === name);
  const live = features.filter((feature) => study.live.includes(feature));
  const rowsEnd = isTuning ? 65 : 90;
  const rowsStart = kind.against === "the average" ? rowsEnd - 10 : 25;
  bench.onProgress = phase(work, 0, rowsStart);
  await study.prepare(live);
  bench.onProgress = phase(work, rowsStart, rowsEnd);
  const rows = await Promise.all(live.map((feature) => study.measure(feature)));
  const ranking = ranked(rows.filter(({ isIdle }) => !isIdle));

  const onProgress = (bench.onProgress = phase(work, rowsEnd, 100));
  const measureUnder = async (rules: Ruleset, feature: Feature): Promise<Row> => {
    const other = new Study(rules, { ...request, kind: kind.name, seed: study.plan.seed }, work, memo);
    other.bench.onProgress = (share) => onProgress(share / 2);
    await other.prepare([feature]);
    return other.measure(feature);
  };
  const tunings: Tuning[] = [];
  for (const [{ name }, span] of numbers) {
    const row = rows.find(({ names }) => names[0] === name) ?? { names: [name], shift: 0, margin: 0 };
    tunings.push(await tune(graph, row, span, targetOf(match!, ranking, kind, name), measureUnder));
  }

  const paired = kind.against === "the average" ? 0 : (request.pairs ?? (isTuning ? 0 : DEFAULT_PAIRED));
  const strongest = ranking.slice(0, paired);
  const couples = strongest.flatMap((first, index) =>
    strongest.slice(index + 1).map((second) => [first, second] as const),
  );
  const [coinsFor, ...pairs] = await Promise.all([
    exchangeFor(study, [...ranking, ...tunings.flatMap(({ values }) => values)]),
    ...couples.map(([first, second]) => study.measurePair(first, second)),
  ]);
  const idle = [...live, ...features.filter((feature) => !live.includes(feature))]
    .filter(({ name }) => !ranking.some(({ names }) => names[0] === name))
    .map((feature) => idleEntry(feature, study, ruleset, request));
  const adviceOn = (name: string): string | undefined =>
    study.playsWell ? undefined : untriedActionAdvice(graph, ({ within }) => within === name);
  work.onProgress?.(100, 100);
  return {
    kind: kind.name,
    warnings: distinctWarnings(asked.warnings),
    ranking: ranking.map((row) => ({ ...reported(row), coins: coinsFor(row.shift) })),
    idle,
    pairs: pairs
      .map((pair, index) => ({
        ...reported(pair),
        synergy: pair.shift - couples[index]![0].shift - couples[index]![1].shift,
      }))
      .sort((a, b) => b.shift - a.shift),
    placed: kind.own
      .filter((name) => features.some((feature) => feature.name === name))
      .map((name) => ({
        name,
        place: [placeAmong(name, { ranking, idle }), adviceOn(name)].filter(Boolean).join(". "),
      })),
    holders: kind.holders,
    against: kind.against,
    asWritten: !study.playsWell,
    measure: asked.measure,
    unit: asked.unit,
    coin: bench.coin?.name,
    baselines: study.baselines.map(({ setting, level }) => ({ name: setting.name, level })),
    skipped: asked.skipped,
    tunings: isTuning
      ? tunings.map((one) => ({
          ...one,
          values: one.values.map((point) => ({ ...point, coins: coinsFor(point.shift) })),
        }))
      : undefined,
    runs: study.plan.runs,
    seed: study.plan.seed,
  };
}

export const balance = (ruleset: Ruleset, request: BalanceRequest = {}, work: BalanceWork = {}): Promise<Balance> =>
  rankFeatures(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
