import Fraction from "fraction.js";

/** The arithmetic of chances: exact fractions, or floating point where those would be too slow. */
export interface Weights<W> {
  ratio(numerator: bigint, denominator: bigint): W;
  add(a: W, b: W): W;
  multiply(a: W, b: W): W;
  divide(a: W, b: W): W;
  toNumber(weight: W): number;
}

function quotient(numerator: bigint, denominator: bigint): number {
  const excess = BigInt(Math.max(0, denominator.toString(2).length - 900));
  return Number(numerator >> excess) / Number(denominator >> excess);
}

export const FRACTIONS: Weights<Fraction> = {
  ratio: (numerator, denominator) => new Fraction(numerator, denominator),
  add: (a, b) => a.add(b),
  multiply: (a, b) => a.mul(b),
  divide: (a, b) => a.div(b),
  toNumber: ({ s, n, d }) => Number(s) * quotient(n, d),
};

export const FLOATS: Weights<number> = {
  ratio: quotient,
  add: (a, b) => a + b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  toNumber: (weight) => weight,
};
