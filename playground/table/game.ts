// The game in progress. The project holds it as a saved game; this keeps the worker's view of it in step.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Remote } from "comlink";
import type { Move } from "../../src/data/games.ts";
import type { Source } from "../../src/syntax/source.ts";
import type { TableSetup } from "../../src/table/table.ts";
import { projectId } from "../project/storage.ts";
import { change, goodRules, lastRoll, play, type Rules, whenChecked } from "../state.ts";
import { ask } from "../ui/messages.tsx";
import { Task } from "../workers/task.ts";
import type { Seen, TableApi } from "./table.worker.ts";

export type Section = "play" | "encounter" | "characters";

const chosen = signal<Section | undefined>(undefined);
export const section = computed(() => chosen.value ?? (play.value ? "play" : "encounter"));

projectId.subscribe(() => (chosen.value = undefined));

export const task = new Task<TableApi, Seen>(
  () => new Worker(new URL("table.worker.ts", import.meta.url), { type: "module" }),
);

export function showSection(shown: Section): void {
  batch(() => {
    chosen.value = shown;
    if (task.answer.peek() || !play.peek()) task.faults.value = undefined;
  });
}

/** The saved game that `task.answer` is a view of. */
let shown: unknown;
/** Set while a game is being started or opened from a file, which then comes to the front. */
let isNew = false;

export function openSavedGame(): void {
  const saved = play.peek();
  if (saved) task.run((worker) => worker.open(saved));
}

effect(() => {
  const saved = play.value;
  if (saved === shown) return;
  untracked(() => {
    [shown, isNew] = [saved, false];
    task.cancel();
    task.answer.value = undefined;
    openSavedGame();
  });
});

task.answer.subscribe((seen) => {
  if (!seen) return;
  const { log } = seen.view;
  const latest = log.findLast(({ kind }) => kind === "happening");
  batch(() => {
    if (isNew) [chosen.value, isNew] = ["play", false];
    if (JSON.stringify(seen.saved) === JSON.stringify(play.peek())) return;
    change({ play: (shown = { ...seen.saved }) });
    if (seen.view.atRest) lastRoll.value = latest && latest.sort !== "swap" ? [latest] : [];
  });
});

/** A press while the last is still being played would be for a prompt that has gone. */
function send(job: (worker: Remote<TableApi>, seen: Seen) => Promise<Seen>): void {
  const seen = task.answer.peek();
  if (seen && !task.running.peek()) task.run((worker) => job(worker, seen));
}

export const makeMove = (move: Move): void => send((worker, { saved }) => worker.play(saved, move));
export const undo = (): void => send((worker, { saved }) => worker.undo(saved));

/** Overrides answer no prompt, so they wait their turn. Leaving a field by pressing a button makes two at once. */
const overrides = signal<readonly Move[]>([]);
export const overrule = (move: Move): void => void (overrides.value = [...overrides.peek(), move]);

effect(() => {
  const [next, ...rest] = overrides.value;
  if (!next || task.running.value) return;
  overrides.value = rest;
  makeMove(next);
});

async function mayReplace(): Promise<boolean> {
  const view = task.answer.peek()?.view;
  if (!play.peek() || view?.moves === 0 || (view?.prompt.kind === "rest" && view.prompt.result)) return true;
  const text = "The game in progress will be gone. You can download it first, under Play.";
  return (await ask({ title: "Start another game?", text, answers: ["Replace it"], destroys: true })) !== undefined;
}

const rulesOf = ({ sources, options }: Rules): Rules => ({ sources, options });

export async function startGame(setup: TableSetup): Promise<void> {
  // A house rule that was ticked a moment ago belongs in this game.
  await whenChecked();
  const rules = goodRules.peek();
  if (!rules || !(await mayReplace())) return;
  isNew = true;
  task.run((worker) => worker.start(rulesOf(rules), setup));
}

export async function openGame({ name, text }: Source): Promise<void> {
  if (!(await mayReplace())) return;
  isNew = true;
  task.run((worker) => worker.openFile(name, text));
}

/** Whether the editor's last working rules differ from those that the table is playing. */
export const isBehind = computed(() => {
  const [seen, rules] = [task.answer.value, goodRules.value];
  if (!seen || !rules) return false;
  return JSON.stringify([seen.sources, seen.view.options]) !== JSON.stringify([rules.graph.sources, rules.options]);
});

/** A swap is tried once for each change of the rules, as soon as no action is under way. So an undone one stays undone. */
export const swapWanted = signal(false);

export function swap(agreed: boolean): void {
  const rules = goodRules.peek();
  if (rules) send((worker, { saved }) => worker.swap(saved, rulesOf(rules), agreed));
}

let rulesOfProject: string | undefined;
goodRules.subscribe((rules) => {
  // The rules that a project opens with are no change.
  swapWanted.value = rules !== undefined && rulesOfProject === projectId.peek() && play.peek() !== undefined;
  rulesOfProject = rules && projectId.peek();
});

effect(() => {
  if (!swapWanted.value || task.running.value || task.answer.value?.view.atRest === false) return;
  untracked(() => {
    swapWanted.value = false;
    if (isBehind.value) swap(false);
  });
});
