// The faces that have been typed or pressed for the roll that is waiting, and not yet entered.
import { computed, signal } from "@preact/signals";
import { type Move, typedFaces } from "../engine/page.ts";
import { makeMove, makeMoveAfterFaces, task } from "./game.ts";

export const typed = signal("");
/** What was typed could not be read as faces. */
export const isUnreadable = signal(false);

const prompt = computed(() => task.answer.value?.view.prompt);

// Each answer from the table is a new prompt. A move that is refused gives none, so a slip can be mended.
task.answer.subscribe(() => {
  typed.value = "";
  isUnreadable.value = false;
});

export const faces = computed(() => (prompt.value?.kind === "dice" ? typedFaces(typed.value, prompt.value.dice) : []));

/** Makes a move that may leave the waiting roll to the seed, which then rolls only the dice that are missing. */
export function moveWithTypedFaces(move: Move): void {
  const given = faces.peek();
  if (!typed.peek().trim()) makeMove(move);
  else if (given?.length) makeMoveAfterFaces(given, move);
  else isUnreadable.value = true;
}
