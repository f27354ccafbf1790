// Measures versions of fights. Whatever is asked for in one turn of the event loop is run as one batch, so that its
// tactics are compiled together and its versions share recordings. A result never depends on what else is in the batch.
import { NOWHERE } from "../../codegen/index.ts";
import { type CastMember, type Graph, PARTY, type Scene, signatureOf, Slice } from "../../graph/index.ts";
import { append } from "../../util/index.ts";
import { keyOfPlay, type TacticLine } from "../best/lines.ts";
import { playAsWritten, withPlays } from "../best/tactics.ts";
import type { Plan } from "../effort.ts";
import type { FitJob } from "../workers/jobs.ts";
import { mapJobs, type Work } from "../workers/pool.ts";
import { type Coin, coinOf, DIALS, foesHave, withDials } from "./dials.ts";
import { houseRuleFeatures, type RankedKind } from "./kinds.ts";
import type { TrialResult, Trial, TrialPlan } from "./trials.ts";

/** An encounter, an adventure or a roll by which features are measured. */
export interface Setting {
  name: string;
  scene: Scene;
  /** The indexes in the cast of those who are given the features. */
  holders: number[];
  scores: Trial["scores"];
  isRoll: boolean;
  /** How many states each version may explore. With 0 it is sampled. */
  budget: number;
}

export interface Version {
  setting: Setting;
  cast: CastMember[];
  /** Features for every foe of an adventure, whose foes are not in the cast. */
  forFoes: string[];
  /** Coins for each of those who oppose the holders, and for each holder. */
  level: number;
  bonus: number;
  /** What the holders do otherwise than as written. */
  lines: TacticLine[];
  ignoresTries: boolean;
}

/** What has been measured, under keys that name all that it depends on. It may be kept from one ranking to the next. */
export type BalanceMemo = Map<string, unknown>;

interface Request<Question, Answer> {
  key: string;
  question: Question;
  resolve: (answer: Answer) => void;
  reject: (error: unknown) => void;
}
type Measuring = Request<{ version: Version; plan: Plan }, TrialResult | undefined>;
type Fitting = Request<FitJob, TacticLine[][]>;

/** Each further feature in a recording makes it slower for all the versions that share it. */
const MAX_VERSIONS_PER_SERIES = 40;

const featuresIn = ({ cast }: Scene): string[][] => cast.map(({ build }) => build.features);
const valuesKey = (cast: readonly CastMember[]): string => cast.map(({ build }) => signatureOf(build.values)).join();

export function giving(
  cast: readonly CastMember[],
  members: readonly number[],
  names: readonly string[],
): CastMember[] {
  return cast.map((member, index) => {
    const features = [...new Set([...member.build.features, ...names])];
    return members.includes(index) ? { ...member, build: { ...member.build, features } } : member;
  });
}

export class Bench {
  /** The rules with their dials. */
  readonly graph: Graph;
  readonly coin: Coin | undefined;
  /** Features that later batches will give. Naming them in the first recordings lets those serve again. */
  expected: readonly string[] = [];
  /** Is told how much of the present batch is done. */
  onProgress?: (share: number) => void;
  private readonly rules: Graph;
  private readonly kind: RankedKind;
  private readonly forFoes: readonly string[];
  private readonly work: Work;
  private readonly memo: BalanceMemo | undefined;
  private readonly ownFeatures: Set<string>;
  private readonly ids = new Map<string, string>();
  private readonly asked = new Map<string, Promise<unknown>>();
  private measuring: Measuring[] = [];
  private fitting: Fitting[] = [];
  private isDraining = false;

  constructor(rules: Graph, kind: RankedKind, forFoes: readonly string[], work: Work, memo?: BalanceMemo) {
    this.rules = rules;
    this.kind = kind;
    this.forFoes = forFoes;
    this.work = work;
    this.memo = memo;
    this.graph = withDials(rules, kind, forFoes);
    this.coin = coinOf(rules);
    this.ownFeatures = new Set(houseRuleFeatures(rules).map(({ name }) => name));
  }

  /** The slice of a setting in which anyone may hold anything, or anything but what the house rules declare. */
  sliceOf({ scene }: Setting, withOwn: boolean, everyAction: boolean): Slice {
    const names = this.rules.features
      .filter(({ name, threshold, kind }) => !threshold && kind !== "rule" && (withOwn || !this.ownFeatures.has(name)))
      .map(({ name }) => name);
    return new Slice(this.rules, { ...scene, cast: giving(scene.cast, [0], names) }, { everyAction });
  }

  /** Stands for all the rules that a version can depend on, so a version without the user's features outlasts an edit. */
  private idOfRules(setting: Setting, features: readonly string[]): string {
    const { memo } = this;
    if (!memo) return setting.name;
    const withOwn = features.some((name) => this.ownFeatures.has(name));
    const label = `${withOwn} ${setting.name}`;
    if (!this.ids.has(label)) {
      const parts = this.sliceOf(setting, withOwn, true).parts.map(({ signature }) => signature);
      const key = JSON.stringify([this.kind.name, this.kind.holders, this.kind.against, parts]);
      if (!memo.has(key)) memo.set(key, `${memo.size}`);
      this.ids.set(label, memo.get(key) as string);
    }
    return this.ids.get(label)!;
  }

  private ask<Question, Answer>(key: string, question: Question, queue: Request<Question, Answer>[]): Promise<Answer> {
    if (this.memo?.has(key)) return Promise.resolve(this.memo.get(key) as Answer);
    if (!this.asked.has(key)) {
      this.asked.set(key, new Promise<Answer>((resolve, reject) => queue.push({ key, question, resolve, reject })));
      if (!this.isDraining) void this.drain();
    }
    return this.asked.get(key) as Promise<Answer>;
  }

  private keyOf({ setting, cast, forFoes }: Version, rest: unknown[]): string {
    const features = cast.map(({ build }) => build.features.toSorted());
    const rules = this.idOfRules(setting, [...features.flat(), ...forFoes]);
    return JSON.stringify([rules, setting.scores, features, valuesKey(cast), forFoes, ...rest]);
  }

  /** Undefined if the version has a line that cannot stand where its question is asked. */
  attempt(version: Version, effort: TrialPlan): Promise<TrialResult | undefined> {
    const { setting, level, bonus, lines, ignoresTries } = version;
    const plan = { ...effort, budget: setting.budget };
    const key = this.keyOf(version, [level, bonus, keyOfPlay([{ members: [], lines }]), ignoresTries, plan]);
    return this.ask(key, { version, plan }, this.measuring);
  }

  async measure(version: Version, effort: Plan): Promise<TrialResult> {
    return (await this.attempt(version, effort))!;
  }

  /** Ever better lines for the first creature of a small fight that is part of a version. */
  fit(version: Version, scene: Scene, plan: Plan): Promise<TacticLine[][]> {
    const key = this.keyOf({ ...version, cast: scene.cast }, ["fit", plan.budget]);
    return this.ask(key, { do: "fit", graph: this.graph, scene, ending: "verdict", plan }, this.fitting);
  }

  /** The scene of a version as written, with its dials at 0. */
  sceneOf({ setting, cast, forFoes }: Version): Scene {
    return { ...setting.scene, cast: giving(cast, [0], forFoes.map(foesHave)) };
  }

  private dialsOf({ level, bonus, ignoresTries }: Version): number[] {
    return [...(this.kind.holders === "heroes" ? [bonus, level] : [level, bonus]), Number(ignoresTries)];
  }

  private withTactics(versions: readonly Version[]): { graph: Graph; scenes: (Scene | undefined)[] } {
    const { graph, scenes } = withPlays(
      this.rules,
      versions.map((version) => {
        const scene = this.sceneOf(version);
        const { lines, setting } = version;
        const sides = lines.length > 0 ? setting.holders.map((index) => scene.cast[index]?.side ?? PARTY) : [];
        return { scene, play: playAsWritten(this.rules, scene, sides).map(({ members }) => ({ members, lines })) };
      }),
    );
    return { graph: graph === this.rules ? this.graph : withDials(graph, this.kind, this.forFoes), scenes };
  }

  private trialsOf(requests: readonly Measuring[]): Map<Measuring, Trial> {
    const { graph, scenes } = this.withTactics(requests.map(({ question }) => question.version));
    const trials = new Map<Measuring, Trial>();
    const alike = new Map<string, Measuring[]>();
    requests.forEach((request, index) => {
      const { version, plan } = request.question;
      const { scores, name } = version.setting;
      const scene = scenes[index];
      if (!scene) return;
      const ending = scores === "wins" || scores === "losses" ? "verdict" : "falls";
      const trial = { do: "trial", graph, scene, ending, scores, plan, series: `alone ${index}` } as const;
      if (plan.budget === 0) append(alike, name + valuesKey(scene.cast), request);
      trials.set(request, plan.budget === 0 ? trial : { ...trial, scene: withValues(scene, this.dialsOf(version)) });
    });
    for (const [label, group] of alike) {
      const size = Math.ceil(group.length / Math.ceil(group.length / MAX_VERSIONS_PER_SERIES));
      for (let from = 0; from < group.length; from += size) {
        const some = group.slice(from, from + size);
        const { setting, cast } = some[0]!.question.version;
        const isAsWritten = graph === this.graph && valuesKey(cast) === valuesKey(setting.scene.cast);
        const expected = isAsWritten && this.expected.length < MAX_VERSIONS_PER_SERIES ? this.expected : [];
        const featureSets = [
          ...some.map((request) => featuresIn(trials.get(request)!.scene)),
          ...expected.map((name) =>
            featuresIn({ ...setting.scene, cast: giving(setting.scene.cast, setting.holders, [name]) }),
          ),
        ];
        const series = `${label} ${[...new Set(featureSets.flat(2))].sort().join()}`;
        some.forEach((request, index) => {
          const opening = { features: featureSets[index], figures: this.dialsOf(request.question.version) };
          const shared = { series, featureSets, parameters: { cast: [0], stats: DIALS.map((stat) => ({ stat })) } };
          trials.set(request, { ...trials.get(request)!, ...shared, opening });
        });
      }
    }
    return trials;
  }

  private async runBatch(measuring: Measuring[], fitting: Fitting[]): Promise<void> {
    // The largest go first, so that no worker is left with one at the end.
    const trials = [...this.trialsOf(measuring)].sort(([, a], [, b]) => b.scene.cast.length - a.scene.cast.length);
    const requests = [...fitting, ...trials.map(([request]) => request)];
    // Each result is kept as it comes, so that a batch which is stopped is not all lost.
    const results = await mapJobs<FitJob | Trial>(
      [...fitting.map(({ question }) => question), ...trials.map(([, trial]) => trial)],
      { ...this.work, onProgress: (done, total) => this.onProgress?.(done / total) },
      (result, index) => this.memo?.set(requests[index]!.key, result),
    );
    const found = new Map(requests.map(({ key }, index) => [key, results[index]]));
    for (const { key, resolve } of fitting) resolve(found.get(key) as TacticLine[][]);
    for (const { key, resolve } of measuring) resolve(found.get(key) as TrialResult | undefined);
  }

  private async drain(): Promise<void> {
    this.isDraining = true;
    for (;;) {
      await new Promise((wake) => setTimeout(wake));
      const measuring = this.measuring.splice(0);
      const fitting = this.fitting.splice(0);
      if (measuring.length + fitting.length === 0) break;
      await this.runBatch(measuring, fitting).catch((error: unknown) => {
        for (const { reject } of [...measuring, ...fitting]) reject(error);
      });
    }
    this.isDraining = false;
  }
}

function withValues(scene: Scene, dials: readonly number[]): Scene {
  const first = scene.cast[0]!;
  const set = DIALS.map((stat, at) => ({ stat, value: { op: "number", value: dials[at]! } as const, span: NOWHERE }));
  const build = { ...first.build, values: [...first.build.values, ...set] };
  return { ...scene, cast: scene.cast.with(0, { ...first, build }) };
}
