import type { Source } from "../engine/page.ts";
import { showResults } from "../state/navigation.ts";
import { openGame, showSection } from "./game.ts";
import { importRoster } from "./importing.ts";

/** Takes a dropped or picked file if it is a saved game, a character or a roster, and says whether it was. */
export async function openAtTable(file: Source): Promise<boolean> {
  const format = /"format"\s*:\s*"houserule-(\w+)"/.exec(file.text)?.[1];
  const isRoster =
    format === "character" || format === "roster" || /\.(?:[ct]sv|md|markdown|xlsx?|ods)$/i.test(file.name);
  if (!isRoster && format !== "game") return false;
  showResults("table");
  showSection(isRoster ? "characters" : "play");
  if (isRoster) await importRoster(file);
  else await openGame(file);
  return true;
}
