// Where dice are read one by one, arithmetic on them reaches each die: the best of `2d20 + 5` is the better d20, plus 5.
import { fail } from "../syntax/index.ts";
import { type Adjustment, type Dice, diceText, isPool, mapPools, poolsOf, totalOf } from "./dice.ts";

/** The same dice, with all arithmetic moved on to their faces, so that only pools and the `+` between them are left. */
export function distributed(dice: Dice): Dice {
  if (typeof dice === "number" || isPool(dice)) return dice;
  const { operator, left, right } = dice;
  const rollsLeft = poolsOf(left).length > 0;
  const rollsRight = poolsOf(right).length > 0;
  if (!rollsLeft && !rollsRight) return dice;
  if (rollsLeft && rollsRight) {
    if (operator === "+") return { operator, left: distributed(left), right: distributed(right) };
    return fail({
      code: "bad-reading",
      message: `${diceText(dice)} is a total, and has no single dice to read.`,
      hint: `Read each set of dice by itself, as in highest(${diceText(left)}) and highest(${diceText(right)}), or join the two with +.`,
    });
  }
  const adjustment: Adjustment = { operator, amount: totalOf(rollsLeft ? right : left), amountFirst: rollsRight };
  return mapPools(distributed(rollsLeft ? left : right), (pool) => ({
    ...pool,
    treatments: [...pool.treatments, { word: "each", count: 0, faces: [], adjustment }],
  }));
}
