// Searches for good tactics in a fight that is too large to solve, by greedy local search. At each step the candidates
// race on common seeds, with the poor ones dropped early (successive halving). The search has seeds of its own, so that
// its luck cannot flatter the figures that are reported.
import type { Graph, Scene } from "../../graph/index.ts";
import type { Plan } from "../effort.ts";
import { type FitJob, newSeries, type ScoreJob } from "../workers/jobs.ts";
import { mapJobs, phaseOf, type Work } from "../workers/pool.ts";
import { keyOfPlay, type Play, type TacticLine, variantsOf, withLine, withLines } from "./lines.ts";
import { plainLines, proxiesOf } from "./proposals.ts";
import { type Gain, gainOf } from "./scores.ts";
import { playAsWritten, withPlays } from "./tactics.ts";

/** How hard a search tries. Every figure is an amount of work, so the result is the same on any machine. */
export interface SearchEffort {
  /** The states that each small fight may have, shared among up to four creatures, and how many are tried for each. */
  proxyStates: number;
  proxies: number;
  /** The runs of each heat of a race, for a cast of up to six. */
  heats: readonly number[];
  steps: number;
}

export const FULL_SEARCH: SearchEffort = { proxyStates: 240_000, proxies: 3, heats: [400, 1_600, 6_400], steps: 3 };

/** Versions that differ only in the features held share a recording, up to this many. */
const VERSIONS_PER_SERIES = 24;
/** A fight that is solved as written within this many states is raced exactly. */
const EXACT_RACE_STATES = 4_000;
const KEPT_FOR_NEXT_STEP = 8;
/** With up to this many tactics on a side, each plain line is also tried for each of them alone. */
const MOST_TRIED_APART = 2;
/** How often the lines that were found may be adjusted. */
const TUNING_STEPS = 2;
/** A change must gain this much, and this many standard errors. */
const LEAST_GAIN = 0.002;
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
  change: Change;
  gain: number;
  error: number;
}

const applied = (play: Play, { tactics, lines }: Change): Play =>
  tactics.reduce((so, index) => withLines(so, index, lines.reduceRight(withLine, so[index]!.lines)), play);

const lineCount = (play: Play): number => play.flatMap(({ lines }) => lines).length;

/** The entrant that gains most over a play, if any gains enough to pay for its further lines. */
function winnerAmong(finishers: readonly Entrant[], current: Play): Entrant | undefined {
  const merit = ({ gain, play }: Entrant): number => gain - LEAST_GAIN * (lineCount(play) - lineCount(current));
  return finishers
    .filter((entrant) => merit(entrant) > 0 && entrant.gain > LEAST_ERRORS * entrant.error)
    .sort((a, b) => merit(b) - merit(a))[0];
}

/** The search for one side. */
class Search {
  private readonly graph: Graph;
  private readonly scene: Scene;
  private readonly side: number;
  private readonly plan: Plan;
  private readonly effort: SearchEffort;
  private isExact: boolean | undefined;
  /** Each race has fresh seeds, so that no candidate is lucky twice. */
  private races = 0;

  constructor(graph: Graph, scene: Scene, side: number, plan: Plan, effort: SearchEffort) {
    this.graph = graph;
    this.scene = scene;
    this.side = side;
    this.plan = plan;
    this.effort = effort;
  }

  /** The indexes of this side's tactics. */
  private own(play: Play): number[] {
    return [...play.keys()].filter((index) => this.scene.cast[play[index]!.members[0]!]!.side === this.side);
  }

  private async changes(play: Play, work: Work): Promise<Change[]> {
    const { graph, scene, effort } = this;
    const own = this.own(play);
    const plan = { ...this.plan, budget: Math.round(effort.proxyStates / Math.min(own.length, 4)) };
    const proxies = own.flatMap((index) =>
      proxiesOf(graph, scene, scene.cast[play[index]!.members[0]!]!)
        .slice(0, effort.proxies)
        .map((proxy) => ({ index, proxy })),
    );
    const jobs = proxies.map(({ proxy }): FitJob => ({ do: "fit", graph, scene: proxy, ending: "verdict", plan }));
    const fits = await mapJobs(jobs, work);
    const fitted = proxies.flatMap(({ index }, at): Change[] => [
      ...fits[at]!.map((lines) => ({ tactics: [index], lines, seeded: true })),
      ...(fits[at]!.at(-1) ?? []).map((line) => ({ tactics: [index], lines: [line], seeded: false })),
    ]);
    // A plain line is tried for all who could use it at once. Pruning takes it from those whom it does not help.
    const plain = new Map<string, Change>();
    for (const index of own)
      for (const line of plainLines(graph, scene, play[index]!)) {
        const key = keyOfPlay([{ members: [], lines: [line] }]);
        plain.set(key, { tactics: [...(plain.get(key)?.tactics ?? []), index], lines: [line], seeded: false });
      }
    // A line that suits one creature may cost another more than it gains, as when it comes before that one's spells.
    const apart = own.length > MOST_TRIED_APART ? [] : [...plain.values()].filter(({ tactics }) => tactics.length > 1);
    const single = apart.flatMap((change) => change.tactics.map((index) => ({ ...change, tactics: [index] })));
    return [...fitted, ...plain.values(), ...single];
  }

  /** The gain of each of the other scenes over the first. */
  private async gains(graph: Graph, scenes: readonly Scene[], runs: number, work: Work): Promise<Gain[]> {
    const { side, scene } = this;
    const plan = { ...this.plan, seed: `${this.plan.seed}/search ${++this.races}`, budget: EXACT_RACE_STATES };
    if (this.isExact === undefined) {
      const jobs = scoreJobs(this.graph, [scene], side, { ...plan, runs: 1 });
      this.isExact = !(await mapJobs(jobs, { ...work, onProgress: undefined }))[0]!.runs;
    }
    const scaled = Math.ceil(runs / Math.max(1, scene.cast.length / 6) ** 2);
    const jobs = scoreJobs(graph, scenes, side, { ...plan, runs: scaled, budget: this.isExact ? 5 * plan.budget : 0 });
    const [base, ...scores] = await mapJobs(jobs, work);
    return scores.map((score) => gainOf(score, base!));
  }

  private compiled(plays: readonly Play[]): ReturnType<typeof withPlays> {
    return withPlays(
      this.graph,
      plays.map((play) => ({ scene: this.scene, play })),
    );
  }

  /** Those who ran every heat, and those who were dropped, the last first. Each list has the best first. */
  private async race(
    current: Play,
    entrants: Entrant[],
    work: Work,
  ): Promise<{ finishers: Entrant[]; dropped: Entrant[] }> {
    const { heats } = this.effort;
    const { graph, scenes } = this.compiled([current, ...entrants.map(({ play }) => play)]);
    const sceneOf = new Map(entrants.map((entrant, index) => [entrant, scenes[index + 1]]));
    let running = entrants.filter((entrant) => sceneOf.get(entrant));
    let dropped: Entrant[] = [];
    for (let heat = 0; heat < heats.length && running.length > 0; heat++) {
      const phase = phaseOf(work, (100 * heat) / heats.length, (100 * (heat + 1)) / heats.length);
      const gains = await this.gains(
        graph,
        [scenes[0]!, ...running.map((entrant) => sceneOf.get(entrant)!)],
        heats[heat]!,
        phase,
      );
      running.forEach((entrant, index) => Object.assign(entrant, gains[index]));
      running = running.filter(({ gain, error }) => gain !== 0 || error > 0).sort((a, b) => b.gain - a.gain);
      if (heat === heats.length - 1 || running.every(({ error }) => error === 0)) break;
      const places = Math.max(3, Math.ceil(running.length / 3));
      const bar = Math.max(0, running[0]!.gain - running[0]!.error);
      const goesOn = ({ gain, error, change }: Entrant, place: number): boolean =>
        gain + 2 * error > bar && (place < places || (heat === 0 && change.seeded));
      dropped = [...running.filter((entrant, place) => !goesOn(entrant, place)), ...dropped];
      running = running.filter(goesOn);
    }
    return { finishers: running, dropped };
  }

  /** Takes away the lines that earn nothing, at most one of each tactic at a time, since two may stand in for each other. */
  private async pruned(play: Play, work: Work): Promise<Play> {
    const lines = this.own(play).flatMap((index) => play[index]!.lines.map((_, at) => ({ index, at })));
    if (lines.length < 2) return play;
    const without = (from: Play, { index, at }: (typeof lines)[number]): Play =>
      withLines(from, index, from[index]!.lines.toSpliced(at, 1));
    const { graph, scenes } = this.compiled([play, ...lines.map((line) => without(play, line))]);
    const gains = await this.gains(graph, scenes as Scene[], this.effort.heats.at(-1)!, work);
    const idle = lines
      .map((line, place) => ({ ...line, ...gains[place]! }))
      .filter(({ gain }) => gain > -LEAST_GAIN)
      .sort((a, b) => b.gain - a.gain)
      .filter(({ index }, place, all) => all.findIndex((other) => other.index === index) === place);
    return idle.length > 0 ? this.pruned(idle.reduce(without, play), { ...work, onProgress: undefined }) : play;
  }

  async improve(start: Play, work: Work): Promise<Play> {
    // Each further creature may need a step of its own.
    const steps = this.effort.steps + Math.min(this.own(start).length - 1, this.effort.steps);
    let play = start;
    let changes = await this.changes(play, phaseOf(work, 0, 25));
    const tried = new Set([keyOfPlay(play)]);
    for (let step = 0; step < steps; step++) {
      const entrants = changes
        .map((change): Entrant => ({ play: applied(play, change), change, gain: 0, error: 0 }))
        .filter((entrant) => !tried.has(keyOfPlay(entrant.play)) && tried.add(keyOfPlay(entrant.play)));
      const phase = phaseOf(work, 25 + (55 * step) / steps, 25 + (55 * (step + 1)) / steps);
      const { finishers, dropped } = await this.race(play, entrants, phase);
      const winner = winnerAmong(finishers, play);
      if (!winner) break;
      play = winner.play;
      changes = [...finishers, ...dropped]
        .flatMap((other) => (other === winner ? [] : [other.change]))
        .slice(0, KEPT_FOR_NEXT_STEP);
    }
    return this.tuned(await this.pruned(play, phaseOf(work, 80, 88)), phaseOf(work, 88, 100));
  }

  /** A line that was fitted to a smaller fight may suit this one better with another number, or one condition less. */
  private async tuned(start: Play, work: Work): Promise<Play> {
    let play = start;
    for (let step = 0; step < TUNING_STEPS; step++) {
      const current = play;
      const entrants = this.own(play).flatMap((index) =>
        current[index]!.lines.flatMap((line, at, lines) =>
          variantsOf(line).map((variant): Entrant => {
            const change = { tactics: [index], lines: [variant], seeded: false };
            return { play: withLines(current, index, lines.with(at, variant)), change, gain: 0, error: 0 };
          }),
        ),
      );
      if (entrants.length === 0) break;
      const phase = phaseOf(work, (100 * step) / TUNING_STEPS, (100 * (step + 1)) / TUNING_STEPS);
      const winner = winnerAmong((await this.race(play, entrants, phase)).finishers, play);
      if (!winner) break;
      play = winner.play;
    }
    return play;
  }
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
    const phase = phaseOf(work, (100 * turn) / sides.length, (100 * (turn + 1)) / sides.length);
    play = await new Search(graph, scene, side, plan, effort).improve(play, phase);
  }
  return play;
}
