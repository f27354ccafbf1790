// Estimates many versions of a few fights with common random numbers: run n of every version has the same seed. Luck
// then falls alike on all of them, so the difference between two versions has less variance than independent runs give.
import { type CastMember, type Graph, indexGraph, isHeldSingly, type Scene } from "../graph/index.ts";
import { append } from "../util/index.ts";
import type { Plan } from "./effort.ts";
import { CHANCE_EPSILON } from "./statistics.ts";
import type { WinEstimate } from "./win-chance.ts";
import { type SampleJob, newSeries, type SolveJob } from "./workers/jobs.ts";
import { mapJobs, phaseOf, type Work } from "./workers/pool.ts";

export interface FightVersion {
  graph: Graph;
  scene: Scene;
}

/**
 * The fight with all of side 1 given some features, or with `held` false, stripped of them. A feature of a kind that
 * is held singly replaces the one held.
 */
export function withFeatures({ graph, scene }: FightVersion, names: readonly string[], held = true): FightVersion {
  const kindOf = (name: string): string | undefined => indexGraph(graph).features.get(name)?.kind;
  const single = new Set(names.map(kindOf).filter((kind) => held && isHeldSingly(graph, kind)));
  const changed = ({ build, ...member }: CastMember): CastMember => {
    const others = build.features.filter((name) => !names.includes(name) && !single.has(kindOf(name)));
    return { ...member, build: { ...build, features: held ? [...others, ...names] : others } };
  };
  return {
    graph,
    scene: { ...scene, cast: scene.cast.map((member) => (member.side === 1 ? changed(member) : member)) },
  };
}

/** Each further feature in a recording makes it slower for all the versions that share it. */
const MAX_VERSIONS_PER_SERIES = 32;

/** Versions that differ only in the features held are sampled from one recording. */
function sampleJobs(versions: readonly FightVersion[], plan: Plan): [FightVersion, SampleJob][] {
  const graphs = [...new Set(versions.map(({ graph }) => graph))];
  const alike = new Map<string, FightVersion[]>();
  for (const version of versions) {
    const { cast, options, adventure } = version.scene;
    const apartFromFeatures = cast.map(({ side, build }) => [side, build.values]);
    append(alike, JSON.stringify([graphs.indexOf(version.graph), apartFromFeatures, options, adventure]), version);
  }
  return [...alike.values()].flatMap((group) => {
    const size = Math.ceil(group.length / Math.ceil(group.length / MAX_VERSIONS_PER_SERIES));
    const jobs: [FightVersion, SampleJob][] = [];
    for (let from = 0; from < group.length; from += size) {
      const some = group.slice(from, from + size);
      const featureSets = some.map(({ scene }) => scene.cast.map(({ build }) => build.features));
      const job = { ...some[0]!, do: "sample", ending: "verdict", plan, featureSets, series: newSeries() } as const;
      some.forEach((version, featureSet) => jobs.push([version, { ...job, featureSet }]));
    }
    return jobs;
  });
}

/** A table of estimates by version, in which no version is worked out twice. Call `estimateAll`, and then `of`. */
export class WinEstimates {
  private readonly plan: Plan;
  private readonly estimates = new Map<Graph, Map<string, WinEstimate | undefined>>();
  /** By the name of a fight: whether its first version was small enough to solve. */
  private readonly solvable = new Map<string, boolean>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  private keyOf({ scene: { cast, options, adventure } }: FightVersion): string {
    return JSON.stringify([
      cast.map(({ side, build }) => [side, build.features.toSorted(), build.values]),
      options,
      adventure,
    ]);
  }

  private find(version: FightVersion): WinEstimate | undefined {
    return this.estimates.get(version.graph)?.get(this.keyOf(version));
  }

  of(version: FightVersion): WinEstimate {
    return this.find(version)!;
  }

  /** The versions that have no estimate yet, without duplicates. */
  private missing(versions: readonly FightVersion[]): FightVersion[] {
    const first = new Map<Graph, Map<string, FightVersion>>();
    for (const version of versions.filter((one) => !this.find(one)))
      first.set(
        version.graph,
        (first.get(version.graph) ?? new Map<string, FightVersion>()).set(this.keyOf(version), version),
      );
    return [...first.values()].flatMap((some) => [...some.values()]);
  }

  private async estimate(
    toSolve: readonly FightVersion[],
    toSample: readonly FightVersion[],
    work: Work,
  ): Promise<void> {
    const { plan } = this;
    const solving = this.missing(toSolve).map((version): [FightVersion, SolveJob] => [
      version,
      { ...version, do: "solve", ending: "verdict", plan },
    ]);
    // The largest go first, so that no worker is left with one at the end.
    const sampling = sampleJobs(this.missing(toSample), plan).sort(
      ([a], [b]) => b.scene.cast.length - a.scene.cast.length,
    );
    const all = [...sampling, ...solving];
    const results = await mapJobs<SampleJob | SolveJob>(
      all.map(([, job]) => job),
      work,
    );
    all.forEach(([version], index) => {
      const ofGraph = this.estimates.get(version.graph) ?? new Map<string, WinEstimate | undefined>();
      this.estimates.set(version.graph, ofGraph.set(this.keyOf(version), results[index] ?? this.find(version)));
    });
  }

  /** Estimates each version of each named fight. A fight's other versions are solved only if its first could be. */
  async estimateAll(fights: ReadonlyMap<string, readonly FightVersion[]>, work: Work): Promise<void> {
    const untried = [...fights].flatMap(([fight, [first]]) =>
      first && !this.solvable.has(fight) ? [{ fight, first }] : [],
    );
    // The percentage of the progress that goes to finding out which fights can be solved.
    const firstShare = (100 * untried.length) / Math.max(1, [...fights.values()].flat().length);
    await this.estimate(
      this.plan.budget > 0 ? untried.map(({ first }) => first) : [],
      [],
      phaseOf(work, 0, firstShare),
    );
    for (const { fight, first } of untried) this.solvable.set(fight, this.find(first) !== undefined);
    const small = [...fights].flatMap(([fight, versions]) => (this.solvable.get(fight) ? versions : []));
    const large = [...fights].flatMap(([fight, versions]) => (this.solvable.get(fight) ? [] : versions));
    await this.estimate(small, large, phaseOf(work, firstShare, 100));
    // Any version of a small fight that turned out too large to solve is sampled after all.
    await this.estimate([], small, phaseOf(work, 100, 100));
  }

  /**
   * For each run, `after` less `before`, as a mean over some fights. A solved fight gives the same chance to every
   * run.
   */
  differences(pairs: readonly { before: WinEstimate; after: WinEstimate }[]): Float64Array {
    const differences = new Float64Array(this.plan.runs);
    for (const { before, after } of pairs)
      for (let run = 0; run < differences.length; run++)
        differences[run]! +=
          ((after.wins?.[run] ?? after.chance) - (before.wins?.[run] ?? before.chance)) / pairs.length;
    return differences;
  }
}

/** Whether two versions were solved to the same chance, or sampled with every run ending alike. */
export const areIdentical = (before: WinEstimate, after: WinEstimate): boolean =>
  Math.abs(before.chance - after.chance) < CHANCE_EPSILON && before.fingerprint === after.fingerprint;
