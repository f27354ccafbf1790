// Layout: joins the physical lines of a file into logical lines, and measures their indents.
import type { IToken } from "chevrotain";
import { INVISIBLE, K, T } from "../../grammar/index.ts";
import { type Cell, cellsOf } from "./cells.ts";
import { LINE_BREAK } from "./source.ts";

/** One line as the grammar sees it: a physical line, joined with those that continue it. */
export interface LogicalLine {
  start: number;
  end: number;
  /** The width of `margin`, in columns. */
  indent: number;
  margin: string;
  tokens: IToken[];
  /** The line is a row of a pasted table. It has these cells in place of tokens. */
  cells?: Cell[];
}

const TAB_WIDTH = 4;
const MARGIN = new RegExp(`^(?:${T.BLANK}|[${INVISIBLE}])*`, "u");
const ANY_INVISIBLE = new RegExp(`[${INVISIBLE}]`, "u");
/** Text pasted from a chat often comes with the fence that was round it. */
export const FENCE = /^\s*(?:```|~~~)[\w-]*\s*$/;
/** No logical line ends with one of these, so a more deeply indented line continues it. */
const TRAILING_JOINERS = [K.and, K.or, K.vs, K.if, K.otherwise, T.Plus, T.Minus];

/** No logical line starts with one of these, so an indented line that does continues the line above. */
const LEADING_JOINERS = [K.and, K.or, K.vs, K.with, K.where, K.until, K.preferring];

export const marginOf = (line: string): string => MARGIN.exec(line)?.[0] ?? "";

export function widthOf(margin: string, tab = TAB_WIDTH): number {
  let width = 0;
  for (const character of margin) {
    if (character === "\t") width += tab - (width % tab);
    else if (!ANY_INVISIBLE.test(character)) width++;
  }
  return width;
}

/** Whether editors with different tab widths would disagree on which of two lines is indented further. */
export function dependsOnTabs(a: LogicalLine, b: LogicalLine): boolean {
  if (!a.margin.includes("\t") && !b.margin.includes("\t")) return false;
  return new Set([2, 4, 8].map((tab) => Math.sign(widthOf(a.margin, tab) - widthOf(b.margin, tab)))).size > 1;
}

function continues(logicalLine: LogicalLine, next: LogicalLine): boolean {
  const last = logicalLine.tokens.at(-1)?.tokenType;
  if (last === T.Comma)
    return (
      next.indent > logicalLine.indent ||
      (next.indent === logicalLine.indent && !/^\p{Ll}/u.test(next.tokens[0]?.image ?? ""))
    );
  const joins =
    (logicalLine.tokens.length > 1 && last !== undefined && TRAILING_JOINERS.includes(last)) ||
    LEADING_JOINERS.includes(next.tokens[0]?.tokenType ?? T.Word);
  return joins && next.indent > logicalLine.indent;
}

/** Each line of a text, with the offset at which it starts. */
export function* physicalLinesOf(text: string): Generator<[string, number]> {
  let start = 0;
  for (const found of text.matchAll(LINE_BREAK)) {
    yield [text.slice(start, found.index), start];
    start = found.index + found[0].length;
  }
  yield [text.slice(start), start];
}

/** Replaces code fences with spaces, so that every offset in the text stays valid. */
export const blankCodeFences = (text: string): string =>
  text.replace(/^[^\r\n]*$/gm, (line) => (line.length < 40 && FENCE.test(line) ? " ".repeat(line.length) : line));

export function logicalLinesOf(text: string, skipsExamples = false): LogicalLine[] {
  const logicalLines: LogicalLine[] = [];
  /** The heading of the table that is open, under which rows may be pasted with any indent or none. */
  let table: LogicalLine | undefined;
  for (const [line, offset] of physicalLinesOf(text)) {
    const margin = marginOf(line);
    if (margin.length === line.length || FENCE.test(line)) continue;
    if (skipsExamples && margin && logicalLines.at(-1)?.tokens[0]?.tokenType === K.example) continue;
    const start = offset + margin.length;
    const { tokens } = T.lex(line.slice(margin.length), start);
    const last = tokens.at(-1);
    if (!last) continue;
    const logicalLine = { start, end: T.endOf(last), indent: widthOf(margin), margin, tokens };
    const previous = logicalLines.at(-1);
    if (previous && continues(previous, logicalLine)) {
      for (const token of tokens) previous.tokens.push(token);
      previous.end = logicalLine.end;
      continue;
    }
    const cells = table && cellsOf(line.slice(margin.length), start, previous?.cells !== undefined);
    if (table && cells) {
      logicalLines.push({
        ...logicalLine,
        end: offset + line.trimEnd().length,
        indent: table.indent + 1,
        tokens: [],
        cells,
      });
      continue;
    }
    if (table && logicalLine.indent <= table.indent) table = undefined;
    if (
      last.tokenType === T.Colon &&
      tokens[/^(?:replace|change)$/.test(tokens[0]!.image) ? 1 : 0]?.image.toLowerCase() === "table"
    )
      table = logicalLine;
    logicalLines.push(logicalLine);
  }
  return logicalLines;
}
