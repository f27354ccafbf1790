// A fight at the terminal. It reads lines, so a file of moves can be piped in too.
import { createInterface } from "node:readline";
import { percent } from "../../analysis/index.ts";
import type { Ruleset } from "../../check/index.ts";
import { NOWHERE } from "../../codegen/index.ts";
import { type RosterFile, type Sheet, type TableSettings, VERSIONS } from "../../data/index.ts";
import { outline } from "../../play/index.ts";
import { fail, keyOf, RulesError } from "../../syntax/index.ts";
import {
  castSheets,
  type CreatureView,
  featureText,
  hintText,
  isProminent,
  trackValueText,
  sheetOf,
  Table,
  type TableView,
  type TrackView,
} from "../../table/index.ts";
import { counted, printable } from "../../util/index.ts";
import { isStream } from "../destination.ts";
import { isFile, readText } from "../files.ts";
import { warnUnused } from "../flags.ts";
import { loadRuleset, RosterLoader } from "../inputs.ts";
import { colours, explanationText, print, printDiagnostics, safeJson } from "../output.ts";
import { fightRequestOf, parseSides, type PlayOptions } from "./play.ts";
import { type Arrival, HELP, isNumbered, menuOf, type TerminalCommand, parseCommand } from "./table-input.ts";
import { printOrWrite } from "./write.ts";

export interface InteractiveOptions extends PlayOptions {
  realDice?: boolean;
  auto?: number[];
  best?: number | "all";
}

const MOST_GAME_BYTES = 100_000_000;

const say = (text: string): void => print(printable(text));
function trackText(track: TrackView): string {
  const { name, most, pile } = track;
  const value = trackValueText(track);
  return `${name} ${pile?.kind === "hand" ? `(${value})` : value}${most === undefined ? "" : `/${most}`}`;
}

function creatureText({ name, out, tracks, features }: CreatureView, full: boolean): string {
  const parts = [
    ...tracks.filter((track) => isProminent(track) || (full && track.value)).map(trackText),
    ...features
      .filter(({ from }) => full || from === "play" || from === "threshold")
      .map((feature) => [featureText(feature), feature.lasts ?? []].flat().join(" ")),
  ];
  return `  ${name}${out ? " (Out)" : ""}: ${parts.join(", ")}`;
}

function showCreatures({ creatures, shared }: TableView, full: boolean): void {
  for (const creature of creatures) say(creatureText(creature, full));
  if (shared.length > 0) say(`  Everyone: ${shared.map(trackText).join(", ")}`);
}

function showPrompt(view: TableView): void {
  const { prompt } = view;
  const head = (text: string): void => print(colours.bold(printable(text)));
  print("");
  if (view.atRest || prompt.kind === "action") showCreatures(view, false);
  if (prompt.kind === "dice" && prompt.cards)
    return head(
      `${prompt.purpose}. Name ${counted(prompt.dice.length, prompt.cards.given.length > 0 ? "more card" : "card")}.`,
    );
  if (prompt.kind === "dice")
    return head(`${prompt.purpose}. What shows on ${prompt.dice.map(({ name }) => name).join(" ")}?`);
  if (prompt.kind === "rest")
    head(prompt.next === undefined ? (prompt.text ?? "No fight is under way.") : `Next: ${prompt.next}`);
  else head(prompt.kind === "action" ? `${prompt.who}'s turn` : [prompt.who ?? [], prompt.question].flat().join(": "));
  const menu = menuOf(prompt);
  menu.forEach(({ label, suggested }, at) =>
    say(`${suggested ? "*" : " "} ${isNumbered(menu) ? `${at + 1}. ` : ""}${label}`),
  );
}

const sheetsIn = (ruleset: Ruleset, { roster, sources }: Pick<RosterLoader, "roster" | "sources">) =>
  roster.map(({ name, build, origin, yields }) => ({ ...sheetOf(ruleset, name, build, sources), origin, yields }));

/** `--best 2` makes side 2 play itself, and well. `--best all` does so for each side that `--auto` names. */
function settingsFrom({ realDice, auto, best }: InteractiveOptions): Partial<TableSettings> {
  if (best === "all" && !auto) warnUnused("best all", "no side plays itself");
  const playsWell = best === "all" ? auto : best === undefined ? undefined : [best];
  return { realDice, automatic: playsWell ? [...new Set([...(auto ?? []), ...playsWell])] : auto, playsWell };
}

async function tableFor(words: readonly string[], options: InteractiveOptions): Promise<Table> {
  const settings = settingsFrom(options);
  const [path = ""] = words;
  if (words.length === 1 && /\.json$/i.test(path) && isFile(path)) {
    const given = (["seed", "option"] as const).filter((flag) => options[flag] !== undefined);
    for (const flag of given) warnUnused(flag, "a saved game has its own seed and options");
    const table = Table.resume(await readText(path, MOST_GAME_BYTES), path);
    table.notices.forEach(say);
    if (settings.realDice || settings.automatic) table.play({ do: "settings", ...settings });
    return table;
  }
  const { ruleset, request, sources } = await fightRequestOf(words, options);
  if (request.next.length > 0)
    fail({
      code: "bad-field",
      message: "At the table, the party meets one thing at a time.",
      hint: "Leave out `then`, and type `next` and the foes when the first fight is over. Or write an `adventure`.",
    });
  if (options.of !== undefined) warnUnused("of", "at the table, `status` shows everything");
  return Table.start(ruleset, { ...request, ...settings, roster: sheetsIn(ruleset, { ...request, sources }) });
}

class Terminal {
  readonly startsInAdventure: boolean;
  private readonly table: Table;
  private readonly options: InteractiveOptions;
  /** Each scene whose result a prompt has given, so that the log need not. */
  private readonly toldByPrompt = new Set<string>();
  private printed: string[] = [];
  /** The losses that the last `swap` warned of. A second `swap` straight afterwards accepts them. */
  private pendingLosses?: string;

  constructor(table: Table, options: InteractiveOptions) {
    this.table = table;
    this.options = options;
    this.startsInAdventure = table.save().start.adventure !== undefined;
  }

  /** Prints the lines of the log that are new, and what is wanted next. */
  show({ quietly = false } = {}): void {
    const view = this.table.view();
    const lines = view.scenes.flatMap(({ title, start, result }, at) => {
      const notes = view.log.slice(start, view.scenes[at + 1]?.start);
      const heading = { kind: "round", text: `== ${title} ==`, span: NOWHERE, depth: 0 } as const;
      const body = outline([{ kind: "happening", sort: "fight", text: "", span: NOWHERE, notes }], this.options);
      if (view.prompt.kind === "rest" && view.prompt.text === result) this.toldByPrompt.add(`${at} ${result}`);
      const ending =
        result === undefined || this.toldByPrompt.has(`${at} ${result}`) ? [] : [{ ...heading, text: result }];
      const isHeaded = body.length > 0 && (at > 0 || this.startsInAdventure);
      return [...(isHeaded ? [heading] : []), ...body, ...ending];
    });
    const firstNew = lines.findIndex(({ text }, at) => text !== this.printed[at]);
    const files = new Set(this.table.ruleset.graph.sources.map(({ name }) => name));
    if (firstNew >= 0 && !quietly) print(explanationText(lines.slice(firstNew), files));
    this.printed = lines.map(({ text }) => text);
    showPrompt(view);
  }

  private async swap(agreed: string | undefined): Promise<void> {
    const { rules } = this.options;
    if (!rules) fail({ code: "no-rules", message: "No rules were named to read again.", hint: "Start with -r." });
    const ruleset = await loadRuleset(rules);
    const lost = this.table.swap(ruleset, { preview: true }).join("\n");
    if (lost && lost !== agreed) {
      this.pendingLosses = lost;
      return say(`${lost}\nThat cannot carry over. Type swap again to go ahead.`);
    }
    this.table.swap(ruleset);
    say("Play goes on under the new rules.");
    this.show();
  }

  private write(path: string, sort: "game" | "roster", file: object): void {
    if (!/\.json$/i.test(path) && !isStream(path))
      fail({
        code: "unwritable-file",
        message: `The ${sort} is not saved as ${path}.`,
        hint: "Give a name that ends in .json.",
      });
    printOrWrite(safeJson(file), path, sort);
  }

  private keep(path: string): void {
    const party = this.table.advancement();
    const creatures = party.map(({ sheet }) => sheet);
    const file: RosterFile = { format: "houserule-roster", version: VERSIONS.roster, creatures };
    this.write(path, "roster", file);
    for (const { sheet, changes } of party) say(`  ${sheet.name}: ${changes.join(", ") || "no advancement"}`);
  }

  /** Rosters are read afresh, since the rules may have been swapped. */
  private async sheetsOf(who: string): Promise<Sheet[][]> {
    const { ruleset } = this.table;
    const rosters = new RosterLoader(ruleset, this.options.column);
    for (const path of this.options.roster ?? []) await rosters.add(path);
    const sides: string[][] = [];
    for (const side of parseSides([who]))
      sides.push((await Promise.all(side.map((one) => rosters.expand(one)))).flat());
    return castSheets(ruleset, { sides, roster: sheetsIn(ruleset, rosters) });
  }

  private async bring({ who, side }: Arrival): Promise<void> {
    const { table } = this;
    const { encounters, adventures } = table.ruleset.graph;
    const isEncounter = [...encounters, ...adventures].some(({ name }) => keyOf(name) === keyOf(who));
    if (side !== undefined) table.play({ do: "join", side, who: (await this.sheetsOf(who)).flat() });
    else table.play({ do: "encounter", ...(isEncounter ? { name: who } : { foes: await this.sheetsOf(who) }) });
    this.show();
  }

  private hint(): void {
    const hint = this.table.hint();
    const menu = menuOf(this.table.view().prompt);
    const width = Math.max(...hint.options.map(({ label }) => label.length));
    hint.options.forEach(({ label, chance, advised }, at) => {
      const number = isNumbered(menu) ? `${at + 1}. `.padStart(4) : "";
      say(
        ` ${number}${label.padEnd(width)}  ${(chance === undefined ? "" : percent(chance)).padStart(6)}${advised ? "  take this" : ""}`,
      );
    });
    print(colours.dim(hintText(hint)));
  }

  private why(): void {
    const { prompt } = this.table.view();
    const refused = prompt.kind === "action" ? prompt.actions.filter(({ refusal }) => refusal !== undefined) : [];
    say(refused.map(({ name, refusal }) => `  ${name}: ${refusal}.`).join("\n") || "No action is refused now.");
  }

  async execute(command: Exclude<TerminalCommand, { do: "quit" }>): Promise<void> {
    const { table, pendingLosses } = this;
    this.pendingLosses = undefined;
    switch (command.do) {
      case "help":
        return print(HELP);
      case "status":
        return showCreatures(table.view(), true);
      case "why":
        return this.why();
      case "save":
        return this.write(command.path, "game", table.save());
      case "keep":
        return this.keep(command.path);
      case "hint":
        return this.hint();
      case "bring":
        return this.bring(command);
      case "swap":
        return this.swap(pendingLosses);
      case "undo":
        say(table.undo() ? "Undone." : "There is nothing to undo.");
        return this.show({ quietly: true });
      default:
        table.play(command);
        return this.show();
    }
  }
}

/** Returns false if a piped line failed. At a terminal a mistake can be retyped, so it does not count. */
export async function interactiveCommand(words: readonly string[], options: InteractiveOptions): Promise<boolean> {
  const table = await tableFor(words, options);
  const terminal = new Terminal(table, options);
  const { stdin: input, stdout } = process;
  const { game, houseRules, seed, creatures } = table.view();
  // An adventure brings in its foes later.
  const sides = [...creatures.map(({ side }) => side), ...(terminal.startsInAdventure ? [2] : [])];
  for (const wanted of options.auto ?? [])
    if (!sides.includes(wanted)) warnUnused(`auto ${wanted}`, "there is no such side");
  if (typeof options.best === "number" && !sides.includes(options.best))
    warnUnused(`best ${options.best}`, "there is no such side");
  const rules = [game, ...houseRules].join(" + ");
  print(colours.dim(printable(`${rules}, with seed ${seed}. Type help to see what you can do.`)));
  terminal.show();
  const lines = createInterface({ input, output: input.isTTY ? stdout : undefined });
  let understood = true;
  let isOpen = true;
  lines.on("close", () => (isOpen = false));
  lines.prompt();
  for await (const line of lines) {
    if (!input.isTTY) say(`> ${line}`);
    try {
      const command = parseCommand(line, table.view().prompt);
      if (command.do === "quit") break;
      await terminal.execute(command);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      printDiagnostics(error.diagnostics, error.sources);
      understood = false;
    }
    if (isOpen) lines.prompt();
  }
  lines.close();
  return understood || input.isTTY;
}
