// Options that several commands share, and the reading of their values.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { ColumnMapping } from "../data/index.ts";
import { parseFacesAndCards } from "../dice/index.ts";

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const collectEntries = (value: string, earlier: string | undefined): string =>
  earlier ? `${earlier}, ${value}` : value;
const collectSides = (text: string, earlier: number[] | undefined): number[] => [
  ...(earlier ?? []),
  wholeNumber(1)(text),
];
export const examplesHelp = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  houserule ${line}`).join("\n")}`;

function collectFaces(text: string, earlier: string[] | undefined): string[] {
  const given = parseFacesAndCards(text);
  // A card's name has a capital in it.
  if (given.every((face) => /^-?\d+$|\p{Lu}/u.test(face))) return [...(earlier ?? []), ...given];
  throw new InvalidArgumentError('Give what each die showed, such as 6,2,3, or each card, such as "QH, 7 of Spades".');
}

export const wholeNumber =
  (least: number, most = Infinity) =>
  (text: string): number => {
    const number = /^(?:\d+|\d{1,3}(?:[,_]\d{3})+|\d+e\d+)$/.test(text)
      ? Number(text.replace(/[,_]/g, ""))
      : Number.NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(
      `Give a whole number ${most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`}.`,
    );
  };

export function sideOrAll(text: string): number | "all" {
  if (/^(?:all|both)$/i.test(text)) return "all";
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give the number of a side, such as 1, or all.");
}

/** Reads `75%`, `75` or `0.75` as a chance from 0 to 1. */
export function parseChance(text: string): number {
  const figure = Number(text.replace(/\s*%$/, "").replace(",", ".") || Number.NaN);
  if (figure >= 0 && figure <= 100) return text.endsWith("%") || figure > 1 ? figure / 100 : figure;
  throw new InvalidArgumentError("Give a chance such as 75% or 0.75.");
}

function collectColumns(text: string, earlier: ColumnMapping | undefined): ColumnMapping {
  const [, heading, name] = /^\s*(\S.*?)\s*=([^=]*)$/s.exec(text) ?? [];
  if (heading === undefined || name === undefined)
    throw new InvalidArgumentError('Give a heading and what it stands for, such as "Wounds = Hit Points".');
  if (Object.keys(earlier ?? {}).some((other) => other.toLowerCase() === heading.toLowerCase()))
    throw new InvalidArgumentError(`${heading} is mapped already.`);
  return { ...earlier, [heading]: name };
}

/** The parsers that gather values. Only a flag with one of these may be repeated. */
export const COLLECTORS: ReadonlySet<unknown> = new Set([
  collect,
  collectColumns,
  collectSides,
  collectFaces,
  collectEntries,
]);

export const columnOption = (): Option =>
  new Option("--column <mapping>", `what a roster's heading stands for, such as "Wounds = Hit Points"`).argParser(
    collectColumns,
  );

export const withRulesOptions = (command: Command): Command =>
  command
    .option("-r, --rules <rules>", "a bundled ruleset or a .rules file; repeat it to lay house rules on top", collect)
    .option("--option <setting>", 'set an option of the rules, such as "Zones = yes"', collect)
    .option("--seed <seed>", "any text; the same seed gives the same result")
    .option("--json", "print one JSON value");

export const withSceneOptions = (command: Command): Command =>
  withRulesOptions(command)
    .option("--roster <file>", "a character file or a roster (JSON, CSV or Markdown), to name its creatures", collect)
    .addOption(columnOption())
    .option("--answer <answer>", 'answer a question of the rules, such as "Rage = no"', collect);

export const withPlayOptions = (command: Command): Command =>
  withSceneOptions(command)
    .addOption(
      new Option(
        "--dice <faces>",
        "use dice rolled on a real table, such as 6,2,3; add --seed to roll the rest",
      ).argParser(collectFaces),
    )
    .option("--full", "explain every step, and every rule that did not apply");

export const withRollOptions = (command: Command, what = "dice such as 2d6+1, or a name from the rules"): Command =>
  command
    .argument("<what...>", what)
    .option("--by <who>", 'who does it, such as "Recruit, Goblin, Hit Points = 2"')
    .option("--on <who>", 'whom it is done to; of several, such as "3 Goblin", the first')
    .option("--with <tags>", 'tags and values, such as "Advantage, Pool = 3"', collectEntries)
    .option("--of <expression>", `what to read afterwards, such as "target's Hit Points"`);

export const withEffortOptions = (command: Command): Command =>
  command
    .addOption(new Option("--csv", "print a table for a spreadsheet").conflicts("json"))
    .option("--runs <number>", "sample this many times, rather than solve", wholeNumber(1))
    .option("--budget <states>", "how many states to explore before sampling", wholeNumber(0))
    .option("--tolerance <chance>", "the most chance that a bounded answer may leave out (1e-9)", parseChance);

const MOST_WORKERS = 256;

export const withWorkerOptions = (command: Command): Command =>
  withEffortOptions(command).option(
    "--workers <number>",
    "how many cores to use, if not all",
    wholeNumber(1, MOST_WORKERS),
  );

const interactiveOption = (flags: string, description: string): Option =>
  new Option(flags, description).implies({ interactive: true }).conflicts(["odds", "dice", "answer", "json"]);

export const withInteractiveOptions = (command: Command): Command =>
  command
    .addOption(interactiveOption("-i, --interactive", "play it yourself, or go on with the saved game that you name"))
    .addOption(interactiveOption("--real-dice", "play it yourself, and type in what your dice show"))
    .addOption(
      interactiveOption("--auto <side>", "play it yourself, but leave this side to its tactics").argParser(
        collectSides,
      ),
    );
