// The cells of a CSV file with any delimiter, or of a Markdown table.
import Papa from "papaparse";
import { fail, type Source, blankCodeFences } from "../../syntax/index.ts";

export interface SpreadsheetRow {
  /** Counted as the spreadsheet counts it. */
  number: number;
  cells: string[];
}

export interface Spreadsheet {
  headings: string[];
  /** The rows below the headings that are not empty. */
  rows: SpreadsheetRow[];
  /** The headings of a further table, which is not among the rows. */
  otherTable?: SpreadsheetRow;
}

interface ParsedGrid {
  rows: (SpreadsheetRow & { isHeader?: boolean })[];
  /** The number of a row whose quote runs on into the next. */
  unclosed?: number;
}

const DELIMITERS = [",", ";", "\t", "|"];

/** A joiner is part of the text only inside an emoji, or a script such as Persian. */
const INVISIBLE = /[\u200b\u200e\u200f\ufeff]|(?<!\P{ASCII})[\u200c\u200d]+|[\u200c\u200d](?!\P{ASCII})/gu;

/** Removes stray spaces of any sort, and the marks with which a spreadsheet keeps a cell as text. */
const tidyCell = (cell: string): string =>
  cell
    .replace(INVISIBLE, "")
    .trim()
    .replace(/^="(.*)"$/s, "$1")
    .replace(/^'/, "")
    .replace(/^"([^"]*)"$/, "$1")
    .replace(/[^\S\n]+/g, " ")
    .trim();

/** Quotes as people type them: `"5" tall` is one cell, and a space may come before a quoted one. */
function withStrictQuotes(text: string, delimiter: string): string {
  const quoted = new RegExp(`(?<=^|[${delimiter}\\n]) *("[^"]*(?:""[^"]*)*"(?!"))([^${delimiter}\\n]*)`, "g");
  return text.replace(quoted, (whole, inQuotes: string, after: string) => {
    if (!after.trim()) return inQuotes;
    return inQuotes.includes("\n") ? whole : `"${whole.replaceAll('"', '""')}"`;
  });
}

function csvGrid(text: string, delimiter: string): ParsedGrid {
  const { data, errors } = Papa.parse<string[]>(withStrictQuotes(text, delimiter), { delimiter, newline: "\n" });
  const misquoted = errors.find(({ type }) => type === "Quotes");
  return {
    rows: data.map((cells, index) => ({ number: index + 1, cells: cells.map(tidyCell) })),
    unclosed: misquoted && (misquoted.row ?? 0) + 1,
  };
}

/** The line under a Markdown table's headings, such as `|---|:-:|`. */
const isHeaderDivider = (line = ""): boolean => /^[\s|:-]+$/.test(line) && line.includes("|") && line.includes("-");

const withoutMarkup = (cell: string): string =>
  cell
    .replace(/<br\s*\/?>/gi, "\n")
    .replace(/\[([^[\]]*)\]\([^()]*\)|\[\[([^[\]]*)\]\]/g, "$1$2")
    .replace(/(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)\1(?!\w)/g, "$2")
    .replace(/\\([^\w\s])/g, "$1");

/** The prose around a table is no part of it. */
function markdownGrid(lines: readonly string[]): ParsedGrid {
  const rows: ParsedGrid["rows"] = [];
  lines.forEach((line, index) => {
    if (!line.includes("|") || isHeaderDivider(line)) return;
    const cells = line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(/(?<!\\)\|/);
    const isHeader = isHeaderDivider(lines[index + 1]);
    rows.push({ number: index + 1, cells: cells.map((cell) => tidyCell(withoutMarkup(cell))), isHeader });
  });
  return { rows };
}

const widthOf = (row: SpreadsheetRow | undefined): number => row?.cells.filter(Boolean).length ?? 0;

/** Tests for the heading of the column of names, by which the row of headings is found. */
interface NameTests {
  isName: (cell: string) => boolean;
  /** Such as `Monster`, which a title or a creature's row may hold too. */
  mayBeName: (cell: string) => boolean;
}

/** A title above the headings has only one cell, so a wider row is preferred. */
function headerOf({ rows }: ParsedGrid, { isName, mayBeName }: NameTests): SpreadsheetRow | undefined {
  const named = rows.filter(({ cells }) => cells.some(isName));
  let widest = 0;
  for (const row of rows) {
    if (widthOf(row) > widest && row.cells.some(mayBeName)) named.push(row);
    widest = Math.max(widest, widthOf(row));
  }
  return named.find((row) => widthOf(row) > 1) ?? named[0];
}

/** The headings are the first row with a heading for names. Failing that, they are the first row of several cells. */
export function readSpreadsheet({ name, text }: Source, nameTests: NameTests): Spreadsheet {
  const plain = blankCodeFences(text)
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");
  const lines = plain.split("\n");
  const isMarkdown = lines.some((line, index) => isHeaderDivider(line) && lines[index - 1]?.includes("|"));
  const grids = isMarkdown ? [markdownGrid(lines)] : DELIMITERS.map((delimiter) => csvGrid(plain, delimiter));
  const named = grids.map((grid) => ({ ...grid, header: headerOf(grid, nameTests) }));
  const readings = named.some(({ header }) => header)
    ? named
    : grids.map((grid) => ({ ...grid, header: grid.rows.find((row) => widthOf(row) > 1) }));
  const { rows, header, unclosed } = readings.reduce((best, next) =>
    widthOf(next.header) > widthOf(best.header) ? next : best,
  );
  if (unclosed !== undefined)
    fail({
      code: "unclosed-text",
      message: `${name}, row ${unclosed}: a quote is never closed.`,
      hint: "Close it, or save the file again from the spreadsheet.",
    });
  if (!header) return { headings: [], rows: [] };
  const textOf = ({ cells }: SpreadsheetRow): string => cells.join().replace(/,+$/, "").toLowerCase();
  const headerText = textOf(header);
  const below = rows.filter((row) => row.number > header.number && widthOf(row) > 0 && textOf(row) !== headerText);
  const nameAt = header.cells.findIndex(nameTests.isName);
  const otherTable = below.find(({ isHeader, cells }) => isHeader || nameTests.isName(cells[nameAt] ?? ""));
  return {
    headings: header.cells,
    rows: below.filter(({ number }) => number < (otherTable?.number ?? Infinity)),
    otherTable,
  };
}
