// The front end, from text to rule graph: load the files (load/), lay them over each other into a symbol table, check
// each declaration and emit its node in the same pass (declarations/), then run the lints on the graph (lints/).
import type { Encounter, Example, Graph } from "../graph/index.ts";
import { type Diagnostic, hasErrors, type ParsedFile, type Source } from "../syntax/index.ts";
import { byName } from "../util/index.ts";
import { createChecker, type FullChecker, type Ruleset } from "./checker.ts";
import { checkSides, creatureOf } from "./declarations/builds.ts";
import { checkDie } from "./declarations/dice.ts";
import { checkExample, checkQuestionAsked } from "./declarations/examples.ts";
import { checkFeature } from "./declarations/features.ts";
import { checkHappening } from "./declarations/happenings.ts";
import { withRoundTrack } from "./declarations/round.ts";
import { checkStat, withDiscards } from "./declarations/stats.ts";
import { textIn } from "./declarations/text.ts";
import { eventsOfChanges } from "./declarations/watches.ts";
import { warnOfUnreadBonuses } from "./lints/bonuses.ts";
import { checkCycles } from "./lints/cycles.ts";
import { warnOfDeadRules } from "./lints/dead-rules.ts";
import { warnOfGifts } from "./lints/gifts.ts";
import { warnOfOutCreatures } from "./lints/out-creatures.ts";
import { warnOfOrder } from "./lints/order.ts";
import { warnOfOpenPools } from "./lints/open-pools.ts";
import { warnOfOwnTimers } from "./lints/own-timers.ts";
import { warnOfSurprises } from "./lints/surprises.ts";
import type { CheckListener } from "./listener.ts";
import { loadLayers, type SourceResolver, titleIn } from "./load/files.ts";
import { additionsBrokenBy, ADVENTURE, withNewerWordsYielding } from "./load/newer-words.ts";
import { buildSymbolTable } from "./load/overlay.ts";
import { Report } from "./report.ts";
import { ownScope } from "./scope.ts";
import { type EntityOf, isA } from "./symbols.ts";

export type { Ruleset };

export interface Compiled {
  /** Missing when there are errors. */
  ruleset?: Ruleset;
  diagnostics: Diagnostic[];
  sources: Source[];
}

function checkEncounter({ name, span, line, removed }: EntityOf<"encounter">, checker: FullChecker): Encounter[] {
  const cast = checkSides(line.sides, ownScope(checker), false);
  const hasRemovedCreature = line.sides
    .flat()
    .some(({ entries }) =>
      entries.some(
        (entry) =>
          checker.symbols.lookup(entry.name.text)?.removed &&
          checker.symbols.lookup(entry.name.text)?.form === "creature",
      ),
    );
  return removed || hasRemovedCreature ? [] : [{ name, span, cast }];
}

/** An example of a base file that a house rule breaks is marked as broken, and is not reported as an error. */
function checkLayeredExample(entity: EntityOf<"example">, checker: FullChecker, listener?: CheckListener): Example {
  const { name, span } = entity;
  const isInBase = checker.symbols.layerOf(span) < checker.sources.length - 1;
  const report = isInBase ? new Report(undefined, listener) : checker.report;
  const scene = checkExample(entity, checker, report);
  for (const line of entity.body)
    if (line.form === "answer") checkQuestionAsked(line.question, checker.questions, report);
  const broken = isInBase ? report.diagnostics.find(({ severity }) => severity === "error")?.message : undefined;
  return { name, span, text: textIn(entity.body), ...(broken === undefined ? { scene } : { broken }) };
}

function checkAdventure(entity: EntityOf<"happening">, checker: FullChecker): Encounter[] {
  const { name, word, span } = entity;
  if (word !== ADVENTURE) return [];
  const party = checker.shape(entity).lines.findLast((line) => line.form === "party");
  return [{ name, span, cast: party ? checkSides([party.members], ownScope(checker), false) : [] }];
}

function checkRatings({ symbols, report, ...checker }: FullChecker): void {
  for (const { name, line } of symbols.each("kind")) {
    const stat = line.ratedBy && symbols.resolve(line.ratedBy, ["stat"], "stat", report);
    if (
      line.ratedBy &&
      isA(stat, "stat") &&
      (checker.stat(stat).per !== name || !["number", "unknown"].includes(checker.stat(stat).sort))
    ) {
      report.error(
        line.ratedBy.span,
        "bad-rating",
        `${stat.name} is not a number that each ${name} has.`,
        `Declare it inside the kind: \`stat ${stat.name}: 0\`.`,
      );
    }
  }
}

function buildGraph(checker: FullChecker, title: string, listener?: CheckListener): Graph {
  const { symbols, report } = checker;
  const withoutRemoved = <T extends { removed?: unknown }>(all: T[]): T[] => all.filter(({ removed }) => !removed);
  checkRatings(checker);
  const stats = symbols.each("stat").flatMap((entity) => withDiscards(checkStat(entity, checker.stat(entity))));
  const statsByName = byName(stats);
  const features = [...symbols.each("feature"), ...checker.ownFeatures.values()].map((entity) =>
    checkFeature(entity, checker, statsByName),
  );
  const happenings = symbols.each("happening").flatMap((entity) => checkHappening(checker.shape(entity)) ?? []);
  for (const answers of checker.answers.values())
    for (const { line } of answers) checkQuestionAsked(line.question, checker.questions, report);
  return {
    title,
    sources: checker.sources.map(({ name, text }) => ({ name, text })),
    kinds: symbols
      .each("kind")
      .map(({ name, span, line, body }) => ({ name, span, single: line.single, text: textIn(body) })),
    tags: symbols.all("tag").map(({ name }) => name),
    dice: symbols.each("die").map((entity) => checkDie(entity, checker)),
    stats,
    features,
    happenings: [...happenings, ...eventsOfChanges(features, happenings, statsByName, report)],
    creatures: withoutRemoved(symbols.each("creature")).map((entity) => creatureOf(entity, checker)),
    encounters: symbols.each("encounter").flatMap((entity) => checkEncounter(entity, checker)),
    adventures: withoutRemoved(symbols.each("happening")).flatMap((entity) => checkAdventure(entity, checker)),
    examples: withoutRemoved(symbols.each("example"))
      .filter(({ span }) => !checker.sources[symbols.layerOf(span)]?.skimmed)
      .map((entity) => checkLayeredExample(entity, checker, listener)),
  };
}

/** Lays each source over those before it, with the bases that they extend, and checks the result. */
export function compile(roots: readonly Source[], resolver: SourceResolver, listener?: CheckListener): Compiled {
  const loadReport = new Report();
  const { layers: written, complete, isBuiltOn } = loadLayers(roots, resolver, loadReport);
  const sources = written.map(({ source }) => source);
  // Without its base, nearly every name in a house rule would be called unknown.
  if (!complete) return { diagnostics: loadReport.sorted(sources.map(({ name }) => name)), sources };

  const check = (layers: readonly ParsedFile[], earlier: readonly Diagnostic[]): Compiled =>
    checkLayers(layers, {
      earlier,
      isBuiltOn,
      listener,
      isTrusted: roots.length === 1 && sources.every(({ skimmed }) => skimmed),
    });
  let layers = withNewerWordsYielding(written);
  const earlier = [...loadReport.diagnostics];
  // Leaving out one addition may break another that uses it.
  for (;;) {
    const compiled = check(layers, earlier);
    const broken = additionsBrokenBy(
      compiled.diagnostics.filter(({ severity }) => severity === "error"),
      layers,
    );
    if (broken.size === 0) return compiled;
    layers = layers.map((layer) => ({ ...layer, lines: layer.lines.filter((line) => !broken.has(line)) }));
    for (const [{ span }, { message }] of broken)
      earlier.push({
        severity: "warning",
        code: "addition-left-out",
        message: `This is left out of the game, since it cannot be built under your rules. ${message}`,
        hint: "The rest of the game is as before. To have it, declare one of your own.",
        span,
      });
  }
}

interface CheckOptions {
  /** What was reported before the check. */
  earlier: readonly Diagnostic[];
  isBuiltOn: Parameters<typeof buildSymbolTable>[2];
  listener: CheckListener | undefined;
  /** Skips the lints. Only bundled files are trusted, and a test holds each of those to no warnings. */
  isTrusted: boolean;
}

function checkLayers(
  layers: readonly ParsedFile[],
  { earlier, isBuiltOn, listener, isTrusted }: CheckOptions,
): Compiled {
  const sources = layers.map(({ source }) => source);
  const report = new Report(new Set(layers.flatMap(({ suppressedNames }) => [...suppressedNames])), listener);
  for (const diagnostic of earlier) report.add(diagnostic);
  const checker = createChecker(
    buildSymbolTable(layers, report, isBuiltOn),
    report,
    sources,
    layers.flatMap(({ lines }) => lines),
    listener,
  );
  const top = sources.at(-1);
  const graph = withRoundTrack(buildGraph(checker, top ? (titleIn(top) ?? top.name) : "Dice", listener));
  listener?.onChecked({ graph, checker });
  if (!hasErrors(report.diagnostics)) checkCycles(graph, report);
  if (!hasErrors(report.diagnostics) && !isTrusted) {
    warnOfDeadRules(graph, checker.symbols, report);
    warnOfUnreadBonuses(graph, report);
    warnOfOutCreatures(graph, report);
    warnOfOrder(graph, report);
    warnOfSurprises(graph, report);
    warnOfOpenPools(graph, report);
    warnOfOwnTimers(graph, report);
    warnOfGifts(graph, report);
  }
  const diagnostics = report.sorted(sources.map(({ name }) => name));
  return { ruleset: hasErrors(diagnostics) ? undefined : { graph, checker }, diagnostics, sources };
}
