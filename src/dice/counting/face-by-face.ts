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
import { costOf, MAX_WORK, pascal, powersOf, refuseAbove, type Ways } from "./ways.ts";

/** One way to place some of the remaining dice on a face. Its numbers have a digit for each source. */
interface Placing {
  /** Which of the source's `splits` it is. */
  split: number;
  /** The dice that it places. */
  taken: number;
  ways: bigint;
}

/** One source at one face. */
class SourceAtFace {
  /** Each way for some dice to show this face: how many of each channel, and their ways. */
  readonly splits: { counts: number[]; taken: number; ways: bigint }[] = [{ counts: [], taken: 0, ways: 1n }];
  /** By the dice left: the ways that they can fall on later faces, if they can. */
  readonly waysLater: bigint[];
  private readonly source: Source;
  private readonly stride: number;
  private readonly binomials: (count: number) => bigint[];
  private readonly placings: Placing[][] = [];

  /** `weights` are those of its channels on this face, and `later` their sum over the faces to come. */
  constructor(
    source: Source,
    stride: number,
    weights: readonly bigint[],
    later: bigint,
    binomials: (count: number) => bigint[],
  ) {
    const { sort, count } = source;
    const waysAmong = (weight: bigint): bigint[] =>
      sort === "drawn"
        ? binomials(Number(weight))
        : sort === "landed" || weight === 0n
          ? [1n]
          : powersOf(weight, count);
    this.source = source;
    this.stride = stride;
    this.binomials = binomials;
    this.waysLater = waysAmong(later);
    for (const weight of weights) {
      const among = waysAmong(weight);
      for (const { counts, taken, ways } of this.splits.splice(0))
        for (let added = 0; added < among.length && taken + added <= count; added++)
          this.splits.push({
            counts: counts.concat(sort === "landed" ? Number(weight) : added),
            taken: taken + added,
            ways: ways * among[added]!,
          });
      refuseAbove(this.splits.length * STEP_COST, MAX_WORK);
    }
  }

  placingsOf(dice: number): Placing[] {
    if (this.placings[dice]) return this.placings[dice];
    const picks = this.source.sort === "rolled" ? this.binomials(dice) : undefined;
    const placings: Placing[] = [];
    this.splits.forEach(({ taken, ways }, split) => {
      if (this.waysLater[dice - taken])
        placings.push({ split, taken: taken * this.stride, ways: picks ? ways * picks[taken]! : ways });
    });
    return (this.placings[dice] = placings);
  }
}

/** Working out a step of the readings costs as much as this many multiplications. */
const STEP_COST = 10;

/** Numbers rows of cells from 0, in the order in which they are met. Rows are found by hashing, with linear probing. */
class RowTable {
  readonly rows: number[][] = [];
  private readonly ids = new Map<number, number>();

  idOf(row: readonly number[]): number {
    let hash = 0;
    for (let at = 0; at < row.length; at++) hash = (hash * 509 + row[at]!) & 0xfffffff;
    for (; ; hash++) {
      const id = this.ids.get(hash);
      if (id === undefined) {
        this.ids.set(hash, this.rows.length);
        return this.rows.push(row.slice()) - 1;
      }
      const other = this.rows[id]!;
      let at = 0;
      while (at < row.length && other[at] === row[at]) at++;
      if (at === row.length) return id;
    }
  }
}

/** The rolls that have the same dice left: the states that they are in, and by state the ways to get there. */
interface Bucket {
  states: number[];
  ways: bigint[];
}

/** By the dice left. */
type Frontier = Map<number, Bucket>;

class FaceWalk {
  private readonly streams: Streams;
  private readonly folds: readonly Fold[];
  private readonly deciders: CappedReading["decides"][];
  private readonly binomials = pascal();
  private readonly strides: number[] = [1];
  private readonly answers = new RowTable();
  private readonly answerWays: bigint[] = [];
  private states: number[][];
  private work = 0;
  private readonly most: number;
  private readonly outOf: bigint;

  constructor(streams: Streams, folds: readonly Fold[], readings: readonly CappedReading[]) {
    this.streams = streams;
    this.deciders = readings.map(({ decides }) => decides);
    this.folds = folds;
    this.states = [streams.start];
    this.outOf = 1n;
    for (const { sort, count, outOf } of streams.sources) {
      this.strides.push(this.strides.at(-1)! * (sort === "landed" ? 1 : count + 1));
      this.outOf *= sort === "drawn" ? this.binomials(Number(outOf))[count]! : outOf ** BigInt(count);
    }
    refuseAbove(this.strides.at(-1)!, Number.MAX_SAFE_INTEGER);
    this.most = MAX_WORK / costOf(this.outOf);
  }

  private diceOf(left: number, source: number): number {
    return Math.floor((left % this.strides[source + 1]!) / this.strides[source]!);
  }

  /** The joint placings of the sources of one stage. */
  private placingsOf(stage: readonly number[], sources: readonly SourceAtFace[], left: number): Placing[] {
    let placings = sources[stage[0]!]!.placingsOf(this.diceOf(left, stage[0]!));
    let splits = sources[stage[0]!]!.splits.length;
    for (let at = 1; at < stage.length; splits *= sources[stage[at++]!]!.splits.length) {
      const own = sources[stage[at]!]!.placingsOf(this.diceOf(left, stage[at]!));
      const joint: Placing[] = [];
      refuseAbove((this.work += 2 * placings.length * own.length), this.most);
      for (const first of placings)
        for (const { split, taken, ways } of own)
          joint.push({ split: first.split + split * splits, taken: first.taken + taken, ways: first.ways * ways });
      placings = joint;
    }
    return placings;
  }

  /** By channel, how many dice a joint split places. */
  private countsOf(stage: readonly number[], sources: readonly SourceAtFace[], split: number): number[] {
    const all = Array<number>(this.streams.channels.length).fill(0);
    for (const source of stage) {
      const { splits } = sources[source]!;
      const { counts } = splits[split % splits.length]!;
      const { channels } = this.streams.sources[source]!;
      for (let at = 0; at < counts.length; at++) all[channels[at]!] = counts[at]!;
      split = Math.floor(split / splits.length);
    }
    return all;
  }

  /** Places the dice of one stage on a face. All dice of the face `done` are then placed, or all dice if it is missing. */
  private pass(face: number, stage: number[], sources: SourceAtFace[], frontier: Frontier, done?: number): Frontier {
    const { folds, deciders, states, answers, answerWays } = this;
    const nextStates = new RowTable();
    const next: Frontier = new Map();
    const state = this.streams.start.slice();
    const answer = folds.map(() => 0);
    /** The id of the next state, or the complement of the id of the answers if they are settled. */
    const step = (from: readonly number[], counts: readonly number[]): number => {
      let settled = true;
      let decided = false;
      for (let at = 0; at < from.length; at++) state[at] = from[at]!;
      for (let at = 0; at < folds.length; at++) {
        const fold = folds[at]!;
        const decides = deciders[at];
        fold.take(face, counts, state);
        if (done === undefined || !(settled || decides)) continue;
        if (!fold.isSettled(done, state)) settled = false;
        else if (decides?.(fold.answer(state))) decided = true;
      }
      this.work += STEP_COST * folds.length;
      if (!settled && !decided) return nextStates.idOf(state);
      for (let at = 0; at < folds.length; at++) answer[at] = folds[at]!.answer(state);
      return ~answers.idOf(answer);
    };
    // A step does not depend on the dice that are left, so each is worked out once.
    const steps = new Map<number, { counts: number[]; to: (number | undefined)[] }>();
    /** By the dice left: the ways that they can fall on later faces. */
    const laters = new Map<number, bigint>();
    const laterOf = (left: number): bigint => {
      const ways = sources.reduce((all, { waysLater }, at) => all * (waysLater[this.diceOf(left, at)] ?? 0n), 1n);
      return (laters.set(left, ways), ways);
    };
    frontier.forEach(({ states: froms, ways: waysOf }, left) => {
      const placings = this.placingsOf(stage, sources, left);
      refuseAbove((this.work += froms.length * placings.length), this.most);
      for (let index = 0; index < placings.length; index++) {
        const { split, taken, ways } = placings[index]!;
        let known = steps.get(split);
        if (!known) steps.set(split, (known = { counts: this.countsOf(stage, sources, split), to: [] }));
        let into = next.get(left - taken);
        let toEnd: bigint | undefined;
        for (let at = 0; at < froms.length; at++) {
          const from = froms[at]!;
          const to = (known.to[from] ??= step(states[from]!, known.counts));
          if (to < 0) {
            toEnd ??= ways * (laters.get(left - taken) ?? laterOf(left - taken));
            answerWays[~to] = (answerWays[~to] ?? 0n) + waysOf[from]! * toEnd;
            continue;
          }
          if (!into) next.set(left - taken, (into = { states: [], ways: [] }));
          const earlier = into.ways[to];
          if (earlier === undefined) into.states.push(to);
          into.ways[to] = earlier === undefined ? waysOf[from]! * ways : earlier + waysOf[from]! * ways;
        }
        refuseAbove(this.work, this.most);
      }
    });
    this.states = nextStates.rows;
    return next;
  }

  run(): Ways<readonly number[]> {
    const { streams, folds, binomials, strides } = this;
    const weights = streams.sources.map(({ channels }) =>
      channels.map((channel) => streams.channels[channel]!.weights),
    );
    const faces = [...new Set(weights.flat().flatMap((byFace) => [...byFace.keys()]))];
    faces.sort((a, b) => (streams.descending ? b - a : a - b));
    if (faces.length === 0)
      return { ways: new Map([[folds.map((fold) => fold.answer(streams.start)), 1n]]), outOf: 1n };
    const later = weights.map((own) => own.flatMap((byFace) => [...byFace.values()]).reduce((a, b) => a + b, 0n));
    const sourceAt = (index: number, face: number): SourceAtFace => {
      const here = weights[index]!.map((byFace) => byFace.get(face) ?? 0n);
      for (const weight of here) later[index]! -= weight;
      return new SourceAtFace(streams.sources[index]!, strides[index]!, here, later[index]!, binomials);
    };
    const sources = weights.map((_, index) => sourceAt(index, NaN));
    const stages = streams.stages();
    let frontier: Frontier = new Map([[strides.at(-1)! - 1, { states: [0], ways: [1n] }]]);
    for (const face of faces) {
      const present = stages.filter((stage) => stage.some((index) => weights[index]!.some((own) => own.has(face))));
      for (const stage of present) {
        if (frontier.size === 0) break;
        for (const index of stage) sources[index] = sourceAt(index, face);
        const before = streams.descending ? face + 1 : face - 1;
        const done = stage !== present.at(-1) ? before : face === faces.at(-1) ? undefined : face;
        frontier = this.pass(face, stage, sources, frontier, done);
      }
    }
    return { ways: new Map(this.answers.rows.map((row, id) => [row, this.answerWays[id]!])), outOf: this.outOf };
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
    if (folds.length === readings.length) return new FaceWalk(streams, folds, readings).run();
  }
  return undefined;
}
