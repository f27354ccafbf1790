// The tasks that rank features. They share a worker that is never stopped, as it holds what has been measured.
import { Task } from "../workers/task.ts";
import type { AnalysisApi, Client } from "./analysis.worker.ts";

let shared: Worker | undefined;

function sharedWorker(): Worker {
  if (shared) return shared;
  shared = new Worker(new URL("analysis.worker.ts", import.meta.url), { type: "module" });
  shared.addEventListener("error", () => (shared = undefined));
  return shared;
}

export const rankingTask = <Answer>(client: Client): Task<AnalysisApi, Answer> =>
  new Task(sharedWorker, { graceMs: 0, interrupt: (worker) => void worker.interrupt(client) });
