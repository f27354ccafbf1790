// Runs each member of a family, or each figure of a range, against the same opponents.
import { fightScene, RequestChecker, type Ruleset } from "../../check/index.ts";
import type { Sheet } from "../../data/index.ts";
import { type Scene, Slice } from "../../graph/index.ts";
import { fail, rethrow } from "../../syntax/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";
import type { Sweep, SweepRow } from "../answers.ts";
import { checkRange, planOf } from "../effort.ts";
import type { SweepRequest } from "../requests.ts";
import { mean, sampledChance, weakest } from "../statistics.ts";
import { firstOfEach, idleColumns } from "../warnings.ts";
import type { WinEstimate } from "../win-chance.ts";
import type { SweepJob } from "../workers/jobs.ts";
import { runJobs, type Work } from "../workers/pool.ts";
import { type Family, familyIn, jobsFor, membersOf, picksOf, sheetOfMember } from "./families.ts";
import { figuresOf, filler, rangesIn } from "./ranges.ts";

/** The first members of a family bear the cost of what all of them runJobs. */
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

/** A request with each creature in a text of its own, and its ranges found. */
class Settings {
  readonly sides: string[][];
  readonly ranges: ReturnType<typeof rangesIn>;
  readonly pieces: RequestChecker;
  private readonly options: readonly string[];

  constructor(ruleset: Ruleset, { sides, options = [], roster }: SweepRequest) {
    const pieces = (this.pieces = new RequestChecker(ruleset, roster));
    this.sides = sides.map((texts, side) => texts.flatMap((text) => pieces.castEntryTexts(`side ${side + 1}`, text)));
    this.options = options;
    this.ranges = rangesIn([...this.sides.flat(), ...options]);
  }

  filledWith(figures: readonly (number | boolean)[]): { sides: string[][]; options: string[] } {
    const fill = filler(figures);
    return { sides: this.sides.map((side) => side.map(fill)), options: this.options.map(fill) };
  }
}

/** The members in the rows that a sweep picked, or else in all, each with what the request added to it. */
export function rosterOfSweep(ruleset: Ruleset, request: SweepRequest, { picked, rows }: Sweep): Sheet[] | undefined {
  const asked = new Settings(ruleset, request);
  const { length } = asked.ranges;
  const families = new Map<string, Family | undefined>();
  const sheets = (picked ?? rows).flatMap(({ values }, index) => {
    const figures = values.slice(0, length).filter((value) => typeof value !== "string");
    const family = families.get(figures.join()) ?? familyIn(ruleset, asked.filledWith(figures).sides, request);
    families.set(figures.join(), family);
    return family ? [sheetOfMember(`${family.name} ${index + 1}`, family, values.slice(length))] : [];
  });
  return sheets.length > 0 ? sheets : undefined;
}

async function run(ruleset: Ruleset, request: SweepRequest, work: Work): Promise<Sweep> {
  const { graph } = ruleset;
  const { pick, aim } = request;
  const plan = planOf(request, USUAL_EFFORT);
  checkRange("number to pick", pick, 1, LIMITS.rosterRows);
  checkRange("chance to aim for", aim, 0, 1, false);
  const asked = new Settings(ruleset, request);
  const { sides, ranges } = asked;
  const warnings = asked.pieces.warnings();
  const settings = figuresOf(ranges).map((figures) => {
    const setting = asked.filledWith(figures);
    // A range in the family's own text may decide which members its `require` lines allow.
    const family = familyIn(ruleset, setting.sides, request);
    return { ...setting, figures, family };
  });
  const { family } = settings[0]!;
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
      rowValues.push([...setting.figures, ...(setting.family ? picksOf(graph, setting.family, member) : [])]);
    return lineUps(setting.sides).flatMap((lineUp, fight) => {
      const checked = fightScene(ruleset, { ...request, options: setting.options, sides: lineUp });
      warnings.push(...checked.warnings);
      const some = jobsFor(graph, checked.scene, plan, setting.family, members);
      for (const { job } of some) scenes.push(job.scene);
      return some.map((one) => ({ ...one, firstRow, fight }));
    });
  });
  const found = rowValues.map((): WinEstimate[] => []);
  const take = (prospects: WinEstimate[], index: number): void => {
    const { firstRow, fight, members } = jobs[index]!;
    prospects.forEach((prospect, at) => (found[firstRow + members[at]!]![fight] = prospect));
  };
  await runJobs<SweepJob>(jobs.length, (index) => jobs[index]!.job, take, work);

  const rows = found.map((prospects, index): SweepRow => ({
    values: rowValues[index]!,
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
  const varied = [
    ...ranges.map(({ name }) => name),
    ...(family?.choices ?? []).map(({ stat, from }) => stat ?? (from.of === "features" ? from.kind : "")),
  ];
  const isUnread = (name: string): boolean => {
    const stat = ruleset.checker.symbols.lookup(name);
    return stat?.form === "stat" && !scenes.some((scene) => new Slice(graph, scene).stats.has(stat.name));
  };
  const capped = found.flat().flatMap((prospect) => prospect.warnings ?? []);
  return {
    warnings: [...firstOfEach([...warnings, ...capped]), ...idleColumns(varied, rows, isUnread)],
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
  run(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
