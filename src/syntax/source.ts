import { type Locate, type Span, untypeset } from "../../grammar/index.ts";

/** A rules file. Its name is how messages refer to it. */
export interface Source {
  name: string;
  text: string;
  /** It is a word of a command or a cell of a roster, so it has no lines to number. */
  piece?: boolean;
  /** Only the headings of its examples are read, for a command that plays rules which are known to be sound. */
  skimmed?: boolean;
}

export const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

export function locator({ name, text }: Source): Locate {
  const starts = [0, ...Array.from(text.matchAll(LINE_BREAK), (found) => found.index + found[0].length)];
  return (start, end) => {
    let low = 0;
    for (let high = starts.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= start) low = middle;
      else high = middle - 1;
    }
    return { file: name, start, end, line: low + 1, column: start - (starts[low] ?? 0) + 1 };
  };
}

/** The whole line on which a span starts. */
export function lineAt(text: string, span: Span): string {
  const start = span.start - span.column + 1;
  const rest = text.slice(span.start).search(LINE_BREAK);
  return text.slice(start, rest < 0 ? undefined : span.start + rest);
}

export const textAt = (sources: readonly Source[], span: Span): string =>
  sources.find(({ name }) => name === span.file)?.text.slice(span.start, span.end) ?? "";

export const placeOf = (span: Span): string => `${span.file}:${span.line}`;

/** Names match whatever their case, Unicode form or typesetting. */
export const keyOf = (name: string): string => untypeset(name).normalize("NFKC").toLowerCase();
