// The parts into which a roll can be split. 6 5 5 2 has four dice, three sets (6, 5 5 and 2) and two runs (5 6 and 2).
import type { RollPart } from "../../grammar/index.ts";
import { type Dice, facesOf, joinedPools, landed, multisetTaker, poolsOf } from "./dice.ts";

/** A part, as far as its numbers go. */
export interface PartOutline {
  lowest: number;
  size: number;
}

export const facesOfPart = (part: RollPart, { lowest, size }: PartOutline): number[] =>
  Array.from({ length: size }, (_, index) => (part === "run" ? lowest + index : lowest));

/** Highest first. A run has one die of each of its faces. */
export function outlinesOf(part: RollPart, faces: readonly number[]): PartOutline[] {
  const outlines: PartOutline[] = [];
  faces.forEach((face, index) => {
    const last = outlines.at(-1);
    const step = face - faces[index - 1]!;
    if (last && part !== "die" && step === (part === "set" ? 0 : 1)) last.size++;
    else if (part === "die" || step !== 0) outlines.push({ lowest: face, size: 1 });
  });
  return outlines.reverse();
}

/** The dice or cards of each part, highest first. */
export function partsOf(part: RollPart, dice: Dice): Dice[] {
  const pools = poolsOf(dice);
  if (part === "die")
    return pools
      .flatMap(({ die, down }) => down.map((face) => landed(die, [face])))
      .sort((a, b) => b.down[0]! - a.down[0]!);
  return outlinesOf(part, facesOf(dice)).map((outline) => {
    const claim = multisetTaker(facesOfPart(part, outline));
    return joinedPools(
      pools.map(({ die, down }) => landed(die, down.filter(claim))).filter(({ down }) => down.length > 0),
    );
  });
}
