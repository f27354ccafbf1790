// Tables and bars for a terminal.
import { printable } from "../util/index.ts";
import { colours } from "./output.ts";

const BAR_WIDTH = 28;
const EIGHTHS = " ▏▎▍▌▋▊▉";

export function bar(amount: number, most: number): string {
  const eighths = Math.round((BAR_WIDTH * 8 * Math.abs(amount)) / (most || 1));
  return ((amount < 0 ? "░" : "█").repeat(eighths >> 3) + (amount < 0 ? "" : EIGHTHS[eighths & 7])).trimEnd();
}

/** Lays out a table. A heading that starts with `>` aligns its column right. Columns that no row fills are left out. */
export function columns(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const cells = [headings.map((heading) => heading.replace(/^>/, "")), ...rows].map((row) =>
    row.map((cell) => printable(cell).replace(/\s/g, " ")),
  );
  const widths = headings.map((_, column) =>
    rows.some((row) => row[column]) ? cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0) : 0,
  );
  const line = (row: readonly string[]): string =>
    widths
      .flatMap((width, column) =>
        width === 0
          ? []
          : [
              headings[column]!.startsWith(">")
                ? (row[column] ?? "").padStart(width)
                : (row[column] ?? "").padEnd(width),
            ],
      )
      .join("  ")
      .trimEnd();
  return [colours.dim(line(cells[0]!)), ...cells.slice(1).map(line)].join("\n");
}

/** Breaks a paragraph into lines. */
export const wrapped = (text: string): string =>
  printable(text)
    .replace(/(.{1,100})(?: |$)/g, "$1\n")
    .trimEnd();
