// Suggests mixes of monsters that leave a party about a wanted chance. First each monster is rated by how many of it
// alone would do that, so that one copy has a share of the wanted threat. Then some recipes, each a few kinds of
// monster, are filled to a threat of about 1, played, and adjusted by how far off they were.
import { quoteName } from "../../check/index.ts";
import { seededDice } from "../../dice/index.ts";
import { type Graph, PARTY } from "../../graph/index.ts";
import { type Diagnostic, fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { Sweep } from "../answers.ts";
import type { SweepRequest } from "../requests.ts";
import { sum } from "../statistics.ts";
import { percent } from "../wording.ts";
import { phaseOf, type Work } from "../workers/pool.ts";
import type { SweptQuestion } from "./question.ts";
import { estimateRows, rowOf, type Sweeping } from "./rows.ts";

/** Every figure here is an amount of work, so the result is the same on any machine. */
const MOST_KINDS = 16;
const COUNTS_TRIED = [1, 2, 3, 4, 6, 8, 12];
const MOST_MONSTERS = 12;
const ADJUSTMENTS = 4;
const RATING_RUNS = 120;
const TRYING_RUNS = 240;
const CHOOSING_RUNS = 800;
/** How fast the log odds of winning fall as the threat rises. It only sets the size of an adjustment. */
const STEEPNESS = 7;
/** What it costs a mix, as a distance from the wanted chance, to have the same kinds as one that is already chosen. */
const COST_OF_SAMENESS = 0.08;
const FAR_OFF = 0.1;

/** How many there are of each kind of monster. */
type Mix = readonly number[];

interface Monster {
  who: string;
  most: number;
}

const logOdds = (chance: number): number => Math.log((chance + 0.004) / (1.004 - chance));

/** The request with the foes of the rules' own encounters for a bestiary, if it names none. */
export function withBestiary({ encounters }: Graph, request: SweepRequest): SweepRequest {
  const { sides = [], what, encounter, each, top, having, pick } = request;
  const [party = [], bestiary = [], third] = sides;
  if (party.length === 0 || third || each || (what ?? encounter ?? top ?? having ?? pick) !== undefined)
    fail({
      code: "bad-field",
      message: "Mixes are made for one party, from one list of monsters.",
      hint: "Name the party as side 1 and the monsters as side 2, and ask for nothing else but a chance to aim for.",
    });
  const foes = encounters.flatMap(({ cast }) => cast.flatMap(({ side, from }) => (side === PARTY ? [] : (from ?? []))));
  return { ...request, sides: [party, bestiary.length > 0 ? bestiary : [...new Set(foes)].map(quoteName)] };
}

const foesOf = (monsters: readonly Monster[], mix: Mix): string[] =>
  monsters.flatMap(({ who }, kind) => (mix[kind] === 0 ? [] : [mix[kind] === 1 ? who : `${mix[kind]} ${who}`]));

/** The share of their kinds that two mixes have in common. */
const sameness = (one: Mix, other: Mix): number =>
  one.filter((count, kind) => count > 0 && other[kind]! > 0).length /
  one.filter((count, kind) => count > 0 || other[kind]! > 0).length;

class MixSearch {
  /** Each mix that was played, with the chance that its latest and longest trial gave. */
  readonly tried = new Map<string, { mix: Mix; chance: number }>();
  readonly monsters: readonly Monster[];
  private readonly question: SweptQuestion;
  private readonly sweeping: Sweeping;
  private readonly aim: number;

  constructor(question: SweptQuestion, sweeping: Sweeping, monsters: readonly Monster[], aim: number) {
    this.question = question;
    this.sweeping = sweeping;
    this.monsters = monsters;
    this.aim = aim;
  }

  async estimate(mixes: readonly Mix[], plan: Sweeping["plan"], work: Work) {
    const settings = mixes.map((mix) => ({
      family: undefined,
      members: [[]],
      scenes: [this.question.sceneAgainst(foesOf(this.monsters, mix))],
    }));
    return (await estimateRows({ ...this.sweeping, plan }, settings, work)).estimates;
  }

  async play(mixes: readonly Mix[], runs: number, work: Work): Promise<number[]> {
    const { plan } = this.sweeping;
    const estimates = await this.estimate(
      mixes,
      { ...plan, runs, budget: 0, seed: `${plan.seed}/mixes ${runs}` },
      work,
    );
    const chances = estimates.map(([only]) => only!.chance);
    mixes.forEach((mix, at) => this.tried.set(mix.join(), { mix, chance: chances[at]! }));
    return chances;
  }

  /** For each kind, the threat of one copy: 1 over how many of them leave the wanted chance, by interpolation. */
  async threats(work: Work): Promise<number[]> {
    const { monsters, aim } = this;
    const threats = monsters.map(() => 0);
    const last = monsters.map(() => ({ count: 0, chance: 1 }));
    let open = [...monsters.keys()];
    for (const [step, count] of COUNTS_TRIED.entries()) {
      const mixes = open.map((kind) => monsters.map((_, other) => (other === kind ? count : 0)));
      const phase = phaseOf(work, (100 * step) / COUNTS_TRIED.length, (100 * (step + 1)) / COUNTS_TRIED.length);
      const chances = await this.play(mixes, RATING_RUNS, phase);
      open = open.filter((kind, at) => {
        const before = last[kind]!;
        const chance = chances[at]!;
        last[kind] = { count, chance };
        const part = (logOdds(before.chance) - logOdds(aim)) / (logOdds(before.chance) - logOdds(chance));
        const isEnough = chance < aim;
        threats[kind] = 1 / (isEnough ? Math.max(0.1, before.count + part * (count - before.count)) : 1.5 * count);
        return !isEnough;
      });
    }
    return threats;
  }

  /** The untried mix of just these kinds whose threat is nearest to `wanted`, preferring kinds of like weight. */
  private filled(kinds: readonly number[], threats: readonly number[], wanted: number): Mix | undefined {
    const mixes = kinds.reduce<Mix[]>(
      (some, kind) =>
        some.flatMap((mix) =>
          Array.from({ length: Math.min(this.monsters[kind]!.most, MOST_MONSTERS - sum(mix)) }, (_, at) =>
            mix.with(kind, at + 1),
          ),
        ),
      [this.monsters.map(() => 0)],
    );
    const costOf = (mix: Mix): number => {
      const shares = kinds.map((kind) => mix[kind]! * threats[kind]!);
      return Math.abs(sum(shares) - wanted) + 0.05 * (Math.max(...shares) - Math.min(...shares));
    };
    return mixes.filter((mix) => !this.tried.has(mix.join())).sort((a, b) => costOf(a) - costOf(b))[0];
  }

  async tryRecipes(recipes: readonly number[][], threats: readonly number[], work: Work): Promise<void> {
    let open = recipes.map((kinds) => ({ kinds, wanted: 1 }));
    for (let step = 0; step < ADJUSTMENTS; step++) {
      const filled = open.flatMap(({ kinds, wanted }) => {
        const mix = this.filled(kinds, threats, wanted);
        return mix ? [{ kinds, mix }] : [];
      });
      const phase = phaseOf(work, (100 * step) / ADJUSTMENTS, (100 * (step + 1)) / ADJUSTMENTS);
      const chances = await this.play(
        filled.map(({ mix }) => mix),
        TRYING_RUNS,
        phase,
      );
      open = filled.flatMap(({ kinds, mix }, at) => {
        const threat = sum(kinds.map((kind) => mix[kind]! * threats[kind]!));
        const wanted = threat + (logOdds(chances[at]!) - logOdds(this.aim)) / STEEPNESS;
        return Math.abs(chances[at]! - this.aim) < 0.02 ? [] : [{ kinds, wanted }];
      });
    }
  }

  /** Picks greedily among some mixes that were played: near to the wanted chance, and unlike those picked before. */
  choose(mixes: readonly Mix[], count: number): Mix[] {
    const chosen: Mix[] = [];
    const costOf = (mix: Mix): number =>
      Math.abs(this.tried.get(mix.join())!.chance - this.aim) +
      COST_OF_SAMENESS * Math.max(0, ...chosen.map((other) => sameness(mix, other)));
    const left = mixes.filter((mix) => mix.every((copies, kind) => copies <= this.monsters[kind]!.most));
    while (chosen.length < count && left.length > 0) chosen.push(left.sort((a, b) => costOf(a) - costOf(b)).shift()!);
    return chosen;
  }
}

/** Every set of one, two or three kinds that is not too much with just one of each. */
function recipesOf(threats: readonly number[]): number[][] {
  const after = (kinds: readonly number[]): number[][] =>
    [...threats.keys()].filter((kind) => kind > (kinds.at(-1) ?? -1)).map((kind) => [...kinds, kind]);
  const singles = after([]);
  const pairs = singles.flatMap(after);
  return [...singles, ...pairs, ...pairs.flatMap(after)].filter(
    (kinds) => sum(kinds.map((kind) => threats[kind]!)) < 1.2,
  );
}

export async function suggestMixes(
  question: SweptQuestion,
  sweeping: Sweeping,
  count: number,
  aim: number,
  work: Work,
): Promise<Pick<Sweep, "varied" | "rows" | "warnings" | "mixes">> {
  const dice = seededDice(`${sweeping.plan.seed}/mixes`);
  const bestiary = [...new Set(question.sides[1])].map((text): Monster => {
    const [, most = MOST_MONSTERS, who = text] = /^\s*(\d+)\s+(.*)$/s.exec(text) ?? [];
    return { who: who.trim(), most: Number(most) };
  });
  const monsters = dice.some(bestiary, MOST_KINDS);
  const search = new MixSearch(question, sweeping, monsters, aim);
  const threats = await search.threats(phaseOf(work, 0, 25));
  await search.tryRecipes(dice.some(recipesOf(threats), 3 * count + 8), threats, phaseOf(work, 25, 65));
  const finalists = search.choose(
    [...search.tried.values()].map(({ mix }) => mix),
    2 * count + 2,
  );
  await search.play(finalists, CHOOSING_RUNS, phaseOf(work, 65, 80));
  const chosen = search.choose(finalists, count);
  const estimates = await search.estimate(chosen, sweeping.plan, phaseOf(work, 80, 100));
  const used = [...monsters.keys()].filter((kind) => chosen.some((mix) => mix[kind]! > 0));
  const rows = chosen
    .map((mix, at) => ({
      ...rowOf(
        sweeping,
        used.map((kind) => mix[kind]!),
        estimates[at]!,
      ),
      foes: foesOf(monsters, mix),
    }))
    .sort((a, b) => Math.abs(a.mean - aim) - Math.abs(b.mean - aim));
  const far = rows.filter(({ mean }) => Math.abs(mean - aim) > FAR_OFF).map(({ foes }) => foes.join(" + "));
  const warning = (message: string, hint: string): Diagnostic => ({
    severity: "warning",
    code: "few-mixes",
    message,
    hint,
  });
  return {
    varied: used.map((kind) => monsters[kind]!.who),
    rows,
    mixes: { chance: aim, tried: search.tried.size },
    warnings: [
      bestiary.length > monsters.length &&
        warning(
          `Of the ${bestiary.length} monsters, ${monsters.length} were drawn to mix.`,
          "Another seed draws others.",
        ),
      (far.length > 0 || rows.length < count) &&
        warning(
          `Only ${rows.length - far.length} of the ${count} mixes came within ten points of ${percent(aim, 0)}${far.length > 0 ? `: not ${listed(far)}` : ""}.`,
          `A mix has at most ${MOST_MONSTERS} monsters. More kinds, both weak and strong, allow finer steps.`,
        ),
    ].filter((one) => one !== false),
  };
}
