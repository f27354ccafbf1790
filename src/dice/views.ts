// A view is some of the dice of some rolls, as plain data: the highest two, those that show 6, one pool less another.
import { withCards } from "./cards.ts";
import type { Operator } from "./arithmetic.ts";
import {
  type Dice,
  type DieShape,
  extremes,
  type Faces,
  facesOf,
  holdsCards,
  multisetTaker,
  pickDice,
  shows,
  UNBOUNDED,
} from "./dice.ts";

/** Picks dice by their faces, or by a symbol on them. */
export type Picking = Faces | string | { not: Picking } | { symbols: readonly string[] };

/** A number is a roll in the store. */
export type DiceView =
  | number
  | { operator: Operator; left: DiceView; right: DiceView }
  | { of: DiceView; keep: "highest" | "lowest"; count: number }
  | { of: DiceView; pick: Picking }
  | { of: DiceView; without: DiceView }
  /** The dice that share their face with another, or those that do not. */
  | { of: DiceView; matched: boolean };

function complementOf(faces: Faces): Faces {
  const gaps: [number, number][] = [];
  let next = -UNBOUNDED;
  for (const [low, high] of faces.filter(([from, to]) => from <= to).sort((a, b) => a[0] - b[0])) {
    if (low > next) gaps.push([next, low - 1]);
    next = Math.max(next, high + 1);
  }
  return next <= UNBOUNDED ? [...gaps, [next, UNBOUNDED]] : gaps;
}

export function facesPicked(pick: Picking, die: DieShape): Faces {
  if (typeof pick === "string") {
    if (die.marks?.includes(pick)) return [[-UNBOUNDED, UNBOUNDED]];
    return (die.symbols ?? []).flatMap((side, index) => (side.includes(pick) ? [[index + 1, index + 1] as const] : []));
  }
  if ("not" in pick) return complementOf(facesPicked(pick.not, die));
  return "symbols" in pick ? pick.symbols.flatMap((symbol) => facesPicked(symbol, die)) : pick;
}

/** How often a face carries a symbol, which may be twice. */
export const symbolsOn = ({ symbols, marks }: DieShape, face: number, symbol: string): number =>
  (marks ?? symbols?.[face - 1])?.filter((one) => one === symbol).length ?? 0;

export const picked = (dice: Dice, pick: Picking): Dice =>
  pickDice(dice, ({ die, down }) => {
    const faces = facesPicked(pick, die);
    return down.filter((face) => shows(faces, face));
  });

/** Each of `others` removes one die of its face. A card removes only the same card. */
function without(dice: Dice, others: Dice): Dice {
  if (holdsCards(dice) && holdsCards(others)) return withCards(dice, others, -1);
  const cancels = multisetTaker(facesOf(others));
  return pickDice(dice, ({ down }) => down.filter((face) => !cancels(face)));
}

export function diceIn(view: DiceView, rollOf: (id: number) => Dice): Dice {
  if (typeof view === "number") return rollOf(view);
  if ("operator" in view)
    return { operator: view.operator, left: diceIn(view.left, rollOf), right: diceIn(view.right, rollOf) };
  const dice = diceIn(view.of, rollOf);
  if ("pick" in view) return picked(dice, view.pick);
  if ("without" in view) return without(dice, diceIn(view.without, rollOf));
  const faces = facesOf(dice);
  if ("matched" in view) {
    const repeated = new Set(faces.filter((face, index) => face === faces[index - 1]));
    return pickDice(dice, ({ down }) => down.filter((face) => repeated.has(face) === view.matched));
  }
  const claim = multisetTaker(extremes(faces, view.keep, view.count));
  return pickDice(dice, ({ down }) => down.filter(claim));
}

export function rollsInView(view: DiceView): number[] {
  if (typeof view === "number") return [view];
  if ("operator" in view) return [...rollsInView(view.left), ...rollsInView(view.right)];
  return "without" in view ? [...rollsInView(view.of), ...rollsInView(view.without)] : rollsInView(view.of);
}
