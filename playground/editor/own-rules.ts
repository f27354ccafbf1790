// How forms, the shelf and the game's reference write in the user's own files: one block at a time, with an Undo.
import { batch } from "@preact/signals";
import { type Block, type Place, type Preview, type Source, withAdded, withBlockDeleted } from "../engine/page.ts";
import { destinationsIn, findFile, stackOf, withoutBlock } from "../model/files.ts";
import { replaceText } from "../project/history.ts";
import { openFile, rulesView } from "../state/navigation.ts";
import { game, ownFiles, project, setHouseRule, setup, stack } from "../state/project.ts";
import { announce, withdraw } from "../ui/messages.tsx";
import { service } from "./service.ts";

export const textNow = (name: string): string | undefined => findFile(ownFiles.peek(), name)?.text;
export const isInPlay = (name: string): boolean => stack.peek().some((file) => file.name === name);
export const warn = (text: string): void => announce("editor", { tone: "warning", text, ofProject: true });

/** The files that can be added to. The one in the editor comes first while it is on show. */
export function destinations(): Source[] {
  const shown = rulesView.peek() === "write" ? openFile.peek()?.name : undefined;
  return destinationsIn(project.peek()).toSorted((a, b) => Number(b.name === shown) - Number(a.name === shown));
}

/** A file as it would be after an edit, and where the edit stands in it. */
export interface Rewrite {
  file: Source;
  place: Place;
}

export function rewriteAdding({ name, text }: Source, source: string): Rewrite {
  const added = withAdded(text, source);
  const start = added.length - added.slice(text.trimEnd().length).trimStart().length;
  return { file: { name, text: added }, place: { file: name, start, end: added.length } };
}

/** Checks the rules as they would be after a rewrite, with its file in play. */
export function previewRewrite({ file, place }: Rewrite): Promise<Preview> {
  const files = [...ownFiles.peek().filter(({ name }) => name !== file.name), file];
  return service().preview(stackOf(files, [game.peek(), ...setup.peek().houseRules, file.name]), place);
}

/** Writes a file, and puts it in play. */
export function write({ name, text }: Source): void {
  batch(() => {
    replaceText(name, text);
    if (!isInPlay(name)) setHouseRule(name, true);
  });
}

/** `undoLater` takes the edit back out of a text that has changed since, if it can. */
export function writeWithUndo(
  before: Source,
  after: string,
  message: string,
  undoLater: (text: string) => string | undefined = () => undefined,
): void {
  const { name } = before;
  const wasInPlay = isInPlay(name);
  const gameThen = game.peek();
  write({ name, text: after });
  function undo(): void {
    withdraw("editor");
    const text = textNow(name);
    if (text === undefined) return;
    const restored = text === after ? before.text : undoLater(text);
    if (restored === undefined)
      return warn("That has been edited since, so it is left as it is. You can go back in History.");
    replaceText(name, restored);
    if (!wasInPlay && text === after && game.peek() === gameThen) setHouseRule(name, false);
  }
  announce("editor", { tone: "good", text: message, actions: { Undo: undo }, ofProject: true });
}

export const addWithUndo = (file: Source, source: string, message: string): void =>
  writeWithUndo(file, withAdded(file.text, source), message, (text) => withoutBlock(text, source));

export function deleteWithUndo(file: Source, block: Block, message: string): void {
  const written = `${file.text.slice(block.span.start, block.span.end).replaceAll("\r\n", "\n")}\n`;
  writeWithUndo(file, withBlockDeleted(file.text, block), message, (text) => withAdded(text, written));
}
