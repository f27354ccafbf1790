// Says what made a scene too large to solve. A few plays show how far each track ranges, and whether the order of turns
// differs from one play to the next.
import { linkProgram } from "../codegen/index.ts";
import { multisetCount, poolsOf, seededDice } from "../dice/index.ts";
import type { Graph, Scene } from "../graph/index.ts";
import { Playthrough } from "../play/index.ts";
import { listed, withCommas } from "../util/index.ts";
import { inTurnOrder } from "../vm/index.ts";
import type { Plan } from "./effort.ts";
import { MAX_RECORDED_CAST } from "./evaluator.ts";

/** For a cast of up to four. */
const PLAYS = 24;
/** Long fights show their range in fewer plays. */
const MAX_STEPS = 60_000;
/** A factor below this is not worth naming. */
const LEAST_FACTOR = 24;

function roughly(count: number): string {
  if (count >= 1e9) return "more than a billion";
  return count < 1_000 ? String(count) : `about ${withCommas(Number(count.toPrecision(2)))}`;
}

/** The factors in the number of a scene's states. */
interface Size {
  factors: { count: number; text: string }[];
  summons: boolean;
}

function sizeOf(graph: Graph, scene: Scene): Size {
  const program = linkProgram(graph, scene, { automatic: true, unwatched: true });
  const { layout } = program.stats;
  const lows = new Map<number, number>();
  const highs = new Map<number, number>();
  const values = new Map<number, Set<number>>();
  const orders = new Set<string>();
  let creatures = 0;
  const see = (cell: number, value: number): void => {
    // The cells of a newcomer are blank before it joins and after it leaves, which is no part of their range.
    if (value === 0 && cell >= layout.row(scene.cast.length + 1)) return;
    lows.set(cell, Math.min(lows.get(cell) ?? value, value));
    highs.set(cell, Math.max(highs.get(cell) ?? value, value));
    if (value !== 0) values.set(cell, (values.get(cell) ?? new Set<number>()).add(value));
  };
  const ignore = (): void => undefined;
  const plays = PLAYS / Math.max(1, scene.cast.length / 4) ** 2;
  for (let run = 0, steps = 0; run < 2 || (run < plays && steps < MAX_STEPS); run++) {
    const playthrough = new Playthrough(program, seededDice(`size/${run}`), { explained: false, undoes: false });
    const { machine } = playthrough;
    machine.world.forEach((value, cell) => see(cell, value));
    machine.observer = { reads: ignore, tests: ignore, compares: ignore, writes: see };
    playthrough.play();
    steps += playthrough.steps;
    orders.add(inTurnOrder(machine, layout).slice(0, scene.cast.length).join());
    creatures = Math.max(creatures, (machine.world.length - layout.row(1)) / (layout.row(1) - layout.row(0)));
  }
  // A newcomer's cells hold 0 until it comes, so the range of one that never changes would seem wide.
  const waysOf = (cell: number): number =>
    cell >= layout.row(scene.cast.length + 1)
      ? (values.get(cell)?.size ?? 1)
      : (highs.get(cell) ?? 0) - (lows.get(cell) ?? 0) + 1;
  const factors = [...layout.trackCells].flatMap(([{ name, shared, sort, refills }, offset]) => {
    if (sort !== "number" || refills !== undefined || shared === "side") return [];
    const cells = shared ? [offset] : Array.from({ length: creatures }, (_, index) => layout.row(index + 1) + offset);
    const count = cells.reduce((product, cell) => product * waysOf(cell), 1);
    return [{ count, text: `${name} can stand in ${roughly(count)} ways` }];
  });
  if (orders.size > 1) {
    const count = scene.cast.reduce((product, _, index) => product * (index + 1), 1);
    factors.push({ count, text: `${scene.cast.length} creatures can take their turns in ${roughly(count)} orders` });
  }
  return { factors, summons: creatures > scene.cast.length };
}

/** A rough count of a scene's states. It takes every track to be independent, and leaves out features. */
export const estimatedStates = (graph: Graph, scene: Scene): number =>
  sizeOf(graph, scene).factors.reduce((product, { count }) => product * count, 1);

/** A sentence that names the largest factors. */
export function whyTooLarge(graph: Graph, scene: Scene, aim = "solve"): string {
  const { factors, summons } = sizeOf(graph, scene);
  const named = factors
    .filter(({ count }) => count >= LEAST_FACTOR)
    .sort((a, b) => b.count - a.count)
    .slice(0, 2);
  const texts = named.map(({ text }) => text);
  if (summons && texts.length === 0) texts.push("creatures keep coming in");
  return `It is too large to ${aim}: ${texts.length > 0 ? listed(texts, "and") : "the dice can fall in too many ways that the rules tell apart"}.`;
}

/** The product of the numbers of sorted rolls of each pool that one play of a scene rolls. */
export function sortedRollsIn(graph: Graph, scene: Scene): number {
  const program = linkProgram(graph, scene, { automatic: true, unwatched: true });
  const playthrough = new Playthrough(program, seededDice("size"), { explained: false });
  let product = 1;
  playthrough.onRoll = (dice) => poolsOf(dice).forEach((pool) => (product *= multisetCount(pool)));
  playthrough.play();
  return product;
}

/** What one answer may spend on sampling by default, in steps of the interpreter: about ten seconds on one core. */
const SAMPLING_STEPS = 60_000_000;
/** A recorded trace does the work of about this many steps in the time of one. */
const GAIN_OF_RECORDING = 15;
const FEWEST_RUNS = 30;

/** As many of `runs` as the default budget of work pays for, when it must pay for that many `answers`. */
export function affordableRuns(graph: Graph, scene: Scene, runs: number, answers = 1): number {
  const program = linkProgram(graph, scene, { automatic: true, unwatched: true });
  const playthrough = new Playthrough(program, seededDice("size"), { explained: false, undoes: false });
  playthrough.play();
  const steps = playthrough.steps / (scene.cast.length <= MAX_RECORDED_CAST ? GAIN_OF_RECORDING : 1);
  return Math.min(runs, Math.max(FEWEST_RUNS, Number((SAMPLING_STEPS / answers / steps).toPrecision(1))));
}

/** The plan with fewer default runs, if the largest of some fights is too large to record and is sampled that often. */
export function affordablePlan(plan: Plan, fights: readonly { graph: Graph; scene: Scene }[], times: number): Plan {
  const largest = fights.toSorted((a, b) => b.scene.cast.length - a.scene.cast.length)[0];
  // With a budget of 0, the runs were asked for.
  if (!largest || plan.budget === 0 || largest.scene.cast.length <= MAX_RECORDED_CAST) return plan;
  return { ...plan, runs: affordableRuns(largest.graph, largest.scene, plan.runs, times) };
}
