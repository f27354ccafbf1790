// Checks how much work a request allows, and fills in the defaults.
import { freshSeed } from "../dice/index.ts";
import { fail } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import type { Effort } from "./requests.ts";

/** An effort with every default filled in. A budget of 0 always samples. */
export type Plan = Required<Effort>;

const DEFAULT_TOLERANCE = 1e-9;

export type DefaultEffort = Pick<Plan, "budget" | "runs">;

/** For one roll or one fight. A comparison, a ranking or a sweep needs many answers, and so spends less on each. */
export const SINGLE_ANSWER_EFFORT: DefaultEffort = { budget: 1_000_000, runs: 20_000 };

/** The states that a fight may have when it is solved as a game. Pig to 100 has about a million. */
export const BEST_PLAY_STATES = 2_000_000;

/** Refuses a number in a request that is given and out of range. */
export function checkRange(name: string, value: number | undefined, least: number, most: number, whole = true): void {
  if (value === undefined || (value >= least && value <= most && (!whole || Number.isInteger(value)))) return;
  const shown = (bound: number): string => (Number.isInteger(bound) ? withCommas(bound) : String(bound));
  fail({
    code: "bad-figure",
    message: `The ${name} cannot be ${value}.`,
    hint: `Give ${whole ? "a whole number" : "a figure"} from ${shown(least)} to ${shown(most)}.`,
  });
}

export function planOf({ budget, runs, seed, tolerance }: Effort, defaults: DefaultEffort): Plan {
  checkRange("number of runs", runs, 1, defaults === SINGLE_ANSWER_EFFORT ? LIMITS.runs : LIMITS.runsOfEach);
  checkRange("budget", budget, 0, LIMITS.states);
  checkRange("tolerance", tolerance, 1e-30, 0.1, false);
  return {
    budget: runs === undefined ? (budget ?? defaults.budget) : 0,
    runs: runs ?? defaults.runs,
    seed: seed ?? freshSeed(),
    tolerance: tolerance ?? DEFAULT_TOLERANCE,
  };
}
