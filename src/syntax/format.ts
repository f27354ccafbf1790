// Tidies a file word by word: two-space indents, plain signs and even spacing. Comments and line breaks stay.
import type { IToken } from "chevrotain";
import { comparisonOf, K, T, tidyName } from "../../grammar/index.ts";
import { FENCE, physicalLinesOf, marginOf, logicalLinesOf, widthOf } from "./layout.ts";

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

function canonicalText({ tokenType, image }: IToken): string {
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
  const [leftType, rightType] = [previous.tokenType, token.tokenType];
  if (CLINGS_LEFT.has(rightType) || leftType === T.Open || leftType === T.Reading) return false;
  if (inOdds && (rightType === T.Slash || leftType === T.Slash)) return false;
  if (rightType === T.Die && (leftType === T.Whole || leftType === T.Close)) return false;
  // Next to dice, a space changes the meaning.
  if ((leftType === T.Die && previous.image === "d") || (leftType === T.Notation && rightType === T.Open))
    return T.endOf(previous) < token.startOffset;
  const isSign = leftType === T.Minus || leftType === T.Plus;
  return !isSign || (earlier !== undefined && ENDS_OPERAND.has(earlier.tokenType) && tokens[0]?.tokenType !== K.dice);
}

function printTokens(tokens: readonly IToken[], from: number, to: number): string {
  const odds = tokens.findIndex(({ tokenType }) => tokenType === K.chance || tokenType === K.mean);
  return tokens
    .slice(from, to)
    .map(
      (token, at) =>
        (at > 0 && isSpaced(tokens, from + at, odds >= 0 && from + at > odds) ? " " : "") + canonicalText(token),
    )
    .join("");
}

/** The file must be free of syntax errors, since the indents of one that is not may have several readings. */
export function formatText(text: string): string {
  const openIndents: number[] = [];
  const logicalLines = logicalLinesOf(text).map((current) => {
    while (openIndents.length > 0 && openIndents.at(-1)! >= current.indent) openIndents.pop();
    return { ...current, depth: openIndents.push(current.indent) - 1, printed: 0 };
  });
  const lines: string[] = [];
  let [next, blanks] = [0, 0];
  for (const [line, offset] of physicalLinesOf(text)) {
    const margin = marginOf(line);
    if (FENCE.test(line)) continue;
    const { tokens, comments } = T.lex(line.slice(margin.length), margin.length);
    const [comment, last] = [comments[0], tokens.at(-1)];
    if (!last && !comment) {
      blanks++;
      continue;
    }
    const [current, before] = [logicalLines[next], logicalLines[next - 1]];
    let depth = current ? current.depth + (current.start < offset ? 1 : 0) : 0;
    if (!last && !current?.printed)
      depth =
        widthOf(margin) <= (logicalLines[0]?.indent ?? Infinity)
          ? 0
          : widthOf(margin) === before?.indent
            ? before.depth
            : depth;
    const code =
      current && last ? printTokens(current.tokens, current.printed, (current.printed += tokens.length)) : "";
    if (current && current.printed === current.tokens.length) next++;
    const gap = comment && last ? " ".repeat(Math.max(1, comment.startOffset - T.endOf(last))) : "";
    if (lines.length > 0) for (let kept = Math.min(blanks, depth > 0 ? 1 : 2); kept > 0; kept--) lines.push("");
    blanks = 0;
    lines.push(INDENT.repeat(depth) + code + gap + (comment?.image.trimEnd() ?? ""));
  }
  return lines.map((line) => `${line}\n`).join("");
}
