import { type Fraction, quotient, reduced } from "./fractions.ts";

/** The arithmetic of chances: exact fractions, or floating point where those would be too slow. */
export interface Arithmetic<W> {
  exact: boolean;
  zero: W;
  one: W;
  ratio(numerator: bigint, denominator: bigint): W;
  add(a: W, b: W): W;
  multiply(a: W, b: W): W;
  divide(a: W, b: W): W;
  toNumber(weight: W): number;
  /** A copy of a vector with room for more. Floats are kept off the heap, where growing them leaves much garbage. */
  enlarged(vector: ArrayLike<W>, size: number): Vector<W>;
}

export type Vector<W> = { [index: number]: W; length: number };

/** Fractions cannot give this answer, or not in good time. */
export class FractionsUnavailable extends Error {}

export const FLOATS: Arithmetic<number> = {
  exact: false,
  zero: 0,
  one: 1,
  ratio: quotient,
  add: (a, b) => a + b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  toNumber: (weight) => weight,
  enlarged(vector, size) {
    const larger = new Float64Array(size);
    larger.set(vector);
    return larger;
  },
};

/** Roughly the microseconds that it takes to reduce a fraction whose denominator is below each size. */
const COSTS = [64, 256, 1024, 4096, 16_384].map((bits) => ({ below: 2n ** BigInt(bits), cost: (bits / 64) ** 1.4 }));
const MAX_COST = 3_000_000;

/** Fractions for one answer. They give up once they have grown too costly. */
export function fractions(): Arithmetic<Fraction> {
  const zero = reduced(0n, 1n);
  const one = reduced(1n, 1n);
  let spent = 0;
  const ratio = (n: bigint, d: bigint): Fraction => {
    if ((spent += COSTS.find(({ below }) => d < below)?.cost ?? MAX_COST / 20) > MAX_COST)
      throw new FractionsUnavailable();
    return reduced(n, d);
  };
  const sum = (a: Fraction, b: Fraction): Fraction =>
    a.d === b.d ? ratio(a.n + b.n, a.d) : ratio(a.n * b.d + b.n * a.d, a.d * b.d);
  return {
    exact: true,
    zero,
    one,
    ratio,
    add: (a, b) => (a === zero ? b : b === zero ? a : sum(a, b)),
    multiply: (a, b) => (a === one || b === zero ? b : b === one || a === zero ? a : ratio(a.n * b.n, a.d * b.d)),
    divide: (a, b) => (a === zero ? a : ratio(a.n * b.d, a.d * b.n)),
    toNumber: ({ n, d }) => quotient(n, d),
    enlarged: (vector, length) => Array.from({ length }, (_, index) => vector[index] ?? zero),
  };
}
