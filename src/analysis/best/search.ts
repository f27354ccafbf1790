// Searches for good tactics in a fight that is too large to solve, by greedy local search. At each step the candidates
// race on common seeds, with the poor ones dropped early (successive halving). The search has seeds of its own, so that
// its luck cannot flatter the figures that are reported.
import type { Graph, Scene } from "../../graph/index.ts";
import type { Plan } from "../effort.ts";
import { type FitJob, newSeries, type ScoreJob } from "../workers/jobs.ts";
import { mapJobs, phaseOf, type Work } from "../workers/pool.ts";
import { keyOfPlay, type Play, type TacticLine, withLine, withLines, withoutEachLine } from "./lines.ts";
import { plainLines, proxiesOf } from "./proposals.ts";
import { gainOf, type Score } from "./scores.ts";
import { playAsWritten, withPlays } from "./tactics.ts";

/** How hard a search tries. Every figure is an amount of work, so the result is the same on any machine. */
export interface SearchEffort {
  /** The states that each small fight may have, and how many of those are tried for each creature. */
  proxyStates: number;
  proxies: number;
  /** The runs of each heat of a race, for a cast of up to six. */
  heats: readonly number[];
  steps: number;
}

export const FULL_SEARCH: SearchEffort = { proxyStates: 60_000, proxies: 3, heats: [400, 1_600, 6_400], steps: 3 };

/** Versions that differ only in the features held share a recording, up to this many. */
const VERSIONS_PER_SERIES = 24;
/** A fight that is solved as written within this many states is raced exactly. */
const EXACT_RACE_STATES = 4_000;
const KEPT_FOR_NEXT_STEP = 8;
/** A change must gain this much, and this many standard errors. */
const LEAST_GAIN = 0.001;
const LEAST_ERRORS = 1.5;

/** Jobs that score one side in each of some scenes, which differ only in the features held and the actions barred. */
export function scoreJobs(graph: Graph, scenes: readonly Scene[], side: number | undefined, plan: Plan): ScoreJob[] {
  const size = Math.ceil(scenes.length / Math.ceil(scenes.length / VERSIONS_PER_SERIES));
  const jobs: ScoreJob[] = [];
  while (jobs.length < scenes.length) {
    const first = scenes[jobs.length]!;
    const next = scenes.slice(jobs.length, jobs.length + (side === undefined ? 1 : size));
    const end = next.findIndex(({ barred }) => barred !== first.barred);
    const featureSets = next
      .slice(0, end < 0 ? undefined : end)
      .map(({ cast }) => cast.map(({ build }) => build.features));
    const job = {
      do: "score",
      graph,
      scene: first,
      ending: side === undefined ? "result" : "verdict",
      featureSets,
      side,
      plan,
      series: newSeries(),
    } as const;
    for (const featureSet of featureSets.keys()) jobs.push({ ...job, featureSet });
  }
  return jobs;
}

/** Some lines to put on top of the tactics with these indexes. */
interface Change {
  tactics: number[];
  lines: TacticLine[];
  /** It comes from a solved fight, and so is spared the first heat. */
  seeded: boolean;
}

interface Entrant {
  play: Play;
  change?: Change;
  gain: number;
  error: number;
}

const applied = (play: Play, { tactics, lines }: Change): Play =>
  tactics.reduce((so, index) => withLines(so, index, lines.reduceRight(withLine, so[index]!.lines)), play);

class Search {
  private readonly graph: Graph;
  private readonly scene: Scene;
  private readonly side: number;
  private readonly plan: Plan;
  private readonly effort: SearchEffort;
  private isExact: boolean | undefined;

  constructor(graph: Graph, scene: Scene, side: number, plan: Plan, effort: SearchEffort) {
    this.graph = graph;
    this.scene = scene;
    this.side = side;
    this.plan = plan;
    this.effort = effort;
  }

  async changes(play: Play, own: readonly number[], work: Work): Promise<Change[]> {
    const { graph, scene, effort } = this;
    const plan = { ...this.plan, budget: effort.proxyStates };
    const proxies = own.flatMap((index) =>
      proxiesOf(scene, scene.cast[play[index]!.members[0]!]!)
        .slice(0, effort.proxies)
        .map((proxy) => ({ index, proxy })),
    );
    const fits = await mapJobs(
      proxies.map(({ proxy }): FitJob => ({ do: "fit", graph, scene: proxy, ending: "verdict", plan })),
      work,
    );
    const fitted = proxies.flatMap(({ index }, at): Change[] => [
      ...fits[at]!.map((lines) => ({ tactics: [index], lines, seeded: true })),
      ...(fits[at]!.at(-1) ?? []).map((line) => ({ tactics: [index], lines: [line], seeded: false })),
    ]);
    // A plain line is tried for all who could use it at once. A later step takes it from those whom it does not help.
    const plain = new Map<string, Change>();
    for (const index of own)
      for (const line of plainLines(graph, scene, play[index]!)) {
        const key = keyOfPlay([{ members: [], lines: [line] }]);
        plain.set(key, { tactics: [...(plain.get(key)?.tactics ?? []), index], lines: [line], seeded: false });
      }
    return [...fitted, ...plain.values()];
  }

  private async score(
    graph: Graph,
    scenes: readonly Scene[],
    runs: number,
    step: number,
    work: Work,
  ): Promise<Score[]> {
    const { side, scene } = this;
    const plan = { ...this.plan, seed: `${this.plan.seed}/search ${step}`, budget: EXACT_RACE_STATES };
    if (this.isExact === undefined) {
      const [first] = await mapJobs(scoreJobs(this.graph, [scene], side, { ...plan, runs: 1 }), {
        ...work,
        onProgress: undefined,
      });
      this.isExact = !first!.runs;
    }
    const scaled = Math.ceil(runs / Math.max(1, scene.cast.length / 6) ** 2);
    return mapJobs(
      scoreJobs(graph, scenes, side, { ...plan, runs: scaled, budget: this.isExact ? 5 * plan.budget : 0 }),
      work,
    );
  }

  /** The entrants by how far they got, and then by their gain over `current`. */
  async race(current: Play, entrants: Entrant[], step: number, work: Work): Promise<Entrant[]> {
    const { scene, effort } = this;
    const { graph, scenes } = withPlays(
      this.graph,
      [current, ...entrants.map(({ play }) => play)].map((play) => ({ scene, play })),
    );
    const sceneOf = new Map(entrants.map((entrant, index) => [entrant, scenes[index + 1]]));
    let running = entrants.filter((entrant) => sceneOf.get(entrant));
    let dropped: Entrant[] = [];
    for (const [heat, runs] of effort.heats.entries()) {
      if (running.length === 0) break;
      const phase = phaseOf(work, (100 * heat) / effort.heats.length, (100 * (heat + 1)) / effort.heats.length);
      const [base, ...scores] = await this.score(
        graph,
        [scenes[0]!, ...running.map((entrant) => sceneOf.get(entrant)!)],
        runs,
        step,
        phase,
      );
      running.forEach((entrant, index) => Object.assign(entrant, gainOf(scores[index]!, base!)));
      running = running
        .filter(({ gain, error }) => gain !== 0 || error > 0 || this.isExact)
        .sort((a, b) => b.gain - a.gain);
      if (heat === effort.heats.length - 1 || running.every(({ error }) => error === 0)) break;
      const places = Math.max(3, Math.ceil(running.length / 3));
      const goesOn = ({ gain, error, change }: Entrant, place: number): boolean =>
        gain + 2 * error > Math.max(0, running[0]!.gain - running[0]!.error) &&
        (place < places || (heat === 0 && change?.seeded === true));
      dropped = [
        ...running
          .filter((entrant, place) => !goesOn(entrant, place))
          .map((entrant) => ({ ...entrant, error: Infinity })),
        ...dropped,
      ];
      running = running.filter(goesOn);
    }
    return [...running, ...dropped];
  }
}

const lineCount = (play: Play): number => play.flatMap(({ lines }) => lines).length;

async function searchSide(
  search: Search,
  start: Play,
  own: readonly number[],
  steps: number,
  work: Work,
): Promise<Play> {
  let play = start;
  let changes = await search.changes(play, own, phaseOf(work, 0, 25));
  const tried = new Set([keyOfPlay(play)]);
  for (let step = 0; step < steps; step++) {
    const shorter = withoutEachLine(play).filter((other) =>
      other.every((tactic, index) => own.includes(index) || tactic === play[index]),
    );
    const entrants = [
      ...changes.map((change) => ({ play: applied(play, change), change })),
      ...shorter.map((other) => ({ play: other })),
    ]
      .filter((entrant) => !tried.has(keyOfPlay(entrant.play)) && tried.add(keyOfPlay(entrant.play)))
      .map((entrant): Entrant => ({ ...entrant, gain: 0, error: 0 }));
    const ranked = await search.race(
      play,
      entrants,
      step,
      phaseOf(work, 25 + (75 * step) / steps, 25 + (75 * (step + 1)) / steps),
    );
    const merit = (entrant: Entrant): number => entrant.gain - LEAST_GAIN * (lineCount(entrant.play) - lineCount(play));
    const [winner] = ranked
      .filter(
        (entrant) =>
          merit(entrant) > 0 &&
          entrant.gain >= (entrant.change ? LEAST_ERRORS : 0) * entrant.error - LEAST_GAIN * Number(!entrant.change),
      )
      .sort((a, b) => merit(b) - merit(a));
    if (!winner) break;
    play = winner.play;
    changes = ranked
      .flatMap(({ change }) => (change && change !== winner.change ? [change] : []))
      .slice(0, KEPT_FOR_NEXT_STEP);
  }
  return play;
}

/** Good tactics for some sides, one side after another, each against what has been found for those before it. */
export async function searchPlay(
  graph: Graph,
  scene: Scene,
  sides: readonly number[],
  plan: Plan,
  work: Work,
  effort = FULL_SEARCH,
): Promise<Play> {
  let play = playAsWritten(graph, scene, sides);
  for (const [turn, side] of sides.entries()) {
    const own = [...play.keys()].filter((index) => scene.cast[play[index]!.members[0]!]!.side === side);
    const phase = phaseOf(work, (100 * turn) / sides.length, (100 * (turn + 1)) / sides.length);
    // Each further creature may need a step of its own.
    const steps = effort.steps + Math.min(own.length - 1, effort.steps);
    play = await searchSide(new Search(graph, scene, side, plan, effort), play, own, steps, phase);
  }
  return play;
}
