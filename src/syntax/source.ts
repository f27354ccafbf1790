import { type Locate, type Span, untypeset } from "../../grammar/index.ts";

/** A rules file. Its name is how messages refer to it. */
export interface Source {
  name: string;
  text: string;
  /** The text is a fragment, such as a command's argument or a roster's cell, so diagnostics give no line number. */
  piece?: boolean;
  /** The bodies of examples are skipped, which saves time when the rules are already known to be valid. */
  skimmed?: boolean;
}

export const LINE_BREAK = /\r\n|[\r\n\u2028\u2029]/g;

/** Finds the line of an offset by binary search. */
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

const PLAIN_ASCII = /^[ -~]*$/;

/** The key under which a name is looked up. Names match whatever their case, Unicode form or typesetting. */
export const keyOf = (name: string): string =>
  (PLAIN_ASCII.test(name) ? name : untypeset(name).normalize("NFKC")).toLowerCase();
