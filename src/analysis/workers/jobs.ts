// The jobs into which long work is cut. A job and its result are plain data, and the result depends only on the job.
import { runTrial, type Trial, type TrialResult } from "../balance/trials.ts";
import type { TacticLine } from "../best/lines.ts";
import { fitProxy } from "../best/proposals.ts";
import { type Score, scoreOf } from "../best/scores.ts";
import type { Plan } from "../effort.ts";
import type { EndingKind } from "../endings.ts";
import { Evaluator, type Subject } from "../evaluator.ts";
import { type Estimate, sampleMeasure, solveMeasure } from "../sweep/measure.ts";
import { type Tally, tallyRuns } from "../tally.ts";
import { sampleWin, solveWin, WinCache, type WinEstimate } from "../win-chance.ts";

interface PlannedSubject<Kind extends EndingKind> extends Subject<Kind> {
  plan: Plan;
}

/** Jobs of one series have the same subject, so a worker keeps its recording from one of them to the next. */
interface InSeries {
  series: string;
}

/** Samples the runs numbered `from` up to but not including `to`. */
export type TallyJob = PlannedSubject<"falls"> & InSeries & { do: "tally"; from: number; to: number };
/** Samples the fight with the subject's feature set of this index. */
export type SampleJob = PlannedSubject<"verdict"> & InSeries & { do: "sample"; featureSet: number };
/** Solves the fight. The result is undefined if it is too large. */
export type SolveJob = PlannedSubject<"verdict"> & { do: "solve" };
/** Solves or else samples the scene once for each list of values for the subject's parameters. */
export type SweepJob = PlannedSubject<"verdict" | "result"> & { do: "sweep"; parameterValues: number[][] };
/** Solves or else samples the score of a side, or of a roll, with the subject's feature set of this index. */
export type ScoreJob = PlannedSubject<"verdict" | "result"> &
  InSeries & { do: "score"; featureSet: number; side?: number };
/** Solves a small fight as a game, and fits tactics to it. */
export type FitJob = PlannedSubject<"verdict"> & { do: "fit" };
export type Job = TallyJob | SampleJob | SolveJob | SweepJob | ScoreJob | FitJob | Trial;

interface JobResults {
  tally: Tally;
  sample: WinEstimate;
  solve: WinEstimate | undefined;
  sweep: Estimate[];
  score: Score;
  fit: TacticLine[][];
  trial: TrialResult;
}
export type ResultOf<J extends Job> = JobResults[J["do"]];

let seriesCount = 0;
export const newSeries = (): string => String(++seriesCount);

/** After this many fights in a row that were too large to solve, the rest of a sweep job is sampled without trying. */
const MAX_FAILED_SOLVES = 3;

function estimatorOf(job: SweepJob) {
  const { plan } = job;
  const opening = { figures: job.parameterValues[0] };
  if (job.ending === "result") {
    const evaluator = new Evaluator({ ...job, ending: "result" }, plan, opening);
    return { evaluator, solve: () => solveMeasure(evaluator), sample: () => sampleMeasure(evaluator, plan.runs) };
  }
  const evaluator = new Evaluator({ ...job, ending: "verdict" }, plan, opening);
  const cache = new WinCache(evaluator);
  return { evaluator, solve: () => cache.solve(), sample: () => sampleWin(evaluator, plan.runs) };
}

function runSweep(job: SweepJob): Estimate[] {
  const { evaluator, solve, sample } = estimatorOf(job);
  let failures = 0;
  return job.parameterValues.map((figures, index) => {
    if (index > 0) evaluator.setOpening({ figures });
    const solved = failures < MAX_FAILED_SOLVES ? solve() : undefined;
    failures = solved ? 0 : failures + 1;
    const estimate = solved ?? sample();
    // A sweep pairs no runs, so they are not sent back.
    return { ...estimate, wins: undefined, warnings: evaluator.startingWarnings() };
  });
}

/** Runs jobs one at a time, and keeps the evaluator of the latest series. */
export class JobRunner {
  private latest?: { series: string; evaluator: unknown };

  private evaluatorFor<Kind extends EndingKind>(job: PlannedSubject<Kind> & InSeries): Evaluator<Kind> {
    if (this.latest?.series !== job.series)
      this.latest = { series: job.series, evaluator: new Evaluator(job, job.plan) };
    return this.latest.evaluator as Evaluator<Kind>;
  }

  run(job: Job): ResultOf<Job> {
    if (job.do === "trial") return runTrial(job);
    if (job.do === "sweep") return runSweep(job);
    if (job.do === "solve") return solveWin(new Evaluator(job, job.plan))?.estimate;
    if (job.do === "tally") return tallyRuns(this.evaluatorFor(job), job.from, job.to);
    if (job.do === "fit") return fitProxy(job, job.plan);
    if (job.do === "score") return scoreOf(this.openedFor(job), job.side, job.plan.runs);
    return sampleWin(this.openedFor(job), job.plan.runs);
  }

  private openedFor<Kind extends EndingKind>(
    job: PlannedSubject<Kind> & InSeries & { featureSet: number },
  ): Evaluator<Kind> {
    const evaluator = this.evaluatorFor(job);
    evaluator.setOpening({ features: job.featureSets?.[job.featureSet] });
    return evaluator;
  }
}
