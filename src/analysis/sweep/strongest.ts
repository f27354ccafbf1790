// Finds the strongest members of a family. A small one is tried whole. A large one is searched, best first, from some
// random members: the neighbours of the leader race on common seeds, and the poor ones are dropped early (successive
// halving). The winners are then measured on seeds that the search never saw, so that its luck cannot flatter them.
import { type SeededDice, seededDice } from "../../dice/index.ts";
import { PARTY, Slice } from "../../graph/index.ts";
import type { Member } from "../../rules/index.ts";
import { closest, fail, keyOf } from "../../syntax/index.ts";
import type { Sweep, SweepRow } from "../answers.ts";
import { CHANCE_EPSILON, mean, sum } from "../statistics.ts";
import { figuresOf } from "../wording.ts";
import { phaseOf, type Work } from "../workers/pool.ts";
import { drawMember, type Family, picksOf, refuseEmpty, sheetOfWords, wordsOfMember } from "./families.ts";
import type { Setting, SweptQuestion } from "./question.ts";
import { estimateRows, rowOf, sceneWith, type Sweeping } from "./rows.ts";

/** Every figure here is an amount of work, so the result is the same on any machine. */
const MOST_TRIED_WHOLE = 200;
const RANDOM_STARTS = 40;
const MOST_NEIGHBOURS = 110;
const MOST_STEPS = 7;
/** The search ends once the neighbours of this many leaders have all been tried. */
const LEADERS = 2;
/** The runs of each heat, and the share of the entrants that is left for it. */
const HEATS = [
  { runs: 80, share: 1 },
  { runs: 320, share: 1 / 5 },
  { runs: 1_200, share: 1 / 20 },
];
const FEWEST_FINISHERS = 3;

interface Candidate {
  member: Member;
  /** The score of each heat that it has run. More is better. */
  scores: number[];
  isExpanded: boolean;
}

const strengthOf = ({ scores }: Candidate): number =>
  sum(scores.map((score, heat) => score * HEATS[heat]!.runs)) / sum(scores.map((_, heat) => HEATS[heat]!.runs));

const strongestFirst = (candidates: readonly Candidate[]): Candidate[] =>
  candidates.toSorted((a, b) => strengthOf(b) - strengthOf(a));

/** On common seeds, equal scores mean builds that play alike, such as two that differ in the name of a weapon. */
function withTwinsLast(sorted: readonly Candidate[]): Candidate[] {
  const isTwin = (one: Candidate, at: number): boolean =>
    at > 0 && Math.abs(strengthOf(one) - strengthOf(sorted[at - 1]!)) < CHANCE_EPSILON;
  return [...sorted.filter((one, at) => !isTwin(one, at)), ...sorted.filter(isTwin)];
}

class BuildSearch {
  readonly tried = new Map<string, Candidate>();
  /** 1 if a higher figure is better for the family, and otherwise -1. */
  readonly sign: number;
  private readonly sweeping: Sweeping;
  private readonly setting: Setting;
  private readonly family: Family;
  private readonly dice: SeededDice;
  private readonly matters: (name: string) => boolean;

  constructor(sweeping: Sweeping, setting: Setting, family: Family, having: string | undefined) {
    this.sweeping = sweeping;
    this.setting = setting;
    this.family = family;
    this.sign = sweeping.measure || family.side === PARTY ? 1 : -1;
    this.dice = seededDice(`${sweeping.plan.seed}/builds`);
    const everything = [...new Set([...family.build.features, ...family.space.choosable()])];
    const slices = setting.scenes.map((scene) => new Slice(sweeping.graph, sceneWith(scene, family, everything)));
    this.matters = (name) =>
      name === having || slices.some(({ features, stats }) => features.has(name) || stats.has(name));
  }

  /** Members that differ only in what the scenes cannot notice are one candidate. */
  candidatesOf(members: readonly Member[]): Candidate[] {
    const candidates = members.map((member) => {
      const key = this.family.space.keyOf(member, this.matters);
      if (!this.tried.has(key)) this.tried.set(key, { member, scores: [], isExpanded: false });
      return this.tried.get(key)!;
    });
    return [...new Set(candidates)];
  }

  /** Runs the heats, and keeps at least `fewest` in each. A heat may solve instead of sampling if `budget` allows. */
  async race(entrants: readonly Candidate[], fewest: number, work: Work, budget = 0): Promise<void> {
    const { sweeping, setting } = this;
    let running = [...entrants];
    for (const [heat, { runs, share }] of HEATS.entries()) {
      running = running.slice(0, Math.max(fewest, Math.ceil(share * entrants.length)));
      const due = running.filter(({ scores }) => scores.length === heat);
      const plan = {
        ...sweeping.plan,
        runs,
        budget: heat === 0 ? budget : 0,
        seed: `${sweeping.plan.seed}/heat ${heat + 1}`,
      };
      const phase = phaseOf(work, (100 * heat) / HEATS.length, (100 * (heat + 1)) / HEATS.length);
      const members = due.map(({ member }) => member);
      const { estimates } = await estimateRows({ ...sweeping, plan }, [{ ...setting, members }], phase);
      due.forEach(({ scores }, at) => {
        const score = this.sign * mean(estimates[at]!.map(({ chance }) => chance));
        const isSolved = estimates[at]!.every(({ method }) => method !== "sampled");
        scores.push(...(isSolved ? HEATS.slice(heat).map(() => score) : [score]));
      });
      running = withTwinsLast(strongestFirst(running));
    }
  }

  /** The members that differ from one by a pick, or by an amount moved from one number to another. */
  private neighboursOf(member: Member): Member[] {
    const { space } = this.family;
    const numbers = [...member.keys()].filter((position) => space.positions[position]!.from.of === "numbers");
    const changed = member.flatMap((_, position) =>
      space
        .optionsFor(member, position)
        .flatMap((option) => (option === member[position] ? [] : [member.with(position, option)])),
    );
    const moved = numbers.flatMap((from) => {
      const spare = member[from]! - (space.optionsFor(member, from)[0] ?? 0);
      const amounts = new Set([1, Math.ceil(spare / 2), spare].filter((amount) => amount > 0 && amount <= spare));
      return [...amounts].flatMap((amount) =>
        numbers.flatMap((to) =>
          to === from ? [] : [member.with(from, member[from]! - amount).with(to, member[to]! + amount)],
        ),
      );
    });
    const completed = (wanted: Member): Member[] =>
      [space.complete(wanted, this.dice)].filter((one) => one !== undefined);
    // A change may open a further pick, as being Human does, and is only as good as what fills that.
    const withOpenedPicks = (near: Member): Member[] =>
      near.flatMap((pick, position) =>
        member[position] === 0 && pick !== 0 && !numbers.includes(position)
          ? space.optionsFor(near, position).flatMap((option) => completed(near.with(position, option)))
          : [],
      );
    const near = [...changed, ...moved].flatMap(completed);
    return [...near, ...near.flatMap(withOpenedPicks)];
  }

  /** The member that takes from `other` whatever that has changed in `origin`, and the rest from `one`. */
  private crossed(origin: Member, one: Member, other: Member): Member[] {
    const { space } = this.family;
    const wanted = [...one];
    space.positions.forEach((choice, position) => {
      if (choice.from.of === "numbers") return void (wanted[position]! += other[position]! - origin[position]!);
      const of = (member: Member): number[] => member.filter((_, at) => space.positions[at] === choice);
      const gained = of(other).find((pick) => !of(origin).includes(pick));
      if (gained !== undefined && of(origin).includes(one[position]!) && !of(other).includes(one[position]!))
        wanted[position] = gained;
    });
    return [space.complete(wanted, this.dice)].filter((member) => member !== undefined);
  }

  /** The accepted candidates that have run this many heats, strongest first. */
  leaders(accepts: (member: Member) => boolean, heats = HEATS.length): Candidate[] {
    const all = [...this.tried.values()];
    return withTwinsLast(strongestFirst(all.filter(({ member, scores }) => scores.length >= heats && accepts(member))));
  }

  /** `feature`, if given, is put into every member that the search starts from. */
  async climb(accepts: (member: Member) => boolean, feature: string | undefined, work: Work): Promise<void> {
    const { family, dice } = this;
    const { features } = this.sweeping.graph;
    const pick = features.findIndex(({ name }) => name === feature) + 1;
    const positions = [...family.space.positions.entries()].flatMap(([position, { stat, from }]) =>
      stat === undefined && from.of === "features" && from.kind === features[pick - 1]?.kind ? [position] : [],
    );
    const blank = Array<number | undefined>(family.space.positions.length).fill(undefined);
    const wanted = () => (positions.length > 0 ? blank.with(positions[dice.side(positions.length)]!, pick) : blank);
    const starts = this.leaders(() => true)
      .slice(0, LEADERS)
      .flatMap(({ member }) => positions.map((position) => family.space.complete(member.with(position, pick), dice)))
      .filter((member) => member !== undefined);
    for (let count = 0; count < RANDOM_STARTS; count++) {
      const member = drawMember(family, dice, wanted, accepts);
      if (!member) break;
      starts.push(member);
    }
    const phase = (step: number): Work =>
      phaseOf(work, (100 * step) / (MOST_STEPS + 1), (100 * (step + 1)) / (MOST_STEPS + 1));
    await this.race(this.candidatesOf(starts.filter(accepts)), FEWEST_FINISHERS, phase(0));
    for (let step = 1; step <= MOST_STEPS; step++) {
      const origin = this.leaders(accepts)
        .slice(0, LEADERS)
        .find(({ isExpanded }) => !isExpanded);
      if (!origin) break;
      const keyed = this.neighboursOf(origin.member)
        .filter(accepts)
        .map((member) => [family.space.keyOf(member, this.matters), member] as const);
      const untried = [...new Map(keyed)].flatMap(([key, member]) => (this.tried.has(key) ? [] : [member]));
      origin.isExpanded = untried.length <= MOST_NEIGHBOURS;
      const entrants = this.candidatesOf(dice.some(untried, MOST_NEIGHBOURS));
      await this.race(entrants, FEWEST_FINISHERS, phase(step));
      // Changes that each help mostly help together, which saves a step for each.
      const [best, ...others] = strongestFirst(
        entrants.filter((one) => one.scores.length > 1 && strengthOf(one) > strengthOf(origin)),
      );
      const crosses = others.slice(0, 8).flatMap(({ member }) => this.crossed(origin.member, best!.member, member));
      await this.race(this.candidatesOf(crosses.filter(accepts)), FEWEST_FINISHERS, { ...work, onProgress: undefined });
    }
  }
}

function featureToHave({ space, name: family }: Family, text: string): string {
  const names = space.choosable();
  const found = names.find((name) => keyOf(name) === keyOf(text.trim().replace(/^\[(.*)\]$/, "$1")));
  if (found !== undefined) return found;
  const meant = closest(text, names);
  return fail({
    code: "unknown-name",
    message: `${text} is not among what ${family} chooses from.`,
    hint: meant ? `Did you mean ${meant}?` : "Name a feature of a kind that one of its `choose` lines picks.",
  });
}

/** Half the width of the 95% interval of a row's mean over its fights. */
const marginOf = (row: SweepRow): number =>
  Math.hypot(...figuresOf(row).map(({ interval = [0, 0] }) => (interval[1] - interval[0]) / 2)) / figuresOf(row).length;

/** The rows of the `count` strongest members. With `having`, those with that feature and then those without it. */
export async function strongestRows(
  question: SweptQuestion,
  sweeping: Sweeping,
  setting: Setting & { family: Family },
  count: number,
  work: Work,
): Promise<Pick<Sweep, "rows" | "top">> {
  const { ruleset, request } = question;
  const { graph, plan } = sweeping;
  const { family } = setting;
  const having = request.having === undefined ? undefined : featureToHave(family, request.having);
  const has = (member: Member): boolean => having !== undefined && family.space.featuresOf(member).includes(having);
  const search = new BuildSearch(sweeping, setting, family, having);
  const whole = family.space.list(MOST_TRIED_WHOLE)?.members;
  // The best without the feature come first, as good places from which to look for the best with it.
  const groups = having === undefined ? [false] : [false, true];
  const winners: Member[][] = [];
  for (const [turn, withIt] of groups.entries()) {
    const accepts = (member: Member): boolean => has(member) === withIt;
    const phase = phaseOf(work, (85 * turn) / groups.length, (85 * (turn + 1)) / groups.length);
    if (whole) await search.race(search.candidatesOf(whole.filter(accepts)), 2 * count + 8, phase, plan.budget);
    else await search.climb(accepts, withIt ? having : undefined, phase);
    // A runner-up that was dropped in a strong field may be better than one that finished in a weak one.
    await search.race(search.leaders(accepts, 2).slice(0, 2 * count + 2), Infinity, { ...work, onProgress: undefined });
    const finalists = [
      ...new Set([...search.leaders(accepts), ...search.leaders(accepts, 2), ...search.leaders(accepts, 1)]),
    ];
    if (finalists.length === 0)
      refuseEmpty(
        family,
        `legal member${having ? ` ${withIt ? "with" : "without"} ${having}` : ""}${whole ? "" : " that could be found"}`,
      );
    winners.unshift(finalists.slice(0, count).map(({ member }) => member));
  }
  const settings = winners.map((members) => ({ ...setting, members }));
  const { estimates } = await estimateRows(sweeping, settings, phaseOf(work, 85, 100));
  const lists = winners.map((members) =>
    members
      .map((member) => ({
        ...rowOf(sweeping, picksOf(graph, family, member), estimates.shift()!),
        build: wordsOfMember(graph, family, member),
      }))
      .sort((a, b) => search.sign * (b.mean - a.mean)),
  );
  const [[withIt] = [], [without] = []] = lists;
  return {
    rows: lists
      .flat()
      .map((row, at) => ({ ...row, sheet: sheetOfWords(ruleset, `${family.name} ${at + 1}`, row.build, request) })),
    top: {
      how: whole ? "listed" : "searched",
      tried: search.tried.size,
      having:
        having !== undefined && withIt && without
          ? {
              name: having,
              rows: lists[0]!.length,
              shift: withIt.mean - without.mean,
              margin: Math.hypot(marginOf(withIt), marginOf(without)),
            }
          : undefined,
    },
  };
}
