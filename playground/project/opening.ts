// Files that are dropped on the page, or picked.
import { stemOf } from "../../src/check/load.ts";
import { MOST_FILES, openProject } from "../../src/data/projects.ts";
import { findBundled } from "../../src/play/bundled.ts";
import { decodeText } from "../../src/syntax/decode.ts";
import { fail } from "../../src/syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../../src/syntax/limits.ts";
import { LINE_BREAK, type Source } from "../../src/syntax/source.ts";
import { showFile } from "../navigation.ts";
import { chooseGame, edit, game, ownFiles, project, stack, tick, whenChecked } from "../state.ts";
import { openAtTable } from "../table/files.ts";
import { announce, ask, faultText, withdraw } from "../ui/messages.tsx";
import { findFile, freeName, isGame, stackOf, titleOf } from "./files.ts";
import { mayLeave } from "./sharing.ts";
import { save, visit } from "./storage.ts";

const MOST_BYTES = 20_000_000;

async function sourceOf(file: File): Promise<Source> {
  const { name, size } = file;
  if (size > MOST_BYTES) {
    const message = `${name} is over the limit of ${withCommas(MOST_BYTES)} bytes.`;
    fail({ code: "limit-size", message, hint: "Check that it is the right file." });
  }
  const bytes = await file
    .arrayBuffer()
    .catch(() => fail({ code: "unreadable", message: `${name} cannot be read.`, hint: "Open files, not a folder." }));
  return { name, text: decodeText(new Uint8Array(bytes), name) };
}

/** Returns the name under which it is kept. Nothing of the project's is replaced unasked. */
async function addRules(source: Source): Promise<string | undefined> {
  if (source.text.length > LIMITS.fileCharacters || ownFiles.peek().length >= MOST_FILES) {
    const limits = `${MOST_FILES} files of ${withCommas(LIMITS.fileCharacters)} characters each`;
    fail({ code: "limit-files", message: `${source.name} does not fit.`, hint: `A project holds up to ${limits}.` });
  }
  // An editor would change the line endings anyway, and every span with them.
  const text = source.text.replace(LINE_BREAK, "\n");
  const known = findFile(ownFiles.peek(), source.name);
  let name = known?.name ?? stemOf(source.name);
  if (known && known.text !== text) {
    const answer = await ask({
      title: `There is already a ${known.name}`,
      text: `${source.name} differs from it.${known === findBundled(name) ? " The original can always be brought back." : ""}`,
      answers: ["Replace it", "Keep both"],
    });
    if (answer === undefined) return undefined;
    if (answer === "Keep both") name = "";
  }
  name ||= freeName(ownFiles.peek(), source.name);
  edit(name, text);
  return name;
}

/** Puts a file into play: as the game, or as a house rule of the game that it extends. */
async function bringIn(name: string): Promise<void> {
  const isInPlay = (file: Source): boolean => stack.peek().some((one) => one.name === file.name);
  const layers = stackOf(ownFiles.peek(), [name]);
  const file = layers.at(-1);
  const base = layers.findLast((one) => isGame(project.peek(), one.name));
  if (base && !isInPlay(base)) chooseGame(base.name);
  if (file && !base && !isInPlay(file)) {
    const answer = await ask({
      title: `What is ${titleOf(file)}?`,
      text: `It does not extend a game. It can be laid over ${titleOf(findFile(ownFiles.peek(), game.peek()) ?? file)}, or be played by itself.`,
      answers: ["A house rule", "A game of its own"],
    });
    if (answer === undefined) return;
    if (answer !== "A house rule") chooseGame(name);
  }
  if (file && !isInPlay(file)) tick(name, true);
  showFile(name);
}

async function openAll(files: readonly File[], faults: string[]): Promise<void> {
  const added: string[] = [];
  for (const file of files) {
    try {
      const source = await sourceOf(file);
      if (await openAtTable(source)) continue;
      if (/\.json$/i.test(source.name) || /^\s*\{\s*"/.test(source.text)) {
        const opened = openProject(source);
        if (await mayLeave()) await visit(opened).then(save);
      } else {
        const name = await addRules(source);
        if (name !== undefined) added.push(name);
      }
    } catch (error) {
      faults.push(faultText(error));
    }
  }
  const depthOf = (name: string): number => stackOf(ownFiles.peek(), [name]).length;
  for (const name of added.toSorted((one, other) => depthOf(one) - depthOf(other))) await bringIn(name);
}

/** Rules go first, since a roster is read against them. */
async function openFiles(files: readonly File[]): Promise<void> {
  const faults: string[] = [];
  const isRules = ({ name }: File): boolean => /\.rules\b/i.test(name);
  withdraw("files");
  await openAll(files.filter(isRules), faults);
  await whenChecked();
  await openAll(
    files.filter((file) => !isRules(file)),
    faults,
  );
  if (faults.length > 0) announce("files", { tone: "error", text: faults.slice(0, 5).join(" ") });
}

export function pickFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => void openFiles([...(input.files ?? [])]));
  input.click();
}

/** Listens on the way down, since the editor would take a dropped file for text. */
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
