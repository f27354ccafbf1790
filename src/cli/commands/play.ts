// `roll` and `fight`, and the reading of their requests, which the analyses share.
import type { Ruleset } from "../../check/index.ts";
import { plainText } from "../../codegen/index.ts";
import type { ColumnMapping } from "../../data/index.ts";
import { freshSeed } from "../../dice/index.ts";
import {
  chanceText,
  fight,
  outline,
  type OutlineLine,
  type PlayResult,
  roll,
  stateText,
  endingText,
  UnfinishedPlay,
} from "../../play/index.ts";
import { fail } from "../../syntax/index.ts";
import { printable } from "../../util/index.ts";
import type { Note } from "../../vm/index.ts";
import { FileLoader } from "../files.ts";
import { RosterLoader, loadRuleset } from "../inputs.ts";
import { colours, diagnosticJson, explanationText, print, printDiagnostics, printJson } from "../output.ts";

export interface PlayOptions {
  rules?: string[];
  roster?: string[];
  column?: ColumnMapping;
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

export async function loadSetting({ rules, roster = [], column, option, answer, seed, dice }: PlayOptions) {
  const ruleset = await loadRuleset(rules, new FileLoader({ toPlay: true }));
  const rosters = new RosterLoader(ruleset, column);
  for (const path of roster) await rosters.add(path);
  return { ruleset, rosters, setting: { options: option, answers: answer, roster: rosters.roster, seed, dice } };
}

const noteJson = ({ span, notes, ...note }: Note): object => ({
  ...note,
  file: span.file,
  line: span.line,
  notes: notes?.map(noteJson),
});

const textOf = (lines: readonly OutlineLine[], { graph }: Ruleset): string =>
  explanationText(lines, new Set(graph.sources.map(({ name }) => name)));

function printPlayed(played: PlayResult, ruleset: Ruleset, options: PlayOptions, closing: string[]): void {
  const { sources, warnings, explanation, creatures, given: _given, ...rest } = played;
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
  if (lines.length > 0) print(`${textOf(lines, ruleset)}\n`);
  const [headline = "", ...details] = closing.map(printable);
  print([colours.bold(headline), ...details, colours.dim(printable(`${chanceText(played)}.`))].join("\n"));
}

/** If play with given dice breaks off, shows how far it came, ahead of the error. */
function showingUnfinished<Played>(play: () => Played, ruleset: Ruleset, options: PlayOptions): Played {
  try {
    return play();
  } catch (error) {
    const lines = error instanceof UnfinishedPlay && !options.json ? outline(error.explanation, options) : [];
    if (lines.length > 0) process.stderr.write(`${textOf(lines, ruleset)}\n\n`);
    throw error;
  }
}

export async function rollRequestOf(words: readonly string[], options: PlayOptions) {
  const { ruleset, rosters, setting } = await loadSetting(options);
  const one = async (who: string | undefined): Promise<string | undefined> => {
    const [only, another] = who === undefined ? [] : await rosters.expand(who);
    if (another === undefined) return only;
    return fail({
      code: "group-as-one",
      message: `${who} holds several creatures, and one belongs here.`,
      hint: "Give the file with --roster, and name the creature.",
    });
  };
  const request = {
    ...setting,
    what: words.join(" "),
    by: await one(options.by),
    on: await one(options.on),
    with: options.with,
    of: options.of,
  };
  return { ruleset, request };
}

export async function rollCommand(words: readonly string[], options: PlayOptions): Promise<void> {
  const { ruleset, request } = await rollRequestOf(words, options);
  const played = showingUnfinished(() => roll(ruleset, request), ruleset, options);
  printPlayed(played, ruleset, options, [
    played.result === null && options.of === undefined
      ? "Done."
      : `${options.of ?? "Result"}: ${plainText(played.result)}`,
  ]);
}

const THEN = /(?:^|\s)then(?:\s|$)/;
export const VERSUS = /(?:^|\s)(?:vs\.?|versus)(?:\s|$)/i;

/**
 * Splits the arguments into sides. Each argument is one creature, and `vs` starts a new side, even inside an argument.
 */
export function parseSides(words: readonly string[]): string[][] {
  const sides: string[][] = [[]];
  let count = "";
  // A number with nobody after it ends the name before it, as in an unquoted `Orc 1`.
  const endSide = (): void => {
    const side = sides.at(-1)!;
    if (count) side.push(`${side.pop() ?? ""} ${count}`.trim());
    count = "";
  };
  for (const word of words) {
    word.split(VERSUS).forEach((part, index) => {
      if (index > 0) {
        endSide();
        sides.push([]);
      }
      // An unquoted `3 Bandit` arrives as two words.
      if (/^(?:\d+(?:(?:\.\.|-)\d+)?|to)$/.test(part)) count += `${part} `;
      else if (part.trim()) {
        sides.at(-1)?.push(count + part.replace(/,\s*$/, ""));
        count = "";
      }
    });
  }
  endSide();
  return sides;
}

/** Splits the arguments at each `then`, even inside an argument. */
function splitAtThen(words: readonly string[]): string[][] {
  const stages: string[][] = [[]];
  for (const word of words)
    word.split(THEN).forEach((part, index) => {
      if (index > 0) stages.push([]);
      if (part.trim()) stages.at(-1)!.push(part);
    });
  return stages;
}

export async function fightRequestOf(words: readonly string[], options: PlayOptions) {
  const { ruleset, rosters, setting } = await loadSetting(options);
  const expanded = async (side: readonly string[]): Promise<string[]> =>
    (await Promise.all(side.map((who) => rosters.expand(who)))).flat();
  const [first = [], ...later] = splitAtThen(words);
  const sides: string[][] = [];
  const next: string[][] = [];
  for (const side of parseSides(first)) sides.push(await expanded(side));
  for (const stage of later) {
    const [foes = [], more] = parseSides(stage);
    if (more)
      fail({
        code: "one-side",
        message: "A later fight has only one other side.",
        hint: "After `then`, leave out `vs`: side 1 goes on as it is.",
      });
    next.push(await expanded(foes));
  }
  return {
    ruleset,
    sources: rosters.sources,
    request: { ...setting, next, of: options.of, ...(sides.length > 1 ? { sides } : { encounter: first.join(" ") }) },
  };
}

export async function fightCommand(
  words: readonly string[],
  options: PlayOptions & { best?: number | "all" },
): Promise<void> {
  const { ruleset, request } = await fightRequestOf(words, options);
  const { best, dice, seed = dice ? undefined : freshSeed() } = options;
  // The advisor is loaded only when it is wanted, so that a plain fight starts sooner.
  const player = best === undefined ? undefined : (await import("./good-player.ts")).playerFor(best, seed ?? "");
  const fought = showingUnfinished(() => fight(ruleset, { ...request, seed, player }), ruleset, options);
  printPlayed(fought, ruleset, options, [
    endingText(fought),
    ...(fought.of === undefined ? [] : [`${options.of}: ${plainText(fought.of)}`]),
    ...fought.creatures.map((creature) => `  ${creature.name}: ${stateText(creature, fought.creatures)}`),
  ]);
}
