// Files that are dropped on the page, or picked.
import {
  fail,
  findBundled,
  LIMITS,
  LINE_BREAK,
  MAX_FILES,
  openProject,
  type Source,
  stemOf,
  withCommas,
} from "../engine/page.ts";
import { showFile } from "../state/navigation.ts";
import { chooseGame, game, ownFiles, project, stack, setHouseRule, whenChecked } from "../state/project.ts";
import { announce, ask, errorText, withdraw } from "../ui/messages.tsx";
import { findFile, freeName, isGame, stackOf, titleOf } from "../model/files.ts";
import { replaceText } from "./history.ts";
import { addProject, leaveTour } from "./switching.ts";

const MOST_BYTES = 20_000_000;

/** Opens a file if it is of a sort that it knows, and says whether it was. */
type FileOpener = (file: Source) => Promise<boolean>;

/** Each opener is offered a file before the file is taken for a project or for rules. */
const openers: FileOpener[] = [];

/** Lets a view that is built on this folder, such as the table, take files of its own sorts. */
export const addFileOpener = (opener: FileOpener): void => void openers.push(opener);

async function isTakenByOpener(file: Source): Promise<boolean> {
  for (const opener of openers) if (await opener(file)) return true;
  return false;
}

async function sourceOf(file: File): Promise<Source> {
  const { name, size } = file;
  if (size > MOST_BYTES) {
    const message = `${name} is over the limit of ${withCommas(MOST_BYTES)} bytes.`;
    fail({ code: "limit-size", message, hint: "Check that it is the right file." });
  }
  const bytes = await file
    .arrayBuffer()
    .catch(() => fail({ code: "unreadable", message: `${name} cannot be read.`, hint: "Open files, not a folder." }));
  const { decodeText } = await import("../engine/decode.ts");
  return { name, text: decodeText(new Uint8Array(bytes), name) };
}

/** The name under which a file is to be kept, or nothing if the user cancels. Nothing is replaced unasked. */
async function nameFor(source: Source): Promise<string | undefined> {
  const known = findFile(ownFiles.peek(), source.name);
  if (!known) return stemOf(source.name) || freeName(ownFiles.peek(), source.name);
  if (known.text === source.text) return known.name;
  const wayBack =
    known === findBundled(known.name)
      ? "The original can always be brought back."
      : "History keeps the text that is replaced.";
  const answer = await ask({
    title: `There is already a ${known.name}`,
    text: `${source.name} differs from it. ${wayBack}`,
    answers: ["Replace it", "Keep both"],
  });
  return answer && (answer === "Keep both" ? freeName(ownFiles.peek(), source.name) : known.name);
}

const ownFilesWith = (added: readonly Source[]): Source[] => [...ownFiles.peek(), ...added];
const isInPlay = (name: string): boolean => stack.peek().some((file) => file.name === name);

/** Adds a file and puts it into play: as the game, or as a house rule of the game that it extends. */
export async function addRules(source: Source): Promise<void> {
  if (source.text.length > LIMITS.fileCharacters || ownFiles.peek().length >= MAX_FILES) {
    const limits = `${MAX_FILES} files of ${withCommas(LIMITS.fileCharacters)} characters each`;
    fail({ code: "limit-files", message: `${source.name} does not fit.`, hint: `A project holds up to ${limits}.` });
  }
  // An editor would change the line endings anyway, and every span with them.
  const text = source.text.replace(LINE_BREAK, "\n");
  const name = await nameFor({ name: source.name, text });
  if (name === undefined) return;
  const file = { name, text };
  let base = stackOf(ownFilesWith([file]), [name]).findLast((one) => isGame(project.peek(), one.name))?.name;
  if (base === undefined && !isInPlay(name)) {
    const answer = await ask({
      title: `What is ${titleOf(file)}?`,
      text: `It does not extend a game. It can be laid over ${titleOf(findFile(ownFiles.peek(), game.peek()) ?? file)}, or be played by itself.`,
      answers: ["A house rule", "A game of its own"],
    });
    if (answer === undefined) return;
    if (answer !== "A house rule") base = name;
  }
  const isOtherGame = base !== undefined && !isInPlay(base);
  replaceText(name, text);
  if (base !== undefined && isOtherGame) chooseGame(base);
  if (!isInPlay(name)) setHouseRule(name, true);
  showFile(name);
}

async function openAll(files: readonly File[], errors: string[]): Promise<void> {
  const report = (error: unknown): void => void errors.push(errorText(error));
  const rules: Source[] = [];
  for (const file of files) {
    try {
      const source = await sourceOf(file);
      if (await isTakenByOpener(source)) continue;
      if (/\.json$/i.test(source.name) || /^\s*\{\s*"/.test(source.text)) await addProject(openProject(source));
      else rules.push(source);
    } catch (error) {
      report(error);
    }
  }
  // A game goes in before the house rules that extend it.
  const all = ownFilesWith(rules);
  const depthOf = ({ name }: Source): number => stackOf(all, [name]).length;
  for (const source of rules.toSorted((one, other) => depthOf(one) - depthOf(other)))
    await addRules(source).catch(report);
}

/** Rules go first, since a roster is read against them. */
async function openFiles(files: readonly File[]): Promise<void> {
  const errors: string[] = [];
  const isRules = ({ name }: File): boolean => /\.rules\b/i.test(name);
  withdraw("files");
  if (!(await leaveTour())) return;
  await openAll(files.filter(isRules), errors);
  await whenChecked();
  await openAll(
    files.filter((file) => !isRules(file)),
    errors,
  );
  if (errors.length > 0) announce("files", { tone: "error", text: errors.slice(0, 5).join(" ") });
}

export function pickFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}

/** Listens in the capture phase, since the editor would take a dropped file for text. */
export function acceptDrops(): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void openFiles([...event.dataTransfer.files]);
    };
    addEventListener(type, handle, { capture: true });
  }
}
