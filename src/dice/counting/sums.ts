// Sums of many dice. The ways of each sum are the coefficients of a polynomial, so adding a die is multiplying.
import { addWays, costOf, MAX_WORK, pascal, refuseAbove, type Ways } from "./ways.ts";

type Monomial = readonly [power: number, ways: bigint];

const termsOf = ({ ways }: Ways<number>): Monomial[] => [...ways].sort(([a], [b]) => a - b);

function waysFrom(lowest: number, counts: readonly bigint[], outOf: bigint): Ways<number> {
  const ways = new Map<number, bigint>();
  counts.forEach((count, index) => count && ways.set(lowest + index, count));
  return { ways, outOf };
}

/**
 * A sum that the highest `keep` of `count` dice pass with a chance below `epsilon`, by a union bound over which dice are
 * kept and a Chernoff bound on their sum. Only a die that explodes has one, since its odds are bounded already.
 */
export function ceilingOf(one: Ways<number>, count: number, keep: number, epsilon: number): number {
  const terms = termsOf(one);
  if (terms.reduce((all, [, ways]) => all + ways, 0n) === one.outOf) return Infinity;
  const logOf = (whole: bigint): number => {
    const shift = Math.max(0, whole.toString(16).length * 4 - 64);
    return Math.log(Number(whole >> BigInt(shift))) + shift * Math.LN2;
  };
  const logOutOf = logOf(one.outOf);
  const logs = terms.map(([face, ways]) => ({ face, log: logOf(ways) - logOutOf }));
  let logPicks = 0;
  for (let picked = 1; picked <= keep; picked++) logPicks += Math.log((count - keep + picked) / picked);
  let best = Infinity;
  for (let tilt = 4; tilt > 1e-3; tilt *= 0.85) {
    const moment = logs.reduce((all, { face, log }) => all + Math.exp(log + tilt * face), 0);
    if (moment > 0) best = Math.min(best, (logPicks + keep * Math.log(moment) - Math.log(epsilon)) / tilt);
  }
  return Math.max(Math.ceil(best), terms[0]![0] * keep);
}

/** The sum of `count` dice, by J. C. P. Miller's recurrence, which gives each coefficient from those just below it. */
export function sumOf(one: Ways<number>, count: number, ceiling = Infinity): Ways<number> {
  if (count === 1) return one;
  const [[lowest, first], ...rest] = termsOf(one) as [Monomial, ...Monomial[]];
  const width = Math.min((rest.at(-1)?.[0] ?? lowest) * count, ceiling) - lowest * count;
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

/**
 * For each face, as the lowest that is kept: the ways that 0, 1, 2 and so on of the dice beat it, leaving aside which
 * higher faces they show. Of the other dice, only those that are dropped may be lower.
 */
function waysByCutoff(terms: readonly Monomial[], count: number, keep: number): bigint[][] {
  const dropped = count - keep;
  const picks = pascal()(count);
  let below = 0n;
  return terms.map(([, weight]) => {
    const ways: bigint[] = [];
    // With each further die: the ways with few enough below, and those that one more below would spoil.
    let allowed = (below + weight) ** BigInt(dropped);
    let spoiled = below ** BigInt(dropped + 1);
    below += weight;
    for (let level = 1; level <= keep; level++) {
      allowed = allowed * below - spoiled;
      spoiled = (spoiled * weight * BigInt(dropped + level)) / BigInt(level);
      ways.push(picks[keep - level]! * allowed);
    }
    return ways.reverse();
  });
}

/** A polynomial times 1 - x: the differences between neighbouring terms, of which a fair die has only two. */
function differencesOf(terms: readonly Monomial[], from: number): Monomial[] {
  const steps = new Map<number, bigint>();
  for (const [power, ways] of terms) {
    addWays(steps, power - from, ways);
    addWays(steps, power - from + 1, -ways);
  }
  return [...steps].filter(([, change]) => change !== 0n);
}

/** Suits many kept dice. It raises sparse differences to each power, and undoes them by running sums at the end. */
function sumsByDifferences(terms: readonly Monomial[], cutoffs: readonly bigint[][], width: number): bigint[] {
  const keep = cutoffs[0]!.length;
  const numerators = Array.from({ length: keep }, () => new Map<number, bigint>());
  terms.forEach(([face], index) => {
    const differences = differencesOf(terms.slice(index + 1), face);
    let power = new Map([[(face - terms[0]![0]) * keep, 1n]]);
    cutoffs[index]!.forEach((ways, above) => {
      const next = new Map<number, bigint>();
      power.forEach((factor, sum) => {
        if (sum <= width) addWays(numerators[above]!, sum, ways * factor);
        for (let at = 0; at < differences.length; at++)
          if (sum + differences[at]![0] <= width)
            addWays(next, sum + differences[at]![0], factor * differences[at]![1]);
      });
      power = next;
    });
  });
  const counts = Array<bigint>(width + 1).fill(0n);
  for (const numerator of numerators.reverse()) {
    for (let sum = 1; sum <= width; sum++) counts[sum]! += counts[sum - 1]!;
    numerator.forEach((ways, sum) => (counts[sum]! += ways));
  }
  return counts;
}

/** Adds `factor` times a polynomial, raised by `shift`, to the terms of another from `first` on. */
function addMultiple(into: bigint[], factor: bigint, terms: readonly bigint[], shift: number, first: number): void {
  while (into.length < terms.length + shift) into.push(0n);
  for (let at = Math.max(0, first - shift); at < terms.length; at++)
    if (terms[at] !== 0n) into[at + shift]! += factor * terms[at]!;
}

/** Suits few kept dice with uneven faces. It admits one face after another, and counts sums down from the highest. */
function sumsByFace(terms: readonly Monomial[], cutoffs: readonly bigint[][], width: number): bigint[] {
  const keep = cutoffs[0]!.length;
  /** The least depth at which so many dice can still be part of a sum that is wanted. */
  const firstOf = (dice: number): number => (terms.at(-1)![0] - terms[0]![0]) * dice - width;
  /** By number of dice: the sums of the faces above the present one. */
  const powers = Array.from({ length: keep }, (_, dice) => (dice === 0 ? [1n] : []));
  const counts: bigint[] = [];
  for (let index = terms.length - 1; index >= 0; index--) {
    const [face, weight] = terms[index]!;
    const depth = terms.at(-1)![0] - face;
    cutoffs[index]!.forEach((ways, above) =>
      addMultiple(counts, ways, powers[above]!, depth * (keep - above), firstOf(keep)),
    );
    // Adding a face to each power is a Taylor shift, which Pascal's rule does without binomials.
    for (let least = 1; least < keep; least++)
      for (let dice = keep - 1; dice >= least; dice--)
        addMultiple(powers[dice]!, weight, powers[dice - 1]!, depth, firstOf(dice));
  }
  return counts.reverse();
}

/**
 * The sum of the highest `keep` of `count` dice. Given the lowest face that is kept and how many dice beat it, those
 * dice are a plain sum of the higher faces, and the rest can be counted outright.
 */
export function sumOfHighest(one: Ways<number>, count: number, keep: number, ceiling = Infinity): Ways<number> {
  const terms = termsOf(one);
  const lowest = terms[0]![0];
  const outOf = one.outOf ** BigInt(count);
  const width = Math.min(terms.at(-1)![0] * keep, ceiling) - lowest * keep;
  const steps = Math.min(keep / 3, differencesOf(terms, 0).length / 2);
  refuseAbove(terms.length * keep * ((width * steps) / 4 + count) * costOf(outOf), 2 * MAX_WORK);
  const cutoffs = waysByCutoff(terms, count, keep);
  const counts = steps === keep / 3 ? sumsByFace(terms, cutoffs, width) : sumsByDifferences(terms, cutoffs, width);
  return waysFrom(lowest * keep, counts, outOf);
}
