// The odds of any dice, test, action, table or event.

import { hintOfMeasures, rollScene, type RollSceneRequest, type Ruleset } from "../check/index.ts";
import { calledIn, type Graph, indexGraph, type Scene } from "../graph/index.ts";
import {
  ExactSolver,
  type Fraction,
  fractions,
  fractionText,
  NoFractions,
  quotient,
  reduced,
  type Solution,
} from "../odds/index.ts";
import { type Diagnostic, fail, rethrow } from "../syntax/index.ts";
import type { Odds, Outcome } from "./answers.ts";
import { ONE_ANSWER, type Plan, planOf } from "./effort.ts";
import { Evaluator } from "./evaluator.ts";
import type { Effort } from "./requests.ts";
import { marginOfMean, sampledChance, sum } from "./statistics.ts";
import { countRuns } from "./workers/jobs.ts";

type Found = Omit<Odds, "warnings">;

const valueOf = (ending: string): Outcome["value"] => JSON.parse(ending) as Outcome["value"];

function refuseEndless({ endless }: Solution<unknown>): void {
  if (endless.length > 0)
    fail({
      code: "never-ends",
      message: "This can go on for ever, whatever is rolled from then on.",
      hint: "Look for a `repeat` or a `then do` that nothing stops. For a fight, use `fight --odds`.",
    });
}

/** Over a common denominator, which saves reducing a fraction for each outcome. */
function meanOf(ends: ReadonlyMap<string, Fraction>): Pick<Odds, "mean" | "meanFraction"> {
  if ([...ends.keys()].some((end) => typeof valueOf(end) !== "number")) return {};
  let [total, common] = [0n, 1n];
  for (const [end, { n, d }] of ends) {
    const more = common % d === 0n ? 1n : reduced(common, d).d;
    common *= more;
    total = total * more + BigInt(end) * n * (common / d);
  }
  const mean = reduced(total, common);
  return { mean: quotient(mean.n, mean.d), meanFraction: fractionText(mean) };
}

function exactly(trial: Evaluator, { budget }: Plan): Found | undefined {
  const solution = budget > 0 ? new ExactSolver(trial.recorder, fractions()).solve(budget, 0) : undefined;
  if (!solution) return undefined;
  refuseEndless(solution);
  const outcomes = [...solution.ends].map(([end, chance]) => ({
    value: valueOf(end),
    chance: quotient(chance.n, chance.d),
    fraction: fractionText(chance),
  }));
  return { method: "exact", unresolved: 0, outcomes, ...meanOf(solution.ends) };
}

function solved(trial: Evaluator, plan: Plan): Found | undefined {
  try {
    return exactly(trial, plan);
  } catch (error) {
    if (!(error instanceof NoFractions)) throw error;
  }
  const solution = trial.solve();
  if (!solution) return undefined;
  refuseEndless(solution);
  const outcomes = [...solution.ends].map(([end, chance]) => ({ value: valueOf(end), chance }));
  return { method: "bounded", unresolved: solution.unresolved, outcomes };
}

function sampled(trial: Evaluator, { runs, seed }: Plan): Found {
  const outcomes = [...countRuns(trial, 0, runs).endings].map(([end, times]) => ({
    value: valueOf(end),
    ...sampledChance(times, runs),
  }));
  return { method: "sampled", unresolved: 0, runs, seed, outcomes };
}

/** Numbers go lowest first, and outcomes as the rules list them. */
function inOrder(outcomes: readonly Outcome[], { happenings }: Graph, { steps }: Scene): Outcome[] {
  const called = steps.flatMap((step) => (step.do === "call" ? [step.call.happening] : []));
  const listed = happenings
    .filter(({ name }) => called.includes(name))
    .flatMap((one) => one.outcomes.map(({ name }) => name));
  const rank = ({ value }: Outcome): number =>
    typeof value === "string"
      ? listed.indexOf(value)
      : value === null
        ? Infinity
        : typeof value === "number"
          ? value
          : Number(!value);
  return outcomes.toSorted((a, b) => rank(a) - rank(b) || (String(a.value) < String(b.value) ? -1 : 1));
}

function withTails(found: Found, outcomes: Outcome[]): Found {
  if (outcomes.some(({ value }) => typeof value !== "number")) return { ...found, outcomes };
  outcomes.reduce((below, outcome) => (outcome.atMost = Math.min(1, below + outcome.chance)), 0);
  outcomes.reduceRight((above, outcome) => (outcome.atLeast = Math.min(1, above + outcome.chance)), 0);
  const weighted = outcomes.map(({ value, chance }) => [Number(value), chance] as const);
  const mean = found.mean ?? sum(weighted.map(([value, chance]) => value * chance));
  return { ...found, outcomes, mean, meanMargin: found.runs && marginOfMean(weighted, found.runs) };
}

function nothingMeasured({ outcomes }: Found, graph: Graph, { steps }: Scene): Diagnostic[] {
  const happening = indexGraph(graph).happenings.get(calledIn(steps)[0] ?? "");
  const isEmpty = outcomes.every(({ value }) => value === null) && happening?.outcomes.length === 0;
  const measured = steps.some((step) => step.do === "report" && step.value.formula.op !== "none");
  if (!happening || !isEmpty || measured) return [];
  const message = `${happening.name} has no outcome of its own.`;
  return [{ severity: "warning", code: "no-outcome", message, hint: hintOfMeasures(graph, happening) }];
}

export function odds(ruleset: Ruleset, request: RollSceneRequest & Effort): Odds {
  const plan = planOf(request, ONE_ANSWER);
  const { scene, warnings, sources } = rollScene(ruleset, request);
  try {
    const trial = new Evaluator({ graph: ruleset.graph, scene, ending: "result" }, plan);
    const found = solved(trial, plan) ?? sampled(trial, plan);
    return {
      ...withTails(found, inOrder(found.outcomes, ruleset.graph, scene)),
      warnings: [...warnings, ...trial.startingWarnings(), ...nothingMeasured(found, ruleset.graph, scene)],
    };
  } catch (error) {
    return rethrow(error, sources);
  }
}
