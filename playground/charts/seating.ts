// Takes what a sweep found to the table.
import { batch } from "@preact/signals";
import { quoteName, type Sheet } from "../engine/page.ts";
import { showResults } from "../state/navigation.ts";
import { showSection } from "../table/game.ts";
import { isListed, MOST_CHARACTERS, replaceSheets, roster } from "../table/roster.ts";
import { changeEncounter } from "../table/scene.ts";
import { announce } from "../ui/messages.tsx";

/** Sets up an encounter. A game in progress is left as it is until that one is started. */
export function setUp(sides: readonly (readonly string[])[]): void {
  batch(() => {
    changeEncounter({ sides: sides.map((rows) => [...rows]) });
    showSection("encounter");
    showResults("table");
  });
}

/** Keeps a sheet among the characters, once, and gives the name that it has there. Undefined if there is no room. */
export function keepCharacter({ name: _name, ...build }: Sheet): string | undefined {
  const kept = roster.peek().find(({ name: _kept, ...other }) => JSON.stringify(other) === JSON.stringify(build));
  if (!kept && roster.peek().length >= MOST_CHARACTERS) {
    announce("character", {
      tone: "warning",
      text: `A project keeps at most ${MOST_CHARACTERS} characters.`,
      ofProject: true,
    });
    return undefined;
  }
  let count = 1;
  while (isListed(`Character ${count}`)) count++;
  const { name } = kept ?? { name: `Character ${count}` };
  if (!kept) replaceSheets([], [{ name, ...build }]);
  announce("character", { tone: "good", text: `${name} is among the table's characters.`, ofProject: true });
  return name;
}

export function seatCharacter(sheet: Sheet, foes: readonly string[]): void {
  const name = keepCharacter(sheet);
  if (name !== undefined) setUp([[quoteName(name)], foes]);
}
