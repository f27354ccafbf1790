// The ways that some readings of some rolls can come out together, by the quickest method that fits them.
import { OPERATORS } from "../arithmetic.ts";
import { type Dice, isPool, type Pool, poolsOf, totalOf } from "../dice.ts";
import { answerOf, type DiceView, isLazyRoll, type Reading, rollsIn } from "../readings.ts";
import { dieByDie } from "./die-by-die.ts";
import { allOf, multisetCount, outcomesOf } from "./enumerate.ts";
import { faceByFace } from "./face-by-face.ts";
import { asIidPool } from "./iid.ts";
import { sumOf, sumOfHighest } from "./sums.ts";
import { combined, mapped, type Ways } from "./ways.ts";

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

/** A reading of one pool to which each die adds its own part. */
function addedUp(reading: Reading, pool: Pool, rolls: Rolls): Ways<number> {
  const dice = asIidPool(pool, rolls.epsilon);
  const alone = { ...reading, of: 0 };
  if (dice && dice.to > dice.from) {
    const { count, from, to } = dice;
    const one = mapped(dice.one, (die) => answerOf(alone, () => die));
    const byFace = reading.read === "total" && reading.pick === undefined && !dice.counting;
    if (to - from === count) return sumOf(one, count);
    if (byFace && from === 0) return sumOfHighest(one, count, to);
    if (byFace && to === count) return negated(sumOfHighest(negated(one), count, to - from));
  }
  const ways = faceByFace([alone], () => pool, rolls.epsilon) ?? dieByDie([alone], () => pool, rolls.epsilon);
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
function countBySums(reading: Reading, rolls: Rolls): Ways<number> | undefined {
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

/**
 * The joint distribution of the answers, keyed with commas between. Throws `WorkLimitExceeded` past the limit of work.
 */
export function countWays(questions: readonly DiceQuestion[], rolls: Rolls): Ways<string> {
  const readings = questions.filter((question) => question.read !== "faces");
  const [only] = readings;
  const summed = only && questions.length === 1 ? countBySums(only, rolls) : undefined;
  if (summed) return mapped(summed, String);
  const pools = [...new Set(questions.flatMap(rollsAsked))].flatMap((id) => poolsOf(rolls.rollOf(id)));
  const few =
    pools.reduce((sets, pool) => sets * multisetCount(pool), 1) <= FEW_SETS &&
    pools.every(({ treatments }) => treatments.length === 0);
  if (few || readings.length < questions.length) return countByListing(questions, rolls);
  return (
    faceByFace(readings, rolls.rollOf, rolls.epsilon) ??
    dieByDie(readings, rolls.rollOf, rolls.epsilon) ??
    countByListing(questions, rolls)
  );
}
