// Characters and monsters as data. Each field becomes an entry of a `creature` line, and is checked as one.
import { checkBuild } from "../check/builds.ts";
import type { Ruleset } from "../check/compile.ts";
import { type Listed, Pieces } from "../check/pieces.ts";
import type { Span } from "../graph/graph.ts";
import { type Diagnostic, fail } from "../syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../syntax/limits.ts";
import { keyOf, type Source } from "../syntax/source.ts";
import { featureEntry, type Row, valueEntries } from "./cells.ts";
import { rowsOf } from "./columns.ts";
import { type Sheet } from "./formats.ts";
import { openStored } from "./stored.ts";

export interface Roster {
  creatures: (Listed & { span: Span })[];
  warnings: Diagnostic[];
  sources: Source[];
}

function creaturesOf(rows: readonly Row[], file: string, pieces: Pieces): Roster["creatures"] {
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
  return rows.map(({ place, name: written, features, values }) => {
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
    const entries = [
      ...features.map(([field, text]) => featureEntry(`${place}, ${field}`, text, pieces)),
      ...values.flatMap(([field, cell]) => valueEntries(`${place}, ${field}`, field, cell, pieces)),
    ];
    return { name, span, build: checkBuild(entries, pieces.scope, true).build };
  });
}

function rowOf({ name, from, features = [], values = {} }: Sheet, place: string): Row {
  return {
    place,
    name,
    features: [
      ...(from === undefined ? [] : [["from", from] as [string, string]]),
      ...features.map((one): [string, string] => ["features", one]),
    ],
    values: Object.entries(values),
  };
}

/** Reads a character, or a roster in JSON or CSV, against the names of a ruleset. */
export function readRoster(source: Source, ruleset: Ruleset): Roster {
  const pieces = new Pieces(ruleset);
  const stored =
    /\.json$/i.test(source.name) || /^\s*[{[]\s*["{]/.test(source.text)
      ? openStored(source, "character", "roster")
      : undefined;
  const rows = !stored
    ? rowsOf(source, pieces)
    : "creatures" in stored
      ? stored.creatures.map((sheet, index) => rowOf(sheet, `${source.name}, creature ${index + 1}`))
      : [rowOf(stored, source.name)];
  const creatures = creaturesOf(rows, source.name, pieces);
  return { creatures, warnings: pieces.warnings(), sources: pieces.checker.sources };
}

/** Checks sheets that are in no file. */
export function readSheets(sheets: readonly Sheet[], ruleset: Ruleset): Roster {
  const pieces = new Pieces(ruleset);
  const creatures = sheets.flatMap((sheet) => creaturesOf([rowOf(sheet, sheet.name)], sheet.name, pieces));
  return { creatures, warnings: pieces.warnings(), sources: pieces.checker.sources };
}
