// Dice, rolled or not, are one kind of value: a tree of pools and arithmetic. A pool holds the faces that are already
// down, a count of dice still to roll, and the notation still to apply. So a reroll is only a tree with more to do.
import type { Comparator, NotationWord } from "../../grammar/index.ts";
import { LIMITS } from "../util/index.ts";
import { type Operator, OPERATORS } from "./arithmetic.ts";

export interface DieShape {
  /** `d6`, `dF`, `dBoost`. */
  name: string;
  sides: number;
  /** What each side shows, unless that is 1, 2, 3 and so on. */
  faces?: readonly number[];
  symbols?: readonly (readonly string[])[];
  /** It is this many d6 read as one number, as a d66 is two. */
  digits?: number;
  /** It is a die made of a roll, and shows that roll's total. `ways` says how often each of `faces` comes up. */
  made?: { of: Dice; ways: readonly bigint[] };
  /** It is a card, with one face and these symbols. */
  marks?: readonly string[];
  /** It is a pile of cards, and "rolling" it draws from it without replacement. */
  pile?: Pile;
}

/** Cards as counts, lowest first. A pile has no order, so nothing can know which card comes next. */
export type Pile = readonly { card: DieShape; copies: number }[];

/** Which faces count, as ranges with both ends included. */
export type Faces = readonly (readonly [low: number, high: number])[];

/** Arithmetic on one face. */
export interface Adjustment {
  operator: Operator;
  amount: number;
  amountFirst: boolean;
}

export const adjusted = (face: number, { operator, amount, amountFirst }: Adjustment): number =>
  amountFirst ? OPERATORS[operator](amount, face) : OPERATORS[operator](face, amount);

export interface Treatment {
  word: Exclude<NotationWord, "min" | "max" | "+" | "-"> | "each";
  /** What `each` does to every die. */
  adjustment?: Adjustment;
  /** How many dice to keep or drop. */
  count: number;
  faces: Faces;
}

export interface Pool {
  die: DieShape;
  /** Lowest first: pools are unordered. */
  down: readonly number[];
  toRoll: number;
  treatments: readonly Treatment[];
  /** If set, its total is how many dice show these. */
  counting?: Faces;
}

export type Dice = number | Pool | { operator: Operator; left: Dice; right: Dice };

export const isPool = (dice: Dice): dice is Pool => typeof dice === "object" && "die" in dice;
export const plainDie = (sides: number): DieShape => ({ name: `d${sides}`, sides });
export const FATE: DieShape = { name: "dF", sides: 3, faces: [-1, 0, 1] };
export const ascending = (a: number, b: number): number => a - b;

export const UNBOUNDED = LIMITS.number + 1;

export function shows(faces: Faces, face: number): boolean {
  for (let at = 0; at < faces.length; at++) if (faces[at]![0] <= face && face <= faces[at]![1]) return true;
  return false;
}

export function facesWhere(comparison: Comparator, to: number): Faces {
  const low = comparison === ">" ? to + 1 : comparison === ">=" || comparison === "=" ? to : -UNBOUNDED;
  const high = comparison === "<" ? to - 1 : comparison === "<=" || comparison === "=" ? to : UNBOUNDED;
  return [[low, high]];
}

export const topFace = (die: DieShape): number => (die.faces ? Math.max(...die.faces) : die.sides);

export function poolsOf(dice: Dice, into: Pool[] = []): Pool[] {
  if (typeof dice === "number") return into;
  if (!isPool(dice)) return poolsOf(dice.right, poolsOf(dice.left, into));
  into.push(dice);
  return into;
}

/** Dice that have landed. */
export const landed = (die: DieShape, down: readonly number[]): Pool => ({ die, down, toRoll: 0, treatments: [] });

export const joinedPools = (pools: readonly Dice[]): Dice =>
  pools.length > 0 ? pools.reduce((left, right) => ({ operator: "+", left, right })) : 0;

export function mapPools(dice: Dice, change: (pool: Pool) => Dice): Dice {
  if (typeof dice === "number") return dice;
  return isPool(dice)
    ? change(dice)
    : { operator: dice.operator, left: mapPools(dice.left, change), right: mapPools(dice.right, change) };
}

export const facesOf = (dice: Dice): readonly number[] =>
  isPool(dice)
    ? dice.down
    : poolsOf(dice)
        .flatMap(({ down }) => down)
        .sort(ascending);

export function totalOf(dice: Dice): number {
  if (typeof dice === "number") return dice;
  if (!isPool(dice)) return OPERATORS[dice.operator](totalOf(dice.left), totalOf(dice.right));
  const { down, counting } = dice;
  return counting ? down.filter((face) => shows(counting, face)).length : down.reduce(OPERATORS["+"], 0);
}

/** The dice that `keep` picks from each pool, without the modifiers round them. */
export function pickDice(dice: Dice, keep: (pool: Pool) => readonly number[]): Dice {
  return joinedPools(poolsOf(dice).map((pool) => landed(pool.die, keep(pool))));
}

/** Says of each face in turn whether it is one of `faces`, of which each can be claimed once. */
export function multisetTaker(faces: readonly number[]): (face: number) => boolean {
  const left = new Map<number, number>();
  for (const face of faces) left.set(face, (left.get(face) ?? 0) + 1);
  return (face) => {
    const count = left.get(face) ?? 0;
    left.set(face, count - 1);
    return count > 0;
  };
}

export function extremes(faces: readonly number[], which: "highest" | "lowest", count: number): readonly number[] {
  const kept = Math.max(0, Math.min(count, faces.length));
  return which === "lowest" ? faces.slice(0, kept) : faces.slice(faces.length - kept);
}

export function largestSet(faces: readonly number[]): number {
  let best = 0;
  let run = 0;
  faces.forEach((face, index) => (best = Math.max(best, (run = face === faces[index - 1] ? run + 1 : 1))));
  return best;
}

export const faceName = ({ name, symbols, marks }: DieShape, face: number): string =>
  marks ? name : symbols ? symbols[face - 1]?.join("+") || "blank" : String(face);

export const holdsCards = (dice: Dice): boolean => poolsOf(dice).some(({ die }) => die.marks ?? die.pile);

const cardsText = (dice: Dice): string =>
  poolsOf(dice)
    .flatMap(({ die: { name }, down: { length }, toRoll }) =>
      toRoll > 0 ? `${toRoll} from ${name}` : length > 1 ? `${length} × ${name}` : length > 0 ? name : [],
    )
    .join(", ") || "no cards";

function treatmentText({ word, count, faces, adjustment }: Treatment): string {
  if (adjustment) {
    const { operator, amount, amountFirst } = adjustment;
    if (operator === "max" || operator === "min")
      return ` (each at ${operator === "max" ? "least" : "most"} ${amount})`;
    return amountFirst ? ` (${amount} ${operator[0]} each)` : ` (each ${operator[0]} ${amount})`;
  }
  const rangeText = ([low, high]: Faces[number]): string =>
    word + (low === high ? low : high === UNBOUNDED ? `>=${low}` : low === -UNBOUNDED ? `<=${high}` : `${low}-${high}`);
  return faces.length > 0 ? faces.map(rangeText).join("") : word + count;
}

/** Dice as they would be written. */
export function diceText(dice: Dice, nested = false): string {
  if (typeof dice === "number") return String(dice);
  if (!nested && holdsCards(dice)) return cardsText(dice);
  if (isPool(dice)) {
    const toRoll =
      dice.toRoll > 0 || dice.down.length === 0
        ? [`${dice.toRoll}${dice.die.name}${dice.treatments.map(treatmentText).join("")}`]
        : [];
    return [...dice.down.map((face) => faceName(dice.die, face)), ...toRoll].join(" ");
  }
  const { operator, left, right } = dice;
  if (operator === "max" || operator === "min") return `${operator}(${diceText(left)}, ${diceText(right)})`;
  const adds = operator === "+" || operator === "-";
  const text = `${diceText(left, !adds)} ${operator[0]} ${diceText(right, operator !== "+")}${operator === "/up" ? " rounded up" : ""}`;
  return nested ? `(${text})` : text;
}

/** The largest that a total can be, or Infinity if working it out may be a fault. */
export function largestTotal(dice: Dice): number {
  if (typeof dice === "number") return Math.abs(dice);
  if (isPool(dice)) {
    if (
      dice.treatments.some(({ adjustment }) => adjustment && adjustment.operator !== "+" && adjustment.operator !== "-")
    )
      return Infinity;
    const bonus = dice.treatments.reduce((sum, { adjustment }) => sum + Math.abs(adjustment?.amount ?? 0), 0);
    const rolls = dice.treatments.some(({ word }) => word.startsWith("!")) ? 2 * LIMITS.diceInRoll : dice.toRoll;
    const top = dice.die.faces?.reduce((most, face) => Math.max(most, Math.abs(face)), 0) ?? dice.die.sides;
    return dice.down.reduce((sum, face) => sum + Math.abs(face) + bonus, rolls * (top + bonus));
  }
  const left = largestTotal(dice.left);
  const right = largestTotal(dice.right);
  if (dice.operator.startsWith("/")) return typeof dice.right === "number" && right > 0 ? left : Infinity;
  return dice.operator === "*" ? Math.max(left, right, left * right) : left + right;
}
