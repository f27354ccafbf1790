// The odds of any dice, test, action, table or event.

import { hintOfMeasures, rollScene, type RollSceneRequest, type Ruleset } from "../check/index.ts";
import { WorkLimitExceeded } from "../dice/index.ts";
import { calledIn, formulasIn, type Graph, indexGraph, type Scene, stepsIn } from "../graph/index.ts";
import {
  type Arithmetic,
  countDirectly,
  ExactSolver,
  FLOATS,
  type Fraction,
  fractions,
  fractionText,
  FractionsUnavailable,
  quotient,
  reduced,
  type Solution,
} from "../odds/index.ts";
import { type Diagnostic, fail, rethrow } from "../syntax/index.ts";
import type { Odds } from "./answers.ts";
import { describeBestRoll, refuseLargeRoll } from "./best/best-roll.ts";
import { BestPlay, rollGame } from "./best/solved.ts";
import { type RollOdds, summedUp, withRows } from "./distribution.ts";
import { type Plan, planOf, SINGLE_ANSWER_EFFORT } from "./effort.ts";
import type { RollResult } from "./endings.ts";
import { epsilonOfRoll, Evaluator, type Subject } from "./evaluator.ts";
import type { Effort } from "./requests.ts";
import { sortedRollsIn, whyTooLarge } from "./size.ts";
import { sampledChance } from "./statistics.ts";

function refuseEndless({ endless }: Solution<unknown>): void {
  if (endless.length > 0)
    fail({
      code: "never-ends",
      message: "This can go on for ever, whatever is rolled from then on.",
      hint: "Look for a `repeat` or a `then do` that nothing stops. For a fight, use `fight --odds`.",
    });
}

/** The mean of numeric results. It is summed over a common denominator, which saves reducing a fraction for each. */
function exactMean(chances: Iterable<readonly [RollResult, Fraction]>): Pick<Odds, "mean" | "meanFraction"> {
  let numerator = 0n;
  let denominator = 1n;
  for (const [result, { n, d }] of chances) {
    if (typeof result !== "number") return {};
    if (d === denominator) {
      numerator += BigInt(result) * n;
      continue;
    }
    const factor = denominator % d === 0n ? 1n : reduced(denominator, d).d;
    denominator *= factor;
    numerator = numerator * factor + BigInt(result) * n * (denominator / d);
  }
  const mean = reduced(numerator, denominator);
  return { mean: quotient(mean.n, mean.d), meanFraction: fractionText(mean) };
}

/** Solves a roll in some arithmetic. Undefined if it is too large. */
type RollSolver = <W>(
  arithmetic: Arithmetic<W>,
) => { evaluator: Evaluator<"result">; solution: Solution<W> } | undefined;

function solveInFractions(solve: RollSolver): RollOdds | undefined {
  const { evaluator, solution } = solve(fractions()) ?? {};
  if (!evaluator || !solution) return undefined;
  refuseEndless(solution);
  const chances = evaluator.chancesIn(solution);
  const outcomes = [...chances].map(([value, chance]) => ({
    value,
    chance: quotient(chance.n, chance.d),
    fraction: fractionText(chance),
  }));
  return { method: "exact", unresolved: 0, outcomes, ...exactMean(chances) };
}

/** In fractions if the roll has them, and otherwise in floating point. Undefined if it is too large. */
function solveRoll(solve: RollSolver): RollOdds | undefined {
  try {
    return solveInFractions(solve);
  } catch (error) {
    if (!(error instanceof FractionsUnavailable)) throw error;
  }
  const { evaluator, solution } = solve(FLOATS) ?? {};
  if (!evaluator || !solution) return undefined;
  refuseEndless(solution);
  const outcomes = [...evaluator.chancesIn(solution)].map(([value, chance]) => ({ value, chance }));
  return { method: "bounded", unresolved: solution.unresolved, outcomes };
}

/**
 * A loop over faces may ask so much of a roll that listing its sorted rolls is quicker. These are multiples of the budget:
 * what lazy dice get first, how many sorted rolls are worth listing, and what listing them may then spend.
 */
const FIRST_TRY_SHARE = 0.03;
const LISTED_SHARE = 0.3;
const LISTING_BUDGET = 4;

/** Undefined if the scene asks more than one question of its dice, or has more results than the budget has states. */
function solveDirectly({ program }: Evaluator<"result">, scene: Scene, plan: Plan): RollOdds | undefined {
  const { ways, outOf } = countDirectly(program, scene, epsilonOfRoll(plan)) ?? {};
  if (!ways || !outOf || ways.size > plan.budget) return undefined;
  let missing = outOf;
  for (const count of ways.values()) missing -= count;
  const outcomes = [...ways].map(([value, count]) => ({
    value,
    chance: quotient(count, outOf),
    ...(missing === 0n && { fraction: fractionText(reduced(count, outOf)) }),
  }));
  if (missing > 0n) return { method: "bounded", unresolved: quotient(missing, outOf), outcomes };
  return {
    method: "exact",
    unresolved: 0,
    outcomes,
    ...exactMean([...ways].map(([value, n]) => [value, { n, d: outOf }])),
  };
}

function asWritten(evaluator: Evaluator<"result">, graph: Graph, scene: Scene, plan: Plan): RollOdds {
  if (plan.budget === 0) return sampleRoll(evaluator, plan);
  const tooLarge = (): RollOdds => ({ ...sampleRoll(evaluator, plan), tooLarge: whyTooLarge(graph, scene) });
  try {
    const direct = solveDirectly(evaluator, scene, plan);
    if (direct) return direct;
  } catch (error) {
    if (error instanceof WorkLimitExceeded) return tooLarge();
    throw error;
  }
  const attempt = (budget: number, rolls?: Subject["rolls"]): RollOdds | undefined => {
    const using = rolls ? new Evaluator({ graph, scene, ending: "result", rolls }, plan) : evaluator;
    return solveRoll((arithmetic) => {
      const solution = new ExactSolver(using.recorder, arithmetic).solve(budget, arithmetic.exact ? 0 : plan.tolerance);
      return solution && { evaluator: using, solution };
    });
  };
  const { happenings, hooks } = evaluator.program.stats.layout.reach;
  const steps = stepsIn([scene.steps, happenings, hooks.map(({ hook }) => hook)]);
  const draws = steps.some((step) => step.do === "move cards");
  const readsInLoop = steps.some((step) => step.do === "repeat" && formulasIn(step).some(({ op }) => op === "read"));
  const solved =
    (draws ? attempt(plan.budget, "last draw") : undefined) ??
    (readsInLoop
      ? (attempt(plan.budget * FIRST_TRY_SHARE) ??
        (sortedRollsIn(graph, scene) <= plan.budget * LISTED_SHARE
          ? attempt(plan.budget * LISTING_BUDGET, "listed")
          : undefined))
      : undefined) ??
    attempt(plan.budget);
  return solved ?? tooLarge();
}

function atBest(graph: Graph, scene: Scene, plan: Plan): RollOdds {
  const subject = rollGame(graph, scene);
  let best: Pick<BestPlay<"result", unknown>, "tactics"> | undefined;
  const found = solveRoll((arithmetic) => {
    const solved = (best = BestPlay.solve(subject, plan, arithmetic));
    return solved && { evaluator: solved.evaluator, solution: solved.solution() };
  });
  return found && best
    ? { ...found, play: describeBestRoll(best, graph, scene, plan) }
    : refuseLargeRoll(graph, scene, plan);
}

function sampleRoll(evaluator: Evaluator<"result">, { runs, seed }: Plan): RollOdds {
  const counts = new Map<RollResult, number>();
  for (let run = 0; run < runs; run++) {
    const result = evaluator.run(run);
    counts.set(result, (counts.get(result) ?? 0) + 1);
  }
  const outcomes = [...counts].map(([value, count]) => ({ value, ...sampledChance(count, runs) }));
  return { method: "sampled", unresolved: 0, runs, seed, outcomes };
}

function noOutcomeWarnings({ outcomes }: RollOdds, graph: Graph, { steps }: Scene): Diagnostic[] {
  const happening = indexGraph(graph).happenings.get(calledIn(steps)[0] ?? "");
  const isEmpty = outcomes.every(({ value }) => value === null) && happening?.outcomes.length === 0;
  const measured = steps.some((step) => step.do === "report" && step.value.formula.op !== "none");
  if (!happening || !isEmpty || measured) return [];
  const message = `${happening.name} has no outcome of its own.`;
  return [{ severity: "warning", code: "no-outcome", message, hint: hintOfMeasures(graph, happening) }];
}

export function odds(ruleset: Ruleset, request: RollSceneRequest & Effort & { best?: boolean }): Odds {
  const plan = planOf(request, SINGLE_ANSWER_EFFORT);
  const { scene, warnings, sources } = rollScene(ruleset, request);
  try {
    const evaluator = new Evaluator({ graph: ruleset.graph, scene, ending: "result" }, plan);
    const found = request.best ? atBest(ruleset.graph, scene, plan) : asWritten(evaluator, ruleset.graph, scene, plan);
    const summed = summedUp(found, ruleset.graph, scene);
    return {
      ...(request.of === undefined ? withRows(summed, ruleset.graph, scene) : summed),
      warnings: [...warnings, ...evaluator.startingWarnings(), ...noOutcomeWarnings(found, ruleset.graph, scene)],
    };
  } catch (error) {
    return rethrow(error, sources);
  }
}
