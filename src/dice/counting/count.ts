// The ways that some readings of some rolls can come out together, by the quickest method that fits them.
import { OPERATORS } from "../arithmetic.ts";
import { adjusted, type Dice, type DieShape, isPool, type Pool, poolsOf, totalOf } from "../dice.ts";
import { answerOf, evaluatorOf, isLazyRoll, type Reading, rollsIn, type SimpleReading } from "../readings.ts";
import type { DiceView } from "../views.ts";
import { capOf, decidersOf } from "./demands.ts";
import { dieByDie } from "./die-by-die.ts";
import { allOf, multisetCount, outcomesOf, sidesOf } from "./enumerate.ts";
import { faceByFace } from "./face-by-face.ts";
import type { CappedReading } from "./folds.ts";
import { asIidPool } from "./iid.ts";
import { ceilingOf, sumOf, sumOfHighest } from "./sums.ts";
import { addWays, combined, costOf, mapped, MAX_WORK, refuseAbove, type Ways } from "./ways.ts";

/** A reading, or the roll itself. */
export type DiceQuestion = Reading | { read: "faces"; of: number };
export const rollsAsked = (question: DiceQuestion): number[] =>
  question.read === "faces" ? [question.of] : rollsIn(question);

export interface Rolls {
  /** A lazy roll is given as it was before rolling. */
  rollOf: (id: number) => Dice;
  idOf: (dice: Dice) => number;
  /** How much chance a pool that can explode without end may leave out. */
  epsilon: number;
}

export const answerTo = (question: DiceQuestion, rollOf: Rolls["rollOf"], idOf: Rolls["idOf"]): number =>
  question.read === "faces" ? idOf(rollOf(question.of)) : answerOf(question, rollOf);

/** Listing this many sets of faces is quicker than any cleverness. */
const FEW_SETS = 60;

/** Tries every way that the dice can fall. The other methods are tested against this one. */
export function countByListing(questions: readonly DiceQuestion[], { rollOf, idOf, epsilon }: Rolls): Ways<string> {
  const lazy = [...new Set(questions.flatMap(rollsAsked).filter(isLazyRoll))];
  const outcomes = lazy.reduce<Ways<Dice[]>>(
    (soFar, id) => allOf(soFar, outcomesOf(rollOf(id), epsilon), (earlier, roll) => [...earlier, roll]),
    { ways: new Map([[[], 1n]]), outOf: 1n },
  );
  return mapped(outcomes, (fallen) =>
    questions.map((question) => answerTo(question, (id) => fallen[lazy.indexOf(id)] ?? rollOf(id), idOf)).join(),
  );
}

const negated = (ways: Ways<number>): Ways<number> => mapped(ways, (value) => 0 - value);

/** Leaving out the highest sums may add this share to what exploding dice leave out already. */
const TAIL_SHARE = 0.01;

/** A reading of one pool to which each die adds its own part. */
function addedUp(reading: SimpleReading, pool: Pool, rolls: Rolls): Ways<number> {
  const dice = asIidPool(pool, rolls.epsilon);
  const alone = { ...reading, of: 0 };
  if (dice && dice.to > dice.from) {
    const { count, from, to } = dice;
    const one = mapped(dice.one, (die) => answerOf(alone, () => die));
    const byFace = reading.read === "total" && reading.pick === undefined && !dice.counting;
    const ceiling = (): number => ceilingOf(one, count, to, rolls.epsilon * TAIL_SHARE);
    if (to - from === count) return sumOf(one, count, ceiling());
    if (byFace && from === 0) return sumOfHighest(one, count, to, ceiling());
    if (byFace && to === count) return negated(sumOfHighest(negated(one), count, to - from));
  }
  const rows = faceByFace([alone], () => pool, rolls.epsilon);
  if (rows) return mapped(rows, ([answer]) => answer!);
  const ways = dieByDie([alone], () => pool, rolls.epsilon);
  return ways ? mapped(ways, Number) : mapped(outcomesOf(pool, rolls.epsilon), (roll) => answerOf(alone, () => roll));
}

/** The whole of some rolls, if no roll is in it twice. */
function wholeOf(view: DiceView, rollOf: Rolls["rollOf"]): Dice | undefined {
  if (typeof view === "number") return rollOf(view);
  if (!("operator" in view)) return undefined;
  const left = wholeOf(view.left, rollOf);
  const right = wholeOf(view.right, rollOf);
  return left === undefined || right === undefined ? undefined : { operator: view.operator, left, right };
}

/** A total or a count, pool by pool. */
function countBySums(reading: SimpleReading, rolls: Rolls): Ways<number> | undefined {
  const ids = rollsIn(reading);
  const dice = new Set(ids).size === ids.length ? wholeOf(reading.of, rolls.rollOf) : undefined;
  if (dice === undefined || (reading.read !== "total" && reading.read !== "count")) return undefined;
  const isTotal = reading.read === "total" && reading.pick === undefined;
  const tallyOf = (part: Dice): Ways<number> => {
    if (typeof part === "number") return { ways: new Map([[isTotal ? totalOf(part) : 0, 1n]]), outOf: 1n };
    if (isPool(part)) return addedUp(reading, part, rolls);
    return combined(tallyOf(part.left), tallyOf(part.right), OPERATORS[isTotal ? part.operator : "+"]);
  };
  return tallyOf(dice);
}

const rowsOf = (ways: Ways<string>): Ways<readonly number[]> => mapped(ways, (row) => row.split(",").map(Number));

/** The joint answers of readings that share rolls. */
function countJointly(readings: readonly CappedReading[], rolls: Rolls): Ways<readonly number[]> {
  const summed = readings.length === 1 ? countBySums(readings[0]!, rolls) : undefined;
  if (summed) return mapped(summed, (answer) => [answer]);
  const pools = [...new Set(readings.flatMap(rollsIn))].flatMap((id) => poolsOf(rolls.rollOf(id)));
  const few =
    pools.reduce((sets, pool) => sets * multisetCount(pool), 1) <= FEW_SETS &&
    pools.every(({ treatments }) => treatments.length === 0);
  if (few) return rowsOf(countByListing(readings, rolls));
  return (
    faceByFace(readings, rolls.rollOf, rolls.epsilon) ??
    rowsOf(dieByDie(readings, rolls.rollOf, rolls.epsilon) ?? countByListing(readings, rolls))
  );
}

/** Groups readings so that no two groups share a lazy roll. The groups are then independent. */
function independentGroups(readings: readonly CappedReading[]): CappedReading[][] {
  let groups: { rolls: number[]; readings: CappedReading[] }[] = [];
  for (const reading of readings) {
    const rolls = rollsIn(reading).filter(isLazyRoll);
    const linked = groups.filter((group) => group.rolls.some((roll) => rolls.includes(roll)));
    groups = groups.filter((group) => !linked.includes(group));
    groups.push({
      rolls: [...linked.flatMap((group) => group.rolls), ...rolls],
      readings: [...linked.flatMap((group) => group.readings), reading],
    });
  }
  return groups.map((group) => group.readings);
}

/** Evaluating a compound reading costs as much as this many multiplications. */
const ROW_COST = 4;

/**
 * The joint distribution of the answers, keyed with commas between. Throws `WorkLimitExceeded` past the limit of work.
 */
export function countWays(questions: readonly DiceQuestion[], rolls: Rolls): Ways<string> {
  const readings = questions.filter((question) => question.read !== "faces");
  if (readings.length < questions.length) return countByListing(questions, rolls);
  const summed = readings.length === 1 && readings[0]!.read !== "compound" && countBySums(readings[0]!, rolls);
  if (summed) return mapped(summed, String);
  const keys = new Map<string, number>();
  const simple: CappedReading[] = [];
  const evaluators = readings.map((reading) =>
    evaluatorOf<readonly number[]>(reading, (one, parent) => {
      const cap = parent && capOf(parent);
      const key = JSON.stringify(one);
      if (!keys.has(key)) keys.set(key, simple.push({ ...one, cap }) - 1);
      const index = keys.get(key)!;
      simple[index]!.cap = Math.max(simple[index]!.cap ?? Infinity, cap ?? Infinity);
      return (row) => row[index]!;
    }),
  );
  if (readings.length === 1)
    for (const [one, decides] of decidersOf(readings[0]!)) simple[keys.get(JSON.stringify(one))!]!.decides = decides;
  const groups = independentGroups(simple).map((group) => ({
    columns: group.map((reading) => simple.indexOf(reading)),
    ...countJointly(group, rolls),
  }));
  const outOf = groups.reduce((product, group) => product * group.outOf, 1n);
  refuseAbove(
    groups.reduce((rows, { ways }) => rows * ways.size, ROW_COST * costOf(outOf)),
    MAX_WORK,
  );
  const ways = new Map<string | number, bigint>();
  const row: number[] = [];
  const [only, another] = evaluators;
  const fill = (at: number, count: bigint): void => {
    const group = groups[at];
    if (!group) return addWays(ways, another ? evaluators.map((evaluate) => evaluate(row)).join() : only!(row), count);
    group.ways.forEach((more, answers) => {
      for (let index = 0; index < answers.length; index++) row[group.columns[index]!] = answers[index]!;
      fill(at + 1, count * more);
    });
  };
  fill(0, 1n);
  return mapped({ ways, outOf }, String);
}

/** A die that shows the total of some dice, which must not explode without end. */
export function dieMadeOf(name: string, of: Dice): DieShape {
  const totals = countBySums({ read: "total", of: 0 }, { rollOf: () => of, idOf: () => 0, epsilon: 0 })!;
  const faces = [...totals.ways.keys()].sort((a, b) => a - b);
  return { name, sides: faces.length, faces, made: { of, ways: faces.map((face) => totals.ways.get(face)!) } };
}

/** The faces that some dice can end up showing, and how many dice there can be. Undefined if there is no limit. */
export function outlineOfDice(dice: Dice): { faces: number[]; count: number } | undefined {
  const pools = poolsOf(dice);
  if (pools.some(({ treatments }) => treatments.some(({ word }) => word.startsWith("!")))) return undefined;
  const faces = pools.flatMap((pool) => {
    const sides = [
      ...pool.down,
      ...(pool.toRoll > 0 || pool.treatments.length > 0 ? sidesOf(pool.die).ways.keys() : []),
    ];
    // A die that is rolled again after an adjustment shows a plain face once more.
    return pool.treatments.reduce(
      (soFar, { adjustment, word }) =>
        adjustment
          ? soFar.map((face) => adjusted(face, adjustment))
          : word.startsWith("r")
            ? [...soFar, ...sides]
            : soFar,
      sides,
    );
  });
  return { faces: [...new Set(faces)], count: pools.reduce((sum, { down, toRoll }) => sum + down.length + toRoll, 0) };
}
