// Every way that dice can fall. A pool is unordered, so its dice are listed as sets of faces; its notation is then
// applied by the same code that play uses, once for each way that any further dice can fall.
import { ascending, type Dice, type DieShape, isPool, type Pool } from "../run/dice.ts";
import { rollDice } from "../run/rolling.ts";

export interface Throw {
  roll: Dice;
  ways: bigint;
  outOf: bigint;
}

export class TooManyWays extends Error {}

const MOST_THROWS = 100_000;
/** A chain of explosions is followed until it is this unlikely. What is left is counted as unresolved. */
const RAREST = 10n ** 13n;

const NO_FACE = Number.NaN;

const sidesOf = ({ sides, faces }: DieShape): readonly number[] =>
  faces ?? Array.from({ length: sides }, (_, index) => index + 1);

function tooMany(): never {
  throw new TooManyWays();
}

/** The sets of `count` faces, each with the number of orders in which it can fall. */
function faceSets(die: DieShape, count: number): { faces: number[]; ways: bigint }[] {
  let size = 1;
  for (let index = 1; index <= count; index++) size = (size * (die.sides - 1 + index)) / index;
  if (size > MOST_THROWS || size * count > 20 * MOST_THROWS) tooMany();
  const sides = sidesOf(die);
  let sets = [{ faces: [] as number[], ways: 1n, side: 0, run: 0 }];
  for (let index = 1; index <= count; index++) {
    sets = sets.flatMap((set) =>
      sides.slice(set.side).map((face, step) => {
        const run = step === 0 ? set.run + 1 : 1;
        return {
          faces: [...set.faces, face],
          ways: (set.ways * BigInt(index)) / BigInt(run),
          side: set.side + step,
          run,
        };
      }),
    );
  }
  return sets;
}

function throwsOfPool(pool: Pool): Throw[] {
  const sides = BigInt(pool.die.sides);
  const throws: Throw[] = [];
  let tried = 0;
  for (const { faces, ways } of faceSets(pool.die, pool.toRoll)) {
    const down = { ...pool, down: [...pool.down, ...faces].sort(ascending), toRoll: 0 };
    const scripts: number[][] = [[]];
    for (let script = scripts.pop(); script; script = scripts.pop()) {
      if (++tried > 4 * MOST_THROWS) tooMany();
      const outOf = sides ** BigInt(pool.toRoll + script.length);
      let wanted = 0;
      const given = script;
      // A die past the end of the script shows a face that no notation acts on, and the throw is tried again longer.
      const roll = rollDice(down, { face: () => given[wanted++] ?? NO_FACE });
      if (wanted <= script.length) throws.push({ roll, ways, outOf });
      else if (sides ** BigInt(script.length) < RAREST)
        for (const next of sidesOf(pool.die)) scripts.push([...script, next]);
    }
  }
  return throws;
}

/** The chances add up to less than 1 when dice can explode without end. */
export function throwsOf(dice: Dice): Throw[] {
  if (typeof dice === "number") return [{ roll: dice, ways: 1n, outOf: 1n }];
  if (isPool(dice)) return throwsOfPool(dice);
  const [lefts, rights] = [throwsOf(dice.left), throwsOf(dice.right)];
  if (lefts.length * rights.length > MOST_THROWS) tooMany();
  return lefts.flatMap((left) =>
    rights.map((right) => ({
      roll: { operator: dice.operator, left: left.roll, right: right.roll },
      ways: left.ways * right.ways,
      outOf: left.outOf * right.outOf,
    })),
  );
}
