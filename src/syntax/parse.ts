// Parses a file: each logical line goes through the grammar by itself, and indentation then nests the lines into a
// tree. A line that fails becomes a `broken` node, so parsing always yields a tree.
import type { IToken } from "chevrotain";
import {
  K,
  type Expression,
  type Line,
  type EntryListMode,
  entryListModeUnder,
  type Locate,
  type Span,
  T,
  tidyName,
} from "../../grammar/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import { parseWithRecovery, type GrammarRule } from "./recovery.ts";
import { type Diagnostic, insertAfter, type DiagnosticBody, rewrite } from "./diagnostic.ts";
import { dependsOnTabs, logicalLinesOf, type LogicalLine } from "./layout.ts";
import { diagnoseParseFailure } from "./parse-errors.ts";
import { linesOfPrintedTable } from "./printed-tables.ts";
import { keyOf, locator, type Source, textAt } from "./source.ts";
import { isTitle } from "./titles.ts";

export interface ParsedFile {
  source: Source;
  lines: Line[];
  diagnostics: Diagnostic[];
  /** Keys of the names that broken lines may have declared. To call them unknown would report one error twice. */
  suppressedNames: Set<string>;
  /** The `{formulas}` in its texts, by offset. The checker parses each when it first meets it, and keeps it here. */
  interpolated: Record<number, Expression>;
}

const NEEDS_BLOCK = new Set<Line["form"]>([
  "hook",
  "if",
  "otherwise",
  "on",
  "may",
  "option",
  "for each",
  "repeat",
  "while",
]);
const TAKES_BLOCK = new Set<Line["form"]>([
  ...NEEDS_BLOCK,
  "choose",
  "kind",
  "feature",
  "happening",
  "creature",
  "example",
  "broken",
]);
/** Each line is searched for each title. Any more need their brackets. */
const MAX_TITLES = 200;
const NESTING_TOKENS = new Set([T.Colon, K.otherwise]);
const PREFIX_OPERATORS = new Set([K.not, T.Minus, T.Plus]);

/** Refuses a line before it is parsed, since the parser and the checker recurse as deeply as the line nests. */
function diagnoseLineLimits(tokens: IToken[]): DiagnosticBody | undefined {
  const hint = "Split it up, and name its parts with `let` or `value`.";
  let depth = 0;
  let deepest = 0;
  let nested = 0;
  let prefixes = 0;
  for (const { tokenType } of tokens) {
    depth += tokenType === T.Open ? 1 : tokenType === T.Close ? -1 : 0;
    nested += NESTING_TOKENS.has(tokenType) ? 1 : 0;
    prefixes = PREFIX_OPERATORS.has(tokenType) ? prefixes + 1 : 0;
    deepest = Math.max(deepest, depth + nested + prefixes);
  }
  if (deepest > LIMITS.nesting)
    return { code: "limit-nesting", message: `This line nests deeper than the limit of ${LIMITS.nesting}.`, hint };
  if (tokens.length <= LIMITS.wordsInLine) return undefined;
  return {
    code: "limit-line",
    message: `This line is longer than the limit of ${withCommas(LIMITS.wordsInLine)} words and signs.`,
    hint,
  };
}

const locators = new WeakMap<Source, Locate>();

class LineParser {
  readonly diagnostics: Diagnostic[] = [];
  readonly suppressedNames = new Set<string>();
  readonly locate: Locate;
  readonly text: string;

  private readonly titles: readonly string[];

  constructor(source: Source, titles: readonly string[] = []) {
    this.titles = titles;
    this.text = source.text;
    this.locate = locators.get(source) ?? locator(source);
    locators.set(source, this.locate);
  }

  error(span: Span, body: DiagnosticBody): undefined {
    this.diagnostics.push({ severity: "error", ...body, span });
  }

  parse<Result>(logicalLine: LogicalLine, rule: GrammarRule<Result>, isLine: boolean): Result | undefined {
    const overLimit = diagnoseLineLimits(logicalLine.tokens);
    if (overLimit) return this.error(this.locate(logicalLine.start, logicalLine.end), overLimit);
    const written = this.text.slice(logicalLine.start, logicalLine.end);
    const attempt = parseWithRecovery(logicalLine, written, rule, this.locate, this.titles);
    if ("failure" in attempt) {
      this.diagnostics.push(diagnoseParseFailure(attempt.failure, this.locate, isLine));
      return undefined;
    }
    if (attempt.text !== written) this.warnOfCase(attempt.tokens);
    return attempt.result;
  }

  private warnOfCase(tokens: IToken[]): void {
    for (const token of tokens) {
      const span = this.locate(token.startOffset, T.endOf(token));
      const written = this.text.slice(span.start, span.end);
      if (written === token.image || token.tokenType === T.Die || token.tokenType === T.Notation) continue;
      const hint =
        token.tokenType === T.Name ? "Names start with capitals." : "The language's own words are in lower case.";
      const message = `Read \`${written}\` as \`${token.image}\`.`;
      this.diagnostics.push({
        severity: "warning",
        code: "wrong-case",
        message,
        hint,
        span,
        fix: rewrite(span, token.image, true),
      });
    }
  }

  suppressNamesIn({ tokens }: LogicalLine): void {
    for (const { tokenType, image } of tokens) {
      if ([T.Name, T.Word, K.extends].includes(tokenType)) this.suppressedNames.add(keyOf(tidyName(image)));
    }
  }

  parseLine(logicalLine: LogicalLine, entryListMode: EntryListMode, nested: boolean): Line {
    const line = this.parse(logicalLine, (grammar) => grammar.line(entryListMode, nested), true);
    if (!line) this.suppressNamesIn(logicalLine);
    return line ?? { form: "broken", span: this.locate(logicalLine.start, logicalLine.end), colon: true, body: [] };
  }

  /** Checks that a line has the colon and the block that its form needs. */
  checkBlock(line: Line): void {
    const inline = line.body.length === 1 && line.body[0]?.span.line === line.span.line;
    if (line.body.length > 0 && !line.colon) {
      const fix = { ...insertAfter(line.span, ":", "Add the colon"), safe: true };
      this.error(fix.span, {
        code: "missing-colon",
        message: "This line needs a colon at its end.",
        hint: "A line with others indented under it ends in a colon.",
        fix,
      });
    } else if (line.body.length === 0 && NEEDS_BLOCK.has(line.form)) {
      const hint = line.colon
        ? "Indent the steps under it, or write one step after the colon."
        : "End it with a colon, and indent the steps under it.";
      this.error(line.span, { code: "empty-block", message: "Nothing is written under this line.", hint });
    } else if (inline && !TAKES_BLOCK.has(line.form)) {
      this.error(line.span, {
        code: "unexpected-block",
        message: "Nothing can follow this line's colon.",
        hint: "Give what follows a line of its own.",
      });
      line.body = [];
    }
  }
}

/** An entry of the indentation stack: a block to which later lines may still be added. */
interface OpenBlock {
  line?: Line;
  body: Line[];
  indent: number;
  /** The indent of the block's first line, which its other lines must match. */
  bodyIndent?: number;
  /** The block's heading is broken or nested too deeply, so its lines are skipped. */
  broken: boolean;
}

/** The last heading of a line such as `if Melee: may "Rage":`, which owns the lines indented under it. */
const innermost = (line: Line): Line => (line.body[0] ? innermost(line.body[0]) : line);

const standsAlone = (line: Line): boolean =>
  "word" in line || ["hook", "otherwise", "on", "option", "ruleset", "extends"].includes(line.form);

function checkBlocks(parser: LineParser, lines: Line[], atMargin: boolean): void {
  for (const [index, line] of lines.entries()) {
    if (line.form === "broken") continue;
    const belongs = (next?: Line): boolean =>
      next !== undefined &&
      (atMargin ? !("word" in next) && next.form !== "tag" && next.form !== "additions" : !standsAlone(next));
    if (line.colon && line.body.length === 0 && belongs(lines[index + 1])) {
      const hint = "A line that ends in a colon owns the lines indented under it. Indent them by two more spaces.";
      parser.error(line.span, {
        code: "empty-block",
        message: "The lines after this one are not indented under it.",
        hint,
      });
      // Where the block was meant to end is unknown, so those lines go unchecked.
      for (let next = index + 1; belongs(lines[next]); next++)
        lines[next] = { form: "broken", span: line.span, colon: true, body: [] };
    } else parser.checkBlock(line);
    checkBlocks(parser, line.body, false);
  }
}

const PRINTED_ROWS: Line = {
  form: "broken",
  span: { file: "", start: 0, end: 0, line: 0, column: 0 },
  colon: true,
  body: [],
};

/** A file that declares a title is parsed twice, since a use of the title may come first. */
export function parseFile(source: Source): ParsedFile {
  const parsed = parseWithTitles(source, []);
  const titles = parsed.lines
    .flatMap((line) => [line, ...line.body])
    .flatMap((line) => ("word" in line && isTitle(textAt([source], line.name.span)) ? [line.name.text] : []));
  return titles.length === 0 ? parsed : parseWithTitles(source, titles.slice(0, MAX_TITLES));
}

function parseWithTitles(source: Source, titles: readonly string[]): ParsedFile {
  const tooLong = source.text.length > LIMITS.fileCharacters;
  const parser = new LineParser(tooLong ? { name: source.name, text: "" } : source, titles);
  const root: OpenBlock = { body: [], indent: -1, broken: false };
  const parsed = {
    source,
    lines: root.body,
    diagnostics: parser.diagnostics,
    suppressedNames: parser.suppressedNames,
    interpolated: {},
  };
  if (tooLong) {
    const message = `This file is longer than the limit of ${withCommas(LIMITS.fileCharacters)} characters.`;
    parser.error(parser.locate(0, 0), {
      code: "limit-file",
      message,
      hint: "Split it into files that extend each other.",
    });
    return parsed;
  }
  const openBlocks = [root];
  const printed = new Map<Line[], LogicalLine[]>();
  let previous: LogicalLine | undefined;
  for (const logicalLine of logicalLinesOf(source.text, source.skimmed)) {
    if (parser.diagnostics.length > LIMITS.messages && parser.diagnostics.at(-1)?.severity === "error") break;
    const above = openBlocks.at(-1) === root ? undefined : previous;
    previous = logicalLine;
    while ((openBlocks.at(-1) ?? root).indent >= logicalLine.indent) openBlocks.pop();
    const parent = openBlocks.at(-1) ?? root;
    const span = parser.locate(logicalLine.start, logicalLine.end);
    if (openBlocks.length > LIMITS.nesting && !parent.broken) {
      parser.error(span, {
        code: "limit-nesting",
        message: `Blocks nest deeper here than the limit of ${LIMITS.nesting}.`,
        hint: "Move the inner steps to an event of their own.",
      });
      parent.body.push({ form: "broken", span, colon: true, body: [] });
      parent.broken = true;
      continue;
    }
    if (parent.broken) {
      parser.suppressNamesIn(logicalLine);
      continue;
    }
    if (above && !logicalLine.cells && !above.cells && dependsOnTabs(above, logicalLine)) {
      const message = "One of this line and the line above is indented with tabs, and the other with spaces.";
      parser.error(span, {
        code: "mixed-indent",
        message,
        hint: "Which is further in depends on how wide a tab is. Use only spaces, or only tabs.",
      });
    } else if (!logicalLine.cells && parent.bodyIndent !== undefined && parent.bodyIndent !== logicalLine.indent) {
      const hint =
        "The lines of a block start in the same column. Only a line that ends in a colon has others indented under it.";
      parser.error(span, { code: "uneven-indent", message: "This line does not line up with the one above it.", hint });
    }
    if (!logicalLine.cells) parent.bodyIndent ??= logicalLine.indent;
    if (logicalLine.cells) {
      printed.set(parent.body, [...(printed.get(parent.body) ?? []), logicalLine]);
      // Its place is kept, and the rows are put there once all of them are known.
      if (printed.get(parent.body)!.length === 1) parent.body.push(PRINTED_ROWS);
      continue;
    }
    const line = parser.parseLine(logicalLine, parent.line ? entryListModeUnder(parent.line) : "none", parent !== root);
    parent.body.push(line);
    const last = innermost(line);
    const blockOwner = TAKES_BLOCK.has(last.form)
      ? last
      : line.form === "creature" || line.form === "feature"
        ? line
        : undefined;
    if (blockOwner)
      openBlocks.push({
        line: blockOwner,
        body: blockOwner.body,
        indent: logicalLine.indent,
        broken: blockOwner.form === "broken",
      });
  }
  for (const [body, rows] of printed)
    body.splice(
      body.indexOf(PRINTED_ROWS),
      1,
      ...linesOfPrintedTable(
        rows,
        body.some(({ form }) => form === "roll"),
        parser,
      ),
    );
  checkBlocks(parser, root.body, true);
  return parsed;
}

/** Parses less than a line, such as the argument of `--by` or a formula in a text's braces. */
export function parseFragment<Result>(
  source: Source,
  rule: GrammarRule<Result>,
  within?: Span,
): { result?: Result; diagnostics: Diagnostic[] } {
  const parser = new LineParser(source);
  const [start, end] = within ? [within.start, within.end] : [0, source.text.length];
  const { tokens } = T.lex(source.text.slice(start, end), start);
  return {
    result: parser.parse({ start, end, indent: 0, margin: "", tokens }, rule, false),
    diagnostics: parser.diagnostics,
  };
}
