// What best play makes as high as it can: for a fight 1 for a win and a half for a draw or a stalemate, and for a roll
// its result.
import { DRAW, STALEMATE, type Verdict } from "../../play/index.ts";
import type { RollResult } from "../endings.ts";
import type { Evaluator } from "../evaluator.ts";

export const NOBODY_WINS = 0.5;

export const fightScore = (verdict: Verdict, side: number): number =>
  verdict === side ? 1 : verdict === DRAW || verdict === STALEMATE ? NOBODY_WINS : 0;

/** Yes counts as 1, and no result as 0. */
export const rollScore = (result: RollResult): number => Number(result) || 0;

export interface Score {
  mean: number;
  /** Of a fight: the chance of winning outright. */
  wins: number;
  /** If it is sampled: the score of each run. */
  runs?: Float64Array;
}

/** `side` is undefined for a roll. It is solved if the evaluator's budget allows, and otherwise sampled. */
export function scoreOf(evaluator: Evaluator<"verdict" | "result">, side: number | undefined, runs: number): Score {
  const score = (ending: RollResult): number =>
    side === undefined ? rollScore(ending) : fightScore(Number(ending), side);
  const solution = evaluator.solve();
  if (solution) {
    const chances = evaluator.chancesIn(solution);
    const endless =
      side === undefined ? 0 : solution.endless.reduce((sum, { chance }) => sum + chance * NOBODY_WINS, 0);
    return {
      mean: [...chances].reduce((sum, [ending, chance]) => sum + chance * score(ending), endless),
      wins: chances.get(side ?? null) ?? 0,
    };
  }
  const scores = Float64Array.from({ length: runs }, (_, run) => score(evaluator.run(run)));
  return {
    mean: scores.reduce((sum, one) => sum + one, 0) / runs,
    wins: scores.filter((one) => one === 1).length / runs,
    runs: scores,
  };
}

export interface Gain {
  gain: number;
  /** Its standard error. */
  error: number;
}

/** `after` less `before`. Runs with the same number had the same seed. */
export function gainOf(after: Score, before: Score): Gain {
  const gain = after.mean - before.mean;
  const count = (after.runs ?? before.runs)?.length ?? 0;
  let squares = 0;
  for (let run = 0; run < count; run++)
    squares += ((after.runs?.[run] ?? after.mean) - (before.runs?.[run] ?? before.mean) - gain) ** 2;
  return { gain, error: count > 1 ? Math.sqrt(squares / (count - 1) / count) : 0 };
}
