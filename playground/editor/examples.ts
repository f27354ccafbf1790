// What takes running the rules to find out. It waits for a pause in the typing, and never holds up the errors.
import { computed, effect } from "@preact/signals";
import type { Source } from "../engine/page.ts";
import { goodRules, problems, stack } from "../state/project.ts";
import { Task } from "../workers/task.ts";
import type { Judge, TestOdds, Verdict } from "./examples.worker.ts";

const PAUSE = 400;

const judge = new Task<Judge, Verdict & { sources: Source[]; odds: TestOdds[] }>(
  () => new Worker(new URL("examples.worker.ts", import.meta.url), { type: "module" }),
);

/** Keeps the verdict up to date, until what it returns is called. */
export const followRules = (): (() => void) =>
  effect(() => {
    if (!goodRules.value) return undefined;
    const { sources, options } = goodRules.value;
    const wait = setTimeout(
      () =>
        judge.run(async (worker) => ({
          sources,
          odds: await worker.odds(sources, options),
          ...(await worker.verdict(sources)),
        })),
      PAUSE,
    );
    return () => clearTimeout(wait);
  });

/** Of the text as it now stands, or else nothing. */
export const verdict = computed(() => (judge.answer.value?.sources === stack.value ? judge.answer.value : undefined));

export const allProblems = computed(() => [...problems.value, ...(verdict.value?.faults ?? judge.faults.value ?? [])]);
