// Counting the ways that dice can fall, in whole numbers.

/** The work would pass a limit, so the answer must be sampled. */
export class WorkLimitExceeded extends Error {}

export function refuseAbove(work: number, most: number): void {
  if (work > most) throw new WorkLimitExceeded();
}

/** Multiplications of small numbers that one count may take: about half a second. */
export const MAX_WORK = 8_000_000;

/** What one multiplication costs, where counts run up to `outOf`. */
export const costOf = (outOf: bigint): number => 1 + outOf.toString(16).length / 150;

/** The ways add up to less than `outOf` when dice can explode without end. */
export interface Ways<Result> {
  ways: Map<Result, bigint>;
  outOf: bigint;
}

export function addWays<Result>(ways: Map<Result, bigint>, result: Result, count: bigint): void {
  const earlier = ways.get(result);
  ways.set(result, earlier === undefined ? count : earlier + count);
}

export function mapped<From, To>({ ways, outOf }: Ways<From>, change: (result: From) => To): Ways<To> {
  const changed = new Map<To, bigint>();
  for (const [result, count] of ways) addWays(changed, change(result), count);
  return { ways: changed, outOf };
}

/** Two things that fall independently. */
export function combined<A, B, To>(left: Ways<A>, right: Ways<B>, join: (a: A, b: B) => To, most = MAX_WORK): Ways<To> {
  const outOf = left.outOf * right.outOf;
  refuseAbove(left.ways.size * right.ways.size * costOf(outOf), most);
  const ways = new Map<To, bigint>();
  for (const [a, first] of left.ways) for (const [b, second] of right.ways) addWays(ways, join(a, b), first * second);
  return { ways, outOf };
}

/** `base` to the powers 0 to `most`. */
export function powersOf(base: bigint, most: number): bigint[] {
  const powers = [1n];
  for (let power = 0; power < most; power++) powers.push(powers[power]! * base);
  return powers;
}

/** How many ways there are to pick 0, 1, 2 and so on of `count`. */
function rowOf(count: number): bigint[] {
  const row = [1n];
  for (let picked = 0; picked < count; picked++) row.push((row[picked]! * BigInt(count - picked)) / BigInt(picked + 1));
  return row;
}

/** Gives rows of Pascal's triangle, each worked out once. */
export function pascal(): (count: number) => bigint[] {
  const rows = new Map<number, bigint[]>();
  return (count) => rows.get(count) ?? rows.set(count, rowOf(count)).get(count)!;
}
