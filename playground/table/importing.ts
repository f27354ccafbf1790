// Brings a file's creatures in among the project's characters.
import { signal } from "@preact/signals";
import { type ColumnMapping, type Diagnostic, keyOf, listed, type Sheet, type Source } from "../engine/page.ts";
import { projectId } from "../project/storage.ts";
import { lastGoodRules } from "../state/project.ts";
import { announce, ask } from "../ui/messages.tsx";
import { changeCharacters } from "./renames.ts";
import { isListed, MOST_CHARACTERS, roster, sheetsTask } from "./roster.ts";
import type { RosterImport } from "./sheets.worker.ts";

const MOST_NAMED = 6;
const MOST_DIAGNOSTICS = 5;
const KEEP_MINE = "Keep mine";
const REPLACE = "Use the file's";
const KEEP_BOTH = "Keep both";

export const importTask = sheetsTask<RosterImport>();

const namesOf = (sheets: readonly Sheet[]): string[] => sheets.map(({ name }) => name);

function diagnosticsText(diagnostics: readonly Diagnostic[]): string {
  const more =
    diagnostics.length > MOST_DIAGNOSTICS
      ? [`There are ${diagnostics.length - MOST_DIAGNOSTICS} more like these.`]
      : [];
  return [...diagnostics.slice(0, MOST_DIAGNOSTICS).map(({ message, hint }) => `${message} ${hint}`), ...more].join(
    " ",
  );
}

/** The Guard of `gate.csv` becomes `Guard (gate)`. */
function withOwnNames(sheets: readonly Sheet[], namesakes: readonly Sheet[], file: string): Sheet[] {
  const stem = file
    .replace(/\.[^.]*$/, "")
    .replace(/[[\]()]/g, "")
    .replace(/\s+/g, " ")
    .trim();
  const taken = new Set(namesOf([...roster.peek(), ...sheets]).map(keyOf));
  return sheets.map((sheet) => {
    if (!namesakes.includes(sheet)) return sheet;
    let name = `${sheet.name} (${stem})`;
    for (let count = 2; taken.has(keyOf(name)); count++) name = `${sheet.name} (${stem} ${count})`;
    taken.add(keyOf(name));
    return { ...sheet, name };
  });
}

/** Asks what to do about names that are taken. Gives undefined if the question is cancelled. */
async function sheetsToTake(sheets: readonly Sheet[], file: string): Promise<readonly Sheet[] | undefined> {
  const here = new Set(roster.peek().map((sheet) => JSON.stringify(sheet)));
  const namesakes = sheets.filter((sheet) => isListed(sheet.name) && !here.has(JSON.stringify(sheet)));
  if (namesakes.length === 0) return sheets;
  const answer = await ask({
    title: "Some are here already",
    text: `${file} has its own ${listed(namesOf(namesakes), "and")}. If you keep both, the file's name is added to theirs.`,
    answers: [KEEP_MINE, REPLACE, KEEP_BOTH],
  });
  if (answer === KEEP_BOTH) return withOwnNames(sheets, namesakes, file);
  if (answer === KEEP_MINE) return sheets.filter((sheet) => !namesakes.includes(sheet));
  return answer === REPLACE ? sheets : undefined;
}

async function addImported({ sheets, warnings }: RosterImport, file: string): Promise<void> {
  const taken = await sheetsToTake(sheets, file);
  if (!taken) return;
  const names = namesOf(taken);
  const topic = `roster ${file}`;
  if (roster.peek().length + names.filter((name) => !isListed(name)).length > MOST_CHARACTERS) {
    const text = `That is more characters than the limit of ${MOST_CHARACTERS} for one game. None were added.`;
    return announce(topic, { tone: "error", text });
  }
  changeCharacters(names, taken);
  const text = `Imported ${listed(names, "and", MOST_NAMED) || "nobody"}. ${diagnosticsText(warnings)}`;
  announce(topic, { tone: warnings.length > 0 ? "warning" : "good", text });
}

/** A spreadsheet whose column mapping waits for the user's approval. `importTask` has its reading under `mapping`. */
export interface ColumnReview {
  file: string;
  /** The first reading, whose columns stay on show while a later mapping is refused. */
  first: RosterImport;
  mapping: ColumnMapping;
  map(mapping: ColumnMapping): void;
  finish(isAccepted: boolean): void;
}

export const review = signal<ColumnReview | undefined>(undefined);

projectId.subscribe(() => review.peek()?.finish(false));

/** Gives nothing if the reading was stopped or went wrong. */
async function whenRead(): Promise<RosterImport | undefined> {
  let stop = (): void => undefined;
  await new Promise<void>((done) => (stop = importTask.running.subscribe((running) => running || done())));
  stop();
  return importTask.outdated.peek() ? undefined : importTask.answer.peek();
}

function reviewed(file: string, first: RosterImport, read: (mapping: ColumnMapping) => void): Promise<boolean> {
  return new Promise((resolve) => {
    function finish(isAccepted: boolean): void {
      review.value = undefined;
      resolve(isAccepted);
    }
    function map(mapping: ColumnMapping): void {
      review.value = { file, first, mapping, map, finish };
      read(mapping);
    }
    review.value = { file, first, mapping: {}, map, finish };
  });
}

/** An error may come from a heading that the rules use for something else, so any error brings up the review too. */
const needsReview = ({ columns, errors }: RosterImport): boolean =>
  columns.some(({ heading, how }) => heading && (how !== "exact" || errors.length > 0));

async function importNow(file: Source): Promise<void> {
  const sources = lastGoodRules.peek()?.sources;
  if (!sources) {
    const text = "A roster is read against the rules, so mend their errors first.";
    return announce("roster", { tone: "error", text });
  }
  const read = (mapping: ColumnMapping): void => importTask.run((worker) => worker.import(sources, file, mapping));
  read({});
  const first = await whenRead();
  if (!first || (needsReview(first) && !(await reviewed(file.name, first, read)))) return;
  const last = await whenRead();
  if (!last) return;
  if (last.errors.length === 0) return addImported(last, file.name);
  const text = `Nobody was imported from ${file.name}. ${diagnosticsText(last.errors)}`;
  announce(`roster ${file.name}`, { tone: "error", text });
}

let queue = Promise.resolve();

/** Files are imported one at a time, so that none overtakes another. */
export const importRoster = (file: Source): Promise<void> =>
  (queue = queue.catch(() => undefined).then(() => importNow(file)));
