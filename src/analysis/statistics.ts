// Sums, means, and the 95% confidence intervals of sampled answers.
import type { Chance, Method } from "./answers.ts";

/** 95% of a normal distribution lies within this many standard deviations. */
export const Z_95 = 1.959963984540054;

/** Two solved chances of one fight that differ by less than this differ only by floating-point error. */
export const CHANCE_EPSILON = 1e-12;

/** A proportion with its Wilson score interval, which keeps its coverage near 0 and 1. */
export function sampledChance(count: number, runs: number): Chance {
  const centre = (count + Z_95 ** 2 / 2) / (runs + Z_95 ** 2);
  const halfWidth = (Z_95 / (runs + Z_95 ** 2)) * Math.sqrt((count * (runs - count)) / runs + Z_95 ** 2 / 4);
  return {
    chance: count / runs,
    interval: [count === 0 ? 0 : centre - halfWidth, count === runs ? 1 : centre + halfWidth],
  };
}

export const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);
export const mean = (values: ArrayLike<number> & Iterable<number>): number => sum(values) / values.length;

/**
 * Half the width of the 95% interval of the mean of paired differences. A pseudo-count of half a run each way by
 * `step` keeps a difference that was seldom seen from seeming certain (Agresti and Min).
 */
export function marginOfDifferences(differences: Float64Array, step = 1): number {
  const centre = mean(differences);
  const runs = differences.length;
  const squares = sum(differences.map((difference) => (difference - centre) ** 2)) + step ** 2;
  return (Z_95 * Math.sqrt(squares)) / runs;
}

/** Half the width of the 95% interval of a mean, from the share of the runs that gave each value. */
export function marginOfMean(shares: readonly (readonly [value: number, share: number])[], runs: number): number {
  const centre = sum(shares.map(([value, share]) => value * share));
  const variance = sum(shares.map(([value, share]) => share * (value - centre) ** 2));
  return Z_95 * Math.sqrt(variance / Math.max(1, runs - 1));
}

/** The method to report for an answer that combines several. */
export const weakestMethod = (methods: readonly Method["method"][]): Method["method"] =>
  methods.includes("sampled") ? "sampled" : methods.includes("bounded") ? "bounded" : "exact";
