// Checks that the rows of a table cover each total that its dice can show, exactly once.
import type { Expression, Line, Pattern, Span } from "../../../grammar/index.ts";
import { digitFaces, type Formula, formulasIn, type Happening } from "../../graph/index.ts";
import { textAt } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { withDashAsRange } from "../expressions/dice.ts";
import type { Report } from "../report.ts";
import type { Scope } from "../scope.ts";
import { constantOf, sourceText } from "../types.ts";

const MAX_TOTALS = 10_000;

const range = (low: number, high: number): number[] | undefined =>
  high - low < MAX_TOTALS ? Array.from({ length: high - low + 1 }, (_, index) => low + index) : undefined;

/** The totals that plain dice can show, when that is known before play. */
function totalsOf(dice: Formula): number[] | undefined {
  const constant = constantOf(dice);
  if (constant !== undefined) return [constant];
  if (dice.op === "pool") {
    const count = constantOf(dice.count);
    const sides = constantOf(dice.sides);
    if (dice.digits) return count === 1 && sides && dice.notation.length === 0 ? digitFaces(sides) : undefined;
    const [keep, ...more] = dice.notation;
    const kept = !keep
      ? count
      : more.length === 0 && (keep.word === "kh" || keep.word === "kl")
        ? keep.amount
          ? constantOf(keep.amount)
          : 1
        : undefined;
    return count !== undefined && sides && kept !== undefined
      ? range(Math.min(kept, count), Math.min(kept, count) * sides)
      : undefined;
  }
  if (dice.op !== "join" || !["+", "-", "*"].includes(dice.operator)) return undefined;
  const left = totalsOf(dice.left);
  const right = totalsOf(dice.right);
  if (!left || !right || left.length * right.length > MAX_TOTALS) return undefined;
  const apply = (a: number, b: number): number =>
    dice.operator === "+" ? a + b : dice.operator === "-" ? a - b : a * b;
  return [...new Set(left.flatMap((a) => right.map((b) => apply(a, b))))].sort((a, b) => a - b);
}

function plainNumber(expression: Expression): number | undefined {
  if (expression.form === "negate") return expression.operand.form === "number" ? -expression.operand.value : undefined;
  return expression.form === "number" ? expression.value : undefined;
}

interface TableRow {
  low: number;
  high: number;
  span: Span;
}

function rowOf(pattern: Pattern): TableRow | undefined {
  const { from, to } = withDashAsRange(pattern);
  const first = plainNumber(from);
  const low = to === "less" ? -Infinity : first;
  const high = to === "more" ? Infinity : typeof to === "object" ? plainNumber(to) : first;
  return low === undefined || high === undefined ? undefined : { low, high, span: pattern.span };
}

function rowsOf(lines: readonly Line[]): TableRow[] | undefined {
  const rows = lines.flatMap((line) => (line.form === "on" ? line.patterns : [])).map(rowOf);
  return rows.every((row) => row !== undefined) ? rows.sort((a, b) => a.low - b.low) : undefined;
}

/** On a d100 table, `00` is 100, and so `00-04` is 100 and then 1 to 4. A row for 100 itself leaves `00` as 0. */
export function withZerosOnTop(lines: readonly Line[], before: readonly Line[]): Line[] {
  const [roll, another] = before.filter((line) => line.form === "roll");
  const die =
    roll?.dice.form === "pool" && !another && (!roll.dice.count || plainNumber(roll.dice.count) === 1)
      ? roll.dice
      : undefined;
  const top = die?.notation.length === 0 && die.die !== "fate" && "form" in die.die ? plainNumber(die.die) : undefined;
  const isOpen = lines.some(({ form }) => form === "otherwise") && top === 10;
  if (top === undefined || !/^10+$/.test(String(top)) || isOpen || rowsOf(lines)?.some(({ high }) => high >= top))
    return [...lines];
  const onTop = (pattern: Pattern): Pattern[] => {
    const { from, to, span } = withDashAsRange(pattern);
    if (from.form !== "number" || from.zeros !== String(top).length - 1 || to === "less") return [pattern];
    const highest: Pattern = { from: { ...from, value: top }, span };
    return to ? [highest, { from: { ...from, value: 1 }, to, span }] : [highest];
  };
  return lines.map((line) => (line.form === "on" ? { ...line, patterns: line.patterns.flatMap(onTop) } : line));
}

/** The rows of a table for its odds. A row's words are what it says, or else its own lines. */
export function describeRows(lines: readonly Line[], scope: Scope): Happening["rows"] {
  if (!rowsOf(lines) || lines.some((line) => line.form === "otherwise" && line.condition)) return undefined;
  const finite = (bound: number): number | undefined => (Number.isFinite(bound) ? bound : undefined);
  const textOf = (span: Span): string => textAt(scope.checker.sources, span).replaceAll("\\|", "|");
  const said = (line: Line): string[] => {
    if (line.form !== "say") return [];
    const cells = line.cells?.map(({ heading, span }) => (heading ? `${heading}: ` : "") + textOf(span));
    return [cells?.join("; ") ?? line.text.text];
  };
  return lines.map((line) => {
    const rows = line.form === "on" ? line.patterns.flatMap((pattern) => rowOf(pattern) ?? []) : [];
    const words = line.body.flatMap(said);
    return {
      ranges: rows.map(({ low, high }) => ({ from: finite(low), to: finite(high) })),
      text: words.length > 0 ? words.join(" ") : line.body.map(({ span }) => sourceText(scope, span)).join("; "),
    };
  });
}

/** A row such as `on 1 to 10` shows that the table was written for one die of 66 sides. */
function warnOfDigits(rows: readonly TableRow[], totals: readonly number[], report: Report): void {
  const row = rows.find(({ low }) => Number.isFinite(low) && !totals.includes(low));
  if (row)
    report.warn(
      row.span,
      "digit-dice",
      `${row.low} cannot be rolled: these are d6s read as digits, from ${totals[0]} to ${totals.at(-1)}.`,
      "Write the rows as 11 to 16, 21 to 26 and so on. For one die with that many sides, write `1d(66)`.",
    );
}

/** A table has exactly one row for each total. */
export function checkRows(
  name: string,
  at: Span,
  lines: readonly Line[],
  dice: Formula | undefined,
  report: Report,
): void {
  const rows = rowsOf(lines);
  if (!rows || rows.length === 0) return;
  const between: string[] = [];
  let reached = -Infinity;
  rows.forEach(({ low, high, span: where }, index) => {
    if (low > high)
      report.error(where, "table-backwards", "This range runs backwards.", `Write \`${high} to ${low}\`.`);
    else if (index > 0 && low <= reached)
      report.error(
        where,
        "table-overlap",
        `${name} has two rows for ${Number.isFinite(low) ? low : high}.`,
        "Each total belongs to one row.",
      );
    else if (index > 0 && low > reached + 1)
      between.push(low === reached + 2 ? `${reached + 1}` : `${reached + 1} to ${low - 1}`);
    reached = Math.max(reached, high, low);
  });
  const totals = dice && totalsOf(dice);
  if (totals && formulasIn(dice).some((formula) => formula.op === "pool" && formula.digits))
    warnOfDigits(rows, totals, report);
  if (lines.some(({ form }) => form === "otherwise")) return;
  const missing =
    totals
      ?.filter((total) => !rows.some(({ low, high }) => Math.min(low, high) <= total && total <= Math.max(low, high)))
      .map(String) ?? between;
  if (missing.length > 0)
    report.error(
      at,
      "table-gap",
      `${name} has no row for ${listed(missing)}.`,
      `Add \`on ${missing[0]}:\`, widen a row, or end the table with \`otherwise:\`.`,
    );
}
