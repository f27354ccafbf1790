import type { TokenType } from "chevrotain";
import { KEYWORDS, SOFT_WORDS, T } from "../../../grammar/index.ts";
import { ADVENTURE } from "../../check/index.ts";
import { ROUND } from "../../graph/index.ts";

export type Colour = "keyword" | "kind" | "name" | "dice" | "number" | "string" | "comment" | "sign";

export const COLOURS = new Map<TokenType, Colour>([
  ...[...KEYWORDS.values(), T.Reading, T.Speaker, T.EvenIfOut, T.Actions].map((type) => [type, "keyword"] as const),
  ...[T.Text, T.OpenText, T.Path].map((type) => [type, "string"] as const),
  [T.Word, "kind"],
  [T.Name, "name"],
  [T.Die, "dice"],
  [T.Notation, "dice"],
  [T.Whole, "number"],
  [T.Decimal, "number"],
]);

/** Words that are lexed as kinds, so that old files keep their meaning, and that are nearly always keywords. */
export const NEWER_KEYWORDS: readonly string[] = [...SOFT_WORDS, ADVENTURE, ROUND];

/** A row of a pasted table, as far as one line can tell. Its words are no code. */
export const PASTED_ROW = String.raw`^\s*(?:\||\d+(?:\s*[-–]\s*\d+|\+)?\s*[|\t]|\d+[-–]\d+\s+\p{L}).*`;
const pastedRow = new RegExp(PASTED_ROW, "u");

/** Where each colour starts in a line. It uses the grammar's own lexer, so the two cannot drift apart. */
export function highlight(line: string): { start: number; colour: Colour }[] {
  const margin = line.length - line.trimStart().length;
  if (pastedRow.test(line)) return [{ start: margin, colour: "string" }];
  const { tokens, comments } = T.lex(line.slice(margin), margin);
  return [
    ...tokens.map(({ startOffset, tokenType, image }, index) => {
      if (tokenType === T.Word && NEWER_KEYWORDS.includes(image))
        return { start: startOffset, colour: "keyword" as const };
      const countsDice = tokenType === T.Whole && tokens[index + 1]?.tokenType === T.Die;
      return { start: startOffset, colour: countsDice ? "dice" : (COLOURS.get(tokenType) ?? "sign") };
    }),
    ...comments.map(({ startOffset }) => ({ start: startOffset, colour: "comment" as const })),
  ];
}
