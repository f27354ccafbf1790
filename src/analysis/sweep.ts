// Runs each member of a family, or each figure of a range, against the same opponents.
import { checkBuild } from "../check/builds.ts";
import type { Ruleset } from "../check/compile.ts";
import { Pieces } from "../check/pieces.ts";
import { fightScene } from "../check/scenes.ts";
import type { Creature, Graph, Scene } from "../graph/graph.ts";
import { append, known } from "../graph/walk.ts";
import { familyMembers } from "../play/limits.ts";
import { fail } from "../syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../syntax/limits.ts";
import type { Sweep, SweepRow } from "./answers.ts";
import { share, type Work } from "./crew.ts";
import { checkRange, MANY_ANSWERS, type Plan, planOf } from "./effort.ts";
import type { Prospect, ProspectJob } from "./jobs.ts";
import { figuresOf, filler, rangesIn } from "./ranges.ts";
import type { SweepRequest } from "./requests.ts";
import { rethrow } from "./sources.ts";
import { mean, sampledChance, weakest } from "./statistics.ts";

/** Members in one job share what is recorded. It is fixed, so that the number of workers changes no answer. */
const MEMBERS_IN_JOB = 5_200;

/** The first members of a family bear the cost of what all of them share. */
const USUAL_EFFORT = { ...MANY_ANSWERS, budget: 200_000 };

interface Family extends Creature {
  side: number;
  members: number[][];
}

/** The family that one of the texts names, if one does. */
function familyIn(
  ruleset: Ruleset,
  sides: readonly (readonly string[])[],
  { roster }: SweepRequest,
): Family | undefined {
  const pieces = new Pieces(ruleset, roster);
  const families = sides.flatMap((texts, side) =>
    texts.flatMap((text) => {
      const troop = pieces.read(`side ${side + 1}`, text, (grammar) => grammar.troop());
      const made = troop && checkBuild(troop.entries, pieces.scope, true);
      const declared = ruleset.graph.creatures.find(({ name }) => name === made?.name);
      return made?.choices.length && declared ? [{ ...declared, ...made, name: declared.name, side: side + 1 }] : [];
    }),
  );
  pieces.warnings();
  const [family, another] = families;
  if (another)
    fail({
      code: "two-families",
      message: `${family?.name} and ${another.name} are both families.`,
      hint: "Sweep one at a time.",
    });
  const members = family ? familyMembers(ruleset.graph, family) : [[]];
  if (members.length === 0)
    fail({
      code: "empty-family",
      message: `${family?.name} has no members.`,
      hint: "Its `require` lines rule out every choice.",
    });
  return family && { ...family, members };
}

/** A member's stats are figures given to one linked scene. Each pick of features takes a scene of its own. */
function jobsFor(graph: Graph, scene: Scene, plan: Plan, family?: Family): { job: ProspectJob; members: number[] }[] {
  const job = { do: "prospects", graph, scene, ending: "verdict", plan, keepsWins: false } as const;
  if (!family) return [{ job: { ...job, figures: [[]] }, members: [0] }];
  const { choices, members } = family;
  const cast = scene.cast.flatMap(({ name, side }, index) =>
    side === family.side && [name, name.replace(/ \d+$/, "")].includes(family.name) ? [index] : [],
  );
  const kinds = choices.flatMap(({ stat, from }) => (stat === undefined && from.of === "features" ? [from.kind] : []));
  const part = (member: number, ofStats: boolean): number[] =>
    members[member]!.filter((_, index) => (choices[index]!.stat !== undefined) === ofStats);
  const byFeatures = new Map<string, number[]>();
  members.forEach((_, member) => append(byFeatures, part(member, false).join(), member));
  return [...byFeatures.values()].flatMap((alike) => {
    const picked = part(alike[0]!, false).map((id) => known(graph.features[id - 1]).name);
    const standing = kinds.map((kind) => graph.features.find((one) => one.kind === kind && !one.removed)?.name);
    const built = scene.cast.map((one, index) =>
      cast.includes(index)
        ? {
            ...one,
            build: {
              ...one.build,
              features: [...one.build.features.filter((name) => !standing.includes(name)), ...picked],
            },
          }
        : one,
    );
    const open = { cast, stats: choices.flatMap(({ stat }) => stat ?? []) };
    const size = Math.ceil(alike.length / Math.ceil(alike.length / MEMBERS_IN_JOB));
    return Array.from({ length: Math.ceil(alike.length / size) }, (_, index) => {
      const some = alike.slice(index * size, (index + 1) * size);
      return {
        job: { ...job, scene: { ...scene, cast: built }, open, figures: some.map((member) => part(member, true)) },
        members: some,
      };
    });
  });
}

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
