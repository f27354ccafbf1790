// Characters and monsters as data. Each field becomes an entry of a `creature` line, and is checked as one.
import type { Span } from "../../../grammar/index.ts";
import { checkBuild, RequestChecker, type RosterEntry, type Ruleset } from "../../check/index.ts";
import { type Diagnostic, fail, keyOf, type Source } from "../../syntax/index.ts";
import { known, LIMITS, withCommas } from "../../util/index.ts";
import type { Sheet } from "../formats/formats.ts";
import { openStored, repeatedFields } from "../formats/stored.ts";
import { type Built, raiseCaps, reportOverridden } from "./caps.ts";
import { featureEntry, type Row, valueEntries } from "./cells.ts";
import { rowsOf } from "./columns.ts";
import { type Column, type ColumnMapping, readHeadings } from "./headings.ts";

export interface Roster {
  creatures: (RosterEntry & {
    span: Span;
    /** Its fields as they were read, with its notes. */
    sheet: Sheet;
    /** How many the row stands for, where a spreadsheet says. */
    count?: number;
  })[];
  /** For a spreadsheet: how each column was read. */
  columns?: Column[];
  warnings: Diagnostic[];
  sources: Source[];
}

type RosterCreature = Roster["creatures"][number];

function creatureOf(row: Row, name: string, span: Span, pieces: RequestChecker): RosterCreature {
  const { place, features, values, notes, count } = row;
  const entries = [
    ...features.map(([field, text]) => featureEntry(`${place}, ${field}`, text, pieces)),
    ...values.flatMap(([field, cell]) => valueEntries(`${place}, ${field}`, field, cell, pieces)),
  ];
  const sheet = {
    name,
    features: features.map(([, feature]) => feature),
    values: Object.fromEntries(values),
    ...(notes && { notes }),
  };
  return { name, span, build: checkBuild(entries, pieces.scope, true).build, sheet, count };
}

function creaturesOf(rows: readonly Row[], file: string, pieces: RequestChecker): Roster["creatures"] {
  if (rows.length > LIMITS.rosterRows)
    fail({
      code: "limit-roster",
      message: `${file} has more creatures than the limit of ${withCommas(LIMITS.rosterRows)}.`,
      hint: "Split it into several files.",
    });
  if (rows.length === 0)
    fail({
      code: "no-creatures",
      message: `${file} lists no creatures.`,
      hint: 'Give each one a row, or an item in "creatures".',
    });
  const seen = new Map<string, string>();
  return rows.map((row) => {
    const { place, name: written } = row;
    const name = written.replace(/\s+/g, " ").trim().normalize("NFC").replaceAll("[", "(").replaceAll("]", ")");
    const { span } = pieces.name(place, name);
    const twin = seen.get(keyOf(name));
    if (!name) pieces.report.error(span, "bad-field", "This creature has no name.", "Give it one, or empty the row.");
    else if (twin !== undefined)
      pieces.report.error(
        span,
        "declared-twice",
        `${name} is listed already, at ${twin}.`,
        "Give each creature its own name.",
      );
    seen.set(keyOf(name), place);
    return creatureOf(row, name, span, pieces);
  });
}

function rowOf({ name, from, features = [], values = {}, notes }: Sheet, place: string): Row {
  return {
    place,
    name,
    features: [
      ...(from === undefined ? [] : [["from", from] as [string, string]]),
      ...features.map((one): [string, string] => ["features", one]),
    ],
    values: Object.entries(values),
    notes,
  };
}

function readTable(source: Source, ruleset: Ruleset, mapping: ColumnMapping): Roster {
  const { graph } = ruleset;
  const pieces = new RequestChecker(ruleset);
  const sheet = readHeadings(source, mapping, pieces);
  const rows = rowsOf(sheet, source.name, graph, pieces);
  const withRows = (all: readonly RosterCreature[]): (RosterCreature & Built)[] =>
    all.map((one, at) => ({ ...one, row: known(rows[at]) }));
  const drafts = creaturesOf(rows, source.name, pieces);
  // Only sound builds can be worked out.
  pieces.warnings();
  const raised = raiseCaps(withRows(drafts), graph, pieces);
  const creatures = withRows(drafts).map(({ row, name, span }, at) =>
    raised.has(row) ? creatureOf(row, name, span, pieces) : known(drafts[at]),
  );
  reportOverridden(withRows(creatures), graph, pieces);
  return { creatures, columns: sheet.columns, warnings: pieces.warnings(), sources: pieces.checker.sources };
}

export const isJson = ({ name, text }: Source): boolean => /\.json$/i.test(name) || /^\s*[{[]\s*["{]/.test(text);

/** Reads a character, or a roster in JSON, CSV or Markdown, against the names of a ruleset. */
export function readRoster(source: Source, ruleset: Ruleset, mapping: ColumnMapping = {}): Roster {
  if (!isJson(source)) return readTable(source, ruleset, mapping);
  const pieces = new RequestChecker(ruleset);
  const stored = openStored(source, "character", "roster");
  const rows =
    "creatures" in stored
      ? stored.creatures.map((sheet, index) => rowOf(sheet, `${source.name}, creature ${index + 1}`))
      : [rowOf(stored, source.name)];
  const creatures = creaturesOf(rows, source.name, pieces);
  const warnings = [...repeatedFields(source), ...pieces.warnings()];
  return { creatures, warnings, sources: [...pieces.checker.sources, source] };
}

/** Checks sheets that are in no file. */
export function readSheets(sheets: readonly Sheet[], ruleset: Ruleset): Roster {
  const pieces = new RequestChecker(ruleset);
  const creatures = sheets.flatMap((sheet) => creaturesOf([rowOf(sheet, sheet.name)], sheet.name, pieces));
  return { creatures, warnings: pieces.warnings(), sources: pieces.checker.sources };
}
