// The job that measures one version of a fight or a roll for a ranking.
import type { Opening } from "../../codegen/index.ts";
import { type Graph, PARTY } from "../../graph/index.ts";
import { FLOATS } from "../../odds/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { Method } from "../answers.ts";
import { rollScore } from "../best/scores.ts";
import { BestPlay, rollGame } from "../best/solved.ts";
import type { Plan } from "../effort.ts";
import type { FightEnding } from "../endings.ts";
import { Evaluator, type Subject } from "../evaluator.ts";

/** In a heat of a race, a version whose fights keep stalling is given up, as those are by far the longest. */
export type TrialPlan = Plan & { isHeat?: true };
const STALLS_BORNE = 3;

export interface Trial extends Subject<"verdict" | "falls"> {
  do: "trial";
  plan: TrialPlan;
  /** Trials of one series have the same subject. One with no `opening` is solved if it can be, and shares nothing. */
  series: string;
  opening?: Opening;
  /** What scores: that side 1 wins, that it does not, or the value that the scene reports. */
  scores: "wins" | "losses" | "value" | "best value";
}

export interface TrialResult {
  mean: number;
  method: Method["method"];
  /** If it is sampled: the score of each run, a hash of how the runs went, and their mean length. */
  runs?: Float32Array;
  fingerprint?: number;
  rounds?: number;
}

type Ending = FightEnding | FightEnding["verdict"];
type TrialEvaluator = Evaluator<Trial["ending"]>;

function scoreOf(ending: Ending, { scores }: Trial): number {
  if (typeof ending === "object") return rollScore(ending.value ?? null);
  return Number((ending === PARTY) === (scores === "wins"));
}

function sample(evaluator: TrialEvaluator, trial: Trial): TrialResult {
  const runs = new Float32Array(trial.plan.runs);
  let total = 0;
  let rounds = 0;
  let fingerprint = 0;
  let stalls = 0;
  for (let run = 0; run < runs.length; run++) {
    const score = scoreOf(evaluator.run(run, trial.plan.seed), trial);
    if (trial.plan.isHeat && evaluator.rounds >= LIMITS.rounds && ++stalls > STALLS_BORNE + run / 2)
      return { mean: -Infinity, method: "sampled" };
    runs[run] = score;
    total += score;
    rounds += evaluator.rounds;
    fingerprint = (Math.imul(fingerprint, 31) + 2 * evaluator.rounds + score) | 0;
  }
  return { mean: total / runs.length, method: "sampled", runs, fingerprint, rounds: rounds / runs.length };
}

function solve(evaluator: TrialEvaluator, trial: Trial): TrialResult | undefined {
  const solution = evaluator.solve();
  if (!solution) return undefined;
  let mean = trial.scores === "losses" ? solution.endless.reduce((sum, { chance }) => sum + chance, 0) : 0;
  for (const [ending, chance] of evaluator.chancesIn(solution)) mean += chance * scoreOf(ending, trial);
  return { mean, method: solution.unresolved > 0 ? "bounded" : "exact" };
}

/** A ranking comes back to each of its fights several times, so the latest recordings are kept while their graph is. */
const evaluatorsByGraph = new WeakMap<Graph, Map<string, TrialEvaluator>>();
const RECORDINGS_KEPT = 16;

function evaluatorFor(trial: Trial): TrialEvaluator {
  const kept = evaluatorsByGraph.get(trial.graph) ?? new Map<string, TrialEvaluator>();
  evaluatorsByGraph.set(trial.graph, kept);
  // The dials start away from 0, so that the recording sees from the first that they vary.
  const evaluator =
    kept.get(trial.series) ?? new Evaluator(trial, trial.plan, { figures: trial.parameters?.stats.map(() => 1) });
  kept.delete(trial.series);
  kept.set(trial.series, evaluator);
  if (kept.size > RECORDINGS_KEPT) kept.delete(kept.keys().next().value!);
  return evaluator;
}

export function runTrial(trial: Trial): TrialResult {
  const { graph, scene, plan, opening } = trial;
  if (opening) {
    const evaluator = evaluatorFor(trial);
    evaluator.setOpening(opening);
    return sample(evaluator, trial);
  }
  const best = trial.scores === "best value" && BestPlay.solve(rollGame(graph, scene), plan, FLOATS);
  if (best) return { mean: best.value, method: best.solution().unresolved > 0 ? "bounded" : "exact" };
  // A recording of its own keeps the last digits of a solution from depending on what the worker did before.
  const evaluator = new Evaluator(trial, plan);
  return solve(evaluator, trial) ?? sample(evaluator, trial);
}
