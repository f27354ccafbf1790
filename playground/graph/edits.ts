import { diffLines } from "diff";
import type { Source, Span } from "../engine/page.ts";

/** Past this many differing lines, a file counts as rewritten from top to bottom. */
const MOST_EDITS = 2000;

/** Tells whether a span lies on a line that its file's original lacks. A file with no original has no edits. */
export function editsIn(sources: readonly Source[], originals: readonly Source[]): (span: Span) => boolean {
  const edited = sources.flatMap(({ name, text }) => {
    const original = originals.find((file) => file.name === name)?.text ?? text;
    if (original === text) return [];
    const parts = diffLines(original, text, { maxEditLength: MOST_EDITS, ignoreNewlineAtEof: true });
    if (!parts) return [{ name, start: 0, end: text.length }];
    let end = 0;
    return parts
      .filter(({ removed }) => !removed)
      .flatMap(({ value, added }) => {
        end += value.length;
        return added ? { name, start: end - value.length, end } : [];
      });
  });
  return (span) => edited.some(({ name, start, end }) => name === span.file && span.start < end && span.end > start);
}
