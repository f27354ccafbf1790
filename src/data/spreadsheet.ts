// A roster as a spreadsheet saves it: any delimiter, title rows above the header, and empty rows anywhere.
import Papa from "papaparse";
import { fail } from "../syntax/diagnostic.ts";
import { unfenced } from "../syntax/layout.ts";
import type { Source } from "../syntax/source.ts";

export interface Spreadsheet {
  headings: string[];
  /** `number` counts as the spreadsheet does. */
  rows: { number: number; cells: string[] }[];
}

const DELIMITERS = [",", ";", "\t", "|"];

/** Spaces of any sort, and the marks with which a spreadsheet keeps a cell as text. */
const tidyCell = (cell: string): string =>
  cell
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .trim()
    .replace(/^="(.*)"$/s, "$1")
    .replace(/^'/, "")
    .replace(/^"(.*)"$/s, "$1")
    .replace(/[^\S\n]+/g, " ")
    .trim();

export const isNameHeading = (cell: string): boolean =>
  /^(?:(?:character|creature|monster)[ _]?)?name\s*[:*]?$/i.test(cell);

export function readSpreadsheet({ name, text }: Source): Spreadsheet {
  const lines = unfenced(text)
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n");
  const readings = DELIMITERS.map((delimiter) => {
    const { data, errors } = Papa.parse<string[]>(lines, { delimiter, newline: "\n" });
    const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map(tidyCell) }));
    const header = rows.find(({ cells }) => cells.some(isNameHeading));
    return { rows, header, errors, width: header?.cells.filter(Boolean).length ?? 0 };
  });
  const { rows, header, errors } = readings.reduce((best, next) => (next.width > best.width ? next : best));
  if (!header)
    return fail({
      code: "no-header",
      message: `${name} has no column headed Name.`,
      hint: "A roster has a row of headings such as Name, Traits, Speed, and then a row for each creature.",
    });
  const unclosed = errors.find(({ code }) => code === "MissingQuotes");
  if (unclosed)
    fail({
      code: "unclosed-text",
      message: `${name}, row ${(unclosed.row ?? 0) + 1}: a quote is never closed.`,
      hint: "Close it, or save the file again from the spreadsheet.",
    });
  const isData = ({ number, cells }: Spreadsheet["rows"][number]): boolean =>
    number > header.number &&
    cells.some(Boolean) &&
    !cells[0]?.startsWith("#") &&
    String(cells) !== String(header.cells);
  return { headings: header.cells, rows: rows.filter(isData) };
}
