import { type Expression, type Name, type PrintedCell, type Span, unquote } from "../../../grammar/index.ts";
import type { Message } from "../../graph/index.ts";
import { parseFragment, type Source } from "../../syntax/index.ts";
import { parseCached } from "../load/files.ts";
import { type Scope, UNKNOWN } from "../scope.ts";
import { shown } from "../types.ts";

/** Checks text in which `{a formula}` is interpolated. It reads the source, so that each formula gets its true span. */
export const checkMessage = ({ span }: Name, scope: Scope): Message =>
  checkText({ ...span, start: span.start + 1, end: span.end - 1 }, scope);

/** The cells of a pasted row, each after the heading of its column. */
export const checkCells = (cells: readonly PrintedCell[], scope: Scope): Message =>
  cells.flatMap(({ heading, span }, index) => [
    ...(index > 0 ? ["; "] : []),
    ...(heading === undefined ? [] : [`${heading}: `]),
    ...checkText(span, scope).map((part) => (typeof part === "string" ? part.replaceAll("\\|", "|") : part)),
  ]);

function parseInterpolated(source: Source, within: Span, { report }: Scope): Expression | undefined {
  const { interpolated } = parseCached(source);
  const known = interpolated[within.start];
  if (known) return known;
  const { result, diagnostics } = parseFragment(source, (grammar) => grammar.expression(), within);
  for (const diagnostic of diagnostics) report.add(diagnostic);
  if (result && diagnostics.length === 0) interpolated[within.start] = result;
  return result;
}

function checkText(span: Span, scope: Scope): Message {
  const source = scope.checker.sources.find(({ name }) => name === span.file);
  if (!source) return [];
  let { start } = span;
  return source.text
    .slice(start, span.end)
    .split(/(\{[^{}]+\})/)
    .flatMap((segment, index): Message => {
      const within = { ...span, start: start + 1, end: start + segment.length - 1 };
      start += segment.length;
      if (index % 2 === 0) return segment ? [unquote(`"${segment}"`)] : [];
      const result = parseInterpolated(source, within, scope);
      const checked = result ? scope.checker.formula(result, scope) : UNKNOWN;
      const isStoredDice = checked.sort === "dice" && ["stat", "part"].includes(checked.formula.op);
      return [isStoredDice ? { sort: "dice", formula: checked.formula } : shown(checked, scope, result?.span ?? span)];
    });
}
