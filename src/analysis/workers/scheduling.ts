// Which worker takes which job. No result depends on it.
import { append } from "../../util/index.ts";
import type { Job } from "./jobs.ts";

/** Gives a worker the index of its next job, from that of its previous one. Undefined when none is left for it. */
type Scheduler = (worker: object, previous: number | undefined) => number | undefined;

/** A job that is in no series stands in one of its own, named by its index. */
type Series = string | number;

export function scheduleInOrder(count: number): Scheduler {
  let next = 0;
  return () => (next < count ? next++ : undefined);
}

/** The series that each worker has had in any batch, the latest last. It is likely to have their recordings still. */
const seriesHad = new WeakMap<object, Series[]>();
const SERIES_REMEMBERED = 32;
/** A trial is short: to record its series afresh costs about as much as this many of them. */
const TRIALS_WORTH_STEALING = 4;

export const hasRecordings = (worker: object): boolean => seriesHad.has(worker);
const hasHad = (worker: object, series: Series): boolean => seriesHad.get(worker)?.includes(series) ?? false;

function noteSeries(worker: object, series: string): void {
  const others = seriesHad.get(worker)?.filter((other) => other !== series) ?? [];
  seriesHad.set(worker, [...others.slice(1 - SERIES_REMEMBERED), series]);
}

/**
 * Affinity scheduling. A worker stays with one series, to reuse its recording. It then takes one that it has had before,
 * or else one that no other worker has. With none left, it steals from the longest.
 */
export function scheduleBySeries(jobs: readonly Job[], pool: readonly object[] = []): Scheduler {
  const seriesOf = jobs.map((job, index): Series => ("series" in job ? job.series : index));
  const queueOf = new Map<Series, number[]>();
  seriesOf.forEach((series, index) => append(queueOf, series, index));
  const working = new Set(pool);
  const pick = (worker: object): Series | undefined => {
    const open = [...queueOf.keys()];
    const isWorthStealing = (queue: number[]): boolean =>
      jobs[queue[0]!]!.do !== "trial" || queue.length >= TRIALS_WORTH_STEALING;
    return (
      open.find((series) => hasHad(worker, series)) ??
      open.find((series) => ![...working].some((other) => hasHad(other, series))) ??
      [...queueOf].filter(([, queue]) => isWorthStealing(queue)).sort(([, a], [, b]) => b.length - a.length)[0]?.[0]
    );
  };
  return (worker, previous) => {
    const series = previous !== undefined && queueOf.has(seriesOf[previous]!) ? seriesOf[previous] : pick(worker);
    if (series === undefined) return void working.delete(worker);
    if (typeof series === "string") noteSeries(worker, series);
    const queue = queueOf.get(series)!;
    if (queue.length === 1) queueOf.delete(series);
    return queue.shift();
  };
}
