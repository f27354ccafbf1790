// Change, Replace, Remove and recipes: each writes lines in the user's own file, or leads to those already there.
import {
  addWithUndo,
  deleteWithUndo,
  destinations,
  isInPlay,
  previewRewrite,
  rewriteAdding,
  textNow,
  warn,
  writeWithUndo,
} from "../editor/own-rules.ts";
import {
  type Block,
  findBundled,
  locator,
  type Recipe,
  type ReferencePage,
  type Source,
  withBlock,
  withBlockDeleted,
} from "../engine/page.ts";
import { newHouseFile, titleOf } from "../model/files.ts";
import { reveal } from "../state/navigation.ts";
import { isBroken, project, stack } from "../state/project.ts";
import { ask } from "../ui/messages.tsx";

/** The block that has the last word on a declaration, if the user wrote it. */
export function ownBlockOf({ decidedBy: block }: ReferencePage): { file: Source; block: Block } | undefined {
  const file = stack.peek().find(({ name }) => name === block?.span.file);
  return file && block && !findBundled(file.name) ? { file, block } : undefined;
}

/** A house rule must lie over the file that it alters. */
async function destinationFor({ decidedBy }: Pick<ReferencePage, "decidedBy">): Promise<Source | undefined> {
  const layerOf = (name?: string): number => stack.peek().findIndex((file) => file.name === name);
  const file = destinations().find(({ name }) => !isInPlay(name) || layerOf(name) > layerOf(decidedBy?.span.file));
  if (!file || isInPlay(file.name) || textNow(file.name) === undefined) return file;
  const answers = ["Start a new file", "Tick it"];
  const text = "Writing in it puts all of that file back in play.";
  const answer = await ask({ title: `${titleOf(file)} is unticked`, text, answers });
  return answer === undefined ? undefined : answer === answers[0] ? newHouseFile(project.peek()) : file;
}

/** Whether the rules would work with a file's text so. If not, the page says why. */
async function wouldWork(file: Source, refusal: string): Promise<boolean> {
  const { diagnostics } = await previewRewrite({ file, place: { file: file.name, start: 0, end: 0 } });
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error) warn(isBroken.peek() ? "The rules have errors. Mend those first." : `${refusal} ${error.message}`);
  return !error;
}

export async function alter(page: ReferencePage, how: "change" | "replace"): Promise<void> {
  const source = page.lines[how];
  const own = ownBlockOf(page);
  const message = (file: Source): string =>
    `The lines of ${page.name} are now in ${titleOf(file)}. Edit them there, or under House rules.`;
  const file = own?.file ?? (await destinationFor(page));
  if (!source || !file) return;
  const text = own ? withBlock(file.text, own.block, source, false) : rewriteAdding(file, source).file.text;
  const start = own?.block.span.start ?? rewriteAdding(file, source).place.start;
  if (own) writeWithUndo(file, text, message(file));
  else addWithUndo(file, source, message(file));
  reveal(locator({ name: file.name, text })(start, start));
}

export async function addRecipe({ title, source }: Recipe): Promise<void> {
  const file = await destinationFor({});
  if (!file) return;
  const { file: added, place } = rewriteAdding(file, source);
  if (!(await wouldWork(added, `“${title}” does not fit your rules as they are.`))) return;
  if ((textNow(file.name) ?? file.text) !== file.text) return;
  addWithUndo(file, source, `The recipe is now in ${titleOf(file)}. Delete the parts that you do not want.`);
  reveal(locator(added)(place.start, place.start));
}

export async function remove(page: ReferencePage): Promise<void> {
  const {
    name,
    lines: { remove: source = "" },
  } = page;
  const own = ownBlockOf(page);
  const file = own?.file ?? (await destinationFor(page));
  if (!file) return;
  const isOwnDeclaration = own?.block.name === name && !/^(?:change|replace) /.test(own.block.opening);
  const text = isOwnDeclaration
    ? withBlockDeleted(file.text, own.block)
    : own?.block.name === name
      ? withBlock(file.text, own.block, source, false)
      : rewriteAdding(file, source).file.text;
  if (!(await wouldWork({ name: file.name, text }, `${name} cannot be removed while other rules need it.`))) return;
  if ((textNow(file.name) ?? file.text) === file.text) writeWithUndo(file, text, `${name} is removed from the game.`);
}

export function restore(page: ReferencePage): void {
  const own = ownBlockOf(page);
  if (own) deleteWithUndo(own.file, own.block, `${page.name} is back in the game.`);
}
