// Tidies a file word by word: two-space indents, plain signs and even spacing. Comments and line breaks stay.
import type { IToken } from "chevrotain";
import { comparisonOf, K, T, tidyName } from "../../grammar/index.ts";
import { FENCE, linesOf, marginOf, logicalLinesOf, widthOf } from "./layout.ts";

const INDENT = "  ";
const PLAIN_SIGNS = new Map([
  [T.Minus, "-"],
  [T.Times, "*"],
  [T.Slash, "/"],
  [T.Open, "("],
  [T.Close, ")"],
  [T.Comma, ","],
  [T.Colon, ":"],
  [T.Equals, "="],
  [T.Speaker, "I"],
]);
const CLINGS_LEFT = new Set([T.Comma, T.Colon, T.Close, T.Possessive, T.Percent, T.Notation]);
const ENDS_OPERAND = new Set([
  T.Whole,
  T.Name,
  T.Word,
  T.Close,
  T.Die,
  T.Notation,
  K.dice,
  K.place,
  K.side,
  K.it,
  K.up,
  K.down,
]);

function plain({ tokenType, image }: IToken): string {
  if (tokenType === T.Text) return `"${image.slice(1, -1)}"`;
  if (tokenType === T.Name && image.startsWith("[")) return `[${tidyName(image)}]`;
  if (tokenType === T.Possessive) return image.length > 1 ? "'s" : "'";
  if (tokenType === T.Die) return `d${image.slice(1)}`;
  if (tokenType === T.Compare) return comparisonOf(image);
  if (tokenType === T.Notation) return image.replace("≥", ">=").replace("≤", "<=");
  return tokenType === T.Path ? image : (PLAIN_SIGNS.get(tokenType) ?? tidyName(image));
}

function isSpaced(tokens: readonly IToken[], index: number, inOdds: boolean): boolean {
  const [earlier, previous, token] = [tokens[index - 2], tokens[index - 1]!, tokens[index]!];
  const [was, is] = [previous.tokenType, token.tokenType];
  if (CLINGS_LEFT.has(is) || was === T.Open || was === T.Reading) return false;
  if (inOdds && (is === T.Slash || was === T.Slash)) return false;
  if (is === T.Die && (was === T.Whole || was === T.Close)) return false;
  // Next to dice, a space changes the meaning.
  if ((was === T.Die && previous.image === "d") || (was === T.Notation && is === T.Open))
    return T.endOf(previous) < token.startOffset;
  const isSign = was === T.Minus || was === T.Plus;
  return !isSign || (earlier !== undefined && ENDS_OPERAND.has(earlier.tokenType) && tokens[0]?.tokenType !== K.dice);
}

function printed(tokens: readonly IToken[], from: number, to: number): string {
  const odds = tokens.findIndex(({ tokenType }) => tokenType === K.chance || tokenType === K.mean);
  return tokens
    .slice(from, to)
    .map(
      (token, at) => (at > 0 && isSpaced(tokens, from + at, odds >= 0 && from + at > odds) ? " " : "") + plain(token),
    )
    .join("");
}

/** The file must be free of syntax errors, since the indents of one that is not may have several readings. */
export function formatText(text: string): string {
  const open: number[] = [];
  const rows = logicalLinesOf(text).map((row) => {
    while (open.length > 0 && open.at(-1)! >= row.indent) open.pop();
    return { ...row, depth: open.push(row.indent) - 1, printed: 0 };
  });
  const lines: string[] = [];
  let [next, blanks] = [0, 0];
  for (const [line, offset] of linesOf(text)) {
    const margin = marginOf(line);
    if (FENCE.test(line)) continue;
    const { tokens, comments } = T.lex(line.slice(margin.length), margin.length);
    const [comment, last] = [comments[0], tokens.at(-1)];
    if (!last && !comment) {
      blanks++;
      continue;
    }
    const [row, before] = [rows[next], rows[next - 1]];
    let depth = row ? row.depth + (row.start < offset ? 1 : 0) : 0;
    if (!last && !row?.printed)
      depth =
        widthOf(margin) <= (rows[0]?.indent ?? Infinity)
          ? 0
          : widthOf(margin) === before?.indent
            ? before.depth
            : depth;
    const code = row && last ? printed(row.tokens, row.printed, (row.printed += tokens.length)) : "";
    if (row && row.printed === row.tokens.length) next++;
    const gap = comment && last ? " ".repeat(Math.max(1, comment.startOffset - T.endOf(last))) : "";
    if (lines.length > 0) for (let kept = Math.min(blanks, depth > 0 ? 1 : 2); kept > 0; kept--) lines.push("");
    blanks = 0;
    lines.push(INDENT.repeat(depth) + code + gap + (comment?.image.trimEnd() ?? ""));
  }
  return lines.map((line) => `${line}\n`).join("");
}
