// A table's cells as a reader wants them. The CSV keeps the plain numbers, which a spreadsheet can count with.
import { type Balance, percent, type ResultTable, signed } from "../engine/page.ts";

/** A `chance` is from 0 to 1. A `shift` is a change in one, and a `margin` its uncertainty, both shown in points. */
export type Unit = "chance" | "shift" | "margin";
type ResultRow = ResultTable["rows"][number];

/** The unit of a cell, or undefined for a plain number. */
export type UnitOf = (table: ResultTable, column: number, row: ResultRow) => Unit | undefined;

const CHANCES = new Set(["Chance", "Low (95%)", "High (95%)", "At least", "At most"]);
const COMPARED = new Map<string, Unit>([
  ["Before", "chance"],
  ["After", "chance"],
  ["Change", "shift"],
  ["Margin (95%)", "margin"],
]);

/** For the tables of odds, fights and comparisons, whose headings are fixed. */
export const byHeading: UnitOf = ({ headings }, column, row) => {
  const heading = headings[column] ?? "";
  if (CHANCES.has(heading)) return "chance";
  return row[headings.indexOf("Unit")] === "chance" ? COMPARED.get(heading) : undefined;
};

/** Between the rank and the coins, every number of a ranking of chances is in points, whatever its encounters are called. */
export const inRanking =
  ({ unit, coin }: Pick<Balance, "unit" | "coin">): UnitOf =>
  ({ headings }, column) => {
    if (unit !== "chance" || headings[column] === `In ${coin}` || headings[column] === "Rank") return undefined;
    return headings[column] === "Margin (95%)" ? "margin" : "shift";
  };

/** After the figures that vary, every number of a sweep is a chance. */
export const inSweep =
  (varied: number): UnitOf =>
  (_table, column) =>
    column >= varied ? "chance" : undefined;

/** A small chance keeps two figures, so that the tail of a roll can be read. */
const chanceText = (chance: number): string =>
  percent(chance, chance > 0 && chance < 0.01 ? Math.min(8, 1 - Math.floor(Math.log10(chance * 100))) : 1);

export function cellText(cell: ResultRow[number], unit: Unit | undefined): string {
  if (typeof cell !== "number") return String(cell ?? "");
  if (unit === "chance") return chanceText(cell);
  if (unit === "shift") return `${signed(cell * 100, 1)} points`;
  if (unit === "margin") return `± ${(cell * 100).toFixed(1)}`;
  return String(Number.isInteger(cell) ? cell : Number(cell.toPrecision(4)));
}
