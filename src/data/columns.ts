// What a spreadsheet's columns mean under a ruleset.
import type { Pieces } from "../check/pieces.ts";
import { didYouMean, fail } from "../syntax/diagnostic.ts";
import { keyOf, type Source } from "../syntax/source.ts";
import { type Row, splitIndex } from "./cells.ts";
import { isNameHeading, readSpreadsheet } from "./spreadsheet.ts";

const BLANK = /^(?:[-–—]*|n\/a)$/i;

/** What each column holds: features, a value, or nothing that the rules know. */
function column(heading: string, file: string, pieces: Pieces): "features" | "value" | undefined {
  const { checker, report } = pieces;
  const { entities } = checker;
  const named = entities.peek(splitIndex(heading)[0], ["stat", "feature"]);
  if (named?.form === "stat" && keyOf(named.name) === keyOf(splitIndex(heading)[0])) return "value";
  if (/^(?:features?|from|base|tactic)$/i.test(heading) || entities.kind(heading)) return "features";
  if (named?.form === "stat" || named?.form === "feature") return "value";
  if (/^notes?$/i.test(heading)) return undefined;
  const { span } = pieces.name(`${file}, headings`, heading);
  const hint =
    didYouMean(heading, entities.names("stat", "kind", "feature")) ??
    "A heading is Name, From, Features, Notes, a kind, a stat or a track.";
  report.warn(span, "unknown-column", `The rules have nothing called ${heading}, so that column is not used.`, hint);
  return undefined;
}

export function rowsOf(source: Source, pieces: Pieces): Row[] {
  const { headings: written, rows } = readSpreadsheet(source);
  const headings = written.map((heading) => heading.replace(/[\s_]+/g, " ").replace(/\s*[:*]$/, ""));
  const nameAt = written.findIndex(isNameHeading);
  const columns = headings.map((heading, index) =>
    index === nameAt || !heading ? undefined : column(heading, source.name, pieces),
  );
  const twice = headings.find(
    (heading, index) =>
      columns[index] === "value" && headings.findIndex((other) => keyOf(other) === keyOf(heading)) < index,
  );
  if (twice !== undefined)
    fail({
      code: "declared-twice",
      message: `${source.name} has two columns headed ${twice}.`,
      hint: "Remove one of them.",
    });
  const last = rows.at(-1);
  const endsInTotals =
    last !== undefined && /^(?:grand )?(?:totals?|sum|average)\s*:?$/i.test(last.cells[nameAt] ?? "");
  if (endsInTotals) {
    const { span } = pieces.name(`${source.name}, row ${last.number}`, last.cells[nameAt] ?? "");
    pieces.report.warn(
      span,
      "totals-row",
      "This row looks like the sheet's totals, so it is not used.",
      "If it is a creature, move it up from the last row.",
    );
  }
  return rows.slice(0, endsInTotals ? -1 : undefined).map(({ number, cells }) => {
    const row: Row = { place: `${source.name}, row ${number}`, name: cells[nameAt] ?? "", features: [], values: [] };
    cells.forEach((cell, index) => {
      const field = headings[index] ?? "";
      if (BLANK.test(cell)) return;
      if (index >= headings.length)
        fail({
          code: "bad-field",
          message: `${row.place}: "${cell}" lies past the last heading.`,
          hint: "If a cell holds a list with commas, put it in quotes.",
        });
      if (columns[index] === "value") row.values.push([field, cell]);
      const listed =
        columns[index] === "features" && keyOf(cell) !== "none" ? cell.split(/[,;\n|]/).map((one) => one.trim()) : [];
      for (const feature of listed) if (feature) row.features.push([field, feature]);
    });
    return row;
  });
}
