// Many versions of a few fights, each played with the same seeds. Luck then falls alike on every version, so what
// differs between two of them is far less noisy than either is alone.
import type { CastMember, Graph, Scene } from "../graph/graph.ts";
import { indexOf, isHeldSingly } from "../graph/index-of.ts";
import { shareAll, stage, type Work } from "./crew.ts";
import type { Plan } from "./effort.ts";
import type { Prospect, ProspectJob } from "./jobs.ts";

export interface Version {
  graph: Graph;
  scene: Scene;
}

/** Side 1 with some features, or without them. One of a kind that is held singly replaces the one held. */
export function withFeatures({ graph, scene }: Version, names: readonly string[], held = true): Version {
  const kindOf = (name: string): string | undefined => indexOf(graph).features.get(name)?.kind;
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

export class Prospects {
  private readonly plan: Plan;
  private readonly found = new Map<Graph, Map<string, Prospect>>();
  /** By fight: whether it was small enough to solve as it first stood. */
  private readonly solvable = new Map<string, boolean>();

  constructor(plan: Plan) {
    this.plan = plan;
  }

  private keyOf({ scene: { cast, options } }: Version): string {
    return JSON.stringify([cast.map(({ side, build }) => [side, build.features.toSorted(), build.values]), options]);
  }

  of(version: Version): Prospect {
    return this.found.get(version.graph)!.get(this.keyOf(version))!;
  }

  private async add(wanted: readonly (readonly [fight: string, version: Version])[], work: Work): Promise<void> {
    const jobs = new Map<Graph, Map<string, ProspectJob>>();
    for (const [fight, version] of wanted) {
      const [{ graph }, key] = [version, this.keyOf(version)];
      if (!this.found.has(graph)) this.found.set(graph, new Map());
      if (this.found.get(graph)!.has(key)) continue;
      const plan = this.solvable.get(fight) === false ? { ...this.plan, budget: 0 } : this.plan;
      const job: ProspectJob = { ...version, do: "prospects", ending: "verdict", plan, figures: [[]], keepsWins: true };
      jobs.set(graph, (jobs.get(graph) ?? new Map<string, ProspectJob>()).set(key, job));
    }
    // The largest go first, so that no worker is left with one at the end.
    const all = [...jobs.values()]
      .flatMap((some) => [...some.values()])
      .sort((a, b) => b.scene.cast.length - a.scene.cast.length);
    (await shareAll(all, work)).forEach(([prospect], index) =>
      this.found.get(all[index]!.graph)!.set(this.keyOf(all[index]!), prospect!),
    );
  }

  /** Works out each version of each fight. Only if a fight's first can be solved are its others tried that way. */
  async learn(fights: ReadonlyMap<string, readonly Version[]>, work: Work): Promise<void> {
    const all = [...fights].flatMap(([fight, versions]) => versions.map((version) => [fight, version] as const));
    const firsts = [...fights].flatMap(([fight, [first]]) =>
      first && !this.solvable.has(fight) ? [[fight, first] as const] : [],
    );
    const share = (100 * firsts.length) / Math.max(1, all.length);
    await this.add(firsts, stage(work, 0, share));
    for (const [fight, first] of firsts) this.solvable.set(fight, this.of(first).method !== "sampled");
    await this.add(all, stage(work, share, 100));
  }

  /** Run by run, the mean over some fights of `after` less `before`. */
  differences(pairs: readonly { before: Prospect; after: Prospect }[]): Float64Array {
    const differences = new Float64Array(this.plan.runs);
    for (const { before, after } of pairs)
      for (let run = 0; run < differences.length; run++)
        differences[run]! +=
          ((after.wins?.[run] ?? after.chance) - (before.wins?.[run] ?? before.chance)) / pairs.length;
    return differences;
  }
}

const ROUNDING = 1e-12;

/** The two are solved to the same figure, or every run of them went alike. */
export const goAlike = (before: Prospect, after: Prospect): boolean =>
  Math.abs(before.chance - after.chance) < ROUNDING && before.fingerprint === after.fingerprint;
