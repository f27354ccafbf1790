import type { Chance, Method } from "./answers.ts";

/** 95% of a normal distribution lies within this many standard deviations. */
const Z = 1.959963984540054;

/** With Wilson's interval, which stays honest near 0 and 1. */
export function sampledChance(times: number, runs: number): Chance {
  const middle = (times + Z ** 2 / 2) / (runs + Z ** 2);
  const half = (Z / (runs + Z ** 2)) * Math.sqrt((times * (runs - times)) / runs + Z ** 2 / 4);
  return { chance: times / runs, interval: [times === 0 ? 0 : middle - half, times === runs ? 1 : middle + half] };
}

export const sum = (values: Iterable<number>): number => [...values].reduce((a, b) => a + b, 0);
export const mean = (values: ArrayLike<number> & Iterable<number>): number => sum(values) / values.length;

/**
 * Half the 95% interval of the mean of paired differences. Two imagined runs, one each way by `step`, keep a difference
 * that was seldom seen from seeming certain (Agresti and Min).
 */
export function marginOf(differences: Float64Array, step = 1): number {
  const [centre, runs] = [mean(differences), differences.length];
  const squares = sum(differences.map((difference) => (difference - centre) ** 2)) + step ** 2;
  return (Z * Math.sqrt(squares)) / runs;
}

/** Half the 95% interval of a mean, from the share of the runs that gave each value. */
export function marginOfMean(shares: readonly (readonly [value: number, share: number])[], runs: number): number {
  const centre = sum(shares.map(([value, share]) => value * share));
  const variance = sum(shares.map(([value, share]) => share * (value - centre) ** 2));
  return Z * Math.sqrt(variance / Math.max(1, runs - 1));
}

export const weakest = (methods: readonly Method["method"][]): Method["method"] =>
  methods.includes("sampled") ? "sampled" : methods.includes("bounded") ? "bounded" : "exact";
