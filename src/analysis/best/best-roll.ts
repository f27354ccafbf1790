// A roll in which the actor's choices make the mean of the result as high as it can be.
import type { Graph, Scene } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import type { BestRoll } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { whyTooLarge } from "../size.ts";
import { JobRunner } from "../workers/jobs.ts";
import { measurementOf } from "./measure.ts";
import type { Score } from "./scores.ts";
import type { BestPlay } from "./solved.ts";

const FIT_WORK = 1_000_000;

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
