// A reading is a question about rolled dice, as plain data. Play answers it from the faces that fell. Exact odds ask
// the same question of every way that they could fall, and so branch only on what the rules can observe.
import type { Comparator } from "../../grammar/index.ts";
import type { DiceReading } from "../graph/index.ts";
import { COMPARISONS, type Operator } from "./arithmetic.ts";
import {
  multisetTaker,
  type Dice,
  type DieShape,
  extremes,
  type Faces,
  facesOf,
  largestSet,
  pickDice,
  poolsOf,
  shows,
  totalOf,
} from "./dice.ts";

/** Picks dice by their faces, or by a symbol on them. */
export type Picking = Faces | string;

/** Some of the dice of some rolls. A number is a roll in the store. */
export type DiceView =
  | number
  | { operator: Operator; left: DiceView; right: DiceView }
  | { of: DiceView; keep: "highest" | "lowest"; count: number }
  | { of: DiceView; pick: Picking };

export type Reading =
  | { read: DiceReading; of: DiceView; pick?: Picking }
  | { read: "pairs"; comparison: Comparator; of: DiceView; against: DiceView };

export const facesPicked = (pick: Picking, { symbols = [] }: DieShape): Faces =>
  typeof pick === "string"
    ? symbols.flatMap((side, index) => (side.includes(pick) ? [[index + 1, index + 1] as const] : []))
    : pick;

const picked = (dice: Dice, pick: Picking): Dice =>
  pickDice(dice, ({ die, down }) => {
    const faces = facesPicked(pick, die);
    return down.filter((face) => shows(faces, face));
  });

export function diceIn(view: DiceView, rollOf: (id: number) => Dice): Dice {
  if (typeof view === "number") return rollOf(view);
  if ("operator" in view)
    return { operator: view.operator, left: diceIn(view.left, rollOf), right: diceIn(view.right, rollOf) };
  const dice = diceIn(view.of, rollOf);
  if ("pick" in view) return picked(dice, view.pick);
  const claim = multisetTaker(extremes(facesOf(dice), view.keep, view.count));
  return pickDice(dice, ({ down }) => down.filter(claim));
}

const rollsInView = (view: DiceView): number[] =>
  typeof view === "number"
    ? [view]
    : "operator" in view
      ? [...rollsInView(view.left), ...rollsInView(view.right)]
      : rollsInView(view.of);

export const rollsIn = (reading: Reading): number[] =>
  reading.read === "pairs" ? [...rollsInView(reading.of), ...rollsInView(reading.against)] : rollsInView(reading.of);

/** How often a face carries a symbol, which may be twice. */
export const symbolsOn = ({ symbols }: DieShape, face: number, symbol: string): number =>
  symbols?.[face - 1]?.filter((one) => one === symbol).length ?? 0;

export function answerOf(reading: Reading, rollOf: (id: number) => Dice): number {
  const whole = diceIn(reading.of, rollOf);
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
  const dice = pick === undefined ? whole : picked(whole, pick);
  if (read === "total") return totalOf(dice);
  const faces = facesOf(dice);
  switch (read) {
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
