// Fractions of whole numbers of any size. A library would reduce each by Euclid's method, which takes most of the time
// of a large pool; but the denominators that dice make have only small primes in them, and those can be tried directly.

/** In lowest terms. `d` is positive. */
export interface Fraction {
  n: bigint;
  d: bigint;
}

const PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23];
const PRIMORIAL = BigInt(PRIMES.reduce((product, prime) => product * prime));
const SMALL = 2n ** 64n;

function divisorOf(a: bigint, b: bigint): bigint {
  for (let remainder; b; a = b, b = remainder) remainder = a % b;
  return a < 0n ? -a : a;
}

let last = { d: 0n, smooth: false };

/** Whether only those primes divide it. If so, it divides a high enough power of their product. */
function isSmooth(d: bigint): boolean {
  if (d === last.d) return last.smooth;
  let power = PRIMORIAL;
  for (let bits = d.toString(16).length * 4; bits > 0 && power; bits >>= 1) power = (power * power) % d;
  last = { d, smooth: power === 0n };
  return last.smooth;
}

export function reduced(n: bigint, d: bigint): Fraction {
  if (d < SMALL || n === 0n || !isSmooth(d)) {
    const divisor = divisorOf(n, d);
    return { n: n / divisor, d: d / divisor };
  }
  const above = Number(n % PRIMORIAL);
  const below = Number(d % PRIMORIAL);
  for (const prime of PRIMES) {
    if (above % prime !== 0 || below % prime !== 0) continue;
    for (const divisor of [BigInt(prime) ** 8n, BigInt(prime)])
      while (n % divisor === 0n && d % divisor === 0n) {
        n = n / divisor;
        d = d / divisor;
      }
  }
  return { n, d };
}

const LARGEST_FLOAT = 2n ** 1000n;

export function quotient(n: bigint, d: bigint): number {
  if (d < LARGEST_FLOAT) return Number(n) / Number(d);
  const excess = BigInt(d.toString(16).length * 4 - 960);
  return Number(n >> excess) / Number(d >> excess);
}

export const fractionText = ({ n, d }: Fraction): string => (d === 1n ? String(n) : `${n}/${d}`);
