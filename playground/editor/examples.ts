// Runs the examples and works out each test's odds. This waits for a pause in the typing, and has a worker of its own,
// so that it never holds up the errors.
import { computed, effect } from "@preact/signals";
import type { Source } from "../engine/page.ts";
import { lastGoodRules, diagnostics, stack } from "../state/project.ts";
import { Task } from "../workers/task.ts";
import type { ExamplesApi, TestOdds, ExampleResults } from "./examples.worker.ts";

const DEBOUNCE_MS = 400;

const task = new Task<ExamplesApi, ExampleResults & { sources: Source[]; odds: TestOdds[] }>(
  () => new Worker(new URL("examples.worker.ts", import.meta.url), { type: "module" }),
  // A worker's first run is its slowest, and one that is stopped in it would be followed by another first run.
  { graceMs: 3000 },
);

/** Keeps `exampleResults` up to date. Returns a function that stops doing so. */
export const runExamplesOnEdit = (): (() => void) =>
  effect(() => {
    if (!lastGoodRules.value) return undefined;
    const { sources, options } = lastGoodRules.value;
    const wait = setTimeout(
      () =>
        task.run(async (worker) => ({
          sources,
          odds: await worker.odds(sources, options),
          ...(await worker.examples(sources)),
        })),
      DEBOUNCE_MS,
    );
    return () => clearTimeout(wait);
  });

/** The results for the current text, or undefined while they are out of date. */
export const exampleResults = computed(() =>
  task.answer.value?.sources === stack.value ? task.answer.value : undefined,
);

export const allDiagnostics = computed(() => [
  ...diagnostics.value,
  ...(exampleResults.value?.failures ?? task.errors.value ?? []),
]);
