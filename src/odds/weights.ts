import Fraction from "fraction.js";

/** The arithmetic of chances: exact fractions, or floating point where those would be too slow. */
export interface Weights<W> {
  exact: boolean;
  zero: W;
  one: W;
  ratio(numerator: bigint, denominator: bigint): W;
  add(a: W, b: W): W;
  multiply(a: W, b: W): W;
  divide(a: W, b: W): W;
  toNumber(weight: W): number;
}

/** Fractions cannot give this answer, or not in good time. */
export class NoFractions extends Error {}

const LARGEST_FLOAT = 2n ** 1000n;

export function quotient(numerator: bigint, denominator: bigint): number {
  if (denominator < LARGEST_FLOAT) return Number(numerator) / Number(denominator);
  const excess = BigInt(denominator.toString(16).length * 4 - 960);
  return Number(numerator >> excess) / Number(denominator >> excess);
}

export const FLOATS: Weights<number> = {
  exact: false,
  zero: 0,
  one: 1,
  ratio: quotient,
  add: (a, b) => a + b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  toNumber: (weight) => weight,
};

/** Roughly the microseconds that it takes to reduce a fraction whose denominator is below each size. */
const COSTS = [64, 256, 1024, 4096, 16_384].map((bits) => ({ below: 2n ** BigInt(bits), cost: (bits / 64) ** 1.4 }));
const MOST_COST = 3_000_000;

/** Fractions for one answer. They give up once they have grown too costly. */
export function fractions(): Weights<Fraction> {
  const [zero, one] = [new Fraction(0), new Fraction(1)];
  let spent = 0;
  const counted = (result: Fraction): Fraction => {
    if ((spent += COSTS.find(({ below }) => result.d < below)?.cost ?? MOST_COST / 20) > MOST_COST)
      throw new NoFractions();
    return result;
  };
  return {
    exact: true,
    zero,
    one,
    ratio: (numerator, denominator) => counted(new Fraction(numerator, denominator)),
    add: (a, b) => (a === zero ? b : b === zero ? a : counted(a.add(b))),
    multiply: (a, b) => (a === one || b === zero ? b : b === one || a === zero ? a : counted(a.mul(b))),
    divide: (a, b) => (a === zero ? a : counted(a.div(b))),
    toNumber: ({ s, n, d }) => Number(s) * quotient(n, d),
  };
}
