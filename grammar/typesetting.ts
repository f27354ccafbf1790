// Kept apart from the lexer, so that a page can compare names without loading the parser.
export const INVISIBLE = String.raw`\u00ad\u200b-\u200f\u2060\ufeff`;
export const INVISIBLES = new RegExp(`[${INVISIBLE}]`, "gu");

/** Undoes what a word processor or a phone does to a name. */
export const untypeset = (text: string): string =>
  text
    .replace(INVISIBLES, "")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[’‘ʼ]/g, "'");
