// Checks that the rows of a table cover each total that its dice can show, exactly once.
import type { Expression, Line, Span } from "../../../grammar/index.ts";
import { digitFaces, type Formula, formulasIn } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Report } from "../report.ts";
import { constantOf } from "../types.ts";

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

function rowsOf(lines: readonly Line[]): TableRow[] | undefined {
  const rows = lines
    .flatMap((line) => (line.form === "on" ? line.patterns : []))
    .map(({ from, to, span: at }) => {
      const first = plainNumber(from);
      const [low, high] =
        to === "less" ? [-Infinity, first] : [first, to === "more" ? Infinity : to ? plainNumber(to) : first];
      return low === undefined || high === undefined ? undefined : { low, high, span: at };
    });
  return rows.every((row) => row !== undefined) ? rows.sort((a, b) => a.low - b.low) : undefined;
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
