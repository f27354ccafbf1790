// The inverse of filling in a phrase: finds the phrase, and the values for its blanks, that write a given text.
import { asWritten, blankError, fill, type FilledPhrase, type Phrase, sourceOfPhrase } from "./phrase.ts";

const TYPED = {
  number: /^-?\d+/,
  amount: /^(?:\d*d\d+(?:\s*[-+]\s*\d+)?|-?\d+)/,
  text: /^"(?:[^"\\]|\\.)*"/,
  source: /^.+/s,
};

const withoutSpaces = (text: string): string => text.replace(/\s/g, "");

/** Every way to fill the blanks of `template` so that it reads as `text`, by backtracking. Spaces do not count. */
function* solutions(phrase: Phrase, template: string, text: string, values: string[]): Generator<string[]> {
  const [, fixed = "", digit, rest = ""] = /^(.*?)(?:\{(\d)\}(.*))?$/s.exec(template) ?? [];
  let left = text.trimStart();
  for (const word of fixed.split(" ")) {
    if (!left.startsWith(word)) return;
    left = left.slice(word.length).trimStart();
  }
  const index = Number(digit);
  const blank = phrase.blanks[index];
  if (!blank) {
    if (left === "") yield values;
    return;
  }
  const withValue = (value: string): string[] => Object.assign([...values], { [index]: value });
  if (blank.sort === "choice") {
    for (const { source } of blank.options) yield* solutions(phrase, source + rest, left, withValue(source));
    return;
  }
  const typed = TYPED[blank.sort].exec(left)?.[0];
  if (typed === undefined) return;
  const value = blank.sort === "text" ? typed.slice(1, -1).replace(/\\(.)/g, "$1") : typed;
  if (blankError(blank, value) === undefined)
    yield* solutions(phrase, rest, left.slice(typed.length), withValue(value));
}

export function matched(phrases: readonly Phrase[], text: string): FilledPhrase | undefined {
  for (const phrase of phrases)
    for (const values of solutions(phrase, phrase.source, text, [])) {
      const filled = fill(phrase, values);
      if (withoutSpaces(sourceOfPhrase(filled)) === withoutSpaces(text)) return filled;
    }
  return undefined;
}

export const matchedOrAsWritten = (phrases: readonly Phrase[], text: string): FilledPhrase =>
  matched(phrases, text) ?? asWritten(text);
