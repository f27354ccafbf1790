// Runs jobs on a pool of workers, with progress and cancellation. The workers may be Node's or a browser's.
import { type Job, JobRunner, type ResultOf } from "./jobs.ts";
import { hasRecordings, scheduleBySeries, scheduleInOrder } from "./scheduling.ts";

export type PoolWorker = (job: Job) => Promise<ResultOf<Job>>;

/** Each worker runs one job at a time. */
export type WorkerPool = readonly PoolWorker[];

/** How a caller follows a long analysis, cancels it and spreads it over threads. */
export interface Work {
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
  /** Without a pool, the work is done on this thread. */
  pool?: WorkerPool;
}

/** A worker on this thread. It yields to the event loop before each job, so that an abort can be noticed. */
function localWorker(): PoolWorker {
  const runner = new JobRunner();
  return (job) => new Promise((wake) => setTimeout(wake)).then(() => runner.run(job));
}

/** Runs `count` jobs, each made when it is needed. Results reach `onResult` in the order in which they finish. */
export async function runJobs<J extends Job>(
  count: number,
  jobAt: (index: number) => J,
  onResult: (result: ResultOf<J>, index: number) => void,
  { pool, signal, onProgress }: Work,
  nextJob = scheduleInOrder(count),
): Promise<void> {
  let done = 0;
  let failed = false;
  const workLoop = async (worker: PoolWorker): Promise<void> => {
    try {
      for (let index = nextJob(worker, undefined); index !== undefined && !failed; index = nextJob(worker, index)) {
        signal?.throwIfAborted();
        onResult((await worker(jobAt(index))) as ResultOf<J>, index);
        onProgress?.(++done, count);
      }
    } catch (error) {
      failed = true;
      throw error;
    }
  };
  // One job does not repay starting a thread.
  const usesPool = pool?.length && (count > 1 || pool.some(hasRecordings));
  await Promise.all((usesPool ? pool : [localWorker()]).map(workLoop));
  signal?.throwIfAborted();
}

/** Runs the jobs, and gives their results in the order of the jobs. */
export async function mapJobs<J extends Job>(
  jobs: readonly J[],
  work: Work,
  onResult?: (result: ResultOf<J>, index: number) => void,
): Promise<ResultOf<J>[]> {
  const results: ResultOf<J>[] = [];
  await runJobs(
    jobs.length,
    (index) => jobs[index]!,
    (result, index) => {
      results[index] = result;
      onResult?.(result, index);
    },
    work,
    scheduleBySeries(jobs, work.pool),
  );
  return results;
}

/** One phase of a longer piece of work, whose progress is reported as running between two percentages of the whole. */
export const phaseOf = (work: Work, from: number, to: number): Work => ({
  ...work,
  onProgress: (done, total) => work.onProgress?.(Math.round(from + ((to - from) * done) / total), 100),
});
