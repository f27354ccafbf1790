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
  /** The dice then left. */
  left: number;
  ways: bigint;
  /** The ways that the dice left can fall on later faces. */
  later: bigint;
}

/** One source at one face. */
class SourceAtFace {
  /** Each way for some dice to show this face: how many of each channel, and their ways. */
  readonly splits: { counts: number[]; taken: number; ways: bigint }[] = [{ counts: [], taken: 0, ways: 1n }];
  private readonly source: Source;
  private readonly waysLater: bigint[];
  private readonly binomials: (count: number) => bigint[];
  private readonly placings: Placing[][] = [];

  /** `weights` are those of its channels on this face, and `later` their sum over the faces to come. */
  constructor(source: Source, weights: readonly bigint[], later: bigint, binomials: (count: number) => bigint[]) {
    const { sort, count } = source;
    const waysAmong = (weight: bigint): bigint[] =>
      sort === "drawn"
        ? binomials(Number(weight))
        : sort === "landed" || weight === 0n
          ? [1n]
          : powersOf(weight, count);
    this.source = source;
    this.binomials = binomials;
    this.waysLater = waysAmong(later);
    for (const weight of weights) {
      const among = waysAmong(weight);
      this.splits = this.splits.flatMap(({ counts, taken, ways }) =>
        among.slice(0, count - taken + 1).map((more, added) => ({
          counts: [...counts, sort === "landed" ? Number(weight) : added],
          taken: taken + added,
          ways: ways * more,
        })),
      );
      refuseAbove(this.splits.length * STEP_COST, MAX_WORK);
    }
  }

  placingsOf(dice: number): Placing[] {
    if (this.placings[dice]) return this.placings[dice];
    const picks = this.source.sort === "rolled" ? this.binomials(dice) : undefined;
    const placings: Placing[] = [];
    this.splits.forEach(({ taken, ways }, split) => {
      const later = this.waysLater[dice - taken];
      if (later) placings.push({ split, left: dice - taken, ways: picks ? ways * picks[taken]! : ways, later });
    });
    return (this.placings[dice] = placings);
  }
}

/** Working out a step of the readings costs as much as this many multiplications. */
const STEP_COST = 10;

/** Numbers rows of cells from 0, in the order in which they are met. */
class RowTable {
  readonly rows: number[][] = [];
  private readonly ids = new Map<string | number, number>();

  idOf(row: number[]): number {
    const key = row.length === 1 ? row[0]! : row.join();
    let id = this.ids.get(key);
    if (id === undefined) this.ids.set(key, (id = this.rows.push(row) - 1));
    return id;
  }
}

/** By the dice left, then by state: the ways to get there. */
type Frontier = Map<number, Map<number, bigint>>;

class FaceWalk {
  private readonly streams: Streams;
  private readonly folds: readonly Fold[];
  private readonly binomials = pascal();
  private readonly strides: number[] = [1];
  private readonly answers = new RowTable();
  private readonly answerWays: bigint[] = [];
  private states: number[][];
  private work = 0;
  private readonly most: number;
  private readonly outOf: bigint;

  constructor(streams: Streams, folds: readonly Fold[]) {
    this.streams = streams;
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

  private placingsOf(sources: readonly SourceAtFace[], left: number): Placing[] {
    const { strides } = this;
    const diceOf = (index: number): number => Math.floor((left % strides[index + 1]!) / strides[index]!);
    let placings = sources[0]!.placingsOf(diceOf(0));
    for (
      let index = 1, splits = sources[0]!.splits.length;
      index < sources.length;
      splits *= sources[index++]!.splits.length
    ) {
      const own = sources[index]!.placingsOf(diceOf(index));
      const joint: Placing[] = [];
      refuseAbove((this.work += 2 * placings.length * own.length), this.most);
      for (const first of placings)
        for (const { split, left: rest, ways, later } of own)
          joint.push({
            split: first.split + split * splits,
            left: first.left + rest * strides[index]!,
            ways: first.ways * ways,
            later: first.later * later,
          });
      placings = joint;
    }
    return placings;
  }

  private pass(face: number, sources: readonly SourceAtFace[], frontier: Frontier, isLast: boolean): Frontier {
    const { folds, states, answers, answerWays } = this;
    const nextStates = new RowTable();
    const next: Frontier = new Map();
    /** The id of the next state, or the complement of the id of the answers if they are settled. */
    const step = (from: number, counts: readonly number[]): number => {
      const state = states[from]!.slice();
      let settled = true;
      for (let at = 0; at < folds.length; at++) {
        folds[at]!.take(face, counts, state);
        settled &&= isLast || folds[at]!.isSettled(face, state);
      }
      this.work += STEP_COST * folds.length;
      return settled ? ~answers.idOf(folds.map((fold) => fold.answer(state))) : nextStates.idOf(state);
    };
    const countsOf = (split: number): number[] =>
      sources.flatMap(({ splits }) => {
        const { counts } = splits[split % splits.length]!;
        split = Math.floor(split / splits.length);
        return counts;
      });
    // A step does not depend on the dice that are left, so each is worked out once.
    const steps = new Map<number, { counts: number[]; from: (number | undefined)[] }>();
    for (const [left, waysByState] of frontier) {
      const froms = [...waysByState.keys()];
      const waysOf = [...waysByState.values()];
      for (const placing of this.placingsOf(sources, left)) {
        refuseAbove((this.work += froms.length), this.most);
        let known = steps.get(placing.split);
        if (!known) steps.set(placing.split, (known = { counts: countsOf(placing.split), from: [] }));
        let into = next.get(placing.left);
        let toEnd: bigint | undefined;
        for (let at = 0; at < froms.length; at++) {
          const to = (known.from[froms[at]!] ??= step(froms[at]!, known.counts));
          if (to < 0)
            answerWays[~to] = (answerWays[~to] ?? 0n) + waysOf[at]! * (toEnd ??= placing.ways * placing.later);
          else {
            if (!into) next.set(placing.left, (into = new Map()));
            into.set(to, (into.get(to) ?? 0n) + waysOf[at]! * placing.ways);
          }
        }
      }
    }
    this.states = nextStates.rows;
    return next;
  }

  run(): Ways<readonly number[]> {
    const { streams, folds, binomials } = this;
    const weights = streams.sources.map(({ channels }) =>
      channels.map((channel) => streams.channels[channel]!.weights),
    );
    const faces = [...new Set(weights.flat().flatMap((byFace) => [...byFace.keys()]))];
    faces.sort((a, b) => (streams.descending ? b - a : a - b));
    if (faces.length === 0)
      return { ways: new Map([[folds.map((fold) => fold.answer(streams.start)), 1n]]), outOf: 1n };
    const later = weights.map((own) => own.flatMap((byFace) => [...byFace.values()]).reduce((a, b) => a + b, 0n));
    let frontier: Frontier = new Map([[this.strides.at(-1)! - 1, new Map([[0, 1n]])]]);
    for (const face of faces) {
      const sources = streams.sources.map((source, index) => {
        const here = weights[index]!.map((byFace) => byFace.get(face) ?? 0n);
        for (const weight of here) later[index]! -= weight;
        return new SourceAtFace(source, here, later[index]!, binomials);
      });
      frontier = this.pass(face, sources, frontier, face === faces.at(-1));
      if (frontier.size === 0) break;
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
    if (folds.length === readings.length) return new FaceWalk(streams, folds).run();
  }
  return undefined;
}
