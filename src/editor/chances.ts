// The odds of a test in a few words, for the editor's margin and for a rulebook.
import { type Method, type Odds, odds, percent, sum } from "../analysis/index.ts";
import { type RollSceneRequest, type Ruleset, quoteName } from "../check/index.ts";
import { formulasIn, type Happening } from "../graph/index.ts";
import { RulesError } from "../syntax/index.ts";

/** A budget of states that solves any plain roll. A larger roll is sampled, from a fixed seed. */
const EFFORT = { budget: 20_000, seed: "1" };

const MOST_TRIED = 4;

export interface Chances {
  method: Method["method"];
  /** The chance of each outcome, or else the mean. A sub-outcome, such as Critical, is counted in its parent too. */
  figures: { name: string; figure: string; isSubOutcome?: boolean }[];
  /** Such as `by Hero on Ogre`. Empty for a creature with nothing but the feature that brings the test. */
  who: string;
}

type Roles = Pick<RollSceneRequest, "by" | "on">;

/**
 * Who might make the roll, each with its words for `Chances.who`: creatures of the encounters, and a blank creature.
 * The blank creature comes first unless the roll reads a stat.
 */
function rolesToTry({ graph }: Ruleset, { within, values, outcomes, steps }: Happening): [Roles, string][] {
  const named = (side: number): string[] =>
    graph.encounters
      .flatMap(({ cast: roles }) => roles)
      .flatMap((one) => (one.side === side && graph.creatures.some(({ name }) => name === one.name) ? [one.name] : []));
  const [foe] = named(2);
  const ready = [...new Set(named(1))].slice(0, MOST_TRIED).map((hero): [Roles, string] => {
    const by = [hero, ...(within === undefined ? [] : [within])].map(quoteName).join(", ");
    return [
      { by, on: foe && quoteName(foe) },
      `by ${hero}${within ? ` with ${within}` : ""}${foe ? ` on ${foe}` : ""}`,
    ];
  });
  const blank: [Roles, string] = [{ by: within && quoteName(within) }, ""];
  const rolls = steps.filter((step) => step.do === "roll");
  const deciding = new Set(formulasIn([outcomes, rolls]).flatMap((one) => (one.op === "part" ? [one.name] : [])));
  const reads = formulasIn([outcomes, rolls, values.filter(({ name }) => deciding.has(name))]);
  return reads.some(({ op }) => op === "stat") ? [...ready, blank] : [blank, ...ready];
}

function resultFigures({ outcomes: results, mean }: Odds, { outcomes }: Happening): Chances["figures"] {
  if (mean !== undefined) return [{ name: "Mean", figure: mean.toFixed(2) }];
  const subOutcomesOf = (parent?: string): string[] =>
    outcomes.filter((one) => one.parent === parent).flatMap(({ name }) => [name, ...subOutcomesOf(name)]);
  const chanceOf = (names: unknown[]): number =>
    sum(results.flatMap(({ value, chance }) => (names.includes(value) ? [chance] : [])));
  const named = subOutcomesOf().map((name) => ({
    name,
    chance: chanceOf([name, ...subOutcomesOf(name)]),
    isSubOutcome: outcomes.some((one) => one.name === name && one.parent !== undefined),
  }));
  return [...named, { name: "No outcome", chance: chanceOf([null]) }].flatMap(({ chance, ...one }) =>
    chance > 0 ? [{ ...one, figure: percent(chance) }] : [],
  );
}

/** Undefined if the happening has neither outcomes nor a total, or if the rules refuse it to every creature tried. */
export function chancesOf(
  ruleset: Ruleset,
  happening: Happening,
  more: Pick<RollSceneRequest, "options" | "with"> = {},
): Chances | undefined {
  const { name, outcomes, thrown, sort, removed } = happening;
  if (removed || (outcomes.length === 0 && !(sort === "test" && thrown.length === 1))) return undefined;
  for (const [roles, who] of rolesToTry(ruleset, happening)) {
    try {
      const found = odds(ruleset, { what: quoteName(name), ...roles, ...EFFORT, ...more });
      return { method: found.method, figures: resultFigures(found, happening), who };
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
    }
  }
  return undefined;
}

/** "Success 55.6% (Critical 2.8%), Failure 44.4% (exact)" */
export function chancesLine({ figures, method, who }: Chances): string {
  const words = figures.map(({ name, figure, isSubOutcome }, at) =>
    isSubOutcome ? ` (${name} ${figure})` : `${at > 0 ? ", " : ""}${name} ${figure}`,
  );
  return `${words.join("")} (${method}${who && `, ${who}`})`;
}
