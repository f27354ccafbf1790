import type { Span } from "../../../grammar/index.ts";
import { capitalised } from "./voice.ts";

/** A sentence, perhaps with a list under it. */
export interface Passage {
  text: string;
  span: Span;
  under?: Passage[];
}

/** Passages one to a line, with their lists indented. */
export const passageLines = (passages: readonly Passage[], show: (text: string, depth: number) => string): string[] => {
  const linesAt = (level: readonly Passage[], depth: number): string[] =>
    level.flatMap(({ text, under = [] }) => [show(text, depth), ...linesAt(under, depth + 1)]);
  return linesAt(passages, 0);
};

const LONGEST_RUN = 140;

/** A heading and its passages: on one line if they are short, and otherwise as a list. */
export function headed(heading: string, under: Passage[], span: Span): Passage {
  const run = under.map(({ text }) => text).join("; ");
  const isPlain = under.every((one) => !one.under && !one.text.includes(":") && one.span.file === span.file);
  const fits = isPlain && (under.length < 2 || (under.length < 4 && heading.length + run.length < LONGEST_RUN));
  return fits ? { text: `${heading}: ${run || "nothing happens"}`, span } : { text: `${heading}:`, span, under };
}

/** Gives bare phrases their capitals and full stops. */
export const asSentences = (passages: readonly Passage[]): Passage[] =>
  passages.map(({ text, span, under }) => ({
    text: capitalised(text) + (/(?::|[.!?]”)$/.test(text) ? "" : "."),
    span,
    ...(under ? { under: asSentences(under) } : {}),
  }));
