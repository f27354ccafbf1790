// A reading is a question about rolled dice, as plain data. Play answers it from the faces that fell. Exact odds ask
// the same question of every way that they could fall, and so branch only on what the rules can observe.
import type { Comparator, RollPart } from "../../grammar/index.ts";
import type { Aggregate, DiceReading } from "../graph/index.ts";
import { LIMITS } from "../util/index.ts";
import { aggregated, COMPARISONS, type Operator, OPERATORS } from "./arithmetic.ts";
import { type Dice, facesOf, isPool, largestSet, poolsOf, shows, totalOf } from "./dice.ts";
import { outlinesOf } from "./parts.ts";
import { diceIn, type DiceView, facesPicked, picked, type Picking, rollsInView, symbolsOn } from "./views.ts";

/** What each possible part of a roll is worth, by `keyOfPart`. A part that is missing is passed over. */
export interface PartTable {
  part: RollPart;
  worths: Record<number, number>;
}

export const keyOfPart = (lowest: number, size: number): number => lowest * (LIMITS.diceInRoll + 1) + size;

export type SimpleReading =
  | { read: DiceReading; of: DiceView; pick?: Picking }
  | { read: "pairs"; comparison: Comparator; of: DiceView; against: DiceView }
  /** Such as the highest sum of any set. */
  | { read: "parts"; of: DiceView; aggregate: Aggregate; tables: PartTable[] };

/** Arithmetic and logic on several readings. Asked as one question, it branches only on its result. */
export interface CompoundReading {
  read: "compound";
  apply: Operator | Comparator | "and" | "or" | "not" | "if";
  operands: (Reading | number)[];
}

export type Reading = SimpleReading | CompoundReading;

export function rollsIn(reading: Reading): number[] {
  if (reading.read === "compound")
    return reading.operands.flatMap((one) => (typeof one === "number" ? [] : rollsIn(one)));
  return reading.read === "pairs"
    ? [...rollsInView(reading.of), ...rollsInView(reading.against)]
    : rollsInView(reading.of);
}

/** Turns a reading into a function, given the function of each simple reading in it. */
export function evaluatorOf<Input>(
  reading: Reading | number,
  ofSimple: (reading: SimpleReading, parent?: CompoundReading) => (input: Input) => number,
  parent?: CompoundReading,
): (input: Input) => number {
  if (typeof reading === "number") return () => reading;
  if (reading.read !== "compound") return ofSimple(reading, parent);
  const [first, second = first!, third = first!] = reading.operands.map((one) => evaluatorOf(one, ofSimple, reading));
  const { apply } = reading;
  if (apply === "not") return (input) => Number(!first!(input));
  if (apply === "and") return (input) => first!(input) && second(input);
  if (apply === "or") return (input) => first!(input) || second(input);
  if (apply === "if") return (input) => (first!(input) ? second(input) : third(input));
  const operate = apply in OPERATORS ? OPERATORS[apply as Operator] : COMPARISONS[apply as Comparator];
  return (input) => Number(operate(first!(input), second(input)));
}

function answerOfParts({ aggregate, tables }: Reading & { read: "parts" }, faces: readonly number[]): number {
  const worths = tables.flatMap(({ part, worths }) =>
    outlinesOf(part, faces).flatMap(({ lowest, size }) => worths[keyOfPart(lowest, size)] ?? []),
  );
  return worths.length > 0 ? worths.reduce((soFar, worth) => aggregated(aggregate, soFar, worth)) : 0;
}

/** The faces that a picking leaves, lowest first. */
function pickedFaces(dice: Dice, pick: Picking | undefined): readonly number[] {
  if (pick === undefined) return facesOf(dice);
  if (!isPool(dice)) return facesOf(picked(dice, pick));
  const faces = facesPicked(pick, dice.die);
  return dice.down.filter((face) => shows(faces, face));
}

export function answerOf(reading: Reading, rollOf: (id: number) => Dice): number {
  if (reading.read === "compound") return evaluatorOf(reading, (simple) => () => answerOf(simple, rollOf))(undefined);
  const whole = diceIn(reading.of, rollOf);
  if (reading.read === "parts") return answerOfParts(reading, facesOf(whole));
  if (reading.read === "pairs") {
    const wins = COMPARISONS[reading.comparison];
    const others = facesOf(diceIn(reading.against, rollOf)).toReversed();
    return facesOf(whole)
      .toReversed()
      .filter((face, index) => index < others.length && wins(face, others[index]!)).length;
  }
  const { read, pick } = reading;
  if (typeof pick === "string" && (read === "count" || read === "total")) {
    let count = 0;
    for (const { die, down } of poolsOf(whole)) for (const face of down) count += symbolsOn(die, face, pick);
    return count;
  }
  if (read === "total" && pick === undefined) return totalOf(whole);
  const faces = pickedFaces(whole, pick);
  switch (read) {
    case "total":
      return faces.reduce(OPERATORS["+"], 0);
    case "count":
      return faces.length;
    case "any":
      return Number(faces.length > 0);
    case "all":
      return Number(faces.length > 0 && faces.length === facesOf(whole).length);
    case "highest":
      return faces.at(-1) ?? 0;
    case "lowest":
      return faces[0] ?? 0;
    case "matches":
      return largestSet(faces);
  }
}

/** Past every number that rules can hold, so that a roll which has not been looked at is never taken for one. */
export const FIRST_LAZY_ROLL = 2_100_000_000;

export const isLazyRoll = (id: number): boolean => id >= FIRST_LAZY_ROLL;
