// The page opens on the Changes view, so the work for its chart starts first, and other heavy work waits for it.
import { effect, signal } from "@preact/signals";
import { baselineOf } from "../model/baseline.ts";
import { versions } from "../project/history.ts";
import { isTabVisible, isViewShown } from "../state/navigation.ts";
import { isBroken, project, stack, whenChecked } from "../state/project.ts";
import { MainRollsTask } from "./main-rolls.ts";

/** How long other work waits for the chart, once the rules have been checked. */
const HEAD_START_MS = 1000;

/** The main rolls of the Changes view. */
export const changedRolls = new MainRollsTask();

/** The first chart is on its way. The editor and the examples would take the processor from it, so they wait. */
export const isFirstChartDue = signal(isViewShown("changes") && isTabVisible.peek());

/** Starts the worker while the project opens, and has it compile the rules while another worker checks them. */
export async function startFirstChart(opening: Promise<void>): Promise<void> {
  if (!isFirstChartDue.peek()) return;
  changedRolls.prepare(async (worker) => {
    await opening;
    await worker.compile(baselineOf(project.peek(), versions.peek()).sources, stack.peek());
  });
  const stopWaiting = (): void => void (isFirstChartDue.value = false);
  effect(() => {
    if (changedRolls.shown.value || isBroken.value || !isViewShown("changes")) stopWaiting();
  });
  await opening;
  await whenChecked();
  setTimeout(stopWaiting, HEAD_START_MS);
}
