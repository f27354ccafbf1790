// Orders measured features, with ties where sampling cannot tell them apart, and words the place of one among the rest.
import { listed } from "../../util/index.ts";
import type { Balance, Effect } from "../answers.ts";
import { marginOfDifferences, weakestMethod } from "../statistics.ts";

/** Exact shifts that differ by less than this are the same. */
const SHIFT_EPSILON = 1e-9;

export interface MeasuredEffect extends Effect {
  /** For each run, the feature's effect on winning, as a mean over the encounters. */
  differences: Float64Array;
  /** The feature changed nothing in any encounter. */
  idle: boolean;
}

/** Whether two shifts differ by more than the 95% margin of their paired difference. */
function differSignificantly(a: MeasuredEffect, b: MeasuredEffect, step: number): boolean {
  const gap = Math.abs(a.shift - b.shift);
  if (weakestMethod([a.method, b.method]) !== "sampled") return gap > SHIFT_EPSILON;
  const differences = a.differences.map((difference, run) => difference - b.differences[run]!);
  return gap > SHIFT_EPSILON + marginOfDifferences(differences, step);
}

/**
 * Competition ranking (1, 2, 2, 4). A feature joins the rank above it unless it differs significantly from the
 * strongest feature of that rank. `step` is how far winning one more encounter moves the difference of a run.
 */
export function ranked(effects: readonly MeasuredEffect[], step: number): (MeasuredEffect & { rank: number })[] {
  const sorted = effects.toSorted((a, b) => b.shift - a.shift);
  let leader = 0;
  return sorted.map((effect, index) => {
    if (differSignificantly(sorted[leader]!, effect, step)) leader = index;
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
