import { serveJobs } from "../engine/analysis.ts";

serveJobs({
  send: (message) => postMessage(message),
  listen: (hear) => addEventListener("message", ({ data }) => hear(data)),
});
