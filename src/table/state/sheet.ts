// The character sheet that a ruleset implies: what can be picked and set, what that comes to, and which limits it breaks.
import type { Ruleset } from "../../check/index.ts";
import { linkProgram } from "../../codegen/index.ts";
import type { Sheet, TrackValue } from "../../data/index.ts";
import { canBeGiven, type Feature, isHeldSingly, OUT, type Sort, type Stat } from "../../graph/index.ts";
import { startingWarnings } from "../../play/index.ts";
import { brokenLimits } from "../../rules/index.ts";
import type { Diagnostic } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";
import { renamedSheet } from "../swap/apply-renames.ts";
import { fitSheet, sheetOf } from "./cast.ts";
import { counterOf } from "./counted.ts";
import { unlessRefused, Losses } from "./losses.ts";
import { tableRules } from "./table-rules.ts";

export interface SheetFigure {
  /** Its key among a sheet's values. */
  field: string;
  label: string;
  holds: Sort;
  /** Its value, after every modifier. */
  value: TrackValue;
  /** The features to choose from, if the figure holds a feature. */
  options?: string[];
}

interface SheetSection {
  title: string;
  /** This sheet or one of the ruleset's creatures uses the section. Other sections are seldom wanted. */
  usual: boolean;
}

export interface SheetForm {
  /** The sheet written out in full, with no `from`, and without the fields that the rules refuse. */
  sheet: Sheet;
  /** What was left out of `sheet`, as sentences. */
  unknown: string[];
  /** The sheet as it was given, with the present name of whatever a `rename` line has renamed. */
  respelled: Sheet;
  /** The features of `respelled` that the rules do not have. */
  lacking: string[];
  kinds: (SheetSection & { single: boolean; features: { name: string; text?: string; held: boolean }[] })[];
  figures: (SheetSection & { figures: SheetFigure[] })[];
  /** The build limits that the sheet breaks, and each of its figures that play will not use. */
  broken: Diagnostic[];
  /** If no build limit applies to the sheet: the features that would bring some. */
  unlimited?: string[];
}

const ONLY_CREATURE = 1;
const canBePicked = (feature: Feature): boolean => canBeGiven(feature) && feature.name !== OUT;

export function sheetFormOf(ruleset: Ruleset, given: Sheet): SheetForm {
  const rules = tableRules(ruleset);
  const { graph } = rules;
  const losses = new Losses();
  const { name, notes } = given;
  const respelled = renamedSheet(given, (old) => rules.lookup(old)?.name, graph);
  const kept = fitSheet(respelled, rules, losses).sheet;
  const { creatures, sources } = rules.readSheets([kept]);
  const { build } = known(creatures[0]);
  const program = linkProgram(graph, { cast: [{ name, side: 1, build }], options: [], steps: [] }, { allTracks: true });
  const { stats } = program;
  const { layout } = stats;
  const machine = program.start();
  const holds = (feature: string): boolean => stats.holds(layout.featureId(feature))(machine, ONLY_CREATURE);
  const builds = [build, ...graph.creatures.map((creature) => creature.build)];
  const picked = new Set(builds.flatMap(({ features }) => features));
  const givenStats = new Set(builds.flatMap(({ values }) => values.map(({ stat }) => stat)));
  const ofKind = (kind: string | undefined): Feature[] =>
    graph.features.filter((feature) => feature.kind === kind && canBePicked(feature));

  const kinds = [...new Set(graph.features.filter(canBePicked).map(({ kind }) => kind))].map((kind) => ({
    title: kind,
    usual: ofKind(kind).some((feature) => picked.has(feature.name)),
    single: isHeldSingly(graph, kind),
    features: ofKind(kind).map((feature) => ({ name: feature.name, text: feature.text, held: holds(feature.name) })),
  }));

  const figureOf = (stat: Stat, index: number): SheetFigure => ({
    field: layout.statName(stat.name, index),
    label: index === 0 ? stat.name : layout.feature(index).name,
    holds: stat.sort,
    value:
      unlessRefused(() => stats.plain(machine, stats.stat(stat.name)(machine, ONLY_CREATURE, index), stat.sort)) ??
      null,
    options: stat.sort === "feature" ? ofKind(stat.kind).map((feature) => feature.name) : undefined,
  });
  // A figure that features give for themselves, such as a weapon's reach, is theirs rather than a creature's.
  const creatureStats = graph.stats.filter(
    (stat) =>
      stat.role !== "option" &&
      stat.sort !== "creature" &&
      stat.deck === undefined &&
      (givenStats.has(stat.name) || (!stat.shared && stat.data.length === 0)) &&
      (stat.within === undefined || holds(stat.within)),
  );
  const plainSection = (usual: boolean): SheetSection & { figures: SheetFigure[] } => ({
    title: usual ? "Figures" : "Other figures",
    usual,
    figures: creatureStats
      .filter((stat) => stat.per === undefined && givenStats.has(stat.name) === usual)
      .map((stat) => figureOf(stat, 0)),
  });
  const indexed = creatureStats
    .filter(({ per }) => per !== undefined)
    .map((stat) => ({
      title: stat.name,
      usual: givenStats.has(stat.name),
      figures: graph.features
        .filter((one) => one.kind === stat.per && !one.removed && (canBePicked(one) || counterOf(graph, one)))
        .map((feature) => figureOf(stat, layout.featureId(feature.name))),
    }));
  const broken = brokenLimits(graph, { name, build });
  const overruled = startingWarnings(program, machine, [{ name, side: 1, build }]).filter(
    ({ message }) => !broken.some((one) => one.message === message),
  );
  const limiting = graph.features.filter(({ limits }) => limits.some(({ alone }) => !alone)).map((one) => one.name);
  return {
    sheet: { ...sheetOf(ruleset, name, build, sources), ...(notes && { notes }) },
    unknown: losses.list(),
    respelled,
    lacking: (respelled.features ?? []).filter((feature) => !kept.features?.includes(feature)),
    kinds,
    figures: [plainSection(true), ...indexed, plainSection(false)].filter(({ figures }) => figures.length > 0),
    broken: [...broken, ...overruled.map((one) => ({ ...one, message: `${one.message} ${one.hint}` }))],
    unlimited: limiting.some(holds) ? undefined : limiting,
  };
}
