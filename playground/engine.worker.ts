// The rules run here, off the page's thread.
import { expose } from "comlink";
import { compile, type Compiled } from "../src/check/compile.ts";
import type { FightRequest, RollRequest } from "../src/check/scenes.ts";
import { shelfOf } from "../src/play/bundled.ts";
import { checkRules } from "../src/play/load.ts";
import { chanceText, outline, type OutlineLine, stateText, verdictText } from "../src/play/outline.ts";
import { type Chance, fight, type Played, roll } from "../src/play/results.ts";
import { plainText } from "../src/run/sheets.ts";
import { type Diagnostic, RulesError } from "../src/syntax/diagnostic.ts";
import type { Source } from "../src/syntax/source.ts";

/** The names that the forms offer. */
export interface Menu {
  happenings: { name: string; sort: string; text?: string; needsTarget: boolean }[];
  creatures: string[];
  encounters: { name: string; sides: string }[];
  switches: { name: string; on: boolean }[];
}

export type Outcome =
  | { faults: Diagnostic[] }
  | {
      headline: string;
      details: string[];
      chance: string;
      warnings: Diagnostic[];
      short: OutlineLine[];
      full: OutlineLine[];
    };

const sources = new Map<string, Source>();
let last: { files: Source[]; compiled: Compiled } | undefined;

/** An unchanged file keeps its identity, and so is not parsed again. */
function remembered(file: Source): Source {
  if (sources.get(file.name)?.text !== file.text) sources.set(file.name, file);
  return sources.get(file.name) ?? file;
}

function compiledFrom(given: Source[]): Compiled {
  const files = given.map(remembered);
  if (last?.files.length !== files.length || last.files.some((file, index) => file !== files[index]))
    last = { files, compiled: compile(files, shelfOf(files)) };
  return last.compiled;
}

function menuOf({ ruleset }: Compiled): Menu | undefined {
  if (!ruleset) return undefined;
  const { happenings, creatures, encounters, stats } = ruleset.graph;
  const sideNames = (cast: { name: string; side: number }[], side: number): string =>
    cast
      .filter((one) => one.side === side)
      .map(({ name }) => name)
      .join(", ");
  return {
    happenings: happenings
      .filter(({ removed, becoming, hasRounds }) => !removed && becoming === undefined && !hasRounds)
      .map(({ name, sort, text, needsTarget }) => ({ name, sort, text, needsTarget })),
    creatures: creatures.map(({ name }) => name),
    encounters: encounters.map(({ name, cast }) => ({
      name,
      sides: [...new Set(cast.map(({ side }) => side))].map((side) => sideNames(cast, side)).join(" vs "),
    })),
    switches: stats.flatMap(({ name, role, base }) =>
      role === "option" && base.op === "flag" ? [{ name, on: base.value }] : [],
    ),
  };
}

function played(
  files: Source[],
  play: (ruleset: NonNullable<Compiled["ruleset"]>) => [Played, string, string[]],
): Outcome {
  const { ruleset, diagnostics } = compiledFrom(files);
  if (!ruleset) return { faults: diagnostics.filter(({ severity }) => severity === "error") };
  try {
    const [result, headline, details] = play(ruleset);
    const { explanation, warnings } = result;
    return {
      headline,
      details,
      warnings,
      chance: chanceText(result),
      short: outline(explanation),
      full: outline(explanation, { full: true }),
    };
  } catch (error) {
    if (error instanceof RulesError) return { faults: error.diagnostics };
    throw error;
  }
}

const engine = {
  compile(files: Source[]): { diagnostics: Diagnostic[]; menu?: Menu } {
    const compiled = compiledFrom(files);
    return { diagnostics: compiled.diagnostics, menu: menuOf(compiled) };
  },

  /** Examples and build limits, which take longer. */
  verify(files: Source[]): { findings: Diagnostic[]; passed: number; examples: number } {
    const { diagnostics, consequences, examples } = checkRules(files.map(remembered));
    const compiled = compiledFrom(files).diagnostics.length;
    return {
      findings: [...diagnostics.slice(compiled), ...consequences],
      passed: examples.filter(({ failure }) => !failure).length,
      examples: examples.length,
    };
  },

  roll: (files: Source[], request: RollRequest & Chance): Outcome =>
    played(files, (ruleset) => {
      const result = roll(ruleset, request);
      return [result, result.result === null ? "Done" : plainText(result.result), []];
    }),

  fight: (files: Source[], request: FightRequest & Chance): Outcome =>
    played(files, (ruleset) => {
      const result = fight(ruleset, request);
      return [
        result,
        verdictText(result),
        result.creatures.map((one) => `${one.name}: ${stateText(one, result.creatures)}`),
      ];
    }),
};

export type Engine = typeof engine;
expose(engine);
