// The rules run here, off the page's thread.
import { type Compiled } from "../../src/check/compile.ts";
import type { FightRequest, RollRequest } from "../../src/check/scenes.ts";
import { chanceText, outline, type OutlineLine, stateText, verdictText } from "../../src/play/outline.ts";
import { type Chance, fight, type Played, roll } from "../../src/play/results.ts";
import { plainText } from "../../src/run/sheets.ts";
import { type Diagnostic, RulesError } from "../../src/syntax/diagnostic.ts";
import type { Source } from "../../src/syntax/source.ts";
import { compiledOf, serve } from "../workers/serve.ts";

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
  const { ruleset, diagnostics } = compiledOf(files);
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
  menu: (files: Source[]): Menu | undefined => menuOf(compiledOf(files)),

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
serve(engine);
