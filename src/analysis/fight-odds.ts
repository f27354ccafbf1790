// The odds of a fight: solved if it is small enough, and otherwise sampled.
import { type CheckedScene, fightScene, type FightSceneRequest, type Ruleset } from "../check/index.ts";
import type { Graph } from "../graph/index.ts";
import { fail, rethrow } from "../syntax/index.ts";
import type { FightOdds } from "./answers.ts";
import { bestFight } from "./best/best-fight.ts";
import { bestSides, withoutActions } from "./best/request.ts";
import { BEST_PLAY_STATES, type Plan, planOf, SINGLE_ANSWER_EFFORT } from "./effort.ts";
import { Evaluator } from "./evaluator.ts";
import { cutOffWarnings, fightAnswer, solveOrSample } from "./fight-totals.ts";
import type { BestRequest, Effort } from "./requests.ts";
import { affordablePlan, whyTooLarge } from "./size.ts";
import type { Work } from "./workers/pool.ts";

/** Good play is sampled about this often: as written, with each line, and without each action. */
const MEASUREMENTS = 6;

export async function fightOdds(
  ruleset: Ruleset,
  request: FightSceneRequest & Effort & BestRequest,
  work: Work = {},
): Promise<FightOdds> {
  const { graph } = ruleset;
  const { best, without = [] } = request;
  const plan = planOf(
    { ...request, budget: request.budget ?? (best === undefined ? undefined : BEST_PLAY_STATES) },
    SINGLE_ANSWER_EFFORT,
  );
  const checked = fightScene(ruleset, request);
  if (best === undefined && without.length > 0)
    fail({
      code: "needs-best",
      message: "Who is to do without that action?",
      hint: "Say which side plays its best, such as 1.",
    });
  if (best === undefined) return oddsOfFightScene(graph, checked, plan, work);
  const sides = bestSides(best, checked.scene);
  const scene = withoutActions(graph, checked.scene, sides, without);
  try {
    const warnings = new Evaluator({ graph, scene, ending: "verdict" }, plan).startingWarnings();
    return {
      ...(await bestFight(graph, scene, sides, affordablePlan(plan, [{ graph, scene }], MEASUREMENTS), work)),
      warnings: [...checked.warnings, ...warnings],
    };
  } catch (error) {
    return rethrow(error, checked.sources);
  }
}

export async function oddsOfFightScene(
  graph: Graph,
  { scene, warnings, sources }: CheckedScene,
  plan: Plan,
  work: Work,
): Promise<FightOdds> {
  try {
    const found = await solveOrSample(graph, scene, plan, work);
    const { totals } = found;
    return {
      ...fightAnswer(totals, graph, scene),
      tooLarge: totals.method.method === "sampled" && plan.budget > 0 ? whyTooLarge(graph, scene) : undefined,
      warnings: [...warnings, ...found.warnings, ...cutOffWarnings(totals)],
    };
  } catch (error) {
    return rethrow(error, sources);
  }
}
