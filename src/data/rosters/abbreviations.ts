// Whether a heading and a name are one phrase, written short or in full: `Max HP` and `Max Hit Points`.
import { keyOf } from "../../syntax/index.ts";

const MAX_WORDS = 8;
const MIN_ABBREVIATION = 3;

const wordsOf = (text: string): string[] =>
  keyOf(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/[\p{L}\p{N}]+/gu) ?? [];

/** The word itself, its start (`Str`), or some of its consonants (`Dmg`). */
function shortensWord(short: string, word: string): boolean {
  if (short === word) return true;
  if (short.length < MIN_ABBREVIATION || short.length > word.length || short[0] !== word[0]) return false;
  if (word.startsWith(short)) return true;
  let from = 0;
  return !/[aeiou]/.test(short.slice(1)) && short.split("").every((letter) => (from = word.indexOf(letter, from) + 1));
}

/** Words run together, each whole or as its initial: `hp`, `maxhp`. */
function joinsWords(short: string, [word, ...rest]: readonly string[]): boolean {
  if (word === undefined) return short === "";
  return [word, word.charAt(0)].some((part) => short.startsWith(part) && joinsWords(short.slice(part.length), rest));
}

/** Whether the first of `short` stands for some words at the start of `long`, and the rest match too. */
function startsMatch([word = "", ...rest]: readonly string[], long: readonly string[]): boolean {
  return long.some(
    (first, last) =>
      (last === 0 ? shortensWord(word, first) : joinsWords(word, long.slice(0, last + 1))) &&
      wordsMatch(rest, long.slice(last + 1)),
  );
}

function wordsMatch(one: readonly string[], other: readonly string[]): boolean {
  if (one.length === 0 || other.length === 0) return one.length === other.length;
  return startsMatch(one, other) || startsMatch(other, one);
}

/** The names that a heading can stand for. `HP (max)` has its words out of order, and `Speed (ft)` has one to spare. */
export function namesAbbreviatedBy(heading: string, names: readonly string[]): string[] {
  const words = wordsOf(heading);
  if (words.length === 0 || words.length > MAX_WORDS) return [];
  const readings = [
    words,
    [words.join("")],
    [...words.slice(-1), ...words.slice(0, -1)],
    wordsOf(heading.replace(/\([^()]*\)|\bcur(?:r|rent)?\b/gi, "")),
  ];
  const short = names.filter((name) => wordsOf(name).length <= MAX_WORDS);
  const matches = readings.map((reading) => short.filter((name) => wordsMatch(reading, wordsOf(name))));
  return matches.find((found) => found.length > 0) ?? [];
}
