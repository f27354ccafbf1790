// The odds of a test in a few words, for the editor's margin and for a rulebook.
import type { Odds } from "../analysis/answers.ts";
import { odds } from "../analysis/odds.ts";
import { percent } from "../analysis/wording.ts";
import type { Ruleset } from "../check/compile.ts";
import { spelled } from "../check/report.ts";
import type { RollRequest } from "../check/scenes.ts";
import type { Happening } from "../graph/graph.ts";
import { RulesError } from "../syntax/diagnostic.ts";

/** Enough for any plain roll. Past it, a quick sample will do. */
const EFFORT = { budget: 20_000, seed: "1" };

/** Of a creature with nothing but the feature that brings it. Nothing, if it has no result or that creature may not try. */
export function plainOdds(ruleset: Ruleset, happening: Happening, more: Partial<RollRequest> = {}): Odds | undefined {
  const { name, within, outcomes, thrown, sort, removed } = happening;
  if (removed || (outcomes.length === 0 && !(sort === "test" && thrown.length === 1))) return undefined;
  try {
    return odds(ruleset, { what: spelled(name), by: within && spelled(within), ...EFFORT, ...more });
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}

/** "Success 55.6%, Failure 44.4% (exact)" */
export function oddsLine({ outcomes, mean, method }: Odds): string {
  const figures = outcomes.map(({ value, chance }) => `${value ?? "no outcome"} ${percent(chance)}`);
  return `${mean === undefined ? figures.join(", ") : `mean ${mean.toFixed(2)}`} (${method})`;
}
