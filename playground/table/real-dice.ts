// The faces that have been typed or pressed for the roll that is waiting, and not yet entered.
import { computed, signal } from "@preact/signals";
import { type Move, typedFaces } from "../engine/page.ts";
import { makeMove, makeMoveAfterFaces, tableTask } from "./game.ts";

export const typedText = signal("");
/** What was typed could not be read as faces. */
export const isUnreadable = signal(false);

const prompt = computed(() => tableTask.answer.value?.view.prompt);

// Each answer from the table is a new prompt. A refused move gives no answer, so the text stays to be corrected.
tableTask.answer.subscribe(() => {
  typedText.value = "";
  isUnreadable.value = false;
});

export const facesSoFar = computed(() =>
  prompt.value?.kind === "dice" ? typedFaces(typedText.value, prompt.value.dice) : [],
);

/** Makes a move that may leave the waiting roll to the seed, which then rolls only the dice that are missing. */
export function moveWithTypedFaces(move: Move): void {
  const given = facesSoFar.peek();
  if (!typedText.peek().trim()) makeMove(move);
  else if (given?.length) makeMoveAfterFaces(given, move);
  else isUnreadable.value = true;
}
