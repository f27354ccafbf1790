// Reads large pools face by face, from the highest down. At each face only two things matter: how many dice of each
// pool have been placed, and what each reading has made of them so far.
import { type Dice, type DieShape, isPool, type Pool, shows } from "../dice.ts";
import { type DiceView, facesPicked, type Picking, type Reading, symbolsOn } from "../readings.ts";
import { asIidPool, type IidPool } from "./iid.ts";
import { addWays, costOf, mapped, MAX_WORK, pascal, powersOf, refuseAbove, type Ways } from "./ways.ts";

/** The dice of one pool that a reading looks at. */
interface PoolSlice extends Pick<IidPool, "from" | "to" | "counting"> {
  pool: number;
  die: DieShape;
  picks: Picking[];
}

/** `before` and `after` say how many dice of each pool are placed before this face, and with it. */
type Fold = (face: number) => (soFar: number, before: readonly number[], after: readonly number[]) => number;

const NONE = -(2 ** 40);
const overlap = (from: number, to: number, low: number, high: number): number =>
  Math.max(0, Math.min(to, high) - Math.max(from, low));
const clamped = (placed: number, { from, to }: PoolSlice): number => overlap(0, placed, from, to);
const fits = (picks: readonly Picking[], die: DieShape, face: number): boolean =>
  picks.every((pick) => shows(facesPicked(pick, die), face));

class PoolSlices {
  readonly pools: IidPool[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly rollOf: (id: number) => Dice;
  private readonly epsilon: number;

  constructor(rollOf: (id: number) => Dice, epsilon: number) {
    this.rollOf = rollOf;
    this.epsilon = epsilon;
  }

  private ofPool(pool: Pool, path: string): PoolSlice[] | undefined {
    const dice = this.indexes.has(path) ? this.pools[this.indexes.get(path)!] : asIidPool(pool, this.epsilon);
    if (!dice?.single) return undefined;
    if (!this.indexes.has(path)) this.indexes.set(path, this.pools.push(dice) - 1);
    return [
      {
        pool: this.indexes.get(path)!,
        die: pool.die,
        from: dice.from,
        to: dice.to,
        counting: dice.counting,
        picks: [],
      },
    ];
  }

  /** With `summed`, only what a total would simply add up. */
  private ofDice(dice: Dice, path: string, summed: boolean): PoolSlice[] | undefined {
    if (typeof dice === "number") return summed && dice !== 0 ? undefined : [];
    if (isPool(dice)) return this.ofPool(dice, path);
    const left = this.ofDice(dice.left, `${path}<`, summed);
    const right = this.ofDice(dice.right, `${path}>`, summed);
    return left && right && (!summed || dice.operator === "+") ? [...left, ...right] : undefined;
  }

  of(view: DiceView, summed = false): PoolSlice[] | undefined {
    if (typeof view === "number") return this.ofDice(this.rollOf(view), String(view), summed);
    if ("operator" in view) {
      const left = this.of(view.left, summed);
      const right = this.of(view.right, summed);
      return left && right && (!summed || view.operator === "+") ? [...left, ...right] : undefined;
    }
    const parts = this.of(view.of)?.map((part) => ({ ...part, counting: undefined }));
    if ("pick" in view) return parts?.map((part) => ({ ...part, picks: [...part.picks, view.pick] }));
    const part = whole(parts);
    const count = Math.max(0, view.count);
    return (
      part && [
        view.keep === "highest"
          ? { ...part, to: Math.min(part.to, part.from + count) }
          : { ...part, from: Math.max(part.from, part.to - count) },
      ]
    );
  }
}

/** One pool, of which each die's position is known. */
const whole = (parts: PoolSlice[] | undefined): PoolSlice | undefined =>
  parts?.length === 1 && parts[0]!.picks.length === 0 ? parts[0] : undefined;

function pairsFold({ comparison, of, against }: Reading & { read: "pairs" }, all: PoolSlices): Fold | undefined {
  const left = whole(all.of(of));
  const right = whole(all.of(against));
  if (!left || !right) return undefined;
  const [high, low] = comparison.startsWith("<") ? [right, left] : [left, right];
  // A pair is settled when its `low` die is placed, by whether the other was placed earlier or is placed now.
  return () => (soFar, before, after) =>
    soFar +
    overlap(
      clamped(before[low.pool]!, low),
      clamped(after[low.pool]!, low),
      comparison === "=" ? clamped(before[high.pool]!, high) : 0,
      clamped((comparison.includes("=") ? after : before)[high.pool]!, high),
    );
}

function foldOf(reading: Reading, all: PoolSlices): { fold: Fold; start: number } | undefined {
  if (reading.read === "pairs") {
    const fold = pairsFold(reading, all);
    return fold && { fold, start: 0 };
  }
  const { read, of, pick } = reading;
  const parts = all.of(of, read === "total" && pick === undefined);
  if (!parts) return undefined;
  /** What a die adds. For `all`, one that is not picked counts against. */
  const worth = ({ die, picks, counting }: PoolSlice, face: number): number => {
    if (!fits(picks, die, face)) return 0;
    if (pick !== undefined && !fits([pick], die, face)) return read === "all" ? NONE : 0;
    if (typeof pick === "string" && (read === "count" || read === "total")) return symbolsOn(die, face, pick);
    return read !== "total" ? 1 : counting && pick === undefined ? Number(shows(counting, face)) : face;
  };
  const fold: Fold = (face) => {
    const worths = parts.map((part) => worth(part, face));
    return (soFar, before, after) => {
      let amount = 0;
      for (let index = 0; index < parts.length; index++) {
        const { pool, from, to } = parts[index]!;
        amount += worths[index]! * overlap(before[pool]!, after[pool]!, from, to);
      }
      if (amount === 0) return soFar;
      if (read === "matches") return Math.max(soFar, amount);
      if (read === "total" || read === "count") return soFar + amount;
      if (read === "any" || read === "all") return soFar === NONE || amount < 0 ? NONE : 1;
      return read === "lowest" || soFar === NONE ? face : soFar;
    };
  };
  return { fold, start: read === "highest" || read === "lowest" ? NONE : 0 };
}

/** Several readings as one, whose results stand in `lists`. */
function jointly(folds: readonly Fold[], lists: number[][]): Fold {
  const ids = new Map<string, number>();
  return (face) => {
    const steps = folds.map((fold) => fold(face));
    return (soFar, before, after) => {
      const list = steps.map((step, index) => step(lists[soFar]![index]!, before, after));
      const key = list.join();
      if (!ids.has(key)) ids.set(key, lists.push(list) - 1);
      return ids.get(key)!;
    };
  };
}

function walkFaces(pools: readonly IidPool[], fold: Fold, start: number, cost: number): Ways<number> {
  const outOf = pools.reduce((product, { one, count }) => product * one.outOf ** BigInt(count), 1n);
  const sides = pools.map(({ one }) => mapped(one, ({ down }) => down[0]!).ways);
  const faces = [...new Set(sides.flatMap((ways) => [...ways.keys()]))].sort((a, b) => b - a);
  const lowest = sides.map((ways) => faces.findLast((face) => ways.has(face)));
  const strides = pools.map((_, index) =>
    pools.slice(0, index).reduce((product, { count }) => product * (count + 1), 1),
  );
  const most = MAX_WORK / cost / costOf(outOf);
  let states = new Map([[0, new Map([[start, 1n]])]]);
  const binomials = pascal();
  let work = 0;
  for (const face of faces) {
    const step = fold(face);
    const next = new Map<number, Map<number, bigint>>();
    const powers = pools.map(({ count }, pool) => powersOf(sides[pool]!.get(face) ?? 0n, count));
    for (const [placed, results] of states) {
      const before = pools.map(({ count }, pool) => Math.floor(placed / strides[pool]!) % (count + 1));
      const after = [...before];
      const place = (pool: number, key: number, ways: bigint): void => {
        if (pool === pools.length) {
          refuseAbove((work += results.size + 2), most);
          const into = next.get(key) ?? next.set(key, new Map()).get(key)!;
          for (const [soFar, count] of results) addWays(into, step(soFar, before, after), count * ways);
          return;
        }
        const left = pools[pool]!.count - before[pool]!;
        const picks = binomials(left);
        for (let count = face === lowest[pool] ? left : 0; count <= left && powers[pool]![count]; count++) {
          after[pool] = before[pool]! + count;
          place(pool + 1, key + count * strides[pool]!, ways * picks[count]! * powers[pool]![count]!);
        }
      };
      place(0, placed, 1n);
    }
    states = next;
  }
  return { ways: [...states.values()][0]!, outOf };
}

/** The joint answers, with commas between. Undefined if a reading is not of a sort that can be read this way. */
export function faceByFace(
  readings: readonly Reading[],
  rollOf: (id: number) => Dice,
  epsilon: number,
): Ways<string> | undefined {
  const parts = new PoolSlices(rollOf, epsilon);
  const folds = readings.flatMap((reading) => foldOf(reading, parts) ?? []);
  if (folds.length < readings.length) return undefined;
  const finished = (result: number): number => (result === NONE ? 0 : result);
  const [only] = folds;
  if (only && folds.length === 1)
    return mapped(walkFaces(parts.pools, only.fold, only.start, 1), (result) => String(finished(result)));
  const lists = [folds.map(({ start }) => start)];
  const joint = jointly(
    folds.map(({ fold }) => fold),
    lists,
  );
  return mapped(walkFaces(parts.pools, joint, 0, 4), (id) => lists[id]!.map(finished).join());
}
