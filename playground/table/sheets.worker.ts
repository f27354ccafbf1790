// What comes before play is worked out here: sheets, rosters, encounters and their forecasts.
import type { FightOdds } from "../../src/analysis/answers.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import type { Sheet } from "../../src/data/formats.ts";
import { readRoster } from "../../src/data/rosters.ts";
import { openStored } from "../../src/data/stored.ts";
import { type Diagnostic, RulesError } from "../../src/syntax/diagnostic.ts";
import { type Source, textAt } from "../../src/syntax/source.ts";
import { rosterFor, sheetOf } from "../../src/table/cast.ts";
import { attempt } from "../../src/table/losses.ts";
import { formOf, type SheetForm } from "../../src/table/sheet.ts";
import type { Rules } from "../state.ts";
import { rulesetOf, serve } from "../workers/serve.ts";
import type { OnProgress } from "../workers/task.ts";

/** A forecast follows the typing, so it tries less hard than the command line. With one seed, it holds still. */
const EFFORT = { budget: 100_000, seed: "1" };

/** A cell of a roster has no line to link to, so its message says where it is. */
const located = ({ span, ...problem }: Diagnostic): Diagnostic =>
  span ? { ...problem, message: `${span.file.trimEnd()}: ${problem.message}` } : problem;

function imported(sources: Source[], file: Source): { sheets: Sheet[]; warnings: Diagnostic[] } {
  const ruleset = rulesetOf(sources);
  const roster = readRoster(file, ruleset);
  const stored = attempt(() => openStored(file, "character", "roster"));
  const written = !stored ? [] : "creatures" in stored ? stored.creatures : [stored];
  const sheets = roster.creatures.map(({ name, build }, index) => {
    const notes = written[index]?.notes;
    return { ...sheetOf(ruleset, name, build, roster.sources), ...(notes && { notes }) };
  });
  return { sheets, warnings: roster.warnings.map(located) };
}

const api = {
  form: (sources: Source[], sheet: Sheet): SheetForm => formOf(rulesetOf(sources), sheet),

  /** For each sheet, what is wrong with it. */
  faults: (sources: Source[], sheets: Sheet[]): string[][] =>
    sheets.map((sheet) => {
      const form = attempt(() => formOf(rulesetOf(sources), sheet));
      return form ? [...form.unknown, ...form.broken.map(({ message }) => message)] : ["These rules cannot read it."];
    }),

  import(sources: Source[], file: Source): ReturnType<typeof imported> {
    try {
      return imported(sources, file);
    } catch (error) {
      throw error instanceof RulesError ? new RulesError(error.diagnostics.map(located)) : error;
    }
  },

  forecast(
    { sources, options }: Rules,
    company: { sides: string[][]; roster: Sheet[] },
    onProgress: OnProgress,
  ): Promise<FightOdds> {
    const ruleset = rulesetOf(sources);
    const roster = rosterFor(ruleset, company).creatures;
    return fightOdds(
      ruleset,
      { ...company, roster, options, ...EFFORT },
      { onProgress: (done, total) => onProgress(done, total) },
    );
  },

  /** The ruleset's encounters, with each side as it is written there. */
  encounters(sources: Source[]): { name: string; sides: string[][] }[] {
    const { checker, graph } = rulesetOf(sources);
    return checker.entities
      .each("encounter")
      .filter(({ name }) => graph.encounters.some((encounter) => encounter.name === name))
      .map(({ name, line }) => ({
        name,
        sides: line.sides.map((troops) =>
          troops.map(
            ({ count, entries }) =>
              (count > 1 ? `${count} ` : "") + entries.map(({ span }) => textAt(graph.sources, span)).join(", "),
          ),
        ),
      }));
  },
};

export type SheetsApi = typeof api;
serve(api);
