// Readings as folds over a stream: each takes in the dice of one face after another, in a few cells of state.
import { aggregated } from "../arithmetic.ts";
import { shows } from "../dice.ts";
import { keyOfPart, type PartTable, type SimpleReading } from "../readings.ts";
import { facesPicked, symbolsOn } from "../views.ts";
import { overlap, type Streams, totalCount } from "./streams.ts";

export interface Fold {
  take(face: number, counts: readonly number[], state: number[]): void;
  /** Whether no later face can change the answer. */
  isSettled(face: number, state: readonly number[]): boolean;
  answer(state: readonly number[]): number;
}

export type CappedReading = SimpleReading & {
  /** Its answers from here upwards need not be told apart. */
  cap?: number;
  /** Whether this answer settles the whole question, whatever the other readings come to. */
  decides?: (answer: number) => boolean;
};

/** Stands in a cell that has no number yet. */
const NONE = -(2 ** 40);
const orZero = (value: number): number => (value === NONE ? 0 : value);

function pairsFold({ comparison, of, against }: SimpleReading & { read: "pairs" }, streams: Streams): Fold | undefined {
  const left = streams.of(of);
  const right = streams.of(against);
  if (!left || !right || !streams.descending) return undefined;
  const [high, low] = comparison.startsWith("<") ? [right, left] : [left, right];
  streams.isSeparable &&= comparison !== "=";
  streams.precedences.push(comparison.includes("=") ? [high, low] : [low, high]);
  const winsTies = comparison.includes("=");
  /** How many more dice `high` has placed than `low`. */
  const lead = streams.cell(0);
  const wins = streams.cell(0);
  return {
    // A pair is settled when its `low` die is placed, by whether the other was placed earlier or is placed now.
    take(face, counts, state) {
      const highs = totalCount(high.take(face, counts, state));
      const lows = totalCount(low.take(face, counts, state));
      const before = state[lead]!;
      state[wins]! += overlap(0, lows, comparison === "=" ? before : 0, winsTies ? before + highs : before);
      state[lead] = before + highs - lows;
    },
    isSettled: (face, state) => low.isSpent(face, state),
    answer: (state) => state[wins]!,
  };
}

function partsFold({ of, aggregate, tables }: SimpleReading & { read: "parts" }, streams: Streams): Fold | undefined {
  const stream = streams.of(of);
  if (!stream) return undefined;
  streams.isSeparable = false;
  const result = streams.cell(NONE);
  /** The run that is still open: its latest face and its length. */
  const latest = streams.cell(0);
  const length = streams.cell(0);
  const runs = tables.filter(({ part }) => part === "run");
  const include = (soFar: number, { worths }: PartTable, lowest: number, size: number): number => {
    const worth = worths[keyOfPart(lowest, size)];
    return worth === undefined ? soFar : soFar === NONE ? worth : aggregated(aggregate, soFar, worth);
  };
  const withRunClosed = (state: readonly number[]): number => {
    const size = state[length]!;
    const lowest = streams.descending ? state[latest]! : state[latest]! - size + 1;
    let soFar = state[result]!;
    for (let at = 0; size > 0 && at < runs.length; at++) soFar = include(soFar, runs[at]!, lowest, size);
    return soFar;
  };
  return {
    take(face, counts, state) {
      const count = totalCount(stream.take(face, counts, state));
      if (count === 0 || Math.abs(face - state[latest]!) !== 1) {
        state[result] = withRunClosed(state);
        state[latest] = state[length] = 0;
      }
      if (count === 0) return;
      for (let at = 0; at < tables.length; at++) {
        const table = tables[at]!;
        if (table.part === "set") state[result] = include(state[result]!, table, face, count);
        for (let die = 0; table.part === "die" && die < count; die++)
          state[result] = include(state[result]!, table, face, 1);
      }
      if (runs.length === 0) return;
      state[latest] = face;
      state[length]!++;
    },
    isSettled: (face, state) => (aggregate === "any" && state[result] === 1) || stream.isSpent(face, state),
    answer: (state) => orZero(withRunClosed(state)),
  };
}

export function foldOf(reading: CappedReading, streams: Streams): Fold | undefined {
  if (reading.read === "pairs") return pairsFold(reading, streams);
  if (reading.read === "parts") return partsFold(reading, streams);
  const { read, of, pick, cap = Infinity } = reading;
  const stream = streams.of(of, read === "total" && pick === undefined);
  if (!stream) return undefined;
  const { channels } = stream;
  const picked = pick === undefined ? undefined : channels.map(({ die }) => facesPicked(pick, die));
  /** What a die adds. For `all`, one that is not picked counts against. */
  const worth = (channel: number, face: number): number => {
    const { die, counting } = channels[channel]!;
    if (picked && !shows(picked[channel]!, face)) return read === "all" ? NONE : 0;
    if (typeof pick === "string" && (read === "count" || read === "total")) return symbolsOn(die, face, pick);
    return read !== "total" ? 1 : counting && !picked ? Number(shows(counting, face)) : face;
  };
  streams.isSeparable &&= read !== "matches";
  const isExtreme = read === "highest" || read === "lowest";
  const firstWins = isExtreme && (read === "highest") === streams.descending;
  const result = streams.cell(isExtreme ? NONE : 0);
  /** The face being taken, and what a die of each channel adds on it. */
  let latest = NaN;
  let worths: number[] = [];
  const enter = (face: number): void => {
    latest = face;
    worths = channels.map((_, channel) => worth(channel, face));
  };
  const lastPicked = picked && streams.lastOf(channels, picked);
  return {
    take(face, counts, state) {
      const passed = stream.take(face, counts, state);
      const soFar = state[result]!;
      if (face !== latest) enter(face);
      let amount = 0;
      for (let at = 0; at < passed.length; at++) amount += passed[at]! * worths[at]!;
      if (amount === 0) return;
      if (read === "matches") state[result] = Math.min(cap, Math.max(soFar, amount));
      else if (read === "count") state[result] = Math.min(cap, soFar + amount);
      else if (read === "total") state[result] = soFar + amount;
      else if (!isExtreme) state[result] = soFar === NONE || amount < 0 ? NONE : 1;
      else if (!firstWins || soFar === NONE) state[result] = face;
    },
    isSettled(face, state) {
      const soFar = state[result]!;
      if (stream.isSpent(face, state)) return true;
      if (read === "all") return soFar === NONE;
      if (lastPicked !== undefined && streams.isPast(lastPicked, face)) return true;
      return read === "any" ? soFar === 1 : firstWins ? soFar !== NONE : read !== "total" && !isExtreme && soFar >= cap;
    },
    answer: (state) => orZero(state[result]!),
  };
}
