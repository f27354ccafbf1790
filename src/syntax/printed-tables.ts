// Turns the rows of a pasted table into the lines that they stand for:
//
//   | d6  | Sky  |        roll d6
//   | 1-2 | Rain |   →    on 1-2: say "Rain"
import { type Expression, type Line, type Locate, type PrintedCell, type Span, T } from "../../grammar/index.ts";
import { type Cell, HEADING_DICE, TOTALS } from "./cells.ts";
import type { DiagnosticBody } from "./diagnostic.ts";
import type { LogicalLine } from "./layout.ts";
import { parseWithRecovery } from "./recovery.ts";

interface Reader {
  locate: Locate;
  error(span: Span, body: DiagnosticBody): undefined;
}

const isRule = (cells: readonly Cell[]): boolean => cells.every(({ text }) => /^[-:=\s]*$/.test(text));

/** Parses a line that stands for a cell. Everything in it has the span of that cell. */
function lineFor(written: string, span: Span): Line | undefined {
  const logicalLine = { start: 0, end: written.length, indent: 0, margin: "", tokens: T.lex(written, 0).tokens };
  const attempt = parseWithRecovery(
    logicalLine,
    written,
    (grammar) => grammar.line("none", true),
    () => span,
  );
  return "result" in attempt ? attempt.result : undefined;
}

/** The dice that a table with no heading must be for, to judge by its lowest and highest totals. */
function diceSpanning(rows: readonly Line[]): string | undefined {
  const numbersIn = (part: Expression | string | undefined): number[] => {
    if (typeof part !== "object") return [];
    if (part.form === "arithmetic") return [part.left, part.right].flatMap(numbersIn);
    return part.form === "number" ? [part.zeros ? 10 ** part.zeros : part.value] : [];
  };
  const totals = rows.flatMap((row) =>
    row.form === "on" ? row.patterns.flatMap(({ from, to }) => [from, to].flatMap(numbersIn)) : [],
  );
  const isOpen = rows.some((row) => row.form === "on" && row.patterns.some(({ to }) => typeof to === "string"));
  const low = Math.min(...totals);
  const high = Math.max(...totals);
  if (isOpen || totals.length === 0) return undefined;
  if (low === 11 && high === 66) return "d66";
  return low >= 1 && high % low === 0 ? `${low}d(${high / low})` : undefined;
}

export function linesOfPrintedTable(printed: readonly LogicalLine[], hasRoll: boolean, reader: Reader): Line[] {
  const spanOf = ({ start, text }: Cell): Span => reader.locate(start, start + text.length);
  const table = printed.map(({ cells = [] }) => cells).filter((cells) => !isRule(cells));
  const headings = table[0]?.[0] && !TOTALS.test(table[0][0].text) ? table.shift()! : [];
  // A long table is often printed as several side by side, each with its own column of totals.
  const starts = headings.flatMap(({ text }, column) =>
    column > 0 && text && text === headings[0]!.text ? [column] : [],
  );
  const rows = [0, ...starts].flatMap((first, block) =>
    table.flatMap((cells): Line[] => {
      const [totals, ...rest] = cells.slice(first, starts[block]);
      if (!totals || [totals, ...rest].every(({ text }) => text === "")) return [];
      const span = spanOf(totals);
      const row = TOTALS.test(totals.text) ? lineFor(`on ${totals.text}:`, span) : undefined;
      if (!row) {
        const hint = "Start each row with its totals, such as `3`, `1-2` or `5+`. Only the first row may be a heading.";
        reader.error(span, {
          code: "table-row",
          message: `\`${totals.text}\` is not a total that can be rolled.`,
          hint,
        });
        return [{ form: "broken", span, colon: true, body: [] }];
      }
      const said = rest.flatMap((cell, index): PrintedCell[] =>
        cell.text
          ? [
              {
                heading: rest.length > 1 ? headings[first + 1 + index]?.text || undefined : undefined,
                span: spanOf(cell),
              },
            ]
          : [],
      );
      const text = { text: rest.map((cell) => cell.text).join(" "), span: said[0]?.span ?? span };
      return [{ ...row, body: [{ form: "say", text, cells: said, span: text.span, colon: false, body: [] }] }];
    }),
  );
  const [heading = table[0]?.[0]] = headings;
  if (hasRoll || !heading) return rows;
  const dice = (headings.length > 0 ? HEADING_DICE.exec(heading.text)?.[0] : undefined) ?? diceSpanning(rows);
  const roll = dice === undefined ? undefined : lineFor(`roll ${dice}`, spanOf(heading));
  if (roll) return [roll, ...rows];
  const hint = "Put a line such as `roll 1d6` above the rows, or name the dice in the first heading.";
  reader.error(spanOf(heading), { code: "table-row", message: "Which dice is this table rolled with?", hint });
  return [{ form: "broken", span: spanOf(heading), colon: true, body: [] }];
}
