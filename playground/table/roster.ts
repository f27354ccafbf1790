// The project's characters for the game that is chosen.
import { computed } from "@preact/signals";
import { type Character, keyOf, type Sheet } from "../engine/page.ts";
import { change, characters, game, goodRules } from "../state/project.ts";
import { Task } from "../workers/task.ts";
import { Meanings } from "./name-resolver.ts";
import type { SheetsApi } from "./sheets.worker.ts";

/** The most that a page can list and keep. The command line reads larger rosters. */
export const MOST_CHARACTERS = 500;

export const sheetsTask = <Answer>(): Task<SheetsApi, Answer> =>
  new Task(() => new Worker(new URL("sheets.worker.ts", import.meta.url), { type: "module" }), { patience: 3000 });

export const isHere = (kept: { game?: string }): boolean => (kept.game ?? game.value) === game.value;

export const roster = computed(() => characters.value.filter(isHere).map(({ game: _game, ...sheet }): Sheet => sheet));

export const meanings = computed(
  () =>
    new Meanings(
      goodRules.value?.graph,
      roster.value.map(({ name }) => name),
    ),
);

/** The sheets of the characters whom these rows name. */
export function sheetsIn(rows: readonly string[]): Sheet[] {
  const names = meanings.value.charactersIn(rows);
  return roster.value.filter(({ name }) => names.includes(name));
}

export const isListed = (name: string): boolean => roster.value.some((sheet) => keyOf(sheet.name) === keyOf(name));

/** Puts sheets in the place of those with these names. */
export function replaceSheets(names: readonly string[], sheets: readonly Sheet[]): void {
  const gone = new Set(names.map(keyOf));
  const isGone = (character: Character): boolean => isHere(character) && gone.has(keyOf(character.name));
  const all = characters.peek();
  const at = all.findIndex(isGone);
  const added = sheets.map((sheet) => ({ ...sheet, game: game.peek() }));
  change({ characters: all.filter((one) => !isGone(one)).toSpliced(at < 0 ? all.length : at, 0, ...added) });
}
