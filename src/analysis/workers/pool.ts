// Shares jobs among workers. Nothing here knows whether a worker is Node's or a browser's.
import type { Graph } from "../../graph/index.ts";
import { type Diagnostic, RulesError } from "../../syntax/index.ts";
import { append } from "../../util/index.ts";
import { type Job, JobRunner, type ResultOf } from "./jobs.ts";

/** One end of a line to another thread. */
export interface Port {
  send(message: unknown): void;
  /** Replaces any earlier listener. */
  listen(hear: (message: unknown) => void, failed: (error: unknown) => void): void;
}

type PoolWorker = (job: Job) => Promise<ResultOf<Job>>;

/** Each of its members does one job at a time. */
export type WorkerPool = readonly PoolWorker[];

export interface Work {
  onProgress?: (done: number, total: number) => void;
  signal?: AbortSignal;
  /** Without one, the work is done on this thread. */
  pool?: WorkerPool;
}

/** A graph is sent once, and from then on by its number. */
interface JobMessage {
  job: Omit<Job, "graph">;
  graphNumber: number;
  graph?: Graph;
}

type Reply = { result: ResultOf<Job> } | { diagnostics: Diagnostic[] } | { error: string };

/** What a worker runs. */
export function serveJobs(port: Port): void {
  const hand = new JobRunner();
  let graphs = new Map<number, Graph>();
  const reply = ({ job, graphNumber, graph }: JobMessage): Reply => {
    if (graph) graphs = new Map([...[...graphs].slice(1 - GRAPHS_KEPT), [graphNumber, graph]]);
    try {
      return { result: hand.do({ ...job, graph: graphs.get(graphNumber) } as Job) };
    } catch (error) {
      return error instanceof RulesError ? { diagnostics: error.diagnostics } : { error: String(error) };
    }
  };
  port.listen(
    (order) => port.send(reply(order as JobMessage)),
    () => undefined,
  );
}

const GRAPHS_KEPT = 2;

/** A member of a crew, whose worker is started when it is first needed. */
export function workerAt(open: () => Port): PoolWorker {
  let port: Port | undefined;
  let sent: { graph: Graph; number: number }[] = [];
  let last: Promise<unknown> = Promise.resolve();
  const ask = ({ graph, ...job }: Job): Promise<ResultOf<Job>> =>
    new Promise((resolve, reject) => {
      port ??= open();
      port.listen((message) => {
        const reply = message as Reply;
        if ("result" in reply) resolve(reply.result);
        else reject("error" in reply ? new Error(reply.error) : new RulesError(reply.diagnostics, graph.sources));
      }, reject);
      const known = sent.find((one) => one.graph === graph);
      const graphNumber = known?.number ?? (sent.at(-1)?.number ?? 0) + 1;
      if (!known) sent = [...sent.slice(1 - GRAPHS_KEPT), { graph, number: graphNumber }];
      port.send({ job, graphNumber, graph: known ? undefined : { ...graph, examples: [] } } satisfies JobMessage);
    });
  return (job) => {
    const asked = last.then(() => ask(job));
    last = asked.catch(() => undefined);
    return asked;
  };
}

/** It lets other things happen between jobs, so that it can be stopped. */
function thisThread(): PoolWorker {
  const hand = new JobRunner();
  return (job) => new Promise((wake) => setTimeout(wake)).then(() => hand.do(job));
}

/** Gives out the number of the next job, if there is one, to whoever has done the job of the `last` number. */
type Dealer = (last: number | undefined) => number | undefined;

function inOrder(count: number): Dealer {
  let next = 0;
  return () => (next < count ? next++ : undefined);
}

/** A worker keeps to one series for as long as it can. It joins another's only when none is left to begin. */
function bySeries(jobs: readonly Job[]): Dealer {
  const seriesAt = (index: number): string | number => ((job) => ("series" in job ? job.series : index))(jobs[index]!);
  const waiting = new Map<string | number, number[]>();
  for (let index = 0; index < jobs.length; index++) append(waiting, seriesAt(index), index);
  const all = [...waiting.values()];
  const unbegun = all.values();
  const longest = (): number[] => all.reduce((most, one) => (one.length > most.length ? one : most), []);
  return (last) =>
    (last === undefined ? undefined : waiting.get(seriesAt(last))?.shift()) ??
    (unbegun.next().value ?? longest()).shift();
}

/** Does `count` jobs, made as they are needed, and hands over each result as it comes. */
export async function share<J extends Job>(
  count: number,
  jobAt: (index: number) => J,
  take: (result: ResultOf<J>, index: number) => void,
  { pool: crew, signal, onProgress }: Work,
  deal = inOrder(count),
): Promise<void> {
  let [done, failed] = [0, false];
  const toil = async (doer: PoolWorker): Promise<void> => {
    try {
      for (let index = deal(undefined); index !== undefined && !failed; index = deal(index)) {
        signal?.throwIfAborted();
        take((await doer(jobAt(index))) as ResultOf<J>, index);
        onProgress?.(++done, count);
      }
    } catch (error) {
      failed = true;
      throw error;
    }
  };
  await Promise.all((crew?.length && count > 1 ? crew : [thisThread()]).map(toil));
  signal?.throwIfAborted();
}

/** The results in the order of the jobs. */
export async function shareAll<J extends Job>(jobs: readonly J[], work: Work): Promise<ResultOf<J>[]> {
  const results: ResultOf<J>[] = [];
  await share(
    jobs.length,
    (index) => jobs[index]!,
    (result, index) => (results[index] = result),
    work,
    bySeries(jobs),
  );
  return results;
}

/** Progress through one of several stages, as a share of the whole. */
export const stage = (work: Work, from: number, to: number): Work => ({
  ...work,
  onProgress: (done, total) => work.onProgress?.(Math.round(from + ((to - from) * done) / total), 100),
});
