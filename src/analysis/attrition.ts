// What a party has left at each stage of an adventure.
import type { Program } from "../codegen/index.ts";
import { indexGraph, isTurn, PARTY, ROUND_TRACK, type Stat, stepsIn } from "../graph/index.ts";
import type { Machine } from "../vm/index.ts";
import type { Chance, Stage } from "./answers.ts";
import { sum } from "./statistics.ts";

/** A track of one hero. Of a shared track there is one gauge, with no name of a creature. */
interface Gauge {
  stat: Stat;
  creature: number;
}

const gaugesByProgram = new WeakMap<Program, { heroes: number[]; gauges: Gauge[] }>();

function gaugesOf(program: Program): { heroes: number[]; gauges: Gauge[] } {
  const made = gaugesByProgram.get(program);
  if (made) return made;
  const { graph, scene, reach } = program.stats.layout;
  const heroes = scene.cast.flatMap(({ side }, index) => (side === PARTY ? [index + 1] : []));
  const isPassing = ({ name, refills }: Stat): boolean => {
    const period = indexGraph(graph).happenings.get(refills ?? "");
    return name === ROUND_TRACK || (period !== undefined && isTurn(period));
  };
  const gauges = reach.tracks
    .filter(
      (stat) => stat.sort === "number" && stat.per === undefined && !reach.unread.has(stat.name) && !isPassing(stat),
    )
    .flatMap((stat) => (stat.shared ? heroes.slice(0, 1) : heroes).map((creature) => ({ stat, creature })));
  gaugesByProgram.set(program, { heroes, gauges });
  return { heroes, gauges };
}

/** By stage: the weight with which the party gets there standing, and the weighted sums of its heroes standing and of each gauge. */
export type StageSums = number[][];

export function addSums(sums: StageSums, stage: number, row: readonly number[], weight = 1): void {
  while (sums.length <= stage) sums.push([]);
  row.forEach((value, at) => (sums[stage]![at] = (sums[stage]![at] ?? 0) + weight * value));
}

export function addStage(sums: StageSums, stage: number, program: Program, machine: Machine, weight: number): void {
  const { stats } = program;
  const { heroes, gauges } = gaugesOf(program);
  const standing = heroes.filter((hero) => !stats.isOut(machine, hero)).length;
  if (standing > 0)
    addSums(
      sums,
      stage,
      [1, standing, ...gauges.map(({ stat, creature }) => stats.stat(stat.name)(machine, creature, 0))],
      weight,
    );
}

/** `fallen` is, by stage, the weight with which the party falls there. A scene of one fight has no stages. */
export function stagesOf(
  program: Program,
  sums: StageSums,
  fallen: readonly number[],
  chanceOf: (weight?: number) => Chance,
): Stage[] | undefined {
  const { graph, scene, stageCell } = program.stats.layout;
  if (stageCell === undefined) return undefined;
  const steps = stepsIn([indexGraph(graph).happenings.get(scene.adventure ?? "")?.steps, scene.steps]);
  const labels = steps.flatMap((step) => (step.do === "stage" && step.label !== undefined ? [step.label] : []));
  const meansAt = (stage: number): number[] => (sums[stage] ?? []).map((total, _, [weight]) => total / weight!);
  const { gauges } = gaugesOf(program);
  const changes = (at: number): boolean =>
    sum(sums.map((_, stage) => Math.abs((meansAt(stage)[at + 2] ?? meansAt(0)[at + 2]!) - meansAt(0)[at + 2]!))) > 1e-9;
  const partyAt = (stage: number): Stage["before"] => {
    const [, standing, ...means] = meansAt(stage);
    if (standing === undefined) return undefined;
    const tracks = gauges.flatMap(({ stat, creature }, at) =>
      changes(at)
        ? [{ name: stat.name, creature: stat.shared ? undefined : scene.cast[creature - 1]!.name, mean: means[at]! }]
        : [],
    );
    return { standing, tracks };
  };
  return labels.map((name, stage) => ({
    name,
    reached: chanceOf(sums[stage]?.[0]),
    falls: chanceOf(fallen[stage]),
    before: partyAt(stage),
    after: partyAt(stage + 1),
  }));
}
