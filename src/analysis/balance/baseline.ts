// The baseline of a ranking: the encounters or the roll to measure by, with the holders stripped of the ranked kind, and
// each fight made about even.
import { fightScene, quoteName, rollScene, type Ruleset } from "../../check/index.ts";
import { calledIn, type Graph, indexGraph, PARTY, type Scene } from "../../graph/index.ts";
import { type Diagnostic, fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { Balance } from "../answers.ts";
import type { Plan } from "../effort.ts";
import { Evaluator } from "../evaluator.ts";
import type { BalanceRequest } from "../requests.ts";
import { mean, sum } from "../statistics.ts";
import type { Bench, Setting, Version } from "./bench.ts";
import type { RankedKind } from "./kinds.ts";

/** Of a game with more encounters than this, the smallest are used unless others are named. */
const MAX_ENCOUNTERS = 8;
/** By default a fight is solved only if its cast and its states are this few. Its other versions may have more states. */
const SOLVED_CAST = 3;
const SOLVED_STATES = 1_500;
/** For a cast of up to `SMALL_CAST`. The cost of a run grows about as the cube of a larger one. */
const PILOT_RUNS = 160;
/** A fifth of those runs is enough to see that a fight is won or lost anyway. */
const GLANCE_SHARE = 5;
const SMALL_CAST = 6;
/** A fight is left as it is within this distance of even, and otherwise brought within the lesser if it can be. */
const EVEN_ENOUGH = 0.2;
const EVEN = 0.1;
/** A fight is won or lost anyway if it is this far from even as written, and nearly so without the ranked kind. */
const FOREGONE = 0.45;
const NEARLY_FOREGONE = 0.35;
const MAX_LEVEL = 64;
/** The turns of creatures that one row may take in all its runs. Play as written is the quick look. */
const TURNS_PER_ROW = { asWritten: 40_000, playedWell: 110_000 };
const USUAL_ROWS = 25;
const MAX_RUNS = 2_000;
const MIN_RUNS = 10;

export interface Settings extends Pick<Balance, "measure" | "unit" | "skipped"> {
  settings: Setting[];
  warnings: Diagnostic[];
}

function unitOf({ steps }: Scene): Balance["unit"] {
  const sort = steps.findLast((step) => step.do === "report")?.value.sort;
  if (sort === "flag" || sort === "number") return sort === "flag" ? "chance" : "mean";
  return fail({
    code: "not-a-measure",
    message: "A ranking needs a number, or a yes or no, that is better when it is higher.",
    hint: "Say what to measure, such as `outcome is Success`. For a number that is better low, put a minus before it.",
  });
}

function rollSettings(ruleset: Ruleset, request: BalanceRequest, what: string, kind: RankedKind, plan: Plan): Settings {
  const { graph } = ruleset;
  const called = calledIn(rollScene(ruleset, { ...request, what }).scene.steps)[0];
  const happening = indexGraph(graph).happenings.get(called ?? "");
  const outcomes = happening?.outcomes.filter(({ parent }) => parent === undefined) ?? [];
  // Of two outcomes the first is taken for the good one. Among more there is no telling.
  const of = request.of ?? (outcomes.length === 2 ? `outcome is ${quoteName(outcomes[0]!.name)}` : undefined);
  const { scene, warnings } = rollScene(ruleset, { ...request, what, of });
  const unit = unitOf(scene);
  const scores = request.asWritten || plan.budget === 0 ? "value" : "best value";
  const holders = kind.holders === "foes" && request.by === undefined && scene.cast.length > 1 ? [1] : [0];
  const setting = { name: happening?.name ?? what, scene, holders, scores, isRoll: true, budget: plan.budget } as const;
  return { settings: [setting], warnings, measure: of ?? "the result", unit, skipped: [] };
}

function defaultEncounters({ encounters, adventures }: Graph): { names: string[]; skipped: string[] } {
  const all = encounters.length > 0 ? encounters : adventures.filter(({ cast }) => cast.length > 0);
  if (all.length === 0)
    fail({
      code: "no-encounters",
      message: "These rules have no encounters to measure by.",
      hint: "Add a line such as `encounter Bridge: Hero vs Ogre`, or name a roll to measure by.",
    });
  const large = all.toSorted((a, b) => a.cast.length - b.cast.length).slice(MAX_ENCOUNTERS);
  const left = listed(
    large.map(({ name }) => name),
    "and",
  );
  return {
    names: all.filter((one) => !large.includes(one)).map(({ name }) => name),
    skipped:
      large.length > 0 ? [`Only the ${MAX_ENCOUNTERS} smallest encounters are used, which leaves out ${left}.`] : [],
  };
}

export function settingsOf(ruleset: Ruleset, request: BalanceRequest, kind: RankedKind, plan: Plan): Settings {
  const { graph } = ruleset;
  const { what, of, encounters = [] } = request;
  if (what === undefined ? (request.by ?? request.on ?? request.with) !== undefined : encounters.length > 0)
    fail({
      code: "bad-field",
      message:
        what === undefined
          ? "Who does it, to whom and with what belong to a roll."
          : "A ranking is by encounters or by a roll, and not both.",
      hint: what === undefined ? "Name the roll, or leave those out." : "Leave out one of them.",
    });
  if (what !== undefined) return rollSettings(ruleset, request, what, kind, plan);
  const { names, skipped } = encounters.length > 0 ? { names: encounters, skipped: [] } : defaultEncounters(graph);
  const warnings: Diagnostic[] = [];
  const isHeroes = kind.holders === "heroes";
  const settings = [...new Set(names)].map((name): Setting => {
    const { scene, warnings: own } = fightScene(ruleset, { ...request, encounter: name });
    const hasTracks = scene.cast.some(({ build }) =>
      build.values.some(({ stat }) => indexGraph(graph).stats.get(stat)?.role === "track"),
    );
    warnings.push(
      ...own,
      ...(hasTracks ? new Evaluator({ graph, scene, ending: "verdict" }, plan).startingWarnings() : []),
    );
    const holders = [...scene.cast.keys()].filter((index) => (scene.cast[index]!.side === PARTY) === isHeroes);
    return {
      name,
      scene,
      holders,
      scores: of !== undefined ? "value" : isHeroes ? "wins" : "losses",
      isRoll: false,
      budget: 0,
    };
  });
  const measure = of ?? (isHeroes ? "side 1 wins" : "side 1 is stopped");
  return { settings, warnings, measure, unit: of === undefined ? "chance" : unitOf(settings[0]!.scene), skipped };
}

const weightOf = ({ scene }: Setting): number => Math.max(1, scene.cast.length / SMALL_CAST);

/** The effort of a rough look at a setting, which `among` versions share. Its seed is fixed, so all seeds have one baseline. */
export const pilotOf = (setting: Setting, plan: Plan, among = 1): Plan => ({
  ...plan,
  runs: Math.max(4, Math.ceil(PILOT_RUNS / weightOf(setting) ** 3 / Math.sqrt(among))),
  seed: "pilot",
});

const isLevelled = ({ scores }: Setting): boolean => scores === "wins" || scores === "losses";

/** The coins for the opponents that make some versions of one fight about even on average, by galloping and bisection. */
export async function evenLevel(bench: Bench, versions: readonly Version[], plan: Plan): Promise<number> {
  const { setting, level: start } = versions[0]!;
  if (!isLevelled(setting) || !bench.coin) return start;
  const pilot = pilotOf(setting, plan, versions.length);
  const leanAt = async (level: number): Promise<number> =>
    mean((await Promise.all(versions.map((one) => bench.measure({ ...one, level }, pilot)))).map((one) => one.mean)) -
    0.5;
  const first = await leanAt(start);
  let best = { level: start, lean: first };
  const isShort = async (distance: number): Promise<boolean> => {
    const level = start + Math.sign(first) * distance;
    const lean = await leanAt(level);
    if (Math.abs(lean) < Math.abs(best.lean) - 1e-9) best = { level, lean };
    return Math.sign(lean) === Math.sign(first);
  };
  if (Math.abs(first) <= EVEN_ENOUGH) return start;
  let short = 0;
  let far = Infinity;
  while (Math.abs(best.lean) > EVEN && far - short > 1 && short < MAX_LEVEL) {
    const distance = far === Infinity ? Math.max(1, 2 * short) : (short + far) >> 1;
    if (await isShort(distance)) short = distance;
    else far = distance;
  }
  return best.level;
}

/** The setting, marked to be solved if it is small enough. */
async function withBudget(bench: Bench, version: Version, request: BalanceRequest, plan: Plan): Promise<Version> {
  const { setting } = version;
  const isSmall = setting.scene.cast.length <= SOLVED_CAST && setting.scene.adventure === undefined;
  if (setting.isRoll || plan.budget === 0 || (request.budget === undefined && !isSmall)) return version;
  const probe = { ...version, setting: { ...setting, budget: request.budget ?? SOLVED_STATES } };
  const { runs } = await bench.measure(probe, { ...plan, runs: 1 });
  return runs ? version : { ...version, setting: { ...setting, budget: plan.budget } };
}

/** The baseline of each setting, and whether the fight is won or lost whatever the ranked kind does. */
export async function baselineOf(
  bench: Bench,
  setting: Setting,
  kind: RankedKind,
  request: BalanceRequest,
  plan: Plan,
): Promise<{ version: Version; foregone?: "won" | "lost" }> {
  const names = new Set(kind.against === "none" ? kind.features.map(({ name }) => name) : []);
  const cast = setting.scene.cast.map((member, index) => {
    const features = member.build.features.filter((name) => !names.has(name));
    return setting.holders.includes(index) ? { ...member, build: { ...member.build, features } } : member;
  });
  const bare = { setting, cast, forFoes: [], level: 0, bonus: 0, lines: [], ignoresTries: false };
  const version = await withBudget(bench, bare, request, plan);
  if (!isLevelled(setting)) return { version };
  const glance = pilotOf(setting, plan, GLANCE_SHARE ** 2);
  const lean = (await bench.measure(version, glance)).mean - 0.5;
  if (Math.abs(lean) <= NEARLY_FOREGONE) return { version };
  const asWritten = (await bench.measure({ ...version, cast: setting.scene.cast }, glance)).mean - 0.5;
  const isWon = lean > 0 === (setting.scores === "wins");
  return { version, foregone: Math.sign(lean) * asWritten > FOREGONE ? (isWon ? "won" : "lost") : undefined };
}

/** How many runs each version gets, from how long the baselines' fights are. It is a round number. */
export async function runsFor(
  bench: Bench,
  baselines: readonly Version[],
  rows: number,
  request: BalanceRequest,
  plan: Plan,
): Promise<number> {
  const turns = await Promise.all(
    baselines.map(async (version) => {
      const { setting, cast } = version;
      const { rounds = 0 } = await bench.measure(version, pilotOf(setting, plan));
      return rounds * cast.length * weightOf(setting) ** 2 * (setting.scene.adventure === undefined ? 1 : 2);
    }),
  );
  const runs = Math.min(
    MAX_RUNS,
    (request.asWritten ? TURNS_PER_ROW.asWritten : TURNS_PER_ROW.playedWell) /
      Math.max(1, sum(turns)) /
      Math.max(1, rows / USUAL_ROWS),
  );
  return Math.max(MIN_RUNS, Number(runs.toPrecision(1)));
}
