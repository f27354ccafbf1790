// Sums of many dice. The ways of each sum are the coefficients of a polynomial, so adding a die is multiplying.
import { costOf, MAX_WORK, pascal, powersOf, refuseAbove, type Ways } from "./ways.ts";

type Monomial = readonly [power: number, ways: bigint];

const termsOf = ({ ways }: Ways<number>): Monomial[] => [...ways].sort(([a], [b]) => a - b);

function waysFrom(lowest: number, counts: readonly bigint[], outOf: bigint): Ways<number> {
  const ways = new Map<number, bigint>();
  counts.forEach((count, index) => count && ways.set(lowest + index, count));
  return { ways, outOf };
}

/** The sum of `count` dice, by J. C. P. Miller's recurrence, which gives each coefficient from those just below it. */
export function sumOf(one: Ways<number>, count: number): Ways<number> {
  if (count === 1) return one;
  const [[lowest, first], ...rest] = termsOf(one) as [Monomial, ...Monomial[]];
  const width = ((rest.at(-1)?.[0] ?? lowest) - lowest) * count;
  const outOf = one.outOf ** BigInt(count);
  refuseAbove(width * (rest.length + 4) * costOf(outOf), MAX_WORK / 4);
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
function multiplier(terms: readonly Monomial[]): { cost: number; times(counts: readonly bigint[]): bigint[] } {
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

/** For each number of dice up to `most`, the ways of each sum of the faces admitted so far, from the highest sum down. */
function sumsByFace(most: number, binomials: (count: number) => bigint[]) {
  const powers: bigint[][] = [[1n], ...Array.from({ length: most }, () => [])];
  return {
    powers,
    admit(depth: number, weight: bigint): void {
      const weights = powersOf(weight, most);
      for (let count = most; count > 0; count--) {
        const power = powers[count]!;
        const picks = binomials(count);
        while (power.length <= depth * count) power.push(0n);
        for (let level = 1; level <= count; level++) {
          const others = powers[count - level]!;
          const factor = picks[level]! * weights[level]!;
          const shift = depth * level;
          for (let at = 0; at < others.length; at++) if (others[at]) power[shift + at]! += factor * others[at]!;
        }
      }
    },
  };
}

/**
 * The sum of the highest `keep` of `count` dice. Given the lowest face that is kept and how many dice beat it, those
 * dice are a plain sum of the higher faces, and the rest can be counted outright.
 */
export function sumOfHighest(one: Ways<number>, count: number, keep: number): Ways<number> {
  const terms = termsOf(one);
  const lowest = terms[0]![0];
  const highest = terms.at(-1)![0];
  const outOf = one.outOf ** BigInt(count);
  const width = (highest - lowest) * keep;
  // Few kept dice are quicker built up face by face; many, by Horner's rule.
  const steps = Math.min(keep / 3, multiplier(terms).cost / 2);
  refuseAbove(terms.length * keep * ((width * steps) / 4 + count) * costOf(outOf), 2 * MAX_WORK);
  const binomials = pascal();
  const built = steps === keep / 3 ? sumsByFace(keep - 1, binomials) : undefined;
  const counts = Array.from({ length: width + 1 }, () => 0n);
  let below = terms.reduce((sum, [, ways]) => sum + ways, 0n);
  for (let index = terms.length - 1; index >= 0; index--) {
    const [face, weight] = terms[index]!;
    below -= weight;
    const higher = built ? undefined : multiplier(terms.slice(index + 1).map(([other, ways]) => [other - face, ways]));
    const lower = powersOf(below, count - keep);
    const level = powersOf(weight, count);
    const rests = lower.map((ways, under) => ways * level[count - keep - under]!);
    const floor = (face - lowest) * keep;
    let sums: bigint[] = [];
    for (let above = keep - 1; above >= 0; above--) {
      const picks = binomials(count - above);
      let ways = 0n;
      for (let under = 0; under < rests.length; under++) ways += picks[under]! * rests[under]!;
      ways *= binomials(count)[above]! * level[keep - above]!;
      if (higher) (sums = sums.length > 0 ? higher.times(sums) : sums)[0] = ways;
      const others = built?.powers[above] ?? [];
      for (let depth = 0, top = floor + (highest - face) * above; depth < others.length; depth++)
        if (others[depth]) counts[top - depth]! += ways * others[depth]!;
    }
    for (let excess = 0; excess < sums.length; excess++) counts[floor + excess]! += sums[excess]!;
    built?.admit(highest - face, weight);
  }
  return waysFrom(lowest * keep, counts, outOf);
}
