// Sums of many dice. The ways of each sum are the coefficients of a polynomial, so adding a die is multiplying.
import { costOf, MOST_WORK, pascal, powersOf, refuseAbove, type Ways } from "./ways.ts";

type Term = readonly [power: number, ways: bigint];

const termsOf = ({ ways }: Ways<number>): Term[] => [...ways].sort(([a], [b]) => a - b);

function waysFrom(lowest: number, counts: readonly bigint[], outOf: bigint): Ways<number> {
  const ways = new Map<number, bigint>();
  counts.forEach((count, index) => count && ways.set(lowest + index, count));
  return { ways, outOf };
}

/** The sum of `count` dice, by J. C. P. Miller's recurrence, which gives each coefficient from those just below it. */
export function sumOf(one: Ways<number>, count: number): Ways<number> {
  if (count === 1) return one;
  const [[lowest, first], ...rest] = termsOf(one) as [Term, ...Term[]];
  const [width, outOf] = [((rest.at(-1)?.[0] ?? lowest) - lowest) * count, one.outOf ** BigInt(count)];
  refuseAbove(width * (rest.length + 4) * costOf(outOf), MOST_WORK / 4);
  const counts = [first ** BigInt(count)];
  for (let sum = 1; sum <= width; sum++) {
    let ways = 0n;
    for (const [face, weight] of rest) {
      const step = face - lowest;
      if (step > sum) break;
      ways += BigInt((count + 1) * step - sum) * weight * counts[sum - step]!;
    }
    counts.push(ways / (BigInt(sum) * first));
  }
  return waysFrom(lowest * count, counts, outOf);
}

/** Multiplies through the differences between neighbouring terms, of which a fair die has only two. */
function multiplier(terms: readonly Term[]): { cost: number; times(counts: readonly bigint[]): bigint[] } {
  const steps = new Map<number, bigint>();
  for (const [power, ways] of terms) {
    steps.set(power, (steps.get(power) ?? 0n) + ways);
    steps.set(power + 1, (steps.get(power + 1) ?? 0n) - ways);
  }
  const changes = [...steps].filter(([, change]) => change !== 0n);
  const degree = terms.at(-1)?.[0] ?? 0;
  const times = (counts: readonly bigint[]): bigint[] => {
    const product: bigint[] = [];
    for (let power = 0, running = 0n; power < counts.length + degree; power++) {
      for (const [step, change] of changes) {
        if (step > power) break;
        if (power - step >= counts.length) continue;
        const count = counts[power - step]!;
        running = change === 1n ? running + count : change === -1n ? running - count : running + change * count;
      }
      product.push(running);
    }
    return product;
  };
  return { cost: changes.length, times };
}

/**
 * The sum of the highest `keep` of `count` dice. Given the lowest face that is kept and how many dice beat it, those
 * dice are a plain sum of the higher faces, and the rest can be counted outright.
 */
export function sumOfHighest(one: Ways<number>, count: number, keep: number): Ways<number> {
  const terms = termsOf(one);
  const [lowest, outOf] = [terms[0]![0], one.outOf ** BigInt(count)];
  const width = (terms.at(-1)![0] - lowest) * keep;
  refuseAbove(terms.length * keep * (width / 2 + count) * costOf(outOf), 2 * MOST_WORK);
  const counts = Array.from({ length: width + 1 }, () => 0n);
  const binomials = pascal();
  let [below, work] = [0n, 0];
  terms.forEach(([face, weight], index) => {
    const higher = multiplier(terms.slice(index + 1).map(([other, ways]) => [other - face, ways]));
    const [level, lower] = [powersOf(weight, count), powersOf(below, count - keep)];
    let sums: bigint[] = [];
    for (let above = keep - 1; above >= 0; above--) {
      const picks = binomials(count - above);
      let ways = 0n;
      for (let under = 0; under <= count - keep; under++)
        ways += picks[under]! * lower[under]! * level[count - above - under]!;
      refuseAbove((work += sums.length * higher.cost), 2 * MOST_WORK);
      sums = sums.length > 0 ? higher.times(sums) : sums;
      sums[0] = binomials(count)[above]! * ways;
    }
    sums.forEach((ways, excess) => (counts[(face - lowest) * keep + excess]! += ways));
    below += weight;
  });
  return waysFrom(lowest * keep, counts, outOf);
}
