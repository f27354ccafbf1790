// The entry of a worker that runs the jobs of a ranking or a sweep.
import { expose } from "comlink";
import { jobServer } from "../engine/analysis.ts";

expose(jobServer());
