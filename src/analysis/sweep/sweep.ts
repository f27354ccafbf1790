// Works out the same fights for each member of a family, or for each value of a range.
import { fightScene, RequestChecker, type Ruleset } from "../../check/index.ts";
import type { Sheet } from "../../data/index.ts";
import { type Scene, Slice } from "../../graph/index.ts";
import { fail, rethrow } from "../../syntax/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";
import type { Sweep, SweepRow } from "../answers.ts";
import { checkRange, planOf } from "../effort.ts";
import type { SweepRequest } from "../requests.ts";
import { mean, sampledChance, weakestMethod } from "../statistics.ts";
import { distinctWarnings, noEffectWarnings } from "../warnings.ts";
import type { WinEstimate } from "../win-chance.ts";
import type { SweepJob } from "../workers/jobs.ts";
import { runJobs, type Work } from "../workers/pool.ts";
import { type Family, familyIn, jobsFor, membersOf, picksOf, sheetOfMember } from "./families.ts";
import { combinationsOf, rangeFiller, rangesIn } from "./ranges.ts";

/** The budget is generous because a family's first members bear the cost of the recording that all of them share. */
const DEFAULT_EFFORT = { budget: 300_000, runs: 2_000 };

/** Picks, for each of `count` evenly spaced chances, the nearest row not yet picked. The extremes pick first. */
export function spreadEvenly(rows: readonly SweepRow[], count: number): SweepRow[] {
  const unpicked = rows.toSorted((a, b) => b.mean - a.mean);
  if (count >= rows.length) return unpicked;
  const best = unpicked[0]!.mean;
  const worst = unpicked.at(-1)!.mean;
  const shares = Array.from({ length: count }, (_, index) => (count > 1 ? index / (count - 1) : 0.5));
  return shares
    .sort((a, b) => Math.abs(b - 0.5) - Math.abs(a - 0.5))
    .map((part) => {
      const distance = (index: number): number => Math.abs(unpicked[index]!.mean - (best + (worst - best) * part));
      return unpicked.splice(
        unpicked.reduce((nearest, _, index) => (distance(index) < distance(nearest) ? index : nearest), 0),
        1,
      )[0]!;
    })
    .sort((a, b) => b.mean - a.mean);
}

/** A request with each creature in a text of its own, and the ranges found in those texts. */
class RangedRequest {
  readonly sides: string[][];
  readonly ranges: ReturnType<typeof rangesIn>;
  readonly checker: RequestChecker;
  private readonly options: readonly string[];

  constructor(ruleset: Ruleset, { sides, options = [], roster }: SweepRequest) {
    const checker = (this.checker = new RequestChecker(ruleset, roster));
    this.sides = sides.map((texts, side) => texts.flatMap((text) => checker.castEntryTexts(`side ${side + 1}`, text)));
    this.options = options;
    this.ranges = rangesIn([...this.sides.flat(), ...options]);
  }

  filledWith(rangeValues: readonly (number | boolean)[]): { sides: string[][]; options: string[] } {
    const fill = rangeFiller(rangeValues);
    return { sides: this.sides.map((side) => side.map(fill)), options: this.options.map(fill) };
  }
}

/** A sheet for the member in each picked row, or in every row if none were picked. Undefined if no family was swept. */
export function rosterOfSweep(ruleset: Ruleset, request: SweepRequest, { picked, rows }: Sweep): Sheet[] | undefined {
  const ranged = new RangedRequest(ruleset, request);
  const { length } = ranged.ranges;
  const families = new Map<string, Family | undefined>();
  const sheets = (picked ?? rows).flatMap(({ values }, index) => {
    const rangeValues = values.slice(0, length).filter((value) => typeof value !== "string");
    const family = families.get(rangeValues.join()) ?? familyIn(ruleset, ranged.filledWith(rangeValues).sides, request);
    families.set(rangeValues.join(), family);
    return family ? [sheetOfMember(`${family.name} ${index + 1}`, family, values.slice(length))] : [];
  });
  return sheets.length > 0 ? sheets : undefined;
}

async function runSweep(ruleset: Ruleset, request: SweepRequest, work: Work): Promise<Sweep> {
  const { graph } = ruleset;
  const { pick, aim } = request;
  const plan = planOf(request, DEFAULT_EFFORT);
  checkRange("number to pick", pick, 1, LIMITS.rosterRows);
  checkRange("chance to aim for", aim, 0, 1, false);
  const ranged = new RangedRequest(ruleset, request);
  const { sides, ranges } = ranged;
  const warnings = ranged.checker.warnings();
  const settings = combinationsOf(ranges).map((rangeValues) => {
    const setting = ranged.filledWith(rangeValues);
    // A range in the family's own text may decide which members its `require` lines allow.
    const family = familyIn(ruleset, setting.sides, request);
    return { ...setting, rangeValues, family };
  });
  const { family } = settings[0]!;
  if (!family && ranges.length === 0)
    fail({
      code: "nothing-to-sweep",
      message: "Nothing here varies.",
      hint: 'Name a family, or give a range: "1 to 8 Bandit", or "Ogre, Max Hit Points = 4 to 9".',
    });
  // With `each`, the creatures of the first side that does not vary are fought one at a time.
  const splitSide = request.each
    ? Math.max(
        0,
        sides.findIndex((side, index) => index + 1 !== family?.side && rangesIn(side).length === 0),
      )
    : -1;
  const lineUps = (all: readonly (readonly string[])[]) =>
    all[splitSide]?.map((who) => all.with(splitSide, [who])) ?? [all];

  const rowValues: SweepRow["values"][] = [];
  const scenes: Scene[] = [];
  const jobs = settings.flatMap((setting) => {
    const members = setting.family ? membersOf(graph, setting.family) : [[]];
    const firstRow = rowValues.length;
    if (firstRow + members.length > LIMITS.familyMembers)
      fail({
        code: "limit-ranges",
        message: `That is more rows than the limit of ${withCommas(LIMITS.familyMembers)}.`,
        hint: "Narrow the ranges or the family.",
      });
    for (const member of members)
      rowValues.push([...setting.rangeValues, ...(setting.family ? picksOf(graph, setting.family, member) : [])]);
    return lineUps(setting.sides).flatMap((lineUp, fight) => {
      const checked = fightScene(ruleset, { ...request, options: setting.options, sides: lineUp });
      warnings.push(...checked.warnings);
      const some = jobsFor(graph, checked.scene, plan, setting.family, members);
      for (const { job } of some) scenes.push(job.scene);
      return some.map((one) => ({ ...one, firstRow, fight }));
    });
  });
  const estimatesByRow = rowValues.map((): WinEstimate[] => []);
  const onResult = (estimates: WinEstimate[], index: number): void => {
    const { firstRow, fight, members } = jobs[index]!;
    estimates.forEach((estimate, at) => (estimatesByRow[firstRow + members[at]!]![fight] = estimate));
  };
  await runJobs<SweepJob>(jobs.length, (index) => jobs[index]!.job, onResult, work);

  const rows = estimatesByRow.map((estimates, index): SweepRow => ({
    values: rowValues[index]!,
    chances: estimates.map(({ chance, method }) =>
      method === "sampled" ? sampledChance(Math.round(chance * plan.runs), plan.runs) : { chance },
    ),
    mean: mean(estimates.map(({ chance }) => chance)),
    stalemate: mean(estimates.map(({ stalemate }) => stalemate)),
    method: weakestMethod(estimates.map(({ method }) => method)),
  }));
  const nearest = rows.reduce<SweepRow | undefined>(
    (best, row) => (row.mean >= (aim ?? 0) && row.mean <= (best?.mean ?? 1) ? row : best),
    undefined,
  );
  const varied = [
    ...ranges.map(({ name }) => name),
    ...(family?.choices ?? []).map(({ stat, from }) => stat ?? (from.of === "features" ? from.kind : "")),
  ];
  const isUnread = (name: string): boolean => {
    const stat = ruleset.checker.symbols.lookup(name);
    return stat?.form === "stat" && !scenes.some((scene) => new Slice(graph, scene).stats.has(stat.name));
  };
  const startingWarnings = estimatesByRow.flat().flatMap((estimate) => estimate.warnings ?? []);
  return {
    warnings: [...distinctWarnings([...warnings, ...startingWarnings]), ...noEffectWarnings(varied, rows, isUnread)],
    varied,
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
  runSweep(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
