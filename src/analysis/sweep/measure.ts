// The mean of what a scene reports, solved or sampled. Yes counts as 1, and no result as 0.
import type { RollResult } from "../endings.ts";
import type { Evaluator } from "../evaluator.ts";
import { marginOfMean, sum } from "../statistics.ts";
import type { WinEstimate } from "../win-chance.ts";

/** For a measure, `chance` holds its mean. `margin` is half the width of the 95% interval of a sampled mean. */
export type Estimate = WinEstimate & { margin?: number };

/** A scene that never ends has no number to report, so the mean of a number is over those that do end. */
function summed(shares: ReadonlyMap<RollResult, number>, endless: number) {
  const stalemate = endless + (shares.get("stalemate") ?? 0);
  const isNumber = [...shares.keys()].some((result) => typeof result === "number");
  const values = [...shares]
    .filter(([result]) => result !== "stalemate")
    .map(([result, share]) => [Number(result), isNumber ? share / (1 - stalemate) : share] as const);
  return { values, stalemate, chance: sum(values.map(([value, share]) => value * share)) };
}

/** Undefined if the scene is too large. */
export function solveMeasure(evaluator: Evaluator<"result">): Estimate | undefined {
  const solution = evaluator.solve();
  if (!solution) return undefined;
  const { chance, stalemate } = summed(evaluator.chancesIn(solution), sum(solution.endless.map((one) => one.chance)));
  return { chance, stalemate, method: solution.unresolved > 0 ? "bounded" : "exact" };
}

export function sampleMeasure(evaluator: Evaluator<"result">, runs: number): Estimate {
  const counts = new Map<RollResult, number>();
  for (let run = 0; run < runs; run++) {
    const result = evaluator.run(run);
    counts.set(result, (counts.get(result) ?? 0) + 1);
  }
  const { values, chance, stalemate } = summed(
    new Map([...counts].map(([result, count]) => [result, count / runs])),
    0,
  );
  return { chance, stalemate, method: "sampled", margin: marginOfMean(values, Math.round(runs * (1 - stalemate))) };
}
