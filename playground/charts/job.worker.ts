import { serveJobs } from "../../src/analysis/workers/pool.ts";

serveJobs({
  send: (message) => postMessage(message),
  listen: (hear) => addEventListener("message", ({ data }) => hear(data)),
});
