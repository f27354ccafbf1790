import { withCommas } from "../../util/index.ts";
import type { TableHint } from "./hint.ts";

/** What a hint's chances are of, and how they were found. */
export function hintText({ side, goal, how, method, unresolved, runs = 0, options }: TableHint): string {
  const what = `The chance that side ${side} ${goal === "fight" ? "wins this fight" : "gets through"}`;
  if (how === "solved") {
    const exactness = method === "exact" ? "exact" : `bounded (${unresolved.toPrecision(2)} is left unresolved)`;
    const omitted = options.some(({ chance }) => chance === undefined) ? " What needs permission is left out." : "";
    return `${what}, ${exactness}: it plays its best from then on, and the others follow their tactics.${omitted}`;
  }
  const margin = Math.max(...options.map(({ interval: [low, high] = [0, 0] }) => (high - low) / 2));
  const sample = `${withCommas(runs)} runs of each option, within ${(100 * margin).toFixed(1)} points`;
  return `${what}, sampled (${sample}): everyone follows their tactic from then on. The tactic's pick is advised unless another is clearly better.`;
}
