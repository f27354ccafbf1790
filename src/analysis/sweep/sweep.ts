// Works out the same fights or roll for each member of a family, or for each value of a range.
import type { Ruleset } from "../../check/index.ts";
import type { Sheet } from "../../data/index.ts";
import { Slice } from "../../graph/index.ts";
import { type Diagnostic, fail, rethrow } from "../../syntax/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";
import type { Sweep, SweepRow } from "../answers.ts";
import { checkRange, type Plan, planOf } from "../effort.ts";
import { affordablePlan } from "../size.ts";
import type { SweepRequest } from "../requests.ts";
import { distinctWarnings, noEffectWarnings } from "../warnings.ts";
import type { Work } from "../workers/pool.ts";
import { type Family, familyIn, membersOf, picksOf, refuseNoFamily, sheetOfMember, variedBy } from "./families.ts";
import { suggestMixes, withBestiary } from "./mixes.ts";
import { type Setting, SweptQuestion } from "./question.ts";
import { combinationsOf } from "./ranges.ts";
import { estimateRows, rowOf, type Sweeping } from "./rows.ts";
import { strongestRows } from "./strongest.ts";

const MOST_TOP = 100;
const DEFAULT_TOP = 3;
const MOST_MIXES = 20;
const DEFAULT_AIM = 0.75;
/** Most mixes are too large to solve, and each failed try costs the whole budget. */
const MIX_EFFORT = { budget: 30_000, runs: 2_000 };
/** If the strongest build wins or loses this often, sampling can hardly tell it from the next. */
const LOPSIDED = 0.99;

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

/** A sheet for the member in each picked row, or in every row if none were picked. Undefined if no family was swept. */
export function rosterOfSweep(
  ruleset: Ruleset,
  request: SweepRequest,
  { picked, rows, family: name }: Sweep,
): Sheet[] | undefined {
  if (name === undefined) return undefined;
  const question = new SweptQuestion(ruleset, request);
  const { length } = question.ranges;
  const families = new Map<string, Family | undefined>();
  return (picked ?? rows).flatMap(({ values, sheet }, index) => {
    if (sheet) return [sheet];
    const rangeValues = values.slice(0, length).filter((value) => typeof value !== "string");
    const family = families.get(rangeValues.join()) ?? question.settingOf(rangeValues).family;
    families.set(rangeValues.join(), family);
    return family ? [sheetOfMember(`${family.name} ${index + 1}`, family, values.slice(length))] : [];
  });
}

type Found = Pick<Sweep, "varied" | "rows" | "warnings" | "top" | "mixes">;

async function everyRow(question: SweptQuestion, sweeping: Sweeping, work: Work): Promise<Found> {
  const { ruleset, ranges } = question;
  const { graph } = ruleset;
  const rowValues: SweepRow["values"][] = [];
  const warnings: Diagnostic[] = [];
  const settings = combinationsOf(ranges).map((rangeValues) => {
    const setting = question.settingOf(rangeValues);
    const { family } = setting;
    const { members, warnings: ofLimits } = family ? membersOf(family) : { members: [[]], warnings: [] };
    if (rowValues.length + members.length > LIMITS.familyMembers)
      fail({
        code: "limit-ranges",
        message: `That is more rows than the limit of ${withCommas(LIMITS.familyMembers)}.`,
        hint: "Narrow the ranges or the family.",
      });
    for (const member of members) rowValues.push([...rangeValues, ...(family ? picksOf(graph, family, member) : [])]);
    warnings.push(...setting.warnings, ...ofLimits);
    return { ...setting, members };
  });
  const { family } = settings[0]!;
  const { estimates, scenes } = await estimateRows(sweeping, settings, work);
  const rows = estimates.map((some, index) => rowOf(sweeping, rowValues[index]!, some));
  const varied = [...ranges.map(({ name }) => name), ...(family ? variedBy(graph, family) : [])];
  const isUnread = (name: string): boolean => {
    const stat = ruleset.checker.symbols.lookup(name);
    return stat?.form === "stat" && !scenes.some((scene) => new Slice(graph, scene).stats.has(stat.name));
  };
  const startingWarnings = estimates.flat().flatMap((estimate) => estimate.warnings ?? []);
  return {
    varied,
    rows,
    warnings: [...distinctWarnings([...warnings, ...startingWarnings]), ...noEffectWarnings(varied, rows, isUnread)],
  };
}

async function topRows(question: SweptQuestion, sweeping: Sweeping, setting: Setting, work: Work): Promise<Found> {
  const { graph, measure } = sweeping;
  const family = setting.family ?? refuseNoFamily(graph, "Only a family has members to find the strongest of.");
  const [range] = question.ranges;
  if (range)
    fail({
      code: "limit-ranges",
      message: `The strongest members are found for one setting, and ${range.name} is a range.`,
      hint: "Give it one value, or make it one of the family's choices.",
    });
  const found = await strongestRows(
    question,
    sweeping,
    { ...setting, family },
    question.request.top ?? DEFAULT_TOP,
    work,
  );
  const isLopsided = measure?.unit !== "mean" && found.rows.every(({ mean }) => mean > LOPSIDED || mean < 1 - LOPSIDED);
  const message = "This is all but settled for each of these builds, so it can hardly tell them apart.";
  const hint = "Make it closer, such as with other opponents or several fights in a row.";
  return {
    ...found,
    varied: variedBy(graph, family),
    warnings: [
      ...distinctWarnings(setting.warnings),
      ...(isLopsided ? [{ severity: "warning", code: "no-effect", message, hint } as const] : []),
    ],
  };
}

function refuseMean(measure: Sweep["measure"]): void {
  if (measure?.unit === "mean")
    fail({
      code: "not-a-measure",
      message: `${measure.name} is a number, so it has no chance to aim for.`,
      hint: `Measure a yes or no, such as \`${measure.name} >= 3\`.`,
    });
}

async function mixRows(question: SweptQuestion, plan: Plan, count: number, work: Work): Promise<Sweep> {
  const { ruleset, request, sides, ranges } = question;
  const varying = ranges[0]?.name ?? familyIn(ruleset, sides, request)?.name;
  if (varying !== undefined)
    fail({
      code: "bad-field",
      message: `Mixes are made of fixed creatures, and ${varying} varies.`,
      hint: "Give one value for a range. Save a family's members as a roster, and name that.",
    });
  const measure = question.measure({ scenes: [question.sceneAgainst(sides[1]!.slice(0, 1))] });
  refuseMean(measure);
  const found = await suggestMixes(
    question,
    { graph: ruleset.graph, measure, plan },
    count,
    request.aim ?? DEFAULT_AIM,
    work,
  );
  const fight = [`${sides[0]!.join(" + ")} vs a mix`, ...(request.next ?? []).map((stage) => stage.join(" + "))].join(
    " then ",
  );
  return {
    ...found,
    warnings: [...question.warnings, ...found.warnings],
    fights: [fight],
    measure,
    runs: plan.runs,
    seed: plan.seed,
  };
}

async function runSweep(ruleset: Ruleset, request: SweepRequest, work: Work): Promise<Sweep> {
  const { pick, aim, top, having, mixes } = request;
  const asked = planOf(request, mixes === undefined ? DEFAULT_EFFORT : MIX_EFFORT);
  checkRange("number to pick", pick, 1, LIMITS.rosterRows);
  checkRange("chance to aim for", aim, 0, 1, false);
  checkRange("number of strongest members", top, 1, MOST_TOP);
  checkRange("number of mixes", mixes, 1, MOST_MIXES);
  const question = new SweptQuestion(ruleset, mixes === undefined ? request : withBestiary(ruleset.graph, request));
  if (mixes !== undefined) return mixRows(question, asked, mixes, work);
  const first = question.settingOf(question.ranges.map(({ values }) => values[0]!));
  const wantsTop = top !== undefined || having !== undefined;
  if (!first.family && question.ranges.length === 0 && !wantsTop)
    fail({
      code: "nothing-to-sweep",
      message: "Nothing here varies.",
      hint: 'Name a family, or give a range: "1 to 8 Bandit", or "Ogre, Max Hit Points = 4 to 9".',
    });
  const measure = question.measure(first);
  if (aim !== undefined) refuseMean(measure);
  const last = question.settingOf(question.ranges.map(({ values }) => values.at(-1)!));
  const rows = question.ranges.reduce((product, { values }) => product * values.length, last.scenes.length);
  // The rows of a range are mostly far smaller than its last.
  const plan = affordablePlan(
    asked,
    last.scenes.map((scene) => ({ graph: ruleset.graph, scene })),
    Math.ceil(rows / 3),
  );
  const sweeping = { graph: ruleset.graph, measure, plan };
  const found = await (wantsTop ? topRows(question, sweeping, first, work) : everyRow(question, sweeping, work));
  const nearest = found.rows.reduce<SweepRow | undefined>(
    (best, row) => (row.mean >= (aim ?? 0) && row.mean <= (best?.mean ?? 1) ? row : best),
    undefined,
  );
  return {
    ...found,
    warnings: [...question.warnings, ...found.warnings],
    family: first.family?.name,
    fights: question.names(first),
    measure,
    picked: pick === undefined ? undefined : spreadEvenly(found.rows, pick),
    aimed: aim === undefined ? undefined : { chance: aim, row: nearest },
    runs: plan.runs,
    seed: plan.seed,
  };
}

export const sweep = (ruleset: Ruleset, request: SweepRequest, work: Work = {}): Promise<Sweep> =>
  runSweep(ruleset, request, work).catch((error: unknown) => rethrow(error, ruleset.graph.sources));
