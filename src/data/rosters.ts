// Characters and monsters as data. Each field becomes an entry of a `creature` line, and is checked as one.
import type { Entry } from "../../grammar/tree.ts";
import { checkBuild } from "../check/builds.ts";
import type { Ruleset } from "../check/compile.ts";
import { isA } from "../check/entities.ts";
import { type Listed, Pieces } from "../check/pieces.ts";
import type { Build, Span } from "../graph/graph.ts";
import { closest, type Diagnostic, fail } from "../syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../syntax/limits.ts";
import { keyOf, type Source, textAt } from "../syntax/source.ts";
import { type CharacterFile, type Sheet, VERSIONS } from "./formats.ts";
import { isNameHeading, readSpreadsheet } from "./spreadsheet.ts";
import { openStored } from "./stored.ts";

export interface Roster {
  creatures: (Listed & { span: Span })[];
  warnings: Diagnostic[];
  sources: Source[];
}

type Cell = number | boolean | string;

/** A sheet, with how messages name it and each of its fields. */
interface Row {
  place: string;
  name: string;
  features: [field: string, name: string][];
  values: [field: string, value: Cell][];
}

const YES = /^(?:yes|y|true|x|1|✓|✔)$/i;
const NO = /^(?:no|n|false|0)$/i;
const BLANK = /^(?:[-–—]*|n\/a)$/i;
const splitIndex = (field: string): [string, string?] =>
  ((found) => (found ? [found[1] ?? "", found[2]] : [field]))(/^(.+?) for (.+)$/i.exec(field));

class Reading {
  readonly pieces: Pieces;

  constructor(ruleset: Ruleset) {
    this.pieces = new Pieces(ruleset);
  }

  /** A feature's name is taken whole, so it needs no brackets, whatever is in it. */
  private feature(place: string, text: string): Entry {
    const name = this.pieces.name(place, text);
    const [stat, index] = this.pieces.checker.entities.peek(name.text) ? [] : splitIndex(name.text);
    return stat !== undefined && index !== undefined
      ? { name: { ...name, text: stat }, index: { ...name, text: index }, span: name.span }
      : { name, span: name.span };
  }

  private value(place: string, field: string, cell: Cell): Entry[] {
    const { checker, report } = this.pieces;
    const entry = this.feature(place, field);
    const entity = checker.entities.peek(entry.name.text, ["stat", "feature"]);
    const isRated = entity?.form === "feature" && checker.entities.kind(entity.word)?.line.ratedBy !== undefined;
    const sort = isA(entity, "stat") ? checker.stat(entity).sort : isRated ? "number" : "flag";
    const text = String(cell);
    const { span } = this.pieces.name(place, text);
    if (!entity) return [entry];
    if (sort === "text") return [{ ...entry, value: { form: "text", value: text, span } }];
    if (sort === "feature")
      return [
        {
          ...entry,
          value: keyOf(text) === "none" ? { form: "none", span } : { form: "name", name: { text, span }, span },
        },
      ];
    if (sort === "flag") {
      if (!YES.test(text) && !NO.test(text))
        report.error(
          span,
          "wrong-type",
          `${entity.name} is yes or no, not ${text}.`,
          "Write yes or no, or leave it empty.",
        );
      if (entity.form === "feature") return YES.test(text) ? [entry] : [];
      return [{ ...entry, value: { form: "flag", value: YES.test(text), span } }];
    }
    // 6.0 is 6 anywhere, but 1,000 and 1.000 are each 1 in one country and 1000 in another.
    const plain = text.normalize("NFKC").replace(/^([-+−]?\d+)[.,]0{1,2}$/, "$1");
    const whole = /^-?\d+(?:\.\d+)?e[-+]?\d+$/i.test(plain) ? String(Number(plain)) : plain;
    const isFormula = /\dd|d\d|[-+*/]\s|^\(/i.test(whole) || checker.entities.peek(whole) !== undefined;
    if (!/^[-+−]?\d+$/.test(whole) && !isFormula) {
      report.error(
        span,
        "bad-number",
        `${text} is not plainly a whole number.`,
        "Write digits alone, with no separators or decimals. If the spreadsheet made a date of it, format the column as a number.",
      );
      return [];
    }
    const value = this.pieces.read(place, whole, (grammar) => grammar.expression());
    // The entry reads as it would on a `creature` line, so that the build can be written out again.
    return value ? [{ ...entry, value, span: this.pieces.name(place, `${field} = ${whole}`).span }] : [];
  }

  creatures(rows: readonly Row[], file: string): Roster["creatures"] {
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
    const { pieces } = this;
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
        ...features.map(([field, text]) => this.feature(`${place}, ${field}`, text)),
        ...values.flatMap(([field, cell]) => this.value(`${place}, ${field}`, field, cell)),
      ];
      return { name, span, build: checkBuild(entries, pieces.scope, true).build };
    });
  }

  /** What each column holds: features, a value, or nothing that the rules know. */
  private column(heading: string, file: string): "features" | "value" | undefined {
    const { checker, report } = this.pieces;
    const { entities } = checker;
    const named = entities.peek(splitIndex(heading)[0], ["stat", "feature"]);
    if (named?.form === "stat" && keyOf(named.name) === keyOf(splitIndex(heading)[0])) return "value";
    if (/^(?:features?|from|base|tactic)$/i.test(heading) || entities.kind(heading)) return "features";
    if (named?.form === "stat" || named?.form === "feature") return "value";
    if (/^notes?$/i.test(heading)) return undefined;
    const { span } = this.pieces.name(`${file}, headings`, heading);
    const meant = closest(heading, entities.names("stat", "kind", "feature"));
    const hint =
      meant === undefined
        ? "A heading is Name, From, Features, Notes, a kind, a stat or a track."
        : `Did you mean ${meant}?`;
    report.warn(span, "unknown-column", `The rules have nothing called ${heading}, so that column is not used.`, hint);
    return undefined;
  }

  rowsOf(source: Source): Row[] {
    const { headings: written, rows } = readSpreadsheet(source);
    const headings = written.map((heading) => heading.replace(/[\s_]+/g, " ").replace(/\s*[:*]$/, ""));
    const nameAt = written.findIndex(isNameHeading);
    const columns = headings.map((heading, index) =>
      index === nameAt || !heading ? undefined : this.column(heading, source.name),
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
      const { span } = this.pieces.name(`${source.name}, row ${last.number}`, last.cells[nameAt] ?? "");
      this.pieces.report.warn(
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
  const reading = new Reading(ruleset);
  const stored =
    /\.json$/i.test(source.name) || /^\s*[{[]\s*["{]/.test(source.text)
      ? openStored(source, "character", "roster")
      : undefined;
  const rows = !stored
    ? reading.rowsOf(source)
    : "creatures" in stored
      ? stored.creatures.map((sheet, index) => rowOf(sheet, `${source.name}, creature ${index + 1}`))
      : [rowOf(stored, source.name)];
  const creatures = reading.creatures(rows, source.name);
  return { creatures, warnings: reading.pieces.warnings(), sources: reading.pieces.checker.sources };
}

/** Checks sheets that are in no file. */
export function readSheets(sheets: readonly Sheet[], ruleset: Ruleset): Roster {
  const reading = new Reading(ruleset);
  const creatures = sheets.flatMap((sheet) => reading.creatures([rowOf(sheet, sheet.name)], sheet.name));
  return { creatures, warnings: reading.pieces.warnings(), sources: reading.pieces.checker.sources };
}

/** A build in full, so that it does not change when the creature that it started from does. */
export function characterFile(
  name: string,
  { features, values }: Build,
  ruleset: string,
  sources: readonly Source[],
): CharacterFile {
  const cells = values.map(({ stat, index, value, span }): [string, Cell] => {
    const constant =
      value.op === "number" || value.op === "flag" || value.op === "text"
        ? value.value
        : value.op === "feature"
          ? value.name
          : undefined;
    return [
      index === undefined ? stat : `${stat} for ${index}`,
      constant ??
        textAt(sources, span)
          .replace(/^[^=]*=/, "")
          .trim(),
    ];
  });
  return {
    format: "houserule-character",
    version: VERSIONS.character,
    ruleset,
    name,
    features,
    values: Object.fromEntries(cells),
  };
}
