// Dice from a real table. How many a roll takes may depend on what they show, so they are asked for as they are needed.
import { type Dice, type DieShape, type Pool, poolsOf, rollDice, ScriptedDice } from "../../dice/index.ts";

class OutOfFaces extends Error {}

const rollsAgain = ({ treatments }: Pool): boolean => treatments.some(({ word }) => /^[!r]/.test(word));

/**
 * The dice that are certain to be rolled after `faces`, or none if the roll is complete. It looks no further than a pool
 * that may explode or reroll. Throws for a face that its die lacks, or one too many.
 */
export function diceWanted(dice: Dice, faces: readonly number[]): DieShape[] {
  const script = new ScriptedDice(faces);
  const wanted: DieShape[] = [];
  let facesLeft = faces.length;
  for (const pool of poolsOf(dice)) {
    const missing = Math.max(0, pool.toRoll - facesLeft);
    if (missing > 0) {
      for (; facesLeft > 0; facesLeft--) script.face(pool.die);
      for (let count = 0; count < missing; count++) wanted.push(pool.die);
      if (rollsAgain(pool)) break;
    } else if (wanted.length > 0) {
      if (rollsAgain(pool)) break;
    } else {
      try {
        rollDice(pool, {
          face(die) {
            if (facesLeft-- === 0) throw new OutOfFaces();
            return script.face(die);
          },
        });
      } catch (error) {
        if (!(error instanceof OutOfFaces)) throw error;
        return [pool.die];
      }
    }
  }
  script.finish();
  return wanted;
}
