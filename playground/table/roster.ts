// The project's characters for the game that is chosen.
import { computed } from "@preact/signals";
import { type Character, keyOf, type Sheet } from "../engine/page.ts";
import { changeProject, characters, game, lastGoodRules } from "../state/project.ts";
import { Task } from "../workers/task.ts";
import { NameResolver } from "./name-resolver.ts";
import type { SheetsApi } from "./sheets.worker.ts";

/** The most that a page can list and keep. The command line reads larger rosters. */
export const MOST_CHARACTERS = 500;

export const sheetsTask = <Answer>(): Task<SheetsApi, Answer> =>
  new Task(() => new Worker(new URL("sheets.worker.ts", import.meta.url), { type: "module" }), { graceMs: 3000 });

export const isOfThisGame = (kept: { game?: string }): boolean => (kept.game ?? game.value) === game.value;

export const roster = computed(() =>
  characters.value.filter(isOfThisGame).map(({ game: _game, ...sheet }): Sheet => sheet),
);

export const nameResolver = computed(
  () =>
    new NameResolver(
      lastGoodRules.value?.graph,
      roster.value.map(({ name }) => name),
    ),
);

/** The sheets of the characters whom these rows name. */
export function sheetsIn(rows: readonly string[]): Sheet[] {
  const names = nameResolver.value.charactersIn(rows);
  return roster.value.filter(({ name }) => names.includes(name));
}

export const isListed = (name: string): boolean => roster.value.some((sheet) => keyOf(sheet.name) === keyOf(name));

/** Puts sheets in the place of those with these names. */
export function replaceSheets(names: readonly string[], sheets: readonly Sheet[]): void {
  const gone = new Set(names.map(keyOf));
  const isGone = (character: Character): boolean => isOfThisGame(character) && gone.has(keyOf(character.name));
  const all = characters.peek();
  const at = all.findIndex(isGone);
  const added = sheets.map((sheet) => ({ ...sheet, game: game.peek() }));
  changeProject({ characters: all.filter((one) => !isGone(one)).toSpliced(at < 0 ? all.length : at, 0, ...added) });
}
