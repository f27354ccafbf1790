// Cuts the rows of a sweep into jobs, and gathers their estimates.
import type { Graph, Scene } from "../../graph/index.ts";
import type { Member } from "../../rules/index.ts";
import { append } from "../../util/index.ts";
import type { Sweep, SweepRow } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { mean, sampledChance, weakestMethod } from "../statistics.ts";
import type { SweepJob } from "../workers/jobs.ts";
import { runJobs, type Work } from "../workers/pool.ts";
import type { Family } from "./families.ts";
import type { Estimate } from "./measure.ts";
import type { Setting } from "./question.ts";

/** The members of one job share a recording. The number is fixed, so that the number of workers changes no answer. */
const MEMBERS_PER_JOB = 5_200;

/** What every row of one sweep has in common. */
export interface Sweeping {
  graph: Graph;
  measure: Sweep["measure"];
  plan: Plan;
}

/** The scene in which the family has these features. */
export const sceneWith = (scene: Scene, { name }: Family, features: string[]): Scene => ({
  ...scene,
  cast: scene.cast.map((one) =>
    one.family && one.from === name ? { ...one, build: { ...one.build, features } } : one,
  ),
});

/**
 * Members with the same features share one linked scene, whose parameters are their stats. Each job comes with the
 * indexes of its members.
 */
function jobsFor(
  { graph, measure, plan }: Sweeping,
  scene: Scene,
  family: Family | undefined,
  members: readonly Member[],
): { job: SweepJob; members: number[] }[] {
  const job = { do: "sweep", graph, scene, ending: measure ? "result" : "verdict", plan } as const;
  if (!family) return [{ job: { ...job, parameterValues: [[]] }, members: [0] }];
  const { positions } = family.space;
  const cast = scene.cast.flatMap((member, index) => (member.family && member.from === family.name ? [index] : []));
  const parameters = {
    cast,
    stats: positions.flatMap(({ stat, index }) => (stat === undefined ? [] : [{ stat, index }])),
  };
  const picksOf = (member: number, ofStats: boolean): number[] =>
    members[member]!.filter((_, index) => (positions[index]!.stat !== undefined) === ofStats);
  const byFeatures = new Map<string, number[]>();
  members.forEach((_, member) => append(byFeatures, picksOf(member, false).join(), member));
  return [...byFeatures.values()].flatMap((sameFeatures) => {
    const built = sceneWith(scene, family, family.space.featuresOf(members[sameFeatures[0]!]!));
    const size = Math.ceil(sameFeatures.length / Math.ceil(sameFeatures.length / MEMBERS_PER_JOB));
    return Array.from({ length: Math.ceil(sameFeatures.length / size) }, (_, index) => {
      const some = sameFeatures.slice(index * size, (index + 1) * size);
      const parameterValues = some.map((member) => picksOf(member, true));
      return { job: { ...job, scene: built, parameters, parameterValues }, members: some };
    });
  });
}

/** For each member of each setting in turn, an estimate for each scene. A setting with no family has one empty member. */
export async function estimateRows(
  sweeping: Sweeping,
  settings: readonly (Pick<Setting, "family" | "scenes"> & { members: readonly Member[] })[],
  work: Work,
): Promise<{ estimates: Estimate[][]; scenes: Scene[] }> {
  const estimates: Estimate[][] = [];
  const jobs = settings.flatMap(({ family, scenes, members }) => {
    const firstRow = estimates.length;
    members.forEach(() => estimates.push([]));
    return scenes.flatMap((scene, fight) =>
      jobsFor(sweeping, scene, family, members).map((one) => ({ ...one, firstRow, fight })),
    );
  });
  const onResult = (found: Estimate[], index: number): void => {
    const { firstRow, fight, members } = jobs[index]!;
    found.forEach((estimate, at) => (estimates[firstRow + members[at]!]![fight] = estimate));
  };
  await runJobs<SweepJob>(jobs.length, (index) => jobs[index]!.job, onResult, work);
  return { estimates, scenes: jobs.map(({ job }) => job.scene) };
}

export function rowOf(
  { measure, plan }: Sweeping,
  values: SweepRow["values"],
  estimates: readonly Estimate[],
): SweepRow {
  const isMean = measure?.unit === "mean";
  return {
    values,
    chances: (isMean ? [] : estimates).map(({ chance, method }) =>
      method === "sampled" ? sampledChance(Math.round(chance * plan.runs), plan.runs) : { chance },
    ),
    means: isMean ? estimates.map(({ chance, margin }) => ({ mean: chance, margin })) : undefined,
    mean: mean(estimates.map(({ chance }) => chance)),
    stalemate: mean(estimates.map(({ stalemate }) => stalemate)),
    method: weakestMethod(estimates.map(({ method }) => method)),
  };
}
