// Every way that dice can fall, as sets of faces. It answers any reading, but only of a few dice.
import { handOf, sizeOf } from "../cards.ts";
import {
  adjusted,
  ascending,
  type Dice,
  type DieShape,
  isPool,
  type Pile,
  type Pool,
  shows,
  type Treatment,
} from "../dice.ts";
import { kept } from "../rolling.ts";
import { addWays, combined, mapped, pascal, refuseAbove, type Ways } from "./ways.ts";

const MAX_OUTCOMES = 200_000;
const MAX_EXPLOSIONS = 1_000;

/** Faces, lowest first, with commas between: as text, equal sets are one key. */
type Multiset = string;
const facesIn = (multiset: Multiset): number[] => (multiset ? multiset.split(",").map(Number) : []);
const multisetOf = (faces: readonly number[]): Multiset => faces.toSorted(ascending).join();
const together = (a: Multiset, b: Multiset): Multiset => (a && b ? multisetOf([...facesIn(a), ...facesIn(b)]) : a || b);
const certain = <Result>(result: Result): Ways<Result> => ({ ways: new Map([[result, 1n]]), outOf: 1n });

export function sidesOf(
  { sides, faces, made }: DieShape,
  wanted: (face: number) => boolean = () => true,
): Ways<number> {
  refuseAbove(sides, MAX_OUTCOMES);
  const ways = new Map<number, bigint>();
  let outOf = 0n;
  for (let side = 0; side < sides; side++) {
    const face = faces?.[side] ?? side + 1;
    if (!wanted(face)) continue;
    addWays(ways, face, made?.ways[side] ?? 1n);
    outOf += made?.ways[side] ?? 1n;
  }
  return { ways, outOf };
}

/** What a die that has exploded goes on to add, leaving out chains that are rarer than `epsilon`. */
function explosions<Result>(
  die: DieShape,
  { faces }: Treatment,
  epsilon: number,
  none: Result,
  add: (soFar: Result, face: number) => Result,
): Ways<Result> {
  const [going, stopping] = [true, false].map((again) => sidesOf(die, (face) => shows(faces, face) === again));
  const sides = going!.outOf + stopping!.outOf;
  const depth = Math.max(1, Math.ceil(Math.log(epsilon) / Math.log(Number(going!.outOf) / Number(sides))));
  refuseAbove(depth, MAX_EXPLOSIONS);
  const ways = new Map<Result, bigint>();
  for (let rolled = 1, chains = certain(none); rolled <= depth; rolled++) {
    const unrolled = sides ** BigInt(depth - rolled);
    for (const [result, count] of combined(chains, stopping!, add, MAX_OUTCOMES).ways)
      addWays(ways, result, count * unrolled);
    refuseAbove(ways.size, MAX_OUTCOMES);
    chains = combined(chains, going!, add, MAX_OUTCOMES);
  }
  return { ways, outOf: sides ** BigInt(depth) };
}

/** What becomes of a die that a reroll or an explosion picks. Every face is out of the same number. */
function sequelOf(die: DieShape, treatment: Treatment, epsilon: number): (face: number) => Ways<Multiset> {
  const { word, faces } = treatment;
  if (word === "!!") {
    const added = explosions(die, treatment, epsilon, 0, (sum, face) => sum + face);
    return (face) => mapped(added, (sum) => String(face + sum));
  }
  const drawn =
    word === "!" || word === "!p"
      ? explosions(die, treatment, epsilon, "", (multiset, face) =>
          together(multiset, String(word === "!p" ? face - 1 : face)),
        )
      : mapped(
          sidesOf(die, (face) => word !== "r" || !shows(faces, face)),
          String,
        );
  return word === "r" || word === "ro"
    ? () => drawn
    : (face) => mapped(drawn, (multiset) => together(multiset, String(face)));
}

function treated(multisets: Ways<Multiset>, die: DieShape, treatment: Treatment, epsilon: number): Ways<Multiset> {
  if (treatment.word === "cs") return multisets;
  if (kept(treatment, [])) return mapped(multisets, (multiset) => kept(treatment, facesIn(multiset))!.join());
  const { adjustment } = treatment;
  if (adjustment)
    return mapped(multisets, (multiset) => multisetOf(facesIn(multiset).map((face) => adjusted(face, adjustment))));
  let sequel: ReturnType<typeof sequelOf> | undefined;
  let work = 0;
  const results = [...multisets.ways].map(([multiset, count]) => {
    const faces = facesIn(multiset);
    let result = certain(multisetOf(faces.filter((face) => !shows(treatment.faces, face))));
    for (const face of faces) {
      if (!shows(treatment.faces, face)) continue;
      const next = (sequel ??= sequelOf(die, treatment, epsilon))(face);
      refuseAbove((work += result.ways.size * next.ways.size), MAX_OUTCOMES);
      result = combined(result, next, together);
    }
    return { count, ...result };
  });
  // Each is out of a power of one number, so the largest is a multiple of them all.
  const outOf = results.reduce((most, result) => (result.outOf > most ? result.outOf : most), 1n);
  const ways = new Map<Multiset, bigint>();
  for (const result of results)
    for (const [multiset, count] of result.ways) addWays(ways, multiset, (count * result.count * outOf) / result.outOf);
  return { ways, outOf: multisets.outOf * outOf };
}

/** How many sets of faces a pool has before any is rolled again. */
export function multisetCount({ die, toRoll }: Pool): number {
  let sets = 1;
  for (let index = 1; index <= toRoll; index++) sets = (sets * (die.sides - 1 + index)) / index;
  return sets;
}

function multisetsOf(pool: Pool): Ways<Multiset> {
  refuseAbove(multisetCount(pool) * Math.max(1, pool.toRoll / 10), MAX_OUTCOMES);
  const { ways: sides, outOf } = sidesOf(pool.die);
  const faces = [...sides.keys()].sort(ascending);
  let sets = [{ faces: [] as number[], ways: 1n, side: 0, run: 0 }];
  for (let index = 1; index <= pool.toRoll; index++) {
    sets = sets.flatMap((set) =>
      faces.slice(set.side).map((face, step) => {
        const run = step === 0 ? set.run + 1 : 1;
        const ways = (set.ways * sides.get(face)! * BigInt(index)) / BigInt(run);
        return { faces: [...set.faces, face], ways, side: set.side + step, run };
      }),
    );
  }
  return {
    ways: new Map(sets.map((set) => [multisetOf([...pool.down, ...set.faces]), set.ways])),
    outOf: outOf ** BigInt(pool.toRoll),
  };
}

/** The chance that each die may leave unresolved, so that its pool leaves no more than `epsilon`. */
export const epsilonPerDie = ({ toRoll, down }: Pool, epsilon: number): number =>
  epsilon / Math.max(1, toRoll + down.length);

export function outcomesOfPool(pool: Pool, epsilonOfDie: number): Ways<Pool> {
  const { die, treatments } = pool;
  const multisets = treatments.reduce(
    (soFar, treatment) => treated(soFar, die, treatment, epsilonOfDie),
    multisetsOf(pool),
  );
  const counting = treatments.findLast(({ word }) => word === "cs")?.faces ?? pool.counting;
  return mapped(multisets, (multiset) => ({ die, down: facesIn(multiset), toRoll: 0, treatments: [], counting }));
}

/** Every hand that can be drawn: a multivariate hypergeometric distribution. */
function handsOf(pile: Pile, count: number): Ways<Dice> {
  const binomials = pascal();
  let later = sizeOf(pile);
  const outOf = binomials(later)[count]!;
  // Counting the hands first refuses a large draw before any is built.
  const sizes = pile.reduce(
    (counts, { copies }) =>
      counts.map((_, size) => counts.slice(Math.max(0, size - copies), size + 1).reduce((a, b) => a + b)),
    Array.from({ length: count + 1 }, (_, size): number => (size === 0 ? 1 : 0)),
  );
  refuseAbove(sizes[count]!, MAX_OUTCOMES);
  let hands = [{ cards: [] as Pile, left: count, ways: 1n }];
  for (const { card, copies } of pile) {
    later -= copies;
    hands = hands.flatMap(({ cards, left, ways }) =>
      binomials(copies).flatMap((picks, taken) =>
        taken > left || left - taken > later
          ? []
          : { cards: taken > 0 ? [...cards, { card, copies: taken }] : cards, left: left - taken, ways: ways * picks },
      ),
    );
  }
  return { ways: new Map(hands.map(({ cards, ways }) => [handOf(cards), ways])), outOf };
}

export function outcomesOf(dice: Dice, epsilon: number): Ways<Dice> {
  if (typeof dice === "number") return certain(dice);
  if (isPool(dice) && dice.die.pile) return handsOf(dice.die.pile, dice.toRoll);
  if (isPool(dice)) return outcomesOfPool(dice, epsilonPerDie(dice, epsilon));
  const { operator } = dice;
  return allOf(outcomesOf(dice.left, epsilon), outcomesOf(dice.right, epsilon), (left, right) => ({
    operator,
    left,
    right,
  }));
}

export const allOf = <A, B, To>(left: Ways<A>, right: Ways<B>, join: (a: A, b: B) => To): Ways<To> =>
  combined(left, right, join, MAX_OUTCOMES);
