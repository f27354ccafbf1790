import { fail } from "../syntax/index.ts";
import { LIMITS, withCommas } from "../util/index.ts";
import { bounded } from "./arithmetic.ts";
import { faceOfCard, handOf, nextCardOf } from "./cards.ts";
import {
  adjusted,
  ascending,
  type Dice,
  diceText,
  type DieShape,
  extremes,
  type Faces,
  mapPools,
  poolsOf,
  shows,
  totalOf,
  type Treatment,
} from "./dice.ts";

/** All chance comes through one of these. */
export interface DiceSource {
  face(die: DieShape): number;
}

const tooMany = (): never =>
  fail({
    code: "limit-dice",
    message: `That is too many dice: the limit is ${withCommas(LIMITS.diceInRoll)} in one roll.`,
    hint: "Roll fewer dice.",
  });

function coversDie(die: DieShape, faces: Faces): boolean {
  if (die.faces) return die.faces.every((face) => shows(faces, face));
  let next = 1;
  for (const [low, high] of faces.toSorted((a, b) => a[0] - b[0])) if (low <= next) next = Math.max(next, high + 1);
  return next > die.sides;
}

/** Refuses dice that could not be rolled to an end. */
export function checkRollable(dice: Dice): void {
  let count = 0;
  for (const pool of poolsOf(dice)) {
    count += pool.toRoll + pool.down.length;
    const endless = pool.treatments.find(
      ({ word, faces }) => ["!", "!!", "!p", "r"].includes(word) && coversDie(pool.die, faces),
    );
    if (endless) {
      const does = endless.word === "r" ? "is rerolled" : "explodes";
      fail({
        code: "endless-dice",
        message: `${diceText(pool)} would never stop: every face ${does}.`,
        hint: "Leave at least one face out.",
      });
    }
  }
  if (count > LIMITS.diceInRoll) tooMany();
}

/** Keeps or drops, if that is what a treatment does. `faces` are lowest first. */
export function kept({ word, count }: Treatment, faces: readonly number[]): readonly number[] | undefined {
  if (word === "kh" || word === "kl") return extremes(faces, word === "kh" ? "highest" : "lowest", count);
  if (word === "dh" || word === "dl")
    return extremes(faces, word === "dl" ? "highest" : "lowest", faces.length - Math.max(0, count));
  return undefined;
}

/** Dice that are rolled again go in waves, as they would on a table. */
function treat(treatment: Treatment, faces: number[], draw: () => number): readonly number[] {
  const { word, adjustment } = treatment;
  if (adjustment) return faces.map((face) => adjusted(face, adjustment));
  let wave = faces.flatMap((face, index) => (shows(treatment.faces, face) ? [index] : []));
  while (wave.length > 0) {
    wave = wave.flatMap((index) => {
      const face = draw();
      if (word === "!" || word === "!o" || word === "!p") faces.push(word === "!p" ? face - 1 : face);
      else faces[index] = word === "!!" ? bounded(faces[index]! + face) : face;
      return word !== "!o" && word !== "ro" && shows(treatment.faces, face) ? [index] : [];
    });
  }
  return faces;
}

export interface Drawn {
  die: DieShape;
  face: number;
  /** Of a card: its position in what was left of the pile, which is how a script of dice can give it again. */
  position?: number;
}

function drawCards({ name, pile = [] }: DieShape, count: number, source: DiceSource, drawn: Drawn[]): Dice {
  let left = pile;
  const cards = Array.from({ length: count }, () => {
    const position = source.face(nextCardOf(name, left)) - 1;
    const { card, copies } = left[position]!;
    left = copies > 1 ? left.with(position, { card, copies: copies - 1 }) : left.toSpliced(position, 1);
    drawn.push({ die: card, face: faceOfCard(card), position: position + 1 });
    return { card, copies: 1 };
  });
  return handOf(cards);
}

/** Rolls whatever is still to be rolled. Notation applies left to right. Each die drawn is added to `drawn`. */
export function rollDice(dice: Dice, source: DiceSource, drawn: Drawn[] = []): Dice {
  return mapPools(dice, ({ die, down, toRoll, treatments, counting }): Dice => {
    if (die.pile) return drawCards(die, toRoll, source, drawn);
    const draw = (): number => {
      if (drawn.length >= 2 * LIMITS.diceInRoll) tooMany();
      if (die.made) return totalOf(rollDice(die.made.of, source, drawn));
      const face = source.face(die);
      drawn.push({ die, face });
      return face;
    };
    const fallen = [...down];
    for (let count = 0; count < toRoll; count++) fallen.push(draw());
    let faces: readonly number[] = fallen;
    for (const treatment of treatments) {
      if (treatment.word === "cs") counting = treatment.faces;
      else faces = kept(treatment, faces.toSorted(ascending)) ?? treat(treatment, [...faces], draw);
    }
    return { die, down: faces.toSorted(ascending), toRoll: 0, treatments: [], counting };
  });
}
