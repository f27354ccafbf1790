// The syntactic context of a cursor: the tokens before it, the lines that enclose it, and what the grammar allows next.
import type { IToken } from "chevrotain";
import { type Line, type EntryListMode, entryListModeUnder, T } from "../../../grammar/index.ts";
import { parseCached } from "../../check/index.ts";
import { parseWithRecovery, locator, logicalLinesOf, type Source } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import { linesAbove } from "../service/tree.ts";
import { grammarWalker, type GrammarPath } from "./paths.ts";

export interface CursorContext {
  source: Source;
  /** The offsets at which the word being typed starts, and at which its line ends. */
  start: number;
  end: number;
  /** The text of the line before that word, with wrong capitals corrected. */
  before: string;
  tokens: IToken[];
  listing: EntryListMode;
  /** The lines that this one stands under, outermost first. */
  above: Line[];
  paths: GrammarPath[];
}

/** Undefined inside a comment or a string, and in a line too long to follow. */
export function contextAt(source: Source, start: number): CursorContext | undefined {
  const { text } = source;
  // A bracket stands in for the word being typed, so that even an empty line has a token at the cursor.
  const row = logicalLinesOf(`${text.slice(0, start)}(`).at(-1);
  const isInCode = row?.tokens.at(-1)?.startOffset === start;
  if (!row || !isInCode || row.tokens.length > LIMITS.nesting * 2) return undefined;
  const locate = locator(source);
  const above = linesAbove(parseCached(source).lines, row.start, locate(row.start, row.start).column);
  const parent = above.at(-1);
  const listing = parent ? entryListModeUnder(parent) : "none";
  const written = text.slice(row.start, start);
  let read = { text: written, tokens: T.lex(written, row.start).tokens };
  if (grammarWalker().after(read.tokens).length === 0)
    read = parseWithRecovery({ ...row, tokens: read.tokens }, written, (parser) => parser.line(listing), locate);
  const end = start + text.slice(start).search(/[\r\n\u2028\u2029]|$/);
  return {
    source,
    start,
    end,
    before: read.text,
    tokens: read.tokens,
    listing,
    above,
    paths: grammarWalker().after(read.tokens),
  };
}

/** A path on which `words` can come next, with the shortest `ending` that makes a line which the parser accepts. */
export function viablePath(
  context: CursorContext,
  words: string,
  paths: readonly GrammarPath[],
): { path: GrammarPath; ending: string } | undefined {
  return paths
    .map((path) => ({ path, ending: grammarWalker().shortestEnding(path) }))
    .sort((a, b) => a.ending.length - b.ending.length)
    .find(({ ending }) => grammarWalker().parse(`${context.before}${words} ${ending}`, context.listing));
}
