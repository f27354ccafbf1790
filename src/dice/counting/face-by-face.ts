// The general exact method for pools and hands: dynamic programming over the faces in order (Liu, "Icepool: Efficient
// Computation of Dice Pool Probabilities", 2022). At each face only two things matter: how many dice of each pool are
// still to be placed, and the state of the readings so far. Rolls that agree on both are counted together.
//
// For `highest(3d6)`, face 6 takes 0, 1, 2 or 3 dice, in C(3, k) ways. With any at all the answer is settled, and the
// other dice may show any of the 5 lower faces. With none, 3 dice go on to face 5.
import type { Dice } from "../dice.ts";
import type { DiceView, Picking } from "../views.ts";
import { type CappedReading, type Fold, foldOf } from "./folds.ts";
import { type CardDetail, type Source, Streams } from "./streams.ts";
import { costOf, MAX_WORK, pascal, refuseAbove, type Ways } from "./ways.ts";

/** One way to place some of the remaining dice on a face. */
interface Placing {
  /** By channel. */
  counts: number[];
  /** The same for equal `counts`. */
  id: number;
  ways: bigint;
  /** The dice then left of each source, as the digits of one number. */
  left: number;
  /** `ways`, times the ways that the dice left can fall on later faces. */
  waysToEnd: bigint;
}

/** Working out a step of the readings costs as much as this many multiplications. */
const STEP_COST = 10;

class FaceWalk {
  private readonly streams: Streams;
  private readonly folds: readonly Fold[];
  private readonly binomials = pascal();
  /** By source: the ways of one die, or the cards, on the faces still to come. */
  private readonly later: bigint[];
  private readonly strides: number[] = [1];
  private work = 0;
  private readonly most: number;
  private readonly outOf: bigint;

  constructor(streams: Streams, folds: readonly Fold[]) {
    const { sources } = streams;
    this.streams = streams;
    this.folds = folds;
    this.later = sources.map(({ channels }) =>
      channels.flatMap((channel) => [...streams.channels[channel]!.weights.values()]).reduce((a, b) => a + b, 0n),
    );
    for (const { sort, count } of sources)
      this.strides.push(this.strides.at(-1)! * (sort === "landed" ? 1 : count + 1));
    refuseAbove(this.strides.at(-1)!, Number.MAX_SAFE_INTEGER);
    this.outOf = sources.reduce((product, source) => product * this.waysAmong(source, source.outOf, source.count), 1n);
    this.most = MAX_WORK / costOf(this.outOf);
  }

  /** The ways that `count` dice can fall among `weight` sides, or be drawn from `weight` cards. */
  private waysAmong({ sort }: Source, weight: bigint, count: number): bigint {
    return sort === "drawn"
      ? (this.binomials(Number(weight))[count] ?? 0n)
      : sort === "rolled"
        ? weight ** BigInt(count)
        : 1n;
  }

  private placingsOf(face: number, left: number, ids: Map<string, number>): Placing[] {
    const { sources, channels } = this.streams;
    const placings: Placing[] = [];
    const counts = channels.map(() => 0);
    const nextSource = (index: number, ways: bigint, rest: bigint, after: number): void => {
      const source = sources[index];
      if (!source) {
        refuseAbove((this.work += STEP_COST), this.most);
        const key = counts.join();
        if (!ids.has(key)) ids.set(key, ids.size);
        return void placings.push({
          counts: [...counts],
          id: ids.get(key)!,
          ways,
          left: after,
          waysToEnd: ways * rest,
        });
      }
      const stride = this.strides[index]!;
      const nextChannel = (at: number, dice: number, soFar: bigint): void => {
        const channel = source.channels[at];
        if (channel === undefined) {
          const toEnd = this.waysAmong(source, this.later[index]!, dice);
          if (toEnd > 0n) nextSource(index + 1, soFar, rest * toEnd, after + dice * stride);
          return;
        }
        const weight = channels[channel]!.weights.get(face) ?? 0n;
        if (source.sort === "landed") return ((counts[channel] = Number(weight)), nextChannel(at + 1, 0, soFar));
        for (let count = 0; count <= dice; count++) {
          const among = this.waysAmong(source, weight, count);
          if (among === 0n) break;
          counts[channel] = count;
          nextChannel(
            at + 1,
            dice - count,
            soFar * among * (source.sort === "rolled" ? this.binomials(dice)[count]! : 1n),
          );
        }
      };
      nextChannel(0, Math.floor(left / stride) % (this.strides[index + 1]! / stride), ways);
    };
    nextSource(0, 1n, 1n, 0);
    return placings;
  }

  run(): Ways<readonly number[]> {
    const { streams, folds } = this;
    const { sources, channels } = streams;
    const faces = [...new Set(channels.flatMap(({ weights }) => [...weights.keys()]))];
    faces.sort((a, b) => (streams.descending ? b - a : a - b));
    const answersOf = (state: readonly number[]): number[] => folds.map((fold) => fold.answer(state));
    if (faces.length === 0) return { ways: new Map([[answersOf(streams.start), 1n]]), outOf: 1n };
    const answerIds = new Map<string, number>();
    const answers: number[][] = [];
    const answerWays: bigint[] = [];
    let states = [streams.start];
    /** By the dice left, then by state. */
    let reached = new Map([[this.strides.at(-1)! - 1, new Map([[0, 1n]])]]);
    for (const face of faces) {
      sources.forEach((source, index) => {
        for (const channel of source.channels) this.later[index]! -= channels[channel]!.weights.get(face) ?? 0n;
      });
      const placingIds = new Map<string, number>();
      const stateIds = new Map<string, number>();
      const nextStates: number[][] = [];
      const next: typeof reached = new Map();
      /** The id of the next state, or the complement of the id of the answers if they are settled. */
      const step = (from: number, counts: readonly number[]): number => {
        const state = states[from]!.slice();
        let settled = true;
        for (const fold of folds) {
          fold.take(face, counts, state);
          settled &&= fold.isSettled(face, state);
        }
        this.work += STEP_COST * folds.length;
        settled ||= face === faces.at(-1);
        const cells = settled ? answersOf(state) : state;
        const ids = settled ? answerIds : stateIds;
        const key = cells.join();
        let id = ids.get(key);
        if (id === undefined) ids.set(key, (id = (settled ? answers : nextStates).push(cells) - 1));
        return settled ? ~id : id;
      };
      // A step does not depend on the dice that are left, so each is worked out once.
      const steps: (number | undefined)[][] = [];
      for (const [left, waysByState] of reached) {
        for (const placing of this.placingsOf(face, left, placingIds)) {
          refuseAbove((this.work += waysByState.size), this.most);
          const known = (steps[placing.id] ??= Array<number | undefined>(states.length));
          let into = next.get(placing.left);
          waysByState.forEach((ways, from) => {
            const to = (known[from] ??= step(from, placing.counts));
            if (to < 0) return void (answerWays[~to] = (answerWays[~to] ?? 0n) + ways * placing.waysToEnd);
            if (!into) next.set(placing.left, (into = new Map()));
            into.set(to, (into.get(to) ?? 0n) + ways * placing.ways);
          });
        }
      }
      states = nextStates;
      reached = next;
    }
    return { ways: new Map(answers.map((row, id) => [row, answerWays[id]!])), outOf: this.outOf };
  }
}

function detailOf(readings: readonly CappedReading[]): CardDetail {
  const detail = { symbols: new Set<string>(), numbers: false };
  const seePick = (pick: Picking): void => {
    if (typeof pick === "string") detail.symbols.add(pick);
    else if ("not" in pick) seePick(pick.not);
    else if ("symbols" in pick) pick.symbols.forEach(seePick);
    else detail.numbers = true;
  };
  const seeView = (view: DiceView): void => {
    if (typeof view === "number") return;
    if ("operator" in view) return [view.left, view.right].forEach(seeView);
    if ("pick" in view) seePick(view.pick);
    else detail.numbers = true;
    ("without" in view ? [view.of, view.without] : [view.of]).forEach(seeView);
  };
  for (const reading of readings) {
    detail.numbers ||= !["count", "any", "all"].includes(reading.read);
    if ("pick" in reading && reading.pick !== undefined) seePick(reading.pick);
    (reading.read === "pairs" ? [reading.of, reading.against] : [reading.of]).forEach(seeView);
  }
  return detail;
}

/** The joint answers. Undefined if a reading is not of a sort that can be read this way. */
export function faceByFace(
  readings: readonly CappedReading[],
  rollOf: (id: number) => Dice,
  epsilon: number,
): Ways<readonly number[]> | undefined {
  for (const descending of [true, false]) {
    const streams = new Streams(rollOf, epsilon, detailOf(readings), descending);
    const folds = readings.flatMap((reading) => foldOf(reading, streams) ?? []);
    if (folds.length === readings.length) return new FaceWalk(streams, folds).run();
  }
  return undefined;
}
