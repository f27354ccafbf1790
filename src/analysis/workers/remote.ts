// The two ends of running a job on another thread. The command and the playground each join them with Comlink.
import type { Graph } from "../../graph/index.ts";
import { type Diagnostic, RulesError } from "../../syntax/index.ts";
import { type Job, JobRunner, type ResultOf } from "./jobs.ts";
import type { PoolWorker } from "./pool.ts";

/** A graph is large, so it is sent once and then named by its id. Both ends keep the last few that were sent. */
const GRAPHS_KEPT = 2;

/** An error in the rules comes back as data, since a thrown error loses its diagnostics between threads. */
type JobReply = { result: ResultOf<Job> } | { diagnostics: Diagnostic[] };

export type JobServer = (job: Omit<Job, "graph">, graphId: number, newGraph?: Graph) => Promise<JobReply>;

/** The function that a worker thread exposes. */
export function jobServer(): JobServer {
  const runner = new JobRunner();
  let graphs = new Map<number, Graph>();
  return async (job, graphId, newGraph) => {
    if (newGraph) graphs = new Map([...[...graphs].slice(1 - GRAPHS_KEPT), [graphId, newGraph]]);
    try {
      return { result: runner.run({ ...job, graph: graphs.get(graphId) } as Job) };
    } catch (error) {
      if (error instanceof RulesError) return { diagnostics: error.diagnostics };
      throw error;
    }
  };
}

/** A worker whose thread is started for its first job. `startThread` must call `onCrash` if that thread dies. */
export function remoteWorker(startThread: (onCrash: (error: unknown) => void) => JobServer): PoolWorker {
  let server: JobServer | undefined;
  let sentGraphs: { graph: Graph; id: number }[] = [];
  let rejectCurrent: ((error: unknown) => void) | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  async function send({ graph, ...job }: Job): Promise<ResultOf<Job>> {
    const sent = sentGraphs.find((one) => one.graph === graph);
    const id = sent?.id ?? (sentGraphs.at(-1)?.id ?? 0) + 1;
    if (!sent) sentGraphs = [...sentGraphs.slice(1 - GRAPHS_KEPT), { graph, id }];
    const reply = await new Promise<JobReply>((resolve, reject) => {
      rejectCurrent = reject;
      server ??= startThread((error) => rejectCurrent?.(error));
      server(job, id, sent ? undefined : { ...graph, examples: [] }).then(resolve, reject);
    });
    if ("diagnostics" in reply) throw new RulesError(reply.diagnostics, graph.sources);
    return reply.result;
  }

  // Two analyses may share a pool, so a job waits for the one before it.
  return (job) => {
    const result = queue.then(() => send(job));
    queue = result.catch(() => undefined);
    return result;
  };
}
