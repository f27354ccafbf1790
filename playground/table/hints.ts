// Hints have a worker of their own, so that play goes on while one is worked out.
import { computed, effect } from "@preact/signals";
import type { Move, TableHint } from "../engine/page.ts";
import { sessionSignal } from "../ui/session-signal.ts";
import { Task } from "../workers/task.ts";
import { tableTask } from "./game.ts";
import type { TableApi, TableState } from "./table.worker.ts";

export const wantsHints = sessionSignal("table hints", false);

export const hintTask = new Task<TableApi, { of: TableState; hint: TableHint }>(
  () => new Worker(new URL("table.worker.ts", import.meta.url), { type: "module" }),
  { graceMs: 2000 },
);

/** The hint for the choice that is waiting, once it is there. */
export const hint = computed(() => {
  const answer = hintTask.answer.value;
  return wantsHints.value && answer?.of === tableTask.answer.value ? answer?.hint : undefined;
});

export const hintFor = (move: Move): TableHint["options"][number] | undefined =>
  hint.value?.options.find((option) => JSON.stringify(option.move) === JSON.stringify(move));

effect(() => {
  const state = tableTask.answer.value;
  hintTask.errors.value = undefined;
  if (!wantsHints.value) return hintTask.cancel();
  if (state?.view.canHint && hintTask.answer.peek()?.of !== state)
    hintTask.run(async (worker) => ({ of: state, hint: await worker.hint(state.saved) }));
});
