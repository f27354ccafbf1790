// What takes running the rules to find out. It waits for a pause in the typing, and never holds up the errors.
import { computed, effect } from "@preact/signals";
import type { Source } from "../../src/syntax/source.ts";
import { goodRules, problems, stack } from "../state.ts";
import { Task } from "../workers/task.ts";
import type { Judge, Verdict } from "./verdict.worker.ts";

export const PAUSE = 400;

const judge = new Task<Judge, Verdict & { sources: Source[] }>(
  () => new Worker(new URL("verdict.worker.ts", import.meta.url), { type: "module" }),
);

const goodSources = computed(() => goodRules.value?.sources);

/** Keeps the verdict up to date, until what it returns is called. */
export const followRules = (): (() => void) =>
  effect(() => {
    const sources = goodSources.value;
    const wait =
      sources &&
      setTimeout(() => judge.run(async (worker) => ({ ...(await worker.verdict(sources)), sources })), PAUSE);
    return () => clearTimeout(wait);
  });

/** Of the text as it now stands, or else nothing. */
export const verdict = computed(() => (judge.answer.value?.sources === stack.value ? judge.answer.value : undefined));

export const allProblems = computed(() => [...problems.value, ...(verdict.value?.faults ?? judge.faults.value ?? [])]);
