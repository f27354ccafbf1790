// The slowest way there is to find odds: play once for every way that every die can fall.
import Fraction from "fraction.js";

class OutOfDice {
  constructor(die) {
    this.die = die;
  }
}

/** `play` takes a source of dice and returns an ending. Plays that want more than `mostDice` are left out. */
export function everyWay(play, { mostDice = 12, mostPlays = 200_000 } = {}) {
  const chances = new Map();
  const waiting = [{ faces: [], outOf: 1n }];
  for (let plays = 0; waiting.length > 0; plays++) {
    if (plays > mostPlays) return undefined;
    const { faces, outOf } = waiting.pop();
    let used = 0;
    const face = (die) => {
      if (used === faces.length) throw new OutOfDice(die);
      return faces[used++];
    };
    try {
      const ending = String(play({ face }));
      chances.set(ending, (chances.get(ending) ?? new Fraction(0)).add(new Fraction(1n, outOf)));
    } catch (error) {
      if (!(error instanceof OutOfDice)) throw error;
      const { sides, faces: shown } = error.die;
      for (let side = 0; side < sides && faces.length < mostDice; side++)
        waiting.push({ faces: [...faces, shown?.[side] ?? side + 1], outOf: outOf * BigInt(sides) });
    }
  }
  return chances;
}

export const totalOf = (chances) => [...chances.values()].reduce((sum, chance) => sum.add(chance), new Fraction(0));
export const asFractions = (chances) =>
  Object.fromEntries([...chances].map(([ending, chance]) => [ending, chance.toFraction()]));
