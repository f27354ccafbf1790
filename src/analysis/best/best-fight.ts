// A fight in which some sides play well: solved if it is small enough, and otherwise searched.
import { DEFAULT_TACTIC, type Graph, type Scene, triedBy } from "../../graph/index.ts";
import { FLOATS } from "../../odds/index.ts";
import type { FightOdds, GoodPlay } from "../answers.ts";
import type { Plan } from "../effort.ts";
import type { FightEnding } from "../endings.ts";
import { fightAnswer, solveOrSample, totalsOf } from "../fight-totals.ts";
import { whyTooLarge } from "../size.ts";
import { mapJobs, phaseOf, type Work } from "../workers/pool.ts";
import { idleRules } from "./idle-rules.ts";
import type { Play } from "./lines.ts";
import { type Measured, type Measurement, measurementOf, worthOf } from "./measure.ts";
import { withoutActions } from "./request.ts";
import { fightScore, NOBODY_WINS } from "./scores.ts";
import { scoreJobs, searchPlay } from "./search.ts";
import { BestPlay } from "./solved.ts";
import { featuresOf } from "./tactics.ts";

type Answer = Omit<FightOdds, "warnings">;

/** The states that the fit of a solved fight may step through. */
const FIT_WORK = 6_000_000;
/** Each line and action takes an answer of its own, so those have a smaller budget than the fight itself. */
const MEASURE_STATES = 100_000;
const MEASURE_RUNS = 10_000;

const measuring = (plan: Plan): Plan => ({
  ...plan,
  budget: Math.min(plan.budget, MEASURE_STATES),
  runs: Math.min(plan.runs, MEASURE_RUNS),
});

function goodPlay(
  how: GoodPlay["how"],
  sides: number[],
  measurement: Measurement,
  measured: Measured,
  actions: GoodPlay["actions"],
  { seed }: Plan,
): GoodPlay {
  return {
    how,
    sides,
    asWritten: measured.asWritten.wins,
    withTactics: measured.played.wins,
    tactics: measured.tactics,
    method: measured.method,
    runs: measured.played.runs?.length,
    seed,
    actions: actions.toSorted((a, b) => a.side - b.side || b.worth - a.worth),
    idle: idleRules(measurement.graph, measurement.scene, seed),
  };
}

/** Best play, with nothing said about it. Undefined if the fight is too large. */
export function solveFight(
  graph: Graph,
  scene: Scene,
  sides: number[],
  plan: Plan,
  work: Work = {},
): BestPlay<"falls", number> | undefined {
  const score = ({ verdict }: FightEnding): number => fightScore(verdict, sides[0]!);
  return BestPlay.solve(
    { graph, scene, ending: "falls", controlled: sides, score, endless: NOBODY_WINS },
    plan,
    FLOATS,
    (left) => {
      work.signal?.throwIfAborted();
      work.onProgress?.(plan.budget - left, plan.budget);
    },
  );
}

interface Findings {
  answer: Answer;
  actions: GoodPlay["actions"];
  /** Ever better tactics for the sides. */
  plays: Play[];
}

/** All that is wanted of a solved game, so that its memory is free before the tactics are measured. */
function findingsOf(graph: Graph, scene: Scene, sides: number[], plan: Plan, work: Work): Findings | undefined {
  const best = solveFight(graph, scene, sides, plan, work);
  if (!best) return undefined;
  const totals = totalsOf(best.evaluator, best.solution());
  const actions = sides.flatMap((side) => best.actionWorths(side).map((action) => ({ side, ...action, margin: 0 })));
  const fits = sides.map((side) => best.tactics(side, FIT_WORK / sides.length));
  const longest = Math.max(...fits.map(({ length }) => length));
  const plays = Array.from({ length: longest }, (_, at): Play =>
    fits.flatMap((found) => found[Math.min(at, found.length - 1)] ?? []),
  );
  return { answer: fightAnswer(totals, graph, scene), actions, plays };
}

async function solved(
  { answer, actions, plays }: Findings,
  graph: Graph,
  scene: Scene,
  sides: number[],
  plan: Plan,
  work: Work,
): Promise<Answer> {
  const measurement = measurementOf(graph, scene, plays, sides, measuring(plan));
  // These few jobs share one recording, and take less time than starting a worker does.
  const measured = measurement.read(await mapJobs(measurement.jobs, { ...work, pool: undefined }));
  return {
    ...answer,
    creatures: answer.creatures.map((creature) =>
      sides.includes(creature.side) ? { ...creature, tactic: "best play" } : creature,
    ),
    play: goodPlay("solved", sides, measurement, measured, actions, plan),
  };
}

/** What a side loses if it keeps its tactics but may not pick an action that they try. */
async function searchedWorths(
  { graph, scene }: Measurement,
  side: number,
  plan: Plan,
  work: Work,
): Promise<GoodPlay["actions"]> {
  const held = scene.cast.filter((member) => member.side === side).flatMap((member) => featuresOf(member, graph));
  const tried = [
    ...new Set(
      triedBy([...held, ...graph.features.filter(({ name, kind }) => kind === "tactic" && name === DEFAULT_TACTIC)]),
    ),
  ];
  const names = tried.filter((name) => !scene.barred?.actions.includes(name));
  const scenes = names.map((name) => withoutActions(graph, scene, [side], [name]));
  const [all, ...without] = await mapJobs(scoreJobs(graph, [scene, ...scenes], side, plan), work);
  return names.map((name, index) => ({ side, name, ...worthOf(all!, without[index]!) }));
}

async function searched(graph: Graph, scene: Scene, sides: number[], plan: Plan, work: Work): Promise<Answer> {
  const play = await searchPlay(graph, scene, sides, plan, phaseOf(work, 0, 60));
  const measurement = measurementOf(
    graph,
    scene,
    [play],
    sides,
    measuring({ ...plan, budget: Math.min(plan.budget, 20_000) }),
  );
  const measured = measurement.read(await mapJobs(measurement.jobs, phaseOf(work, 60, 75)));
  const further = { ...measuring(plan), budget: measured.method === "exact" ? MEASURE_STATES : 0 };
  const actions: GoodPlay["actions"] = [];
  for (const side of sides) actions.push(...(await searchedWorths(measurement, side, further, phaseOf(work, 75, 85))));
  const last = { ...plan, budget: measured.method === "exact" ? plan.budget : 0 };
  const { totals } = await solveOrSample(measurement.graph, measurement.scene, last, phaseOf(work, 85, 100));
  const answer = fightAnswer(totals, graph, scene);
  return {
    ...answer,
    tooLarge: plan.budget > 0 ? whyTooLarge(measurement.graph, measurement.scene, "solve for best play") : undefined,
    creatures: answer.creatures.map((creature) => ({
      ...creature,
      tactic: measured.tactics.find(({ creatures }) => creatures.includes(creature.name))?.name ?? creature.tactic,
    })),
    play: goodPlay("searched", sides, measurement, measured, actions, plan),
  };
}

export async function bestFight(graph: Graph, scene: Scene, sides: number[], plan: Plan, work: Work): Promise<Answer> {
  const best = findingsOf(graph, scene, sides, plan, phaseOf(work, 0, 40));
  const rest = phaseOf(work, 40, 100);
  return best ? solved(best, graph, scene, sides, plan, rest) : searched(graph, scene, sides, plan, rest);
}
