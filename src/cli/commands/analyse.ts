// The commands that work out odds.
import {
  balance,
  type BalanceRequest,
  balanceTable,
  type BestRequest,
  compare,
  comparisonTable,
  csvOf,
  type Effort,
  fightOdds,
  fightTable,
  odds,
  oddsTable,
  randomCharacter,
  type ResultTable,
  rosterOfSweep,
  spreadEvenly,
  type Sweep,
  sweep,
  type SweepRequest,
  sweepTable,
} from "../../analysis/index.ts";
import { compile, type Ruleset } from "../../check/index.ts";
import { type RosterFile, VERSIONS } from "../../data/index.ts";
import { loadRules } from "../../rules/index.ts";
import { type Diagnostic, fail, keyOf, type Source } from "../../syntax/index.ts";
import { printable } from "../../util/index.ts";
import { checkDestination, writeFile } from "../destination.ts";
import { FileLoader } from "../files.ts";
import { loadSources } from "../inputs.ts";
import { diagnosticJson, print, printCsv, printDiagnostics, printJson, safeJson } from "../output.ts";
import { balanceReport, comparisonReport, fightReport, MOST_ROWS, oddsReport, sweepReport } from "../reports.ts";
import { withWorkers } from "../workers.ts";
import { fightRequestOf, type PlayOptions, rollRequestOf, VERSUS } from "./play.ts";

export interface AnalysisOptions extends PlayOptions, Effort {
  csv?: boolean;
  workers?: number;
}

const SAMPLE_ROWS = 15;

const effortOf = ({ budget, runs, seed, tolerance }: Effort): Effort => ({ budget, runs, seed, tolerance });

function printAnswer<Answer extends object>(
  answer: Answer & { warnings?: Diagnostic[] },
  { json, csv }: AnalysisOptions,
  table: (answer: Answer) => ResultTable,
  report: () => string,
  sources: readonly Source[] = [],
): void {
  printDiagnostics(answer.warnings ?? [], sources);
  if (json) printJson({ ...answer, warnings: answer.warnings?.map((one) => diagnosticJson(one, sources)) });
  else if (csv) printCsv(printable(csvOf(table(answer)).replaceAll("\r\n", "\n")));
  else print(report());
}

export async function oddsCommand(
  words: readonly string[],
  options: AnalysisOptions & { best?: boolean },
): Promise<void> {
  const { ruleset, request } = await rollRequestOf(words, options);
  const answer = odds(ruleset, { ...request, ...effortOf(options), best: options.best });
  printAnswer(answer, options, oddsTable, () => oddsReport(answer, options.full ?? false), ruleset.graph.sources);
}

export async function fightOddsCommand(
  words: readonly string[],
  options: AnalysisOptions & BestRequest,
): Promise<void> {
  const { ruleset, request } = await fightRequestOf(words, options);
  const answer = await withWorkers(options.workers, (work) =>
    fightOdds(ruleset, { ...request, ...effortOf(options), best: options.best, without: options.without }, work),
  );
  printAnswer(answer, options, fightTable, () => fightReport(answer), ruleset.graph.sources);
}

interface CompareOptions extends AnalysisOptions {
  tactic?: string;
  beforeOption?: string[];
  beforeTactic?: string;
  asWritten?: boolean;
  encounter?: string[];
}

const isGame = (ruleset: Ruleset | undefined): boolean =>
  ruleset?.graph.happenings.some(({ sort }) => sort !== "event") ?? false;

async function rulesToCompare(names: readonly string[], options: CompareOptions): Promise<[Ruleset, Ruleset]> {
  const files = new FileLoader();
  const common = await loadSources(options.rules ?? [], files);
  const [first, ...rest] = await loadSources(names, files);
  const load = (sources: readonly Source[]): Ruleset & { diagnostics: Diagnostic[] } =>
    loadRules([...common, ...sources], files);
  // A house rule with no `extends` line is laid over the rules before it.
  const standsAlone = rest.length > 0 && isGame(compile([...common, ...rest], files).ruleset);
  const after = load(standsAlone ? rest : first ? [first, ...rest] : []);
  printDiagnostics(after.diagnostics, after.graph.sources);
  if (first && rest.length > 0) return [load([first]), after];
  if (options.option ?? options.tactic ?? options.beforeOption ?? options.beforeTactic) return [after, after];
  const beneath = after.graph.sources.slice(0, -1);
  const before = loadRules(beneath, files);
  if (isGame(before)) return [before, after];
  return fail({
    code: "nothing-to-compare",
    message: `There is nothing to compare ${after.graph.title} with.`,
    hint: "Name a house rule or a second ruleset, or add --option or --tactic.",
  });
}

export async function compareCommand(names: readonly string[], options: CompareOptions): Promise<void> {
  const [first, second] = await rulesToCompare(names, options);
  const before = { ruleset: first, options: options.beforeOption, tactic: options.beforeTactic };
  const after = { ruleset: second, options: options.option, tactic: options.tactic };
  const answer = await withWorkers(options.workers, (work) =>
    compare(before, after, { ...effortOf(options), asWritten: options.asWritten, encounters: options.encounter }, work),
  );
  printAnswer(answer, options, comparisonTable, () => comparisonReport(answer, options.full ?? false));
}

export async function balanceCommand(
  names: readonly string[],
  options: AnalysisOptions &
    Pick<BalanceRequest, "kind" | "pairs" | "asWritten" | "match"> & { encounter?: string[]; roll?: string },
): Promise<void> {
  const rules = [...(options.rules ?? []), ...names];
  const { ruleset, request: words } = await rollRequestOf([], { ...options, rules });
  const request = {
    ...words,
    what: options.roll,
    match: options.match,
    asWritten: options.asWritten,
    ...effortOf(options),
    kind: options.kind,
    encounters: options.encounter,
    pairs: options.pairs,
  };
  const answer = await withWorkers(options.workers, (work) => balance(ruleset, request, work));
  printAnswer(answer, options, balanceTable, () => balanceReport(answer), ruleset.graph.sources);
}

function rosterOf(ruleset: Ruleset, request: SweepRequest, answer: Sweep): RosterFile {
  const creatures =
    rosterOfSweep(ruleset, request, answer) ??
    fail({
      code: "no-family",
      message: "Only a family's members can be saved as a roster.",
      hint: "Use --csv for a range.",
    });
  return { format: "houserule-roster", version: VERSIONS.roster, ruleset: ruleset.graph.title, creatures };
}

/** Words with no `vs` are a roll, unless they name an encounter or an adventure. */
async function sweptBy(
  words: readonly string[],
  options: PlayOptions,
): Promise<{ ruleset: Ruleset; request: SweepRequest }> {
  const isRoll = (options.by ?? options.on ?? options.with) !== undefined;
  const { ruleset, request } = await fightRequestOf(words, options);
  const { encounters, adventures } = ruleset.graph;
  if (
    "sides" in request ||
    request.next.length > 0 ||
    [...encounters, ...adventures].some(({ name }) => keyOf(name) === keyOf(request.encounter))
  )
    return { ruleset, request: { ...request, by: options.by, on: options.on, with: options.with } };
  const isCreature = words.some(
    (word) => /^\d+\s+to\s/.test(word) || ruleset.checker.symbols.lookup(word.split(",")[0]!)?.form === "creature",
  );
  return isCreature && !isRoll
    ? { ruleset, request: { ...request, encounter: undefined, sides: [words] } }
    : rollRequestOf(words, options);
}

export async function sweepCommand(
  words: readonly string[],
  options: AnalysisOptions &
    Pick<SweepRequest, "each" | "pick" | "aim" | "top" | "having" | "mixes"> & { rosterOut?: string },
): Promise<void> {
  const isPartyAlone = options.mixes !== undefined && !words.some((word) => VERSUS.test(word));
  const { ruleset, request: swept } = await sweptBy(isPartyAlone ? [...words, "vs"] : words, options);
  const { each, pick, aim, top, having, mixes, rosterOut } = options;
  if (rosterOut !== undefined) checkDestination(rosterOut, "roster");
  const request = { ...swept, ...effortOf(options), each, pick, aim, top, having, mixes };
  const answer = await withWorkers(options.workers, (work) => sweep(ruleset, request, work));
  const isWhole = options.full || answer.top || answer.rows.length <= MOST_ROWS;
  const sample = isWhole ? undefined : spreadEvenly(answer.rows, SAMPLE_ROWS);
  printAnswer(answer, options, sweepTable, () => sweepReport(answer, sample), ruleset.graph.sources);
  if (rosterOut !== undefined) writeFile(rosterOut, `${safeJson(rosterOf(ruleset, request, answer))}\n`, "roster");
}

export function randomCharacterFile(
  ruleset: Ruleset,
  family: string,
  { name, seed }: { name?: string; seed?: string },
): object {
  const { sheet } = randomCharacter(ruleset, { family, seed });
  return {
    format: "houserule-character",
    version: VERSIONS.character,
    ruleset: ruleset.graph.title,
    ...sheet,
    name: name?.trim() || sheet.name,
  };
}
