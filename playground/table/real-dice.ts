// The faces that have been typed or pressed for the roll that is waiting, and not yet entered.
import { computed, signal } from "@preact/signals";
import { type Move, typedCards, typedFaces } from "../engine/page.ts";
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

/** What has been typed, as a move. Undefined if that is nothing, or cannot be read. */
export function typedRoll(): (Move & { do: "roll" }) | undefined {
  const isDraw = prompt.value?.kind === "dice" && prompt.value.cards !== undefined;
  const cards = isDraw ? typedCards(typedText.value) : [];
  if (isDraw) return cards.length > 0 ? { do: "roll", cards } : undefined;
  return facesSoFar.value?.length ? { do: "roll", faces: facesSoFar.value } : undefined;
}

/** Makes a move that may leave the waiting roll to the seed, which then rolls only the dice that are missing. */
export function moveWithTypedFaces(move: Move): void {
  const given = typedRoll();
  if (!typedText.peek().trim()) makeMove(move);
  else if (given) makeMoveAfterFaces(given, move);
  else isUnreadable.value = true;
}
