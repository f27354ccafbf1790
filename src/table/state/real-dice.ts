// Dice from a real table. How many a roll takes may depend on what they show, so they are asked for as they are needed.
import { type Dice, type DieShape, type Pool, poolsOf, rollDice, ScriptedDice, topFace } from "../../dice/index.ts";
import { fail } from "../../syntax/index.ts";

class OutOfFaces extends Error {}

const rollsAgain = ({ treatments }: Pool): boolean => treatments.some(({ word }) => /^[!r]/.test(word));

/** One number that is too high for the first die, where several are wanted, is most likely their total. */
function refuseTotal(dice: Dice, [face = 0, another]: readonly number[]): void {
  const pools = poolsOf(dice).filter(({ toRoll }) => toRoll > 0);
  const [first] = pools;
  const highestTotal = pools.reduce((sum, { die, toRoll }) => sum + toRoll * topFace(die), 0);
  if (!first || another !== undefined || face <= topFace(first.die) || face > highestTotal) return;
  fail({
    code: "no-such-face",
    message: `A ${first.die.name} cannot show ${face}, which looks like a total.`,
    hint: "Give what each die shows, with spaces between, such as 1 1.",
  });
}

/**
 * The dice that are certain to be rolled after `faces`, or none if the roll is complete. It looks no further than a pool
 * that may explode or reroll. Throws for a face that its die lacks, or one too many.
 */
export function diceWanted(dice: Dice, faces: readonly number[]): DieShape[] {
  refuseTotal(dice, faces);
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
