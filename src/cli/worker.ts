import { parentPort } from "node:worker_threads";
import { serveJobs } from "../analysis/index.ts";

serveJobs({
  send: (message) => parentPort?.postMessage(message),
  listen: (hear) => parentPort?.on("message", hear),
});
