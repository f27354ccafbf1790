// Titles: names with small words in them, such as `Hard to Kill`. Many small words are keywords, so a title is known only
// by where it stands, in a heading or a list. Once a file's headings have been read, its titles are known everywhere in it.
import type { IToken } from "chevrotain";
import { K, T } from "../../grammar/index.ts";

const SMALL_WORDS = "a an and at by for from in into no not of on or over the to under until with without".split(" ");
/** In a list, these more likely join two things than make one name. */
const JOINERS = ["and", "or", "with", "for", "by", "on"];
const HEADINGS = [K.rule, K.action, K.test, K.table, K.event, K.creature, K.tactic, T.Word];

const isCapitalised = (word = ""): boolean => /^\p{Lu}/u.test(word);

export function isTitle(text: string): boolean {
  const words = text.split(/\s+/);
  return (
    isCapitalised(words[0]) &&
    isCapitalised(words.at(-1)) &&
    words.every((word) => isCapitalised(word) || SMALL_WORDS.includes(word)) &&
    words.some((word) => !isCapitalised(word) && word !== "of" && word !== "the")
  );
}

/** Whether the token at which a parse failed is a small word of a title. */
export function isInTitle(tokens: readonly IToken[], at: number): boolean {
  const word = tokens[at]?.image ?? "";
  const end = tokens.findIndex(
    (token, index) => index >= at && token.tokenType !== T.Name && !SMALL_WORDS.includes(token.image),
  );
  const last = tokens[(end < 0 ? tokens.length : end) - 1];
  if (!SMALL_WORDS.includes(word) || tokens[at - 1]?.tokenType !== T.Name || last?.tokenType !== T.Name) return false;
  const lead = tokens[at - 2]?.tokenType;
  const isHeading = at === 2 || (at === 3 && [K.replace, K.change, K.remove].includes(tokens[0]!.tokenType));
  if (lead && isHeading && HEADINGS.includes(lead)) return true;
  return (lead === undefined || lead === T.Comma) && !JOINERS.includes(word);
}

/** The text with every word of these titles capitalised, so that each is lexed as one name. The length is kept. */
export const titleCased = (text: string, titles: readonly string[]): string =>
  titles.reduce(
    (soFar, title) => soFar.replaceAll(title, () => title.replace(/(?<=\s)[a-z]/g, (letter) => letter.toUpperCase())),
    text,
  );
