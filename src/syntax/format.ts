// The formatter. It works on tokens, not on the tree, so comments and line breaks stay. It gives two-space indents,
// plain signs and even spacing.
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
const CLINGS_LEFT = new Set([T.Comma, T.Colon, T.Close, T.CloseBrace, T.Possessive, T.Percent, T.Notation]);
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

/** Whether a space goes before the token at `index`. `inOdds` is true within `with chance 5/9`. */
function isSpaced(tokens: readonly IToken[], index: number, inOdds: boolean): boolean {
  const earlier = tokens[index - 2];
  const previous = tokens[index - 1]!;
  const token = tokens[index]!;
  const leftType = previous.tokenType;
  const rightType = token.tokenType;
  if (CLINGS_LEFT.has(rightType) || leftType === T.Open || leftType === T.OpenBrace || leftType === T.Reading)
    return false;
  if (inOdds && (rightType === T.Slash || leftType === T.Slash)) return false;
  if (rightType === T.Die && (leftType === T.Whole || leftType === T.Close)) return false;
  // Pasted dice such as `4D6KH3[fire]` and printed ranges such as `01-05` or `5+` stay in one piece.
  const touches = T.endOf(previous) === token.startOffset;
  if (touches && (/^[dD][\dfF%]/.test(token.image) || (token.image.startsWith("[") && !CLINGS_LEFT.has(leftType))))
    return false;
  const isDash = (one?: IToken): boolean => one?.tokenType === T.Minus || one?.tokenType === T.Plus;
  if (
    touches &&
    tokens[0]?.tokenType === K.on &&
    tokens.findIndex(({ tokenType }) => tokenType === T.Colon) > index &&
    (isDash(token) || isDash(previous))
  )
    return false;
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

/** The text must be free of syntax errors, since otherwise its indents may have several readings. */
export function formatText(text: string): string {
  const openIndents: number[] = [];
  const logicalLines = logicalLinesOf(text).map((line) => {
    while (openIndents.length > 0 && openIndents.at(-1)! >= line.indent) openIndents.pop();
    if (line.cells) return { ...line, depth: openIndents.length, printed: 0 };
    return { ...line, depth: openIndents.push(line.indent) - 1, printed: 0 };
  });
  const lines: string[] = [];
  let next = 0;
  let blanks = 0;
  for (const [line, offset] of physicalLinesOf(text)) {
    const margin = marginOf(line);
    if (FENCE.test(line)) continue;
    const { tokens, comments } = T.lex(line.slice(margin.length), margin.length);
    const comment = comments[0];
    const last = tokens.at(-1);
    if (!last && !comment) {
      blanks++;
      continue;
    }
    const current = logicalLines[next];
    if (current?.cells && current.start === offset + margin.length) {
      // A pasted row stays as it is, so that its columns still line up.
      lines.push(INDENT.repeat(current.depth) + line.slice(margin.length).trimEnd());
      blanks = 0;
      next++;
      continue;
    }
    const before = logicalLines[next - 1];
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
