import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Port, type Work, workerAt } from "../analysis/index.ts";

/** Work that ends sooner than this needs no word of how far it has come. */
const QUIET_MS = 700;
/** Given all of a large machine, V8 lets garbage pile up to several times what is in use. */
const HEAP = { maxOldGenerationSizeMb: 1_500 };
const CLEAR_LINE = "\r\u001b[K";

/** Does some work on all cores, and shows its progress to a person at a terminal. */
export async function withWorkers<T>(count = availableParallelism(), task: (work: Work) => Promise<T>): Promise<T> {
  const workers: Worker[] = [];
  const open = (): Port => {
    const worker = new Worker(new URL(/* @vite-ignore */ "worker.js", import.meta.url), { resourceLimits: HEAP });
    workers.push(worker);
    return {
      send: (message) => worker.postMessage(message),
      listen: (hear, failed) =>
        worker.removeAllListeners("message").removeAllListeners("error").on("message", hear).on("error", failed),
    };
  };
  const started = performance.now();
  const onProgress = (done: number, total: number): void => {
    if (process.stderr.isTTY && performance.now() - started > QUIET_MS)
      process.stderr.write(`${CLEAR_LINE}${Math.floor((100 * done) / total)}% done. Ctrl+C stops it.`);
  };
  try {
    return await task({
      onProgress,
      pool: count > 1 ? Array.from({ length: count }, () => workerAt(open)) : undefined,
    });
  } finally {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE);
    for (const worker of workers) void worker.terminate();
  }
}
