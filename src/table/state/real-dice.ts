// Dice from a real table. How many a roll takes may depend on what they show, so they are asked for as they are needed.
import {
  type Dice,
  type DieShape,
  type Drawn,
  pileIn,
  type Pool,
  poolsOf,
  rollDice,
  ScriptedDice,
  type ScriptedFace,
  topFace,
  withCards,
  handOf,
} from "../../dice/index.ts";
import { fail } from "../../syntax/index.ts";

class OutOfFaces extends Error {
  readonly die: DieShape;

  constructor(die: DieShape) {
    super();
    this.die = die;
  }
}

export const drawOf = (dice: Dice): Pool | undefined => poolsOf(dice).find(({ die, toRoll }) => die.pile && toRoll > 0);

/** The cards named so far for a draw, and the different ones that may still come. Throws for a card that is not there. */
export function cardsOfDraw(draw: Pool, given: readonly ScriptedFace[]): { given: string[]; left: string[] } {
  const drawn: Drawn[] = [];
  const script = new ScriptedDice(given);
  if (given.length > draw.toRoll)
    fail({
      code: "too-many-dice",
      message: `That is ${given.length} cards, for a draw of ${draw.toRoll}.`,
      hint: "Name each card once, with commas between.",
    });
  const taken = rollDice({ ...draw, toRoll: given.length }, script, drawn);
  const left = pileIn(withCards(handOf(draw.die.pile ?? []), taken, -1));
  return { given: drawn.map(({ die }) => die.name), left: left.map(({ card }) => card.name) };
}

const rollsAgain = ({ treatments }: Pool): boolean => treatments.some(({ word }) => /^[!r]/.test(word));

/** One number that is too high for the first die, where several are wanted, is most likely their total. */
function refuseTotal(dice: Dice, [given = 0, another]: readonly ScriptedFace[]): void {
  const face = Number(given);
  const pools = poolsOf(dice).filter(({ toRoll }) => toRoll > 0);
  const [first] = pools;
  const highestTotal = pools.reduce((sum, { die, toRoll }) => sum + toRoll * topFace(die), 0);
  if (!first || first.die.made || another !== undefined || face <= topFace(first.die) || face > highestTotal) return;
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
export function diceWanted(dice: Dice, faces: readonly ScriptedFace[]): DieShape[] {
  const draw = drawOf(dice);
  if (draw) return Array<DieShape>(draw.toRoll - cardsOfDraw(draw, faces).given.length).fill(draw.die);
  refuseTotal(dice, faces);
  const script = new ScriptedDice(faces);
  const wanted: DieShape[] = [];
  let facesLeft = faces.length;
  for (const pool of poolsOf(dice)) {
    // A die that is made of a roll is asked for as that roll's dice, one at a time.
    const missing = pool.die.made ? 0 : Math.max(0, pool.toRoll - facesLeft);
    if (missing > 0) {
      for (; facesLeft > 0; facesLeft--) script.face(pool.die);
      for (let count = 0; count < missing; count++) wanted.push(pool.die);
      if (rollsAgain(pool)) break;
    } else if (wanted.length > 0) {
      if (rollsAgain(pool) || pool.die.made) break;
    } else {
      try {
        rollDice(pool, {
          face(die) {
            if (facesLeft-- === 0) throw new OutOfFaces(die);
            return script.face(die);
          },
        });
      } catch (error) {
        if (!(error instanceof OutOfFaces)) throw error;
        return [error.die];
      }
    }
  }
  script.finish();
  return wanted;
}
