import type { Ruleset } from "../check/compile.ts";
import { loadRules } from "../play/load.ts";
import { chanceText, outline, stateText, verdictText } from "../play/outline.ts";
import { fight, type Played, roll } from "../play/results.ts";
import { plainText } from "../run/sheets.ts";
import type { Note } from "../run/trace.ts";
import { printable } from "../syntax/diagnostic.ts";
import { Files } from "./files.ts";
import { colours, diagnosticJson, explanationText, print, printDiagnostics, printJson } from "./output.ts";

export interface PlayOptions {
  rules?: string[];
  option?: string[];
  answer?: string[];
  seed?: string;
  dice?: number[];
  by?: string;
  on?: string;
  with?: string;
  of?: string;
  full?: boolean;
  json?: boolean;
}

export function rulesNamed(names: readonly string[] = []): Ruleset {
  const files = new Files();
  const ruleset = loadRules(
    names.map((name) => files.named(name)),
    files,
  );
  printDiagnostics(ruleset.diagnostics, ruleset.graph.sources);
  return ruleset;
}

const noteJson = ({ span, notes, ...note }: Note): object => ({
  ...note,
  file: span.file,
  line: span.line,
  notes: notes?.map(noteJson),
});

function show(played: Played, { graph }: Ruleset, options: PlayOptions, closing: string[]): void {
  const { sources, warnings, explanation, creatures, ...rest } = played;
  printDiagnostics(warnings, sources);
  if (options.json) {
    const states = creatures.map(({ tracks, ...creature }) => ({
      ...creature,
      tracks: Object.fromEntries(tracks.map(({ name, value }) => [name, value])),
    }));
    return printJson({
      ...rest,
      creatures: states,
      explanation: explanation.map(noteJson),
      warnings: warnings.map((one) => diagnosticJson(one, sources)),
    });
  }
  const lines = outline(explanation, options);
  if (lines.length > 0) print(`${explanationText(lines, new Set(graph.sources.map(({ name }) => name)))}\n`);
  const [headline = "", ...details] = closing.map(printable);
  print([colours.bold(headline), ...details, colours.dim(printable(`${chanceText(played)}.`))].join("\n"));
}

export function rollCommand(words: readonly string[], options: PlayOptions): void {
  const ruleset = rulesNamed(options.rules);
  const played = roll(ruleset, { ...options, what: words.join(" "), options: options.option, answers: options.answer });
  show(played, ruleset, options, [
    played.result === null && options.of === undefined
      ? "Done."
      : `${options.of ?? "Result"}: ${plainText(played.result)}`,
  ]);
}

const VERSUS = /(?:^|\s)(?:vs\.?|versus)(?:\s|$)/i;

/** Each word of the command is one creature. `vs` parts the sides, even inside a word. */
function sidesOf(words: readonly string[]): string[][] {
  const sides: string[][] = [[]];
  let count = "";
  for (const word of words) {
    word.split(VERSUS).forEach((part, index) => {
      if (index > 0) sides.push([]);
      // An unquoted `3 Bandit` arrives as two words.
      if (/^\d+$/.test(part)) count = `${part} `;
      else if (part.trim()) count = (sides.at(-1)?.push(count + part.replace(/,\s*$/, "")), "");
    });
  }
  return sides;
}

export function fightCommand(words: readonly string[], options: PlayOptions): void {
  const ruleset = rulesNamed(options.rules);
  const sides = sidesOf(words);
  const who = sides.length > 1 ? { sides } : { encounter: words.join(" ") };
  const fought = fight(ruleset, {
    ...who,
    options: options.option,
    answers: options.answer,
    seed: options.seed,
    dice: options.dice,
  });
  show(fought, ruleset, options, [
    verdictText(fought),
    ...fought.creatures.map((creature) => `  ${creature.name}: ${stateText(creature, fought.creatures)}`),
  ]);
}
