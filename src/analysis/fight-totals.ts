// How a fight ends, summed over a solution or over sampled runs, and those sums as an answer.
import type { Program } from "../codegen/index.ts";
import { type CastMember, DEFAULT_TACTIC, type Graph, type Scene } from "../graph/index.ts";
import { type Lengths, lengthsOf, type Solution, stageVisits } from "../odds/index.ts";
import { DRAW, STALEMATE, verdictName } from "../play/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import type { Chance, FightOdds, Method } from "./answers.ts";
import { addStage, stagesOf } from "./attrition.ts";
import { summedUp } from "./distribution.ts";
import type { Plan } from "./effort.ts";
import { Evaluator, type Subject } from "./evaluator.ts";
import { affordableRuns } from "./size.ts";
import { marginOfMean, sampledChance, sum } from "./statistics.ts";
import { addEnding, addTally, emptyTally, type Tally } from "./tally.ts";
import { percent } from "./wording.ts";
import { newSeries, type TallyJob } from "./workers/jobs.ts";
import { runJobs, type Work } from "./workers/pool.ts";

/** For a cast of up to four. A larger cast gets fewer, so that jobs take about the same time. */
const RUNS_PER_JOB = 10_000;

/** A tally, and how it was found. */
interface FightTotals extends Tally, Pick<Lengths, "tail"> {
  method: Method;
  program: Program;
}

export function totalsOf(evaluator: Evaluator<"falls">, solution: Solution<number>): FightTotals {
  const { chain, endless, unresolved } = solution;
  const chances = new Map(solution.ends);
  // A state from which no roll leads to an ending is a stalemate, with whoever is Out in that state.
  for (const { state, chance } of endless) {
    const key = evaluator.keyAt(evaluator.recorder.machineAt(chain.treeOf(state)!, chain.deltaOf(state)), false);
    chances.set(key, (chances.get(key) ?? 0) + chance);
  }
  const tally = emptyTally();
  for (const [key, chance] of chances) addEnding(tally, evaluator.endingAt(key), chance);
  const { recorder, program } = evaluator;
  for (const { state, chance } of program.stats.layout.stageCell === undefined ? [] : stageVisits(solution)) {
    const tree = chain.treeOf(state)!;
    addStage(tally.stages, tree.stage, program, recorder.machineAt(tree, chain.deltaOf(state)), chance);
  }
  const { chances: rounds, tail } = lengthsOf(solution, (key) => evaluator.endingAt(key).verdict !== STALEMATE);
  return { ...tally, rounds, tail, program, method: { method: unresolved > 0 ? "bounded" : "exact", unresolved } };
}

async function sampleFight(subject: Subject<"falls">, program: Program, plan: Plan, work: Work): Promise<FightTotals> {
  const { seed } = plan;
  // With a budget of 0, the runs were asked for.
  const runs = plan.budget > 0 ? affordableRuns(subject.graph, subject.scene, plan.runs) : plan.runs;
  const tally = emptyTally();
  const job = { ...subject, do: "tally", plan, series: newSeries() } as const;
  const fights = Math.max(1, program.stats.layout.reach.summons.length);
  const size = Math.ceil(RUNS_PER_JOB / fights / Math.max(1, subject.scene.cast.length / 4) ** 2);
  const jobAt = (index: number): TallyJob => ({ ...job, from: index * size, to: Math.min(runs, (index + 1) * size) });
  await runJobs(Math.ceil(runs / size), jobAt, (part) => addTally(tally, part), work);
  return { ...tally, program, method: { method: "sampled", unresolved: 0, runs, seed } };
}

/** The name of the tactic that a creature plays by. */
function tacticOf({ build }: CastMember, { features }: Graph): string {
  const tactics = features.filter(({ kind }) => kind === "tactic").map(({ name }) => name);
  return (
    build.features.find((name) => tactics.includes(name)) ??
    (tactics.length > 0 ? DEFAULT_TACTIC : "attack the first enemy")
  );
}

function roundsOf({ rounds, tail, method: { runs } }: FightTotals): FightOdds["rounds"] {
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

export const cutOffWarnings = ({ cutOff, method: { runs = 1 } }: FightTotals): Diagnostic[] =>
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

export function fightAnswer(totals: FightTotals, graph: Graph, scene: Scene): Omit<FightOdds, "warnings"> {
  const { verdicts, falls, method } = totals;
  const chanceOf = (amount = 0): Chance =>
    method.runs === undefined ? { chance: Math.min(1, amount) } : sampledChance(amount, method.runs);
  const met = [...verdicts.keys()].filter((verdict) => verdict > DRAW);
  const stages = stagesOf(totals.program, totals.stages, totals.fallen, chanceOf);
  const sides = [...new Set([...scene.cast.map(({ side }) => side), ...(stages ? [2] : []), ...met])].sort(
    (a, b) => a - b,
  );
  const values = [...totals.values].map(([value, amount]) => ({ value, ...chanceOf(amount) }));
  const isRead = scene.steps.some((step) => step.do === "report");
  const outcomes = [...sides, DRAW, STALEMATE]
    .filter((verdict) => sides.includes(verdict) || (verdicts.get(verdict) ?? 0) > 0)
    .map((verdict) => ({ value: verdictName(verdict), ...chanceOf(verdicts.get(verdict)) }));
  return {
    ...method,
    outcomes,
    rounds: roundsOf(totals),
    of: isRead ? { ...summedUp({ ...method, outcomes: values }, graph, scene), warnings: [] } : undefined,
    stages,
    creatures: scene.cast.map((member, index) => ({
      name: member.name,
      side: member.side,
      falls: chanceOf(falls[index]),
      tactic: tacticOf(member, graph),
    })),
  };
}

/** The totals of a fight in which everyone follows their tactics, and warnings of how its creatures start. */
export async function solveOrSample(
  graph: Graph,
  scene: Scene,
  plan: Plan,
  work: Work,
): Promise<{ totals: FightTotals; warnings: Diagnostic[] }> {
  const subject: Subject<"falls"> = { graph, scene, ending: "falls" };
  const evaluator = new Evaluator(subject, plan);
  const warnings = evaluator.startingWarnings();
  const solution = evaluator.solve();
  return {
    totals: solution ? totalsOf(evaluator, solution) : await sampleFight(subject, evaluator.program, plan, work),
    warnings,
  };
}
