// Brings a file's creatures in among the project's characters.
import type { Sheet } from "../../src/data/formats.ts";
import { listed } from "../../src/syntax/diagnostic.ts";
import { keyOf, type Source } from "../../src/syntax/source.ts";
import { goodRules } from "../state.ts";
import { announce, ask } from "../ui/messages.tsx";
import { changeCharacters } from "./renames.ts";
import { isListed, MOST_CHARACTERS, roster, sheetsTask } from "./roster.ts";
import type { SheetsApi } from "./sheets.worker.ts";

type Imported = ReturnType<SheetsApi["import"]>;

const MOST_NAMED = 6;
const MOST_WARNINGS = 5;
const KEEP_MINE = "Keep mine";
const REPLACE = "Use the file's";
const KEEP_BOTH = "Keep both";

export const importing = sheetsTask<Imported>();

const namesOf = (sheets: readonly Sheet[]): string[] => sheets.map(({ name }) => name);

/** The Guard of `gate.csv` becomes `Guard (gate)`. */
function withOwnNames(sheets: readonly Sheet[], twins: readonly Sheet[], file: string): Sheet[] {
  const stem = file
    .replace(/\.[^.]*$/, "")
    .replace(/[[\]()]/g, "")
    .replace(/\s+/g, " ")
    .trim();
  const taken = new Set(namesOf([...roster.peek(), ...sheets]).map(keyOf));
  return sheets.map((sheet) => {
    if (!twins.includes(sheet)) return sheet;
    let name = `${sheet.name} (${stem})`;
    for (let count = 2; taken.has(keyOf(name)); count++) name = `${sheet.name} (${stem} ${count})`;
    taken.add(keyOf(name));
    return { ...sheet, name };
  });
}

/** Gives nothing if the question is cancelled. */
async function sheetsToTake(sheets: readonly Sheet[], file: string): Promise<readonly Sheet[] | undefined> {
  const here = new Set(roster.peek().map((sheet) => JSON.stringify(sheet)));
  const twins = sheets.filter((sheet) => isListed(sheet.name) && !here.has(JSON.stringify(sheet)));
  if (twins.length === 0) return sheets;
  const answer = await ask({
    title: "Some are here already",
    text: `${file} has its own ${listed(namesOf(twins), "and")}. If you keep both, the file's name is added to theirs.`,
    answers: [KEEP_MINE, REPLACE, KEEP_BOTH],
  });
  if (answer === KEEP_BOTH) return withOwnNames(sheets, twins, file);
  if (answer === KEEP_MINE) return sheets.filter((sheet) => !twins.includes(sheet));
  return answer === REPLACE ? sheets : undefined;
}

async function admit({ sheets, warnings }: Imported, file: string): Promise<void> {
  const taken = await sheetsToTake(sheets, file);
  if (!taken) return;
  const names = namesOf(taken);
  const topic = `roster ${file}`;
  if (roster.peek().length + names.filter((name) => !isListed(name)).length > MOST_CHARACTERS) {
    const text = `That is more characters than the limit of ${MOST_CHARACTERS} for one game. None were added.`;
    return announce(topic, { tone: "error", text });
  }
  changeCharacters(names, taken);
  const said = [
    `Imported ${listed(names, "and", MOST_NAMED) || "nobody"}.`,
    ...warnings.slice(0, MOST_WARNINGS).map(({ message, hint }) => `${message} ${hint}`),
    ...(warnings.length > MOST_WARNINGS ? [`There are ${warnings.length - MOST_WARNINGS} more warnings.`] : []),
  ];
  announce(topic, { tone: warnings.length > 0 ? "warning" : "good", text: said.join(" ") });
}

/** Ends once the file is in or refused, so that of several files none overtakes another. */
export async function importRoster(file: Source): Promise<void> {
  const sources = goodRules.peek()?.sources;
  if (!sources)
    return announce("roster", {
      tone: "error",
      text: "A roster is read against the rules, so mend their errors first.",
    });
  importing.run((worker) => worker.import(sources, file));
  let stop = (): void => undefined;
  await new Promise<void>((done) => (stop = importing.running.subscribe((running) => running || done())));
  stop();
  const read = importing.outdated.peek() ? undefined : importing.answer.peek();
  if (read) await admit(read, file.name);
}
