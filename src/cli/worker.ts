import { parentPort } from "node:worker_threads";
import { serveJobs } from "../analysis/workers/pool.ts";

serveJobs({
  send: (message) => parentPort?.postMessage(message),
  listen: (hear) => parentPort?.on("message", hear),
});
