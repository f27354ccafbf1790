// The worker for what comes before play: sheets, rosters, and the forecasts of encounters.
import {
  unlessRefused,
  type Column,
  type ColumnMapping,
  columnMeanings,
  type Diagnostic,
  type FightOdds,
  fightOdds,
  sheetFormOf,
  isJson,
  readColumns,
  readRoster,
  rosterFor,
  RulesError,
  type Sheet,
  type SheetForm,
  sheetOf,
  type Source,
} from "../engine/table.ts";
import type { RulesInPlay } from "../state/project.ts";
import { withPageHint } from "../workers/errors.ts";
import { rulesetToPlay, serve } from "../workers/serve.ts";
import type { OnProgress } from "../workers/task.ts";

/** A forecast follows the typing, so its budget is smaller than the command's. A fixed seed keeps a sample steady. */
const EFFORT = { budget: 100_000, seed: "1" };

/** A cell of a roster has no line to link to, so its message says where it is. */
const located = ({ span, ...diagnostic }: Diagnostic): Diagnostic =>
  span ? { ...diagnostic, message: `${span.file.trimEnd()}: ${diagnostic.message}` } : diagnostic;

/** A file as it would be imported. With `errors`, it has no sheets. */
export interface RosterImport {
  sheets: Sheet[];
  warnings: Diagnostic[];
  errors: Diagnostic[];
  /** For a spreadsheet: how each column is read, and every name that a column could be mapped to. */
  columns: Column[];
  meanings: string[];
}

const COUNT_IGNORED: Diagnostic = {
  severity: "warning",
  code: "unused-cell",
  message: "Each row becomes one character, whatever its count.",
  hint: "Set how many fight under Encounter.",
};

/** Diagnostics about headings are left out, since the columns dialog shows the same. */
const isOfHeading = ({ span }: Diagnostic): boolean => span?.file.trimEnd().endsWith(", headings") ?? false;

function readImport(sources: Source[], file: Source, mapping: ColumnMapping): RosterImport {
  const ruleset = rulesetToPlay(sources);
  const forDisplay = (diagnostics: Diagnostic[]): Diagnostic[] =>
    diagnostics
      .filter((one) => !isOfHeading(one))
      .map(located)
      .map(withPageHint);
  const columns = isJson(file) ? [] : (unlessRefused(() => readColumns(file, ruleset, mapping)) ?? []);
  const headings = { columns, meanings: columnMeanings(ruleset) };
  try {
    const roster = readRoster(file, ruleset, mapping);
    const sheets = roster.creatures.map(({ name, build, sheet: { notes } }) => ({
      ...sheetOf(ruleset, name, build, roster.sources),
      ...(notes && { notes }),
    }));
    const isCounted = roster.creatures.some(({ count = 1 }) => count !== 1);
    return {
      ...headings,
      sheets,
      warnings: [...forDisplay(roster.warnings), ...(isCounted ? [COUNT_IGNORED] : [])],
      errors: [],
    };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const errors = error.diagnostics
      .filter(({ severity }) => severity === "error")
      .map(located)
      .map(withPageHint);
    return { ...headings, sheets: [], warnings: [], errors };
  }
}

const api = {
  form: (sources: Source[], sheet: Sheet): SheetForm => sheetFormOf(rulesetToPlay(sources), sheet),

  /** For each sheet, what is wrong with it. */
  errors: (sources: Source[], sheets: Sheet[]): string[][] =>
    sheets.map((sheet) => {
      const form = unlessRefused(() => sheetFormOf(rulesetToPlay(sources), sheet));
      return form ? [...form.unknown, ...form.broken.map(({ message }) => message)] : ["These rules cannot read it."];
    }),

  import: readImport,

  forecast(
    { sources, options }: RulesInPlay,
    cast: { sides: string[][]; roster: Sheet[] },
    onProgress: OnProgress,
  ): Promise<FightOdds> {
    const ruleset = rulesetToPlay(sources);
    const roster = rosterFor(ruleset, cast).creatures;
    return fightOdds(
      ruleset,
      { ...cast, roster, options, ...EFFORT },
      { onProgress: (done, total) => onProgress(done, total) },
    );
  },
};

export type SheetsApi = typeof api;
serve(api);
