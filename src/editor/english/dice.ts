// English for dice that are yet to be rolled, with their notation.
import type { Comparator } from "../../../grammar/index.ts";
import { FATE_DIE, type Formula, type Notation } from "../../graph/index.ts";

type FormulaToWords = (formula: Formula) => string;

const KEEPING: Partial<Record<Notation["word"], string>> = {
  kh: "keeping the highest",
  kl: "keeping the lowest",
  dh: "dropping the highest",
  dl: "dropping the lowest",
};

/** "3", "less than 3", "3 or more" */
export function comparedAmount(comparison: Comparator, words: string): string {
  if (comparison === "=") return words;
  if (comparison === "<" || comparison === ">") return `${comparison === "<" ? "less" : "more"} than ${words}`;
  if (/^−?\d+$/.test(words)) return `${words} or ${comparison === "<=" ? "less" : "more"}`;
  return `at ${comparison === "<=" ? "most" : "least"} ${words}`;
}

function notationWords({ word, comparison = "=", amount: given }: Notation, wordsOf: FormulaToWords): string {
  const figure = given && wordsOf(given);
  const keeping = KEEPING[word];
  if (keeping) return figure === undefined || figure === "1" ? keeping : `${keeping} ${figure}`;
  if (word === "min" || word === "max") return `each at ${word === "min" ? "least" : "most"} ${figure}`;
  if (word === "+" || word === "-") return `each ${word === "+" ? "+" : "−"} ${figure}`;
  const face = figure === undefined ? "its highest face" : comparedAmount(comparison, figure);
  if (word === "cs") return `counting the dice that show ${face}`;
  if (word === "r" || word === "ro") return `rerolling ${face}${word === "ro" ? " once" : ""}`;
  const effect =
    word === "!!" ? "rolls again and adds" : word === "!p" ? "adds another die, less 1" : "adds another die";
  return `each die that shows ${face} ${effect}${word === "!o" ? ", once" : ""}`;
}

export function poolWords(
  { count, sides, digits, die, madeOf, notation }: Formula & { op: "pool" },
  wordsOf: FormulaToWords,
): string {
  if (madeOf) return `(${wordsOf(madeOf)})`;
  const many = wordsOf(count);
  const size = sides && wordsOf(sides);
  const isOne = many === "1";
  const noun = isOne ? "die" : "dice";
  const named = die === undefined ? `${noun} with ${size} sides` : `${die === FATE_DIE ? "Fate" : die} ${noun}`;
  const each = sides?.op === "number" ? `d${size}` : named;
  const dice =
    count.op === "number" ? `${many}${sides?.op === "number" ? "" : " "}${each}` : `as many ${each} as ${many}`;
  const remarks = [...(digits ? ["a d6 for each digit"] : []), ...notation.map((one) => notationWords(one, wordsOf))];
  return remarks.length > 0 ? `${dice} (${remarks.join(", ")})` : dice;
}
