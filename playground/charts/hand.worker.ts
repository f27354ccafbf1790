import { serveJobs } from "../../src/analysis/crew.ts";

serveJobs({
  send: (message) => postMessage(message),
  listen: (hear) => addEventListener("message", ({ data }) => hear(data)),
});
