import type { TokenType } from "chevrotain";
import { KEYWORDS, T } from "../../../grammar/index.ts";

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

/** Where each colour starts in a line. It uses the grammar's own lexer, so the two cannot drift apart. */
export function highlight(line: string): { start: number; colour: Colour }[] {
  const margin = line.length - line.trimStart().length;
  const { tokens, comments } = T.lex(line.slice(margin), margin);
  return [
    ...tokens.map(({ startOffset, tokenType }, index) => {
      const countsDice = tokenType === T.Whole && tokens[index + 1]?.tokenType === T.Die;
      return { start: startOffset, colour: countsDice ? "dice" : (COLOURS.get(tokenType) ?? "sign") };
    }),
    ...comments.map(({ startOffset }) => ({ start: startOffset, colour: "comment" as const })),
  ];
}
