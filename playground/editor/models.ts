// Monaco's copy of each file, kept the same as the project's in both directions.
import * as monaco from "monaco-editor/editor";
import type { CursorPosition, Source, Span } from "../engine/page.ts";
import { replaceText } from "../project/history.ts";
import { projectId } from "../project/storage.ts";
import { editFile, stack } from "../state/project.ts";
import { LANGUAGE } from "./language.ts";

type TextModel = monaco.editor.ITextModel;

/** Two projects' files of one name are two models, so that Undo never brings in the text of another project. */
const uriOf = (file: string): monaco.Uri =>
  monaco.Uri.from({ scheme: "rules", path: `/${file}`, query: projectId.value });
export const fileOf = (uri: monaco.Uri): string => uri.path.slice(1);
export const modelOf = (file: string): TextModel | null => monaco.editor.getModel(uriOf(file));

export const cursorIn = (model: TextModel, position: monaco.IPosition): CursorPosition => ({
  file: fileOf(model.uri),
  offset: model.getOffsetAt(position),
});

export const rangeIn = (model: TextModel, { start, end }: Pick<Span, "start" | "end">): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

export function locationsOf(spans: readonly Span[]): monaco.languages.Location[] {
  return spans.flatMap((span) => {
    const model = modelOf(span.file);
    return model ? [{ uri: model.uri, range: rangeIn(model, span) }] : [];
  });
}

/** Sets a model's text by one edit of the part that differs, so that it can be undone and the caret stays put. */
function rewrite(model: TextModel, text: string): void {
  model.pushStackElement();
  model.pushEOL(text.includes("\r\n") ? monaco.editor.EndOfLineSequence.CRLF : monaco.editor.EndOfLineSequence.LF);
  const old = model.getValue();
  let start = 0;
  let kept = 0;
  while (start < old.length && old[start] === text[start]) start++;
  while (start + kept < Math.min(old.length, text.length) && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  // The edit must not split a surrogate pair or a CRLF.
  if (/[\r\ud800-\udbff]/.test(old[start - 1] ?? "")) start--;
  if (kept > 0 && /[\n\udc00-\udfff]/.test(old.at(-kept) ?? "")) kept--;
  const change = {
    range: rangeIn(model, { start, end: old.length - kept }),
    text: text.slice(start, text.length - kept),
  };
  model.pushEditOperations(null, [change], () => null);
  model.pushStackElement();
}

let isSyncing = false;

function open({ name, text }: Source): TextModel {
  const model = monaco.editor.createModel(text, LANGUAGE, uriOf(name));
  let wasUndoing = false;
  model.onDidChangeContent(({ isUndoing }) => {
    // Redo is gone after a keystroke or a reload, so History keeps the text at which a run of undos began.
    const write = isUndoing && !wasUndoing ? replaceText : editFile;
    wasUndoing = isUndoing;
    if (!isSyncing) write(name, model.getValue());
  });
  return model;
}

/** Creates, updates and disposes of models until they match the files in play. */
export function syncModels(): void {
  const files = stack.value;
  const wanted = new Set(files.map(({ name }) => modelOf(name)));
  for (const model of monaco.editor.getModels())
    if (model.uri.scheme === "rules" && !wanted.has(model)) model.dispose();
  for (const file of files) {
    const model = modelOf(file.name) ?? open(file);
    if (model.getValue() === file.text) continue;
    isSyncing = true;
    rewrite(model, file.text);
    isSyncing = false;
    // Monaco evens out mixed line endings, and offsets must mean the same on both sides.
    if (model.getValue() !== file.text) editFile(file.name, model.getValue());
  }
}
