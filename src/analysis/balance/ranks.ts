// Compares paired estimates, orders measured features with ties where sampling cannot tell them apart, and words the
// place of one among the rest.
import { listed } from "../../util/index.ts";
import type { Balance, Effect } from "../answers.ts";
import type { Gain } from "../best/scores.ts";
import { marginOfDifferences, mean, weakestMethod, Z_95 } from "../statistics.ts";
import type { TrialResult } from "./trials.ts";

/** Exact shifts that differ by less than this are the same. */
export const SHIFT_EPSILON = 1e-9;

/** For each run, `after` less `before`, as a mean over some pairs. A solved estimate gives its mean to every run. */
export function differencesOf(pairs: readonly { before: TrialResult; after: TrialResult }[]): Float64Array {
  const count = Math.max(
    1,
    ...pairs.flatMap(({ before, after }) => [before.runs?.length ?? 0, after.runs?.length ?? 0]),
  );
  const differences = new Float64Array(count);
  for (const { before, after } of pairs)
    for (let run = 0; run < count; run++)
      differences[run]! += ((after.runs?.[run] ?? after.mean) - (before.runs?.[run] ?? before.mean)) / pairs.length;
  return differences;
}

export const differenceOf = (after: TrialResult, before: TrialResult): Gain => ({
  gain: after.mean - before.mean,
  error: marginOfDifferences(differencesOf([{ before, after }]), 0) / Z_95,
});

export function averageOf(estimates: readonly TrialResult[]): TrialResult {
  const nothing: TrialResult = { mean: 0, method: "exact" };
  const method = weakestMethod(estimates.map((one) => one.method));
  const runs = differencesOf(estimates.map((after) => ({ before: nothing, after })));
  return {
    mean: mean(estimates.map((one) => one.mean)),
    method,
    runs: method === "sampled" ? Float32Array.from(runs) : undefined,
  };
}

/** Whether two versions were solved to the same mean, or sampled with every run ending alike. */
export const areIdentical = (before: TrialResult, after: TrialResult): boolean =>
  Math.abs(before.mean - after.mean) < 1e-12 && before.fingerprint === after.fingerprint;

export interface MeasuredEffect extends Effect {
  /** For each run, the feature's effect, as a mean over the encounters. */
  differences: Float64Array;
}

/** Whether two shifts differ by more than the 95% margin of their paired difference. */
function differSignificantly(a: MeasuredEffect, b: MeasuredEffect): boolean {
  const gap = Math.abs(a.shift - b.shift);
  if (weakestMethod([a.method, b.method]) !== "sampled") return gap > SHIFT_EPSILON;
  const at = ({ differences, shift }: MeasuredEffect, run: number): number =>
    differences.length > 1 ? differences[run]! : shift;
  const length = Math.max(a.differences.length, b.differences.length);
  const differences = Float64Array.from({ length }, (_, run) => at(a, run) - at(b, run));
  return gap > SHIFT_EPSILON + marginOfDifferences(differences, 1 / a.encounters.length);
}

/**
 * Competition ranking (1, 2, 2, 4). A feature joins the rank above it unless it differs significantly from the
 * strongest feature of that rank.
 */
export function ranked<Row extends MeasuredEffect>(effects: readonly Row[]): (Row & { rank: number })[] {
  const sorted = effects.toSorted((a, b) => (Math.abs(b.shift - a.shift) < SHIFT_EPSILON ? 0 : b.shift - a.shift));
  let leader = 0;
  return sorted.map((effect, index) => {
    if (differSignificantly(sorted[leader]!, effect)) leader = index;
    return { ...effect, rank: leader + 1 };
  });
}

/** Such as `between Tough and Diehard`. */
export function placeAmong(name: string, { ranking, idle }: Pick<Balance, "ranking" | "idle">): string {
  const rank = ranking.find(({ names }) => names[0] === name)?.rank;
  if (rank === undefined) return `it does ${idle.find((one) => one.name === name)?.reason}`;
  const namesOf = (keep: (other: number) => boolean): string[] =>
    ranking.flatMap((one) => (keep(one.rank) && one.names[0] !== name ? one.names : []));
  const level = namesOf((other) => other === rank);
  const above = namesOf((other) => other < rank).at(-1);
  const below = namesOf((other) => other > rank)[0];
  if (level.length > 0) return `level with ${listed(level, "and", 3)}`;
  if (above === undefined)
    return below === undefined ? "the only one that does anything in a fight" : `the strongest, above ${below}`;
  return below === undefined ? `the last, below ${above}` : `between ${above} and ${below}`;
}
