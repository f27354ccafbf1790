// The pieces into which long work is cut. A job and its result are plain data, and the result depends on nothing else.
import type { Diagnostic } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { Method } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { Evaluator, STALEMATE, type Subject, WIN } from "../evaluator.ts";
import { sum } from "../statistics.ts";

export interface Counts {
  endings: Map<string, number>;
  /** Of the runs that end: how many took each number of rounds. */
  rounds: number[];
  /** How many were stopped at the limit of rounds. */
  cutOff: number;
}

/** Side 1's chance of winning. */
export interface WinEstimate extends Pick<Method, "method"> {
  chance: number;
  stalemate: number;
  /** If it is sampled: a 1 for each run that was won, where they are wanted, and a hash of how every run went. */
  wins?: Uint8Array;
  fingerprint?: number;
  warnings?: Diagnostic[];
}

interface Planned extends Subject {
  plan: Plan;
}

/** Jobs with one `series` have one subject, so a worker keeps what it has recorded between them. */
export type CountJob = Planned & { do: "count"; series: string; from: number; to: number };
/** Samples one of the subject's `holdings`. */
export type HoldingJob = Planned & { do: "holding"; series: string; holding: number };
/** Solves it, or comes to nothing. */
export type SolveJob = Planned & { do: "solve" };
/** One prospect for each list of figures. */
export type EstimateJob = Planned & { do: "prospects"; figures: number[][] };
export type Job = CountJob | HoldingJob | SolveJob | EstimateJob;

interface Results {
  count: Counts;
  holding: WinEstimate;
  solve: WinEstimate | undefined;
  prospects: WinEstimate[];
}
export type ResultOf<J extends Job> = Results[J["do"]];

let series = 0;
export const newSeries = (): string => String(++series);

export function countRuns(trial: Evaluator, from: number, to: number): Counts {
  const byEnding = new Map<string, number[]>();
  for (let run = from; run < to; run++) {
    const ending = trial.run(run);
    const times = byEnding.get(ending) ?? byEnding.set(ending, []).get(ending)!;
    while (times.length <= trial.rounds) times.push(0);
    times[trial.rounds]!++;
  }
  const counts: Counts = { endings: new Map(), rounds: [], cutOff: 0 };
  for (const [ending, times] of byEnding) {
    counts.endings.set(ending, sum(times));
    if (ending.startsWith(STALEMATE)) counts.cutOff += sum(times.slice(LIMITS.rounds));
    else times.forEach((count, round) => (counts.rounds[round] = (counts.rounds[round] ?? 0) + count));
  }
  return counts;
}

function solved(trial: Evaluator): WinEstimate | undefined {
  const solution = trial.solveWin();
  if (!solution) return undefined;
  const { chance, stalemate, unresolved } = solution;
  return { chance, stalemate, method: unresolved > 0 ? "bounded" : "exact" };
}

function sampled(trial: Evaluator, runs: number): WinEstimate {
  const wins = new Uint8Array(runs);
  let [won, stalled, fingerprint] = [0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const ending = trial.run(run);
    won += wins[run] = Number(ending === WIN);
    stalled += Number(ending === STALEMATE);
    fingerprint = (Math.imul(fingerprint, 31) + 2 * trial.rounds + wins[run]!) | 0;
  }
  return { chance: won / runs, stalemate: stalled / runs, method: "sampled", wins, fingerprint };
}

/** After this many fights in a row that were too large to solve, the rest of a job is not tried. */
const PATIENCE = 3;

function prospects(job: EstimateJob): WinEstimate[] {
  const trial = new Evaluator(job, job.plan, { figures: job.figures[0] });
  let failures = 0;
  return job.figures.map((figures, index) => {
    if (index > 0) trial.take({ figures });
    const solution = failures < PATIENCE ? solved(trial) : undefined;
    failures = solution ? 0 : failures + 1;
    return { ...(solution ?? sampled(trial, job.plan.runs)), wins: undefined, warnings: trial.startingWarnings() };
  });
}

/** Does jobs, one at a time. */
export class JobRunner {
  private last?: { series: string; trial: Evaluator };

  do(job: Job): ResultOf<Job> {
    if (job.do === "prospects") return prospects(job);
    if (job.do === "solve") return solved(new Evaluator(job, job.plan));
    if (this.last?.series !== job.series) this.last = { series: job.series, trial: new Evaluator(job, job.plan) };
    const { trial } = this.last;
    if (job.do === "count") return countRuns(trial, job.from, job.to);
    trial.take({ features: job.holdings?.[job.holding] });
    return sampled(trial, job.plan.runs);
  }
}
