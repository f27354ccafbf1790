// The game in progress. The project holds it as a saved game; this keeps the worker's view of it in step.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Remote } from "comlink";
import type { Move, Note, Source, TableSetup } from "../engine/page.ts";
import { projectId } from "../project/storage.ts";
import { withoutSample } from "../model/games.ts";
import { changeProject, lastGoodRules, savedGame, type RulesInPlay, whenChecked } from "../state/project.ts";
import { download } from "../ui/download.ts";
import { ask } from "../ui/messages.tsx";
import { Task } from "../workers/task.ts";
import type { Cast, TableState, TableApi } from "./table.worker.ts";

export type TableSection = "play" | "encounter" | "characters";

const chosen = signal<TableSection | undefined>(undefined);
export const section = computed(() => chosen.value ?? (savedGame.value ? "play" : "encounter"));

projectId.subscribe(() => (chosen.value = undefined));

export const tableTask = new Task<TableApi, TableState & { isReopened?: boolean }>(
  () => new Worker(new URL("table.worker.ts", import.meta.url), { type: "module" }),
);

export function showSection(shown: TableSection): void {
  batch(() => {
    chosen.value = shown;
    if (tableTask.answer.peek() || !savedGame.peek()) tableTask.errors.value = undefined;
  });
}

/** A function makes the move when its turn comes, from the game as the moves before it have left it. */
type Override = Move | ((state: TableState) => Move | undefined);
const overrides = signal<readonly Override[]>([]);

const waitingSettings = signal<(() => void) | undefined>(undefined);

export const isTableBusy = computed(
  () => tableTask.running.value || overrides.value.length > 0 || waitingSettings.value !== undefined,
);

/** The saved game that `tableTask.answer` is a view of. */
let shownGame: unknown;
/** Set while a game or an encounter is being started, or a file opened. Play then comes to the front. */
let isNew = false;

export function openSavedGame(): void {
  const saved = savedGame.peek();
  if (saved) tableTask.run(async (worker) => ({ ...(await worker.open(saved)), isReopened: true }));
}

effect(() => {
  const saved = savedGame.value;
  if (saved === shownGame) return;
  untracked(() => {
    shownGame = saved;
    isNew = false;
    overrides.value = [];
    waitingSettings.value = undefined;
    tableTask.cancel();
    tableTask.answer.value = undefined;
    openSavedGame();
  });
});

tableTask.answer.subscribe((state) => {
  if (!state) return;
  batch(() => {
    if (isNew) {
      chosen.value = "play";
      isNew = false;
      overrides.value = [];
    }
    // A game whose moves no longer replay opens without them, but stays whole in the project until the next move.
    if (state.isReopened || JSON.stringify(state.saved) === JSON.stringify(savedGame.peek())) return;
    changeProject({ play: (shownGame = { ...state.saved }) });
  });
});

let movesSent = 0;

/** Counts the presses that have reached the table, so that the second half of a double click can be told apart. */
export const countOfMoves = (): number => movesSent;

/** Sends a job to the worker. It is dropped while another runs, since it would answer a prompt that has gone. */
function send(job: (worker: Remote<TableApi>, state: TableState) => Promise<TableState>): void {
  const state = tableTask.answer.peek();
  if (!state || tableTask.running.peek()) return;
  movesSent++;
  tableTask.run((worker) => job(worker, state));
}

export const makeMove = (move: Move): void => send((worker, { saved }) => worker.play(saved, move));
export const makeMoveAfterFaces = (faces: Move, move: Move): void =>
  send((worker, { saved }) => worker.playAfterFaces(saved, faces, move));
export const bringIn = (side: number, cast: Cast): void => send((worker, { saved }) => worker.join(saved, side, cast));
export const undo = (): void => send((worker, { saved }) => worker.undo(saved));

/** The GM's overrides are queued and not dropped: they answer no prompt, and leaving a field by a button makes two. */
export const queueOverride = (move: Override): void => void (overrides.value = [...overrides.peek(), move]);

effect(() => {
  const [next, ...rest] = overrides.value;
  const state = tableTask.answer.value;
  if (!next || tableTask.running.value || !state?.view.atRest) return;
  overrides.value = rest;
  const move = typeof next === "function" ? next(state) : next;
  if (move) makeMove(move);
});

/** Settings answer no prompt either, so they wait for the worker. Each holds all of them, and so the latest is enough. */
export const queueSettings = (change: () => void): void => void (waitingSettings.value = change);

effect(() => {
  const change = waitingSettings.value;
  if (!change || tableTask.running.value) return;
  untracked(change);
  waitingSettings.value = undefined;
});

export const downloadGame = (): void => download("game.houserule.json", JSON.stringify(savedGame.peek(), undefined, 1));

/** Only a game in which nobody has moved, and which has not played itself to an end, has nothing to lose. */
function hasAnythingToLose(): boolean {
  const state = tableTask.answer.peek();
  if (!savedGame.peek()) return false;
  if (!state || state.notices.length > 0) return true;
  const { moves, round, prompt } = state.view;
  return moves > 0 || round > 1 || (prompt.kind === "rest" && prompt.result !== undefined);
}

const KEEP_A_COPY = "Download it first";

async function mayReplace(): Promise<boolean> {
  if (!hasAnythingToLose()) return true;
  const asked = savedGame.peek();
  const answer = await ask({
    title: "Replace the game at the table?",
    text: "Its wounds, all that was gained in it and its log will be gone. Nothing carries over to another game.",
    answers: [KEEP_A_COPY, "Replace it"],
    destroys: true,
  });
  if (answer === undefined) return false;
  // Another tab may have put another game there while the question was open.
  if (savedGame.peek() !== asked) return mayReplace();
  if (answer === KEEP_A_COPY) downloadGame();
  return true;
}

const rulesOf = ({ sources, options }: RulesInPlay): RulesInPlay => ({ sources: withoutSample(sources), options });

export async function startGame(setup: TableSetup): Promise<void> {
  movesSent++;
  // A house rule that was ticked a moment ago belongs in this game.
  await whenChecked();
  const rules = lastGoodRules.peek();
  if (!rules || !(await mayReplace())) return;
  isNew = true;
  tableTask.run((worker) => worker.start(rulesOf(rules), setup));
}

/** The party goes on as it stands. */
export function continueGame(next: Parameters<TableApi["meet"]>[1]): void {
  send((worker, { saved }) => {
    isNew = true;
    return worker.meet(saved, next);
  });
}

export async function openGame({ name, text }: Source): Promise<void> {
  if (!(await mayReplace())) return;
  isNew = true;
  tableTask.run((worker) => worker.openFile(name, text));
}

/** Whether the editor's last working rules differ from those that the table is playing. */
export const isBehindEditor = computed(() => {
  const state = tableTask.answer.value;
  const rules = lastGoodRules.value;
  if (!state || !rules) return false;
  return (
    JSON.stringify([state.sources, state.view.options]) !==
    JSON.stringify([withoutSample(rules.graph.sources), rules.options])
  );
});

/** The explanation of the last finished action or test. Undefined if its spans are not of the editor's text. */
export const lastRoll = computed((): Note | undefined => {
  const state = tableTask.answer.value;
  if (
    !state ||
    JSON.stringify(state.sources) !== JSON.stringify(withoutSample(lastGoodRules.value?.graph.sources ?? []))
  )
    return undefined;
  const { log, atRest } = state.view;
  const latest = (atRest ? log : log.slice(0, -1)).findLast(({ kind }) => kind === "happening");
  return latest?.sort === "swap" ? undefined : latest;
});

/**
 * Set once for each change of the rules, and cleared when the swap is tried. So a swap that was undone stays undone.
 */
export const swapWanted = signal(false);

export function swap(agreed: boolean): void {
  const rules = lastGoodRules.peek();
  if (rules) send((worker, { saved }) => worker.swap(saved, rulesOf(rules), agreed));
}

let rulesOfProject: string | undefined;
lastGoodRules.subscribe((rules) => {
  // The rules that a project opens with are no change.
  swapWanted.value = rules !== undefined && rulesOfProject === projectId.peek() && savedGame.peek() !== undefined;
  rulesOfProject = rules && projectId.peek();
});

effect(() => {
  if (!swapWanted.value || tableTask.running.value || tableTask.answer.value?.view.atRest === false) return;
  untracked(() => {
    swapWanted.value = false;
    if (isBehindEditor.value) swap(false);
  });
});
