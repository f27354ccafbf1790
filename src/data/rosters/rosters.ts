// Characters and monsters as data. Each field becomes an entry of a `creature` line, and is checked as one.
import type { Span } from "../../../grammar/index.ts";
import { checkBuild, RequestChecker, type RosterEntry, type Ruleset } from "../../check/index.ts";
import { type Diagnostic, fail, keyOf, type Source } from "../../syntax/index.ts";
import { known, LIMITS, withCommas } from "../../util/index.ts";
import type { Sheet } from "../formats/formats.ts";
import { openStored, repeatedFields } from "../formats/stored.ts";
import { type BuiltRow, raiseCaps, reportOverridden } from "./caps.ts";
import { featureEntry, type RosterRow, valueEntries } from "./cells.ts";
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

function creatureOf(row: RosterRow, name: string, span: Span, requestChecker: RequestChecker): RosterCreature {
  const { place, features, values, notes, count } = row;
  const entries = [
    ...features.map(([field, text]) => featureEntry(`${place}, ${field}`, text, requestChecker)),
    ...values.flatMap(([field, cell]) => valueEntries(`${place}, ${field}`, field, cell, requestChecker)),
  ];
  const sheet = {
    name,
    features: features.map(([, feature]) => feature),
    values: Object.fromEntries(values),
    ...(notes && { notes }),
  };
  return { name, span, build: checkBuild(entries, requestChecker.scope, true).build, sheet, count };
}

function creaturesOf(rows: readonly RosterRow[], file: string, requestChecker: RequestChecker): Roster["creatures"] {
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
    const { span } = requestChecker.name(place, name);
    const firstPlace = seen.get(keyOf(name));
    if (!name)
      requestChecker.report.error(span, "bad-field", "This creature has no name.", "Give it one, or empty the row.");
    else if (firstPlace !== undefined)
      requestChecker.report.error(
        span,
        "declared-twice",
        `${name} is listed already, at ${firstPlace}.`,
        "Give each creature its own name.",
      );
    seen.set(keyOf(name), place);
    return creatureOf(row, name, span, requestChecker);
  });
}

function rowOf({ name, from, features = [], values = {}, notes }: Sheet, place: string): RosterRow {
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

function readSpreadsheetRoster(source: Source, ruleset: Ruleset, mapping: ColumnMapping): Roster {
  if (!source.text.trim())
    fail({ code: "no-header", message: `${source.name} is empty.`, hint: "Save or export it again." });
  const { graph } = ruleset;
  const requestChecker = new RequestChecker(ruleset);
  const sheet = readHeadings(source, mapping, requestChecker);
  const rows = rowsOf(sheet, source.name, graph, requestChecker);
  const withRows = (all: readonly RosterCreature[]): (RosterCreature & BuiltRow)[] =>
    all.map((one, at) => ({ ...one, row: known(rows[at]) }));
  const drafts = creaturesOf(rows, source.name, requestChecker);
  // Asking for the warnings throws if there were errors, and only builds without errors can be evaluated.
  requestChecker.warnings();
  const raised = raiseCaps(withRows(drafts), graph, requestChecker);
  const creatures = withRows(drafts).map(({ row, name, span }, at) =>
    raised.has(row) ? creatureOf(row, name, span, requestChecker) : known(drafts[at]),
  );
  reportOverridden(withRows(creatures), graph, requestChecker);
  return {
    creatures,
    columns: sheet.columns,
    warnings: requestChecker.warnings(),
    sources: requestChecker.checker.sources,
  };
}

export const isJson = ({ name, text }: Source): boolean => /\.json$/i.test(name) || /^\s*[{[]\s*["{]/.test(text);

/** Reads a character, or a roster in JSON, CSV or Markdown, against the names of a ruleset. */
export function readRoster(source: Source, ruleset: Ruleset, mapping: ColumnMapping = {}): Roster {
  if (!isJson(source)) return readSpreadsheetRoster(source, ruleset, mapping);
  const requestChecker = new RequestChecker(ruleset);
  const stored = openStored(source, "character", "roster");
  const rows =
    "creatures" in stored
      ? stored.creatures.map((sheet, index) => rowOf(sheet, `${source.name}, creature ${index + 1}`))
      : [rowOf(stored, source.name)];
  const creatures = creaturesOf(rows, source.name, requestChecker);
  const warnings = [...repeatedFields(source), ...requestChecker.warnings()];
  return { creatures, warnings, sources: [...requestChecker.checker.sources, source] };
}

/** Checks sheets that are in no file. */
export function readSheets(sheets: readonly Sheet[], ruleset: Ruleset): Roster {
  const requestChecker = new RequestChecker(ruleset);
  const creatures = sheets.flatMap((sheet) => creaturesOf([rowOf(sheet, sheet.name)], sheet.name, requestChecker));
  return { creatures, warnings: requestChecker.warnings(), sources: requestChecker.checker.sources };
}
