// Runs each member of a family, or each figure of a range, against the same opponents.
import type { Ruleset } from "../check/compile.ts";
import { fightScene } from "../check/scenes.ts";
import { known } from "../graph/walk.ts";
import { fail, rethrow } from "../syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../syntax/limits.ts";
import type { Sweep, SweepRow } from "./answers.ts";
import { share, type Work } from "./crew.ts";
import { checkRange, planOf } from "./effort.ts";
import { familyIn, jobsFor } from "./families.ts";
import type { Prospect, ProspectJob } from "./jobs.ts";
import { figuresOf, filler, rangesIn } from "./ranges.ts";
import type { SweepRequest } from "./requests.ts";
import { mean, sampledChance, weakest } from "./statistics.ts";

/** The first members of a family bear the cost of what all of them share. */
const USUAL_EFFORT = { budget: 300_000, runs: 2_000 };

/** The nearest row that is still free to each of `count` evenly spaced chances. The ends are served first. */
export function spreadEvenly(rows: readonly SweepRow[], count: number): SweepRow[] {
  const free = rows.toSorted((a, b) => b.mean - a.mean);
  if (count >= rows.length) return free;
  const [best, worst] = [free[0]!.mean, free.at(-1)!.mean];
  const shares = Array.from({ length: count }, (_, index) => (count > 1 ? index / (count - 1) : 0.5));
  return shares
    .sort((a, b) => Math.abs(b - 0.5) - Math.abs(a - 0.5))
    .map((part) => {
      const off = (index: number): number => Math.abs(free[index]!.mean - (best + (worst - best) * part));
      return free.splice(
        free.reduce((nearest, _, index) => (off(index) < off(nearest) ? index : nearest), 0),
        1,
      )[0]!;
    })
    .sort((a, b) => b.mean - a.mean);
}

async function run(ruleset: Ruleset, request: SweepRequest, work: Work): Promise<Sweep> {
  const { graph } = ruleset;
  const { sides, options = [], pick, aim } = request;
  const plan = planOf(request, USUAL_EFFORT);
  checkRange("number to pick", pick, 1, LIMITS.rosterRows);
  checkRange("chance to aim for", aim, 0, 1, false);
  const ranges = rangesIn([...sides.flat(), ...options]);
  const settings = figuresOf(ranges).map((figures) => {
    const fill = filler(figures);
    return { figures, sides: sides.map((side) => side.map(fill)), options: options.map(fill) };
  });
  const family = familyIn(ruleset, settings[0]!.sides, request);
  if (!family && ranges.length === 0)
    fail({
      code: "nothing-to-sweep",
      message: "Nothing here varies.",
      hint: 'Name a family, or give a range: "1 to 8 Bandit", or "Ogre, Max Hit Points = 4 to 9".',
    });
  const fixed = request.each
    ? Math.max(
        0,
        sides.findIndex((side, index) => index + 1 !== family?.side && rangesIn(side).length === 0),
      )
    : -1;
  const lineUps = (all: readonly (readonly string[])[]) => all[fixed]?.map((who) => all.with(fixed, [who])) ?? [all];
  const members = family?.members ?? [[]];
  if (settings.length * members.length > LIMITS.familyMembers)
    fail({
      code: "limit-ranges",
      message: `That is more rows than the limit of ${withCommas(LIMITS.familyMembers)}.`,
      hint: "Narrow the ranges or the family.",
    });

  const jobs = settings.flatMap((setting, row) =>
    lineUps(setting.sides).flatMap((lineUp, fight) =>
      jobsFor(graph, fightScene(ruleset, { ...request, ...setting, sides: lineUp }).scene, plan, family).map((one) => ({
        ...one,
        row,
        fight,
      })),
    ),
  );
  const found = Array.from({ length: settings.length * members.length }, (): Prospect[] => []);
  const take = (prospects: Prospect[], index: number): void => {
    const { row, fight, members: some } = jobs[index]!;
    prospects.forEach((prospect, at) => (found[row * members.length + some[at]!]![fight] = prospect));
  };
  await share<ProspectJob>(jobs.length, (index) => jobs[index]!.job, take, work);

  const shown = (figure: number, choice: number): number | string =>
    family?.choices[choice]?.from.of === "features" ? known(graph.features[figure - 1]).name : figure;
  const rows = found.map((prospects, index): SweepRow => ({
    values: [...settings[Math.floor(index / members.length)]!.figures, ...members[index % members.length]!.map(shown)],
    chances: prospects.map(({ chance, method }) =>
      method === "sampled" ? sampledChance(Math.round(chance * plan.runs), plan.runs) : { chance },
    ),
    mean: mean(prospects.map(({ chance }) => chance)),
    stalemate: mean(prospects.map(({ stalemate }) => stalemate)),
    method: weakest(prospects.map(({ method }) => method)),
  }));
  const nearest = rows.reduce<SweepRow | undefined>(
    (best, row) => (row.mean >= (aim ?? 0) && row.mean <= (best?.mean ?? 1) ? row : best),
    undefined,
  );
  return {
    varied: [
      ...ranges.map(({ name }) => name),
      ...(family?.choices ?? []).map(({ stat, from }) => stat ?? (from.of === "features" ? from.kind : "")),
    ],
    family: family?.name,
    fights: lineUps(sides).map((lineUp) => lineUp.map((side) => side.join(" + ")).join(" vs ")),
    rows,
    picked: pick === undefined ? undefined : spreadEvenly(rows, pick),
    aimed: aim === undefined ? undefined : { chance: aim, row: nearest },
    runs: plan.runs,
    seed: plan.seed,
  };
}

export const sweep = (ruleset: Ruleset, request: SweepRequest, work: Work = {}): Promise<Sweep> =>
  run(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
