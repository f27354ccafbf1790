// Totals over the endings of a fight. They are numbers of runs if it is sampled, and chances if it is solved.
import { PARTY } from "../graph/index.ts";
import { STALEMATE, type Verdict } from "../play/index.ts";
import { LIMITS } from "../util/index.ts";
import { addStage, addSums, type StageSums } from "./attrition.ts";
import type { FightEnding, RollResult } from "./endings.ts";
import type { Evaluator } from "./evaluator.ts";

export interface Tally {
  verdicts: Map<Verdict, number>;
  /** By index in the cast: how often that creature is Out at the end. */
  falls: number[];
  /** By number of rounds: how often the fight takes that many. Stalemates are left out. */
  rounds: number[];
  /** How many runs were stopped at the limit of rounds. */
  cutOff: number;
  /** By what was read at the end. */
  values: Map<RollResult, number>;
  stages: StageSums;
  /** By stage: how often the party falls there. */
  fallen: number[];
}

export const emptyTally = (): Tally => ({
  verdicts: new Map(),
  falls: [],
  rounds: [],
  cutOff: 0,
  values: new Map(),
  stages: [],
  fallen: [],
});

function addAt(totals: number[], index: number, amount: number): void {
  while (totals.length <= index) totals.push(0);
  totals[index]! += amount;
}

function addVerdict({ verdicts }: Tally, verdict: Verdict, amount: number): void {
  verdicts.set(verdict, (verdicts.get(verdict) ?? 0) + amount);
}

export function addEnding(tally: Tally, { verdict, out, stage, value = null }: FightEnding, amount: number): void {
  tally.values.set(value, (tally.values.get(value) ?? 0) + amount);
  if (stage !== undefined && verdict !== PARTY && verdict !== STALEMATE) addAt(tally.fallen, stage, amount);
  addVerdict(tally, verdict, amount);
  out.forEach((isOut, member) => isOut && addAt(tally.falls, member, amount));
}

export function addTally(total: Tally, part: Tally): void {
  for (const [verdict, amount] of part.verdicts) addVerdict(total, verdict, amount);
  part.falls.forEach((amount, member) => addAt(total.falls, member, amount));
  part.rounds.forEach((amount, rounds) => addAt(total.rounds, rounds, amount));
  total.cutOff += part.cutOff;
  for (const [value, amount] of part.values) total.values.set(value, (total.values.get(value) ?? 0) + amount);
  part.stages.forEach((row, stage) => addSums(total.stages, stage, row));
  part.fallen.forEach((amount, stage) => addAt(total.fallen, stage, amount));
}

/** Samples the runs numbered `from` up to but not including `to`. */
export function tallyRuns(evaluator: Evaluator<"falls">, from: number, to: number): Tally {
  const tally = emptyTally();
  evaluator.onStage = (stage, machine) => addStage(tally.stages, stage, evaluator.program, machine, 1);
  // Equal endings are mostly one object, so counting them first saves a walk over the cast for each run.
  const counts = new Map<FightEnding, number>();
  for (let run = from; run < to; run++) {
    const ending = evaluator.run(run);
    counts.set(ending, (counts.get(ending) ?? 0) + 1);
    if (ending.verdict !== STALEMATE) addAt(tally.rounds, evaluator.rounds, 1);
    else if (evaluator.rounds >= LIMITS.rounds) tally.cutOff++;
  }
  for (const [ending, count] of counts) addEnding(tally, ending, count);
  return tally;
}
