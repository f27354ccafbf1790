// Runs an analysis on worker threads, and shows its progress in the terminal.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { type JobServer, remoteWorker, type Work } from "../analysis/index.ts";

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 700;
/** Without a limit on a large machine, V8 lets garbage pile up to several times what is in use. */
const HEAP = { maxOldGenerationSizeMb: 1_500 };
const CLEAR_LINE = "\r\u001b[K";

/** Gives `task` a pool of `count` workers, and stops them when it ends. */
export async function withWorkers<T>(count = availableParallelism(), task: (work: Work) => Promise<T>): Promise<T> {
  const workers: Worker[] = [];
  const startThread = (onCrash: (error: unknown) => void): JobServer => {
    const worker = new Worker(new URL(/* @vite-ignore */ "worker.js", import.meta.url), { resourceLimits: HEAP });
    workers.push(worker.on("error", onCrash));
    return wrap<JobServer>(nodeEndpoint(worker));
  };
  const started = performance.now();
  const onProgress = (done: number, total: number): void => {
    if (process.stderr.isTTY && performance.now() - started > QUIET_MS)
      process.stderr.write(`${CLEAR_LINE}${Math.floor((100 * done) / total)}% done. Ctrl+C stops it.`);
  };
  try {
    return await task({
      onProgress,
      pool: count > 1 ? Array.from({ length: count }, () => remoteWorker(startThread)) : undefined,
    });
  } finally {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    for (const worker of workers) void worker.terminate();
  }
}
