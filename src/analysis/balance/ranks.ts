import { listed } from "../../util/index.ts";
import type { Balance, Effect } from "../answers.ts";
import { marginOf, weakest } from "../statistics.ts";

/** Exact shifts that differ by less than this are the same. */
const ROUNDING = 1e-9;

export interface Measured extends Effect {
  differences: Float64Array;
  idle: boolean;
}

/** One shares the rank above it unless it can be told from the first of that rank. */
export function ranked(effects: readonly Measured[], step: number): (Measured & { rank: number })[] {
  const differs = (a: Measured, b: Measured): boolean =>
    Math.abs(a.shift - b.shift) >
    ROUNDING +
      (weakest([a.method, b.method]) === "sampled"
        ? marginOf(
            a.differences.map((one, run) => one - b.differences[run]!),
            step,
          )
        : 0);
  const sorted = effects.toSorted((a, b) => b.shift - a.shift);
  let leader = 0;
  return sorted.map((effect, index) => ({
    ...effect,
    rank: (differs(sorted[leader]!, effect) ? (leader = index) : leader) + 1,
  }));
}

export function placeAmong(name: string, { ranking, idle }: Pick<Balance, "ranking" | "idle">): string {
  const rank = ranking.find(({ names }) => names[0] === name)?.rank;
  if (rank === undefined) return `it does ${idle.find((one) => one.name === name)?.reason}`;
  const namesOf = (keep: (other: number) => boolean): string[] =>
    ranking.flatMap((one) => (keep(one.rank) && one.names[0] !== name ? one.names : []));
  const [level, above, below] = [
    namesOf((other) => other === rank),
    namesOf((other) => other < rank).at(-1),
    namesOf((other) => other > rank)[0],
  ];
  if (level.length > 0) return `level with ${listed(level, "and", 3)}`;
  if (above === undefined)
    return below === undefined ? "the only one that does anything in a fight" : `the strongest, above ${below}`;
  return below === undefined ? `the last, below ${above}` : `between ${above} and ${below}`;
}
