// A roll in which the actor's choices make the mean of the result as high as it can be.
import type { Graph, Scene } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import type { BestRoll } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { whyTooLarge } from "../size.ts";
import { JobRunner } from "../workers/jobs.ts";
import { measurementOf } from "./measure.ts";
import { rollScore, type Score } from "./scores.ts";
import type { BestPlay, GameSubject } from "./solved.ts";

const FIT_WORK = 1_000_000;
/** A roll that never ends is refused, so it must pay less than any result can. */
const NEVER_ENDING = -1e10;
/** Choices that no creature is asked, and those of the actor's side. */
const CHOOSERS = [1, 0];

export function rollGame(graph: Graph, scene: Scene): GameSubject<"result"> {
  const report = scene.steps.findLast((step) => step.do === "report");
  if (report?.value.sort !== "number" && report?.value.sort !== "flag")
    fail({
      code: "not-a-measure",
      message: "Best play needs a number, or a yes or no, to make as high as it can.",
      hint: "Say what to measure, such as `outcome is Success` or `sum(dice)`. To make a number low, put a minus before it.",
    });
  return { graph, scene, ending: "result", controlled: CHOOSERS, score: rollScore, endless: NEVER_ENDING };
}

export function refuseLargeRoll(graph: Graph, scene: Scene, { budget }: Plan): never {
  return fail({
    code: "limit-best",
    message:
      budget > 0
        ? `There is no best play for this roll. ${whyTooLarge(graph, scene)}`
        : "Best play for a roll is solved, and cannot be sampled.",
    hint: budget > 0 ? "Give a larger budget, or roll fewer dice." : "Leave out the number of runs.",
  });
}

export function describeBestRoll(
  best: Pick<BestPlay<"result", unknown>, "tactics">,
  graph: Graph,
  scene: Scene,
  plan: Plan,
): BestRoll {
  const measurement = measurementOf(graph, scene, best.tactics(1, FIT_WORK), [undefined], plan);
  const runner = new JobRunner();
  const { tactics, asWritten, played, method } = measurement.read(
    measurement.jobs.map((job) => runner.run(job) as Score),
  );
  return {
    how: "solved",
    asWritten: asWritten.mean,
    withTactics: played.mean,
    tactics,
    method,
    runs: played.runs?.length,
    seed: plan.seed,
  };
}
