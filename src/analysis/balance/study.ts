// Measures features against the baseline: each with what it needs, and played as well as a short search can find.
import type { Ruleset } from "../../check/index.ts";
import {
  type CastMember,
  canBeGiven,
  type Feature,
  type Graph,
  indexGraph,
  namesFor,
  OUT,
  PARTY,
  reachOf,
  referencesIn,
  signatureOf,
} from "../../graph/index.ts";
import { append, listed } from "../../util/index.ts";
import { lineEnglish, type TacticLine, withLine } from "../best/lines.ts";
import { type Plan, planOf } from "../effort.ts";
import type { BalanceRequest } from "../requests.ts";
import { marginOfDifferences, mean, weakestMethod } from "../statistics.ts";
import type { Work } from "../workers/pool.ts";
import { baselineOf, evenLevel, pilotOf, runsFor, type Settings, settingsOf } from "./baseline.ts";
import { type BalanceMemo, Bench, giving, type Version } from "./bench.ts";
import { oneRankOf } from "./dials.ts";
import { kindToRank, type RankedKind } from "./kinds.ts";
import { additionsTo, Outfitter } from "./kits.ts";
import { adding, type Change, choicesOf, improved, isAbout, linesFor, linesOpenTo, onlyAddsChoices } from "./play.ts";
import { areIdentical, averageOf, differencesOf, type MeasuredEffect } from "./ranks.ts";
import type { TrialResult } from "./trials.ts";

const DEFAULT_EFFORT = { budget: 30_000, runs: 1_000 };
/** With fewer runs than this, a search could not tell one line from another. */
const MIN_RUNS_TO_SEARCH = 100;
const MAX_CAST_TO_SEARCH = 12;

/** A setting without a feature and with it. */
interface Contrast {
  before: Version;
  after: Version;
  given: string[];
}

export interface Row extends MeasuredEffect {
  contrasts: Contrast[];
  /** It changed no run of any encounter. */
  isIdle: boolean;
}

const sameCast = (a: Version, b: Version): boolean =>
  signatureOf([a.cast, a.forFoes]) === signatureOf([b.cast, b.forFoes]);

const withBuilds = (
  version: Version,
  members: readonly number[],
  make: (build: CastMember["build"]) => CastMember["build"],
): Version => ({
  ...version,
  cast: version.cast.map((member, index) =>
    members.includes(index) ? { ...member, build: make(member.build) } : member,
  ),
});

/** What the holders do otherwise with the feature. A line that is not used everywhere says where it is. */
function linesIn(contrasts: readonly Contrast[]): string[] {
  const places = new Map<string, string[]>();
  for (const { before, after } of contrasts)
    for (const line of after.lines)
      if (!before.lines.includes(line)) append(places, lineEnglish(line), after.setting.name);
  return [...places].map(([line, names]) =>
    names.length === contrasts.length ? line : `${line.slice(0, -1)} (in ${listed(names, "and")}).`,
  );
}

export class Study {
  readonly graph: Graph;
  readonly kind: RankedKind;
  readonly asked: Settings;
  readonly bench: Bench;
  readonly outfitter: Outfitter;
  /** The features that can matter in some setting. */
  readonly live: Feature[];
  plan: Plan;
  playsWell: boolean;
  baselines: Version[] = [];
  private readonly request: BalanceRequest;
  /** Of a kind that is held singly: for each setting, the mean of the game's own. */
  private averages?: TrialResult[];
  /** Of such a kind: the versions of the two that lie nearest to the mean, one on each side. */
  private typical?: Version[];

  constructor(ruleset: Ruleset, request: BalanceRequest, work: Work, memo?: BalanceMemo) {
    const graph = (this.graph = ruleset.graph);
    this.request = request;
    this.plan = planOf(request, DEFAULT_EFFORT);
    const kind = (this.kind = kindToRank(ruleset, request.kind));
    // A found tactic would take the place of the one that is being measured.
    this.playsWell = !request.asWritten && kind.name !== "tactic";
    this.asked = settingsOf(ruleset, request, kind, this.plan);
    const { settings } = this.asked;
    const names = kind.features.map(({ name }) => this.heldAs(name));
    const hasAdventure = settings.some(({ scene }) => scene.adventure !== undefined);
    const askedOf = graph.features.filter(
      (one) => canBeGiven(one) && namesFor("feature", referencesIn(kind.features)).has(one.name),
    );
    const forFoes = !hasAdventure
      ? []
      : [...new Set([...(kind.holders === "foes" ? names : []), ...askedOf.map(({ name }) => name)])];
    this.bench = new Bench(graph, kind, forFoes, work, memo);
    const slices = settings.map((setting) => this.bench.sliceOf(setting, true, this.playsWell));
    this.live = kind.features.filter(
      ({ name }) => kind.against !== "none" || slices.some(({ features }) => features.has(name)),
    );
    this.outfitter = new Outfitter(graph, this.givenInPlay());
  }

  /** The features that a step gives in the settings, with anything of the ranked kind held. */
  private givenInPlay(): Set<string> {
    const features = this.kind.features.map(({ name }) => name);
    const steps = this.asked.settings.map(({ scene }) => {
      const { happenings, hooks } = reachOf(this.graph, scene, { automatic: true, everyAction: true, features });
      return [happenings, hooks.map(({ hook }) => hook)];
    });
    const ofThresholds = this.graph.features.flatMap(({ threshold, gives }) => (threshold ? gives : []));
    return new Set([
      OUT,
      ...ofThresholds.map(({ feature }) => feature),
      ...namesFor("gives feature", referencesIn(steps)),
    ]);
  }

  private heldAs(name: string): string {
    return this.kind.against === "one rank less" ? oneRankOf(name) : name;
  }

  /** Finds the baselines. `features` are those that will then be measured. */
  async prepare(features: readonly Feature[]): Promise<void> {
    const { bench, kind, request } = this;
    bench.expected = kind.against === "the average" ? [] : features.map(({ name }) => this.heldAs(name));
    const all = await Promise.all(
      this.asked.settings.map((setting) => baselineOf(bench, setting, kind, request, this.plan)),
    );
    const open = all.filter(({ foregone }) => !foregone);
    const kept = open.length > 0 ? open : all;
    for (const how of ["won", "lost"]) {
      const names = all
        .filter((one) => one.foregone === how && !kept.includes(one))
        .map(({ version }) => version.setting.name);
      if (names.length > 0) this.asked.skipped.push(`Left out, as ${how} anyway: ${listed(names, "and")}.`);
    }
    this.baselines = await Promise.all(
      kept.map(async ({ version }) => ({ ...version, level: await evenLevel(bench, [version], this.plan) })),
    );
    const rows = this.live.filter(({ name }) => !kind.own.includes(name)).length;
    this.plan = {
      ...this.plan,
      runs: request.runs ?? (await runsFor(bench, this.baselines, rows, request, this.plan)),
    };
    const isTooLarge = this.baselines.some(({ cast }) => cast.length > MAX_CAST_TO_SEARCH);
    if (this.playsWell && (isTooLarge || (request.runs === undefined && this.plan.runs < MIN_RUNS_TO_SEARCH))) {
      this.playsWell = false;
      this.asked.skipped.push("These fights are too large to search for good play, so everyone follows their tactics.");
    }
    this.baselines = await Promise.all(
      this.baselines.map((version) =>
        this.searches(version)
          ? this.improve(
              version,
              linesOpenTo(bench, version).map((line) => adding([line])),
            )
          : Promise.resolve(version),
      ),
    );
    if (kind.against === "the average") await this.centre();
  }

  /** The choices of a roll are solved rather than searched. */
  private searches({ setting }: Version): boolean {
    return this.playsWell && !setting.isRoll;
  }

  private improve(version: Version, changes: readonly Change[]): Promise<Version> {
    return improved(this.bench, version, changes, this.plan);
  }

  /** Levels each setting for the game's own features of a kind that is held singly, and takes their mean. */
  private async centre(): Promise<void> {
    const { bench, kind, plan } = this;
    const theirs = kind.features.filter(({ name }) => !kind.own.includes(name));
    this.baselines = await Promise.all(
      this.baselines.map(async (baseline) => {
        const versions = await Promise.all(theirs.map((feature) => this.suited(baseline, feature)));
        return { ...baseline, level: await evenLevel(bench, versions, plan) };
      }),
    );
    const contrasts = await Promise.all(theirs.map((feature) => this.contrastsOf(feature)));
    const estimates = await Promise.all(
      contrasts.map((some) => Promise.all(some.map(({ after }) => bench.measure(after, plan)))),
    );
    this.averages = this.baselines.map((_, at) => averageOf(estimates.map((some) => some[at]!)));
    const averages = this.averages;
    const shifts = estimates.map((some) => mean(some.map((one, at) => one.mean - averages[at]!.mean)));
    const nearest = [
      Math.min(...shifts.filter((shift) => shift >= 0)),
      Math.max(...shifts.filter((shift) => shift < 0)),
    ];
    this.typical = nearest.flatMap((shift) => contrasts[shifts.indexOf(shift)] ?? []).map(({ after }) => after);
    const { cast, setting } = this.baselines[0]!;
    const holder = cast[setting.holders[0] ?? -1];
    for (const { name, room } of holder ? this.outfitter.roomiest(holder.build, kind.features) : [])
      this.asked.skipped.push(`The build limits leave ${name} room for one more ${room}, which is not counted.`);
  }

  /** The versions on which the worth of a coin is measured. */
  get references(): Version[] {
    return this.typical ?? this.baselines;
  }

  /** The baseline with its holders built for a feature of a kind that is held singly. */
  private async suited(baseline: Version, feature: Feature): Promise<Version> {
    const { holders, scene } = baseline.setting;
    const forFoes = scene.adventure !== undefined && this.kind.holders === "foes" ? [feature.name] : [];
    const ways = [0, 1, 2]
      .map((way) =>
        withBuilds({ ...baseline, forFoes }, holders, (build) => this.outfitter.buildsSuiting(build, feature)[way]!),
      )
      .filter((way, index, all) => all.findIndex((other) => sameCast(way, other)) === index);
    if (ways.length === 1) return ways[0]!;
    const pilot = pilotOf(baseline.setting, this.plan);
    const estimates = await Promise.all(ways.map((way) => this.bench.measure(way, pilot)));
    const means = estimates.map((estimate) => estimate.mean);
    return ways[means.indexOf(Math.max(...means))]!;
  }

  /** The baseline with some features and what they need, and the same without the features. */
  equipped(baseline: Version, features: readonly Feature[]): Contrast {
    const { outfitter, kind } = this;
    const { holders, scene } = baseline.setting;
    const names = features.map(({ name }) => this.heldAs(name));
    const isAdventure = scene.adventure !== undefined;
    const forFoes = isAdventure && kind.holders === "foes" ? names : [];
    if (kind.against === "one rank less")
      return {
        before: baseline,
        after: { ...baseline, forFoes, cast: giving(baseline.cast, holders, names) },
        given: [],
      };
    const plain = withBuilds(baseline, holders, (build) =>
      names.reduce((so, name) => outfitter.holding(so, name), build),
    );
    const opponents = [...scene.cast.keys()].filter(
      (index) => !holders.includes(index) && (scene.cast[index]!.side !== PARTY || kind.holders === "foes"),
    );
    const armed = withBuilds(plain, holders, (build) => outfitter.equipped(build, features, "holder"));
    const blank = { features: [], values: [] };
    const ofArrivals =
      isAdventure && kind.holders === "heroes" ? outfitter.equipped(blank, features, "opponent").features : [];
    const after = {
      ...withBuilds(armed, opponents, (build) => outfitter.equipped(build, features, "opponent")),
      forFoes: [...forFoes, ...ofArrivals],
    };
    const additions = (members: readonly number[]): string[] =>
      members.flatMap((index) => additionsTo(plain.cast[index]!.build, after.cast[index]!.build));
    const given = [
      ...new Set([
        ...additions(holders),
        ...[...additions(opponents), ...ofArrivals].map((name) => `opponents with ${name}`),
      ]),
    ];
    if (given.length === 0) return { before: baseline, after, given };
    const without = withBuilds({ ...after, forFoes: ofArrivals }, holders, (build) => ({
      ...build,
      features: build.features.filter((name) => !names.includes(name)),
    }));
    // Gear that only the feature allows is part of the feature, and so stays out of the baseline.
    const isExclusive = holders.some((index) =>
      outfitter.breaksMore(without.cast[index]!.build, after.cast[index]!.build),
    );
    return { before: isExclusive ? baseline : without, after, given };
  }

  private async unplayed(baseline: Version, feature: Feature): Promise<Contrast> {
    if (this.kind.against !== "the average") return this.levelled(this.equipped(baseline, [feature]), baseline);
    const after = await this.suited(baseline, feature);
    const additions = baseline.cast.flatMap(({ build }, index) => additionsTo(build, after.cast[index]!.build));
    return { before: baseline, after, given: [...new Set(additions)].filter((name) => name !== feature.name) };
  }

  /** Gear can make a fight uneven again. */
  private async levelled({ before, after, given }: Contrast, baseline: Version): Promise<Contrast> {
    const level = before === baseline ? baseline.level : await evenLevel(this.bench, [before], this.plan);
    return { before: { ...before, level }, after: { ...after, level }, given };
  }

  private async contrastsOf(feature: Feature): Promise<Contrast[]> {
    const contrasts = await Promise.all(this.baselines.map((baseline) => this.unplayed(baseline, feature)));
    if (!this.searches(this.baselines[0]!)) return contrasts;
    const choices = choicesOf(feature, this.graph);
    const isOptional = this.kind.against === "none" && onlyAddsChoices(feature, this.graph);
    return Promise.all(
      contrasts.map(async (contrast, at) => {
        const lists = await linesFor(choices, this.bench, contrast.after, contrasts[0]!.after, this.plan);
        const asWritten: Change = (version) => ({ ...version, lines: [] });
        // What helps without the feature must not be put down to it.
        const general = lists.map((lines) => lines.filter((line) => !isAbout(line, choices))).map(adding);
        const hasKit = !sameCast(contrast.before, this.baselines[at]!);
        const before = hasKit ? await this.improve(contrast.before, [asWritten, ...general]) : contrast.before;
        const after = await this.improve({ ...contrast.after, lines: before.lines }, [
          asWritten,
          ...lists.map(adding),
          ...(feature.tries.length > 0 ? [(version: Version) => ({ ...version, ignoresTries: true })] : []),
          ...(isOptional ? [() => before] : []),
        ]);
        return { ...contrast, before, after };
      }),
    );
  }

  private async rowOf(names: string[], contrasts: Contrast[]): Promise<Row> {
    const { bench, plan } = this;
    const pairs = await Promise.all(
      contrasts.map(async (contrast, at) => {
        const [before, after] = await Promise.all([
          this.averages?.[at] ?? bench.measure(contrast.before, plan),
          bench.measure(contrast.after, plan),
        ]);
        return { before, after };
      }),
    );
    const differences = differencesOf(pairs);
    const method = weakestMethod(pairs.flatMap(({ before, after }) => [before.method, after.method]));
    const isIdle = !this.averages && pairs.every(({ before, after }) => areIdentical(before, after));
    const given = [...new Set(contrasts.flatMap((contrast) => contrast.given))];
    const lines = linesIn(contrasts);
    return {
      names,
      shift: mean(pairs.map(({ before, after }) => after.mean - before.mean)),
      margin: method === "sampled" && !isIdle ? marginOfDifferences(differences, 1 / pairs.length) : 0,
      method,
      encounters: contrasts.map(({ after: { setting, level } }, at) => ({
        name: setting.name,
        before: pairs[at]!.before.mean,
        after: pairs[at]!.after.mean,
        level: level || undefined,
      })),
      given: given.length > 0 ? given : undefined,
      lines: lines.length > 0 ? lines : undefined,
      differences,
      contrasts,
      isIdle,
    };
  }

  async measure(feature: Feature): Promise<Row> {
    const names = [feature.name];
    const contrasts = await this.contrastsOf(feature);
    const row = await this.rowOf(names, contrasts);
    if (!this.playsWell || this.kind.against !== "none" || (row.shift >= 0 && !row.isIdle)) return row;
    // A choice that was found not worth using has a figure of 0, which is not the same as never coming up.
    const isDeclined = contrasts.some(
      ({ before, after }) => sameCast(before, after) || after.ignoresTries || after.lines !== before.lines,
    );
    if (row.isIdle) return { ...row, isIdle: !isDeclined };
    if (!onlyAddsChoices(feature, this.graph)) return row;
    return {
      ...(await this.rowOf(
        names,
        contrasts.map((one) => ({ ...one, after: one.before })),
      )),
      isIdle: false,
    };
  }

  /** Two features together, played by the lines that were found for each. */
  async measurePair(first: Row, second: Row): Promise<Row> {
    const names = [...first.names, ...second.names];
    const features = names.map((name) => indexGraph(this.graph).features.get(name)!);
    const contrasts = await Promise.all(
      this.baselines.map(async (baseline, at) => {
        const { before, after, given } = await this.levelled(this.equipped(baseline, features), baseline);
        const linesOf = (side: "before" | "after"): TacticLine[] =>
          [first, second].flatMap((row) => row.contrasts[at]![side].lines).reduceRight<TacticLine[]>(withLine, []);
        const ignoresTries = [first, second].every((row) => row.contrasts[at]!.after.ignoresTries);
        return {
          before: { ...before, lines: linesOf("before") },
          after: { ...after, lines: linesOf("after"), ignoresTries },
          given,
        };
      }),
    );
    return this.rowOf(names, contrasts);
  }
}
