// A spreadsheet's rows as sheets. Any cell that is not used, or whose meaning is guessed, gets a warning.
import type { Span } from "../../../grammar/index.ts";
import type { RequestChecker } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { type DiagnosticCode, didYouMean, fail, keyOf } from "../../syntax/index.ts";
import { LIMITS, listed } from "../../util/index.ts";
import { capOf } from "./caps.ts";
import { isNumeric, type RosterRow, sortOf } from "./cells.ts";
import { isPlainFigure, readFigure, type UnreadableCell } from "./figures.ts";
import type { Column } from "./headings.ts";
import type { SpreadsheetRow, Spreadsheet } from "./spreadsheet.ts";

const BLANK = /^(?:[-–—]*|n\/a)$/i;

const mappingHint = (heading: string, name: string): string => `--column "${heading} = ${name}"`;

function reportHeading(
  { heading, how, readAs, candidates = [] }: Column,
  file: string,
  requestChecker: RequestChecker,
): void {
  if (!heading || how === "exact" || how === "mapped") return;
  const { span } = requestChecker.name(`${file}, headings`, heading);
  if (how === "matched") {
    const hint = `To confirm it or to choose another, map the column: ${mappingHint(heading, readAs)}.`;
    return requestChecker.report.warn(span, "matched-column", `The column ${heading} is read as ${readAs}.`, hint);
  }
  const [first, second] = candidates;
  const reason =
    first === undefined
      ? `The rules have nothing called ${heading}`
      : second === undefined
        ? `Another column may be ${first} as well as ${heading}`
        : `${heading} could be ${listed(candidates)}`;
  const meant =
    first === undefined && didYouMean(heading, requestChecker.checker.symbols.names("stat", "kind", "feature"));
  const hint = meant || `Map it to a stat, a track, a kind or nothing: ${mappingHint(heading, first ?? "Notes")}.`;
  requestChecker.report.warn(span, "unknown-column", `${reason}, so that column is not used.`, hint);
}

class RowReader {
  private readonly file: string;
  private readonly columns: readonly Column[];
  private readonly graph: Graph;
  private readonly requestChecker: RequestChecker;
  /** The columns that already have a warning which covers all their cells. */
  private readonly warnedColumns = new Set<Column>();

  constructor(file: string, columns: readonly Column[], graph: Graph, requestChecker: RequestChecker) {
    this.file = file;
    this.columns = columns;
    this.graph = graph;
    this.requestChecker = requestChecker;
  }

  read({ number, cells }: SpreadsheetRow): RosterRow {
    const row: RosterRow = { place: `${this.file}, row ${number}`, name: "", features: [], values: [] };
    const caps: RosterRow["values"] = [];
    cells.forEach((cell, index) => {
      const column = this.columns[index];
      if (column?.role === "name") row.name = cell;
      if (BLANK.test(cell)) return;
      if (!column)
        fail({
          code: "bad-field",
          message: `${row.place}: "${cell}" lies past the last heading.`,
          hint: "If a cell holds a list with commas, put it in quotes.",
        });
      if (column.role === "value") this.addValue(row, column, cell, caps);
      else if (column.role === "count") this.addCount(row, column, cell);
      else if (column.role === "notes") row.notes = row.notes === undefined ? cell : `${row.notes}\n${cell}`;
      else if (column.role === "features" && keyOf(cell) !== "none") {
        const names = cell.split(/[,;\n|]/).map((one) => one.trim());
        for (const name of names) if (name) row.features.push([column.heading, name]);
      } else if (!column.heading && this.isFirstWarning(column)) {
        const message = `Column ${index + 1} has no heading, so it is not used.`;
        this.requestChecker.report.warn(
          this.spanOf(row, column, cell),
          "unknown-column",
          message,
          "Give it a heading.",
        );
      }
    });
    for (const [cap, figure] of caps) this.addCap(row, cap, String(figure));
    return row;
  }

  private spanOf({ place }: RosterRow, { heading }: Column, cell: string): Span {
    return this.requestChecker.name(heading ? `${place}, ${heading}` : place, cell).span;
  }

  private isFirstWarning(column: Column): boolean {
    return !this.warnedColumns.has(column) && Boolean(this.warnedColumns.add(column));
  }

  /** A bad cell is only a warning in a column whose meaning was guessed, since the guess may be what is wrong. */
  private refuse(row: RosterRow, column: Column, cell: string, { code, message, hint, isMinor }: UnreadableCell): void {
    const span = this.spanOf(row, column, cell);
    if (isMinor || column.how === "matched")
      this.requestChecker.report.warn(span, "unused-cell", `${message}, so this ${column.readAs} is not used.`, hint);
    else this.requestChecker.report.error(span, code, `${message}.`, hint);
  }

  private addCount(row: RosterRow, column: Column, cell: string): void {
    const count = Number(/^[x×]? ?(\d+)(?:\.0{1,2}| ?[x×])?$/i.exec(cell)?.[1]);
    if (count <= LIMITS.creatures) row.count = count;
    else
      this.refuse(row, column, cell, {
        code: "bad-number",
        message: `${cell} is not a whole number from 0 to ${LIMITS.creatures}`,
        hint: "The row stands for one creature. Write how many there are.",
        isMinor: true,
      });
  }

  private addValue(row: RosterRow, column: Column, cell: string, caps: RosterRow["values"]): void {
    const field = column.readAs;
    const sort = sortOf(field, this.requestChecker.checker);
    if (!isNumeric(sort)) return void row.values.push([field, cell]);
    const cap = capOf(field, this.graph);
    const takesDice = sort !== "number";
    const figure = readFigure(cell, { takesDice, isCapped: cap !== undefined });
    if ("code" in figure) return this.refuse(row, column, cell, figure);
    if (column.how === "matched" && !isPlainFigure(figure.text, takesDice)) {
      const message = `${cell} is not plainly a whole number`;
      return this.refuse(row, column, cell, { code: "bad-number", message, hint: "Write digits alone." });
    }
    row.values.push([field, figure.text]);
    if (cap !== undefined && figure.outOf !== undefined) caps.push([cap, figure.outOf]);
    if (figure.aside !== undefined && this.isFirstWarning(column))
      this.requestChecker.report.warn(
        this.spanOf(row, column, cell),
        "part-of-cell",
        `${cell} is read as ${figure.text}, and others like it in this column in the same way.`,
        "If that is not meant, leave only the figure that is.",
      );
  }

  /** The 12 of `5 / 12`, which the row may also give in a column of its own. */
  private addCap(row: RosterRow, cap: string, figure: string): void {
    const given = row.values.find(([field]) => field === cap)?.[1];
    if (given === undefined) row.values.push([cap, figure]);
    else if (Number(given) !== Number(figure))
      this.requestChecker.report.warn(
        this.requestChecker.name(row.place, `${cap} = ${given}`).span,
        "unused-cell",
        `This row gives ${cap} as both ${given} and ${figure}, and ${given} is used.`,
        "Make the two agree.",
      );
  }
}

/** Leaves out comments, and a last row of totals. `#1` numbers a row. */
function creatureRows(
  { rows, otherTable }: Spreadsheet,
  nameAt: number,
  file: string,
  requestChecker: RequestChecker,
): SpreadsheetRow[] {
  const leaveOut = ({ number, cells }: SpreadsheetRow, code: DiagnosticCode, message: string, hint: string): false => {
    requestChecker.report.warn(
      requestChecker.name(`${file}, row ${number}`, cells.filter(Boolean).join(", ")).span,
      code,
      message,
      hint,
    );
    return false;
  };
  if (otherTable)
    leaveOut(
      otherTable,
      "unused-row",
      "A table with other headings starts here, so the rest of the file is not used.",
      "Give each table a file of its own.",
    );
  const last = rows.at(-1);
  return rows.filter((row) => {
    const [first = "", ...rest] = row.cells;
    const isAlone = !rest.some(Boolean);
    if (first.startsWith("#") && !/^#(?:\d| \d+$)/.test(first))
      return isAlone && /^#+(?: |$)/.test(first)
        ? false
        : leaveOut(
            row,
            "unused-row",
            "This row starts with #, so it is not used.",
            "If it is a creature, remove the #.",
          );
    if (row !== last || !/^(?:grand )?(?:totals?|sum|average)\s*:?$/i.test(row.cells[nameAt] ?? "")) return true;
    return leaveOut(
      row,
      "totals-row",
      "This row looks like the sheet's totals, so it is not used.",
      "If it is a creature, move it up from the last row.",
    );
  });
}

export function rowsOf(
  sheet: Spreadsheet & { columns: Column[] },
  file: string,
  graph: Graph,
  requestChecker: RequestChecker,
): RosterRow[] {
  const { columns } = sheet;
  const nameAt = columns.findIndex(({ role }) => role === "name");
  const first = columns.find(({ heading }) => heading)?.heading;
  if (nameAt < 0)
    fail({
      code: "no-header",
      message: `${file} has no column headed Name.`,
      hint: `A roster has a row of headings such as Name, Traits, Speed, and then a row for each creature.${
        first === undefined ? "" : ` If another column has the names, map it: ${mappingHint(first, "Name")}.`
      }`,
    });
  for (const column of columns) reportHeading(column, file, requestChecker);
  const reader = new RowReader(file, columns, graph, requestChecker);
  return creatureRows(sheet, nameAt, file, requestChecker).map((row) => reader.read(row));
}
