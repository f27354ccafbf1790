// The odds of a fight: solved if it is small enough, and otherwise sampled.
import { fightScene, type FightSceneRequest, type Ruleset } from "../check/index.ts";
import { type CastMember, DEFAULT_TACTIC, type Graph } from "../graph/index.ts";
import { type Lengths, lengthsOf } from "../odds/index.ts";
import { type Diagnostic, rethrow } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import type { Chance, FightOdds, Method } from "./answers.ts";
import { ONE_ANSWER, type Plan, planOf } from "./effort.ts";
import { Evaluator, STALEMATE, type Subject } from "./evaluator.ts";
import type { Effort } from "./requests.ts";
import { marginOfMean, sampledChance, sum } from "./statistics.ts";
import { percent } from "./wording.ts";
import { type CountJob, type Counts, newSeries } from "./workers/jobs.ts";
import { share, type Work } from "./workers/pool.ts";

const RUNS_IN_JOB = 10_000;

/** Its counts are chances, or numbers of runs. */
type Tally = Counts & Method & Pick<Lengths, "tail">;

function solved(trial: Evaluator): Tally | undefined {
  const solution = trial.solve();
  if (!solution) return undefined;
  const { chain, endless, unresolved } = solution;
  const endings = new Map(solution.ends);
  for (const { state, chance } of endless) {
    const ending = trial.endingOf(trial.recorder.machineAt(chain.treeOf(state)!, chain.deltaOf(state)), false);
    endings.set(ending, (endings.get(ending) ?? 0) + chance);
  }
  const { chances: rounds, tail } = lengthsOf(solution, (end) => !end.startsWith(STALEMATE));
  return { method: unresolved > 0 ? "bounded" : "exact", unresolved, endings, rounds, tail, cutOff: 0 };
}

async function sampled(subject: Subject, plan: Plan, work: Work): Promise<Tally> {
  const { runs, seed } = plan;
  const tally: Tally = { method: "sampled", unresolved: 0, runs, seed, endings: new Map(), rounds: [], cutOff: 0 };
  const job = { ...subject, do: "count", plan, series: newSeries() } as const;
  const size = Math.ceil(RUNS_IN_JOB / Math.max(1, subject.scene.cast.length / 4) ** 2);
  const jobAt = (index: number): CountJob => ({ ...job, from: index * size, to: Math.min(runs, (index + 1) * size) });
  const take = ({ endings, rounds, cutOff }: Counts): void => {
    tally.cutOff += cutOff;
    for (const [ending, times] of endings) tally.endings.set(ending, (tally.endings.get(ending) ?? 0) + times);
    rounds.forEach((times, round) => (tally.rounds[round] = (tally.rounds[round] ?? 0) + times));
  };
  await share(Math.ceil(runs / size), jobAt, take, work);
  return tally;
}

function tacticOf({ build }: CastMember, { features }: Graph): string {
  const tactics = features.filter(({ kind }) => kind === "tactic").map(({ name }) => name);
  return (
    build.features.find((name) => tactics.includes(name)) ??
    (tactics.length > 0 ? DEFAULT_TACTIC : "attack the first enemy")
  );
}

function lengthOf({ rounds, tail, runs }: Tally): FightOdds["rounds"] {
  const ended = sum(rounds) + (tail?.chance ?? 0);
  const chances = rounds.slice(0, rounds.findLastIndex((amount) => amount > 0) + 1).map((amount) => amount / ended);
  const shares = chances.map((chance, round) => [round, chance] as const);
  return {
    mean: sum(shares.map(([round, chance]) => round * chance)) + (tail ? tail.rounds / ended : 0),
    margin: runs && marginOfMean(shares, ended),
    chances,
    longer: tail && tail.chance / ended,
  };
}

const cutOffWarnings = ({ cutOff, runs = 1 }: Tally): Diagnostic[] =>
  cutOff === 0
    ? []
    : [
        {
          severity: "warning",
          code: "limit-rounds",
          message: `${percent(cutOff / runs)} of the runs were cut off at the limit of ${withCommas(LIMITS.rounds)} rounds.`,
          hint: "They count as stalemates, and are left out of the mean length. A solved fight has no such limit.",
        },
      ];

function described(tally: Tally, { graph, scene }: Subject): Omit<FightOdds, "warnings"> {
  const { endings, rounds: _rounds, tail: _tail, cutOff: _cutOff, ...method } = tally;
  const split = [...endings].map(([ending, amount]) => ({ parts: ending.split(":"), amount }));
  const chanceThat = (holds: (verdict?: string, fallen?: string) => boolean): Chance => {
    const amount = sum(split.filter(({ parts }) => holds(...parts)).map((one) => one.amount));
    return method.runs === undefined ? { chance: Math.min(1, amount) } : sampledChance(amount, method.runs);
  };
  const sides = [...new Set(scene.cast.map(({ side }) => `side ${side}`))];
  const outcomes = [...sides, "draw", STALEMATE]
    .map((value) => ({ value, ...chanceThat((verdict) => verdict === value) }))
    .filter(({ value, chance }) => chance > 0 || sides.includes(value));
  return {
    ...method,
    outcomes,
    rounds: lengthOf(tally),
    creatures: scene.cast.map((member, index) => ({
      name: member.name,
      side: member.side,
      falls: chanceThat((_, fallen) => fallen?.[index] === "1"),
      tactic: tacticOf(member, graph),
    })),
  };
}

export const fightOdds = async (
  ruleset: Ruleset,
  request: FightSceneRequest & Effort,
  work: Work = {},
): Promise<FightOdds> => fightOddsBy(ruleset, request, planOf(request, ONE_ANSWER), work);

export async function fightOddsBy(
  ruleset: Ruleset,
  request: FightSceneRequest,
  plan: Plan,
  work: Work,
): Promise<FightOdds> {
  const { scene, warnings, sources } = fightScene(ruleset, request);
  const subject: Subject = { graph: ruleset.graph, scene, ending: "falls" };
  try {
    const trial = new Evaluator(subject, plan);
    const clipped = trial.startingWarnings();
    const tally = solved(trial) ?? (await sampled(subject, plan, work));
    return { ...described(tally, subject), warnings: [...warnings, ...clipped, ...cutOffWarnings(tally)] };
  } catch (error) {
    return rethrow(error, sources);
  }
}
