import { freshSeed } from "../dice/index.ts";
import { fail } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import type { Effort } from "./requests.ts";

/** An effort with nothing left open. A budget of 0 always samples. */
export type Plan = Required<Effort>;

const TOLERANCE = 1e-9;

/** A comparison, a ranking or a sweep takes many answers, and so spends less on each. */
export const ONE_ANSWER = { budget: 1_000_000, runs: 20_000 };

export function checkRange(name: string, value: number | undefined, least: number, most: number, whole = true): void {
  if (value === undefined || (value >= least && value <= most && (!whole || Number.isInteger(value)))) return;
  const [from, to] = [least, most].map((end) => (Number.isInteger(end) ? withCommas(end) : String(end)));
  fail({
    code: "bad-figure",
    message: `The ${name} cannot be ${value}.`,
    hint: `Give ${whole ? "a whole number" : "a figure"} from ${from} to ${to}.`,
  });
}

export function planOf({ budget, runs, seed, tolerance }: Effort, usual: typeof ONE_ANSWER): Plan {
  checkRange("number of runs", runs, 1, usual === ONE_ANSWER ? LIMITS.runs : LIMITS.runsOfEach);
  checkRange("budget", budget, 0, LIMITS.states);
  checkRange("tolerance", tolerance, 1e-30, 0.1, false);
  return {
    budget: runs === undefined ? (budget ?? usual.budget) : 0,
    runs: runs ?? usual.runs,
    seed: seed ?? freshSeed(),
    tolerance: tolerance ?? TOLERANCE,
  };
}
