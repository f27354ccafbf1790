// The project's characters for the game that is chosen.
import { computed } from "@preact/signals";
import type { Character, Sheet } from "../../src/data/formats.ts";
import { listed } from "../../src/syntax/diagnostic.ts";
import { keyOf, type Source } from "../../src/syntax/source.ts";
import { change, characters, game, goodRules } from "../state.ts";
import { announce, ask } from "../ui/messages.tsx";
import { Task } from "../workers/task.ts";
import type { SheetsApi } from "./sheets.worker.ts";

/** The most that a page can list and keep. The command line reads larger rosters. */
export const MOST_CHARACTERS = 500;

export const sheetsTask = <Answer>(): Task<SheetsApi, Answer> =>
  new Task(() => new Worker(new URL("sheets.worker.ts", import.meta.url), { type: "module" }), { patience: 3000 });

export const isHere = (kept: { game?: string }): boolean => (kept.game ?? game.value) === game.value;

export const roster = computed(() => characters.value.filter(isHere).map(({ game: _game, ...sheet }): Sheet => sheet));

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

export const importing = sheetsTask<ReturnType<SheetsApi["import"]>>();

async function admit({ sheets, warnings }: ReturnType<SheetsApi["import"]>): Promise<void> {
  const names = sheets.map(({ name }) => name);
  const twins = names.filter(isListed);
  if (roster.peek().length + names.length - twins.length > MOST_CHARACTERS)
    return announce("roster", {
      tone: "error",
      text: `That is more characters than the limit of ${MOST_CHARACTERS} for one game. None were added.`,
    });
  const answer =
    twins.length > 0 &&
    (await ask({
      title: "Some are here already",
      text: `The file has its own ${listed(twins, "and")}.`,
      answers: ["Keep mine", "Use the file's"],
    }));
  if (answer === undefined) return;
  const taken = answer === "Keep mine" ? sheets.filter(({ name }) => !isListed(name)) : sheets;
  replaceSheets(
    taken.map(({ name }) => name),
    taken,
  );
  const said = [
    `Imported ${
      listed(
        taken.map(({ name }) => name),
        "and",
        6,
      ) || "nobody"
    }.`,
    ...warnings.slice(0, 5).map(({ message, hint }) => `${message} ${hint}`),
  ];
  announce("roster", { tone: warnings.length > 0 ? "warning" : "good", text: said.join(" ") });
}

importing.answer.subscribe((read) => read && void admit(read));

export function importRoster(file: Source): void {
  const sources = goodRules.peek()?.sources;
  if (sources) importing.run((worker) => worker.import(sources, file));
  else announce("roster", { tone: "error", text: "A roster is read against the rules, so mend their errors first." });
}
