// The entry of a worker thread, which runs the jobs of an analysis.
import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter";
import { jobServer } from "../analysis/index.ts";

expose(jobServer(), nodeEndpoint(parentPort!));
