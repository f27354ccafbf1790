// Views as transducers. The face-by-face method never holds a whole roll: at each face it knows only how many dice of
// each pool show it. A stream turns those counts into the counts of one view, with a few cells of state.
//
// `highest(Good without Bad, 2)`, at a face where 3 Good and 1 Bad dice land: `without` passes 2 on, and the window
// keeps as many of those as it still has room for, and remembers in its cell how many it has seen.
import { faceOfCard, sizeOf } from "../cards.ts";
import { type Dice, type DieShape, type Faces, isPool, type Pile, type Pool, shows } from "../dice.ts";
import { type DiceView, facesPicked } from "../views.ts";
import { asIidPool } from "./iid.ts";
import { addWays, mapped } from "./ways.ts";

/** Dice that no reading can tell apart but by their faces: a pool, or the cards of a pile that have the same symbols. */
export interface Channel {
  die: DieShape;
  counting?: Faces;
  /** By face: the ways that one die shows it, or the copies in the pile, or the dice that have landed on it already. */
  weights: Map<number, bigint>;
  /** Its index among the sources, once it has one. */
  source?: number;
}

/** Where the dice of some channels come from. */
export interface Source {
  sort: "rolled" | "drawn" | "landed";
  count: number;
  /** The ways of one die, or the size of the pile. */
  outOf: bigint;
  channels: number[];
}

export interface Stream {
  /** Ties are broken in this order, as in play. */
  channels: Channel[];
  /** How many dice pass in all, if that is certain. */
  size?: number;
  /** By channel of this stream, the dice of this face that pass. The array is reused. */
  take(face: number, counts: readonly number[], state: number[]): number[];
  /** Whether no die of a later face can pass. */
  isSpent(face: number, state: readonly number[]): boolean;
}

/** What the readings can tell about a card. The rest is left out, so that cards which then look alike are merged. */
export interface CardDetail {
  symbols: ReadonlySet<string>;
  numbers: boolean;
}

export function totalCount(counts: readonly number[]): number {
  let total = 0;
  for (let at = 0; at < counts.length; at++) total += counts[at]!;
  return total;
}

function joined(left: Stream, right: Stream): Stream {
  const channels = [...left.channels, ...right.channels];
  const passed = channels.map(() => 0);
  return {
    channels,
    size: left.size === undefined || right.size === undefined ? undefined : left.size + right.size,
    take(face, counts, state) {
      const first = left.take(face, counts, state);
      const second = right.take(face, counts, state);
      for (let at = 0; at < passed.length; at++)
        passed[at] = at < first.length ? first[at]! : second[at - first.length]!;
      return passed;
    },
    isSpent: (face, state) => left.isSpent(face, state) && right.isSpent(face, state),
  };
}

/** A stream that changes the counts of another in place. */
const filtered = (inner: Stream, change: (passed: number[], ...at: Parameters<Stream["take"]>) => void): Stream => ({
  channels: inner.channels.map((channel) => ({ ...channel, counting: undefined })),
  take(face, counts, state) {
    const passed = inner.take(face, counts, state);
    change(passed, face, counts, state);
    return passed;
  },
  isSpent: (face, state) => inner.isSpent(face, state),
});

/** Takes `amount` dice away, from the first channels or from the last. */
function removeFrom(passed: number[], amount: number, first: boolean): void {
  for (let step = 0; amount > 0 && step < passed.length; step++) {
    const at = first ? step : passed.length - 1 - step;
    const removed = Math.min(amount, passed[at]!);
    passed[at]! -= removed;
    amount -= removed;
  }
}

export const overlap = (from: number, to: number, low: number, high: number): number =>
  Math.max(0, Math.min(to, high) - Math.max(from, low));

/** Builds the streams of some readings, and gathers the sources and the cells of state that they need. */
export class Streams {
  readonly channels: Channel[] = [];
  readonly sources: Source[] = [];
  readonly start: number[] = [];
  readonly descending: boolean;
  /** Whether every reading comes out the same if the dice of one face are taken a source at a time. */
  isSeparable = true;
  /** If so, the sources of the first of each pair must be taken before those of the second. */
  readonly precedences: [Stream, Stream][] = [];
  private readonly known = new Map<string, { source: Source; from: number; to: number } | undefined>();
  private readonly rollOf: (id: number) => Dice;
  private readonly epsilon: number;
  private readonly detail: CardDetail;

  constructor(rollOf: (id: number) => Dice, epsilon: number, detail: CardDetail, descending: boolean) {
    this.rollOf = rollOf;
    this.epsilon = epsilon;
    this.detail = detail;
    this.descending = descending;
  }

  /** The sources to take together at each face, in order. One at a time makes a sum of choices in place of a product. */
  stages(): number[][] {
    const all = this.sources.map((_, index) => index);
    const respects = (order: number[]): boolean =>
      this.precedences.every(([first, second]) =>
        first.channels.every((one) =>
          second.channels.every((other) => order.indexOf(one.source!) < order.indexOf(other.source!)),
        ),
      );
    return (this.isSeparable && [all, all.toReversed()].find(respects)?.map((source) => [source])) || [all];
  }

  /** Claims a cell of state. */
  cell(start: number): number {
    return this.start.push(start) - 1;
  }

  /** The last face to be taken on which a channel has dice that are picked. `picked` is by channel. */
  lastOf(channels: readonly Channel[], picked: readonly Faces[]): number {
    const { descending } = this;
    let last = descending ? Infinity : -Infinity;
    channels.forEach(({ weights }, at) => {
      for (const face of weights.keys()) if (descending === face < last && shows(picked[at]!, face)) last = face;
    });
    return last;
  }

  /** Whether `last` comes no later than `face`. */
  isPast(last: number, face: number): boolean {
    return this.descending ? last >= face : last <= face;
  }

  private addSource(sort: Source["sort"], count: number, outOf: bigint, channels: Channel[]): Source {
    const indexes = channels.map((channel) => this.channels.push({ ...channel, source: this.sources.length }) - 1);
    const source = { sort, count, outOf, channels: indexes };
    this.sources.push(source);
    return source;
  }

  private channelsOfPile(pile: Pile): Channel[] {
    const { symbols, numbers } = this.detail;
    const bySymbols = new Map<string, Channel & { marks: string[] }>();
    for (const { card, copies } of pile) {
      const marks = (card.marks ?? []).filter((mark) => symbols.has(mark));
      const key = marks.join();
      let channel = bySymbols.get(key);
      if (!channel) bySymbols.set(key, (channel = { die: { ...card, marks }, weights: new Map(), marks }));
      addWays(channel.weights, numbers ? faceOfCard(card) : 0, BigInt(copies));
    }
    const channels = [...bySymbols.values()];
    if (numbers) return channels;
    // Each channel gets a face of its own, so that they are taken one at a time. They go in the order in which they are
    // asked about, and the cards that nothing asks about come last, where they only make up the hand.
    const asked = [...symbols];
    const rank = ({ marks }: { marks: string[] }): number =>
      Math.min(asked.length, ...marks.map((mark) => asked.indexOf(mark)));
    for (const [index, channel] of channels.toSorted((a, b) => rank(b) - rank(a)).entries())
      channel.weights = new Map([[index, channel.weights.get(0)!]]);
    return channels;
  }

  /** The source of a pool, and the positions from its highest die that the pool keeps. */
  private sourceOf(pool: Pool): { source: Source; from: number; to: number } | undefined {
    const { die, down, toRoll, counting } = pool;
    if (die.pile) {
      const source = this.addSource("drawn", toRoll, BigInt(sizeOf(die.pile)), this.channelsOfPile(die.pile));
      return { source, from: 0, to: toRoll };
    }
    if (toRoll === 0 && pool.treatments.length === 0) {
      const weights = new Map<number, bigint>();
      for (const face of down) weights.set(face, (weights.get(face) ?? 0n) + 1n);
      const source = this.addSource("landed", down.length, 1n, [{ die, counting, weights }]);
      return { source, from: 0, to: down.length };
    }
    const dice = asIidPool(pool, this.epsilon);
    if (!dice?.single) return undefined;
    const { ways: weights, outOf } = mapped(dice.one, (one) => one.down[0]!);
    const source = this.addSource("rolled", dice.count, outOf, [{ die, counting: dice.counting, weights }]);
    return { source, from: dice.from, to: dice.to };
  }

  /** Keeps the dice at the positions from `from` up to `to`, counted from the highest die or from the lowest. */
  private window(inner: Stream, from: number, to: number, fromHighest: boolean): Stream | undefined {
    const { size } = inner;
    if (fromHighest !== this.descending) {
      if (size === undefined) return undefined;
      return this.window(inner, Math.max(0, size - to), Math.max(0, size - from), this.descending);
    }
    // Among equal dice, symbols would show which were kept.
    this.isSeparable &&= inner.channels.every(({ die }) => !die.symbols && !die.marks);
    const seen = this.cell(0);
    const stream = filtered(inner, (passed, _face, _counts, state) => {
      const count = totalCount(passed);
      removeFrom(passed, count - overlap(state[seen]!, state[seen]! + count, from, to), false);
      state[seen] = Math.min(to, state[seen]! + count);
    });
    return {
      ...stream,
      size: size === undefined ? undefined : overlap(0, size, from, to),
      isSpent: (face, state) => state[seen] === to || inner.isSpent(face, state),
    };
  }

  private ofPool(pool: Pool, path: string): Stream | undefined {
    if (pool.down.length > 0 && pool.toRoll > 0 && pool.treatments.length === 0) {
      const down = this.ofPool({ ...pool, toRoll: 0 }, `${path}v`);
      const rolled = this.ofPool({ ...pool, down: [] }, `${path}^`);
      return down && rolled && joined(down, rolled);
    }
    if (!this.known.has(path)) this.known.set(path, this.sourceOf(pool));
    const { source, from = 0, to = 0 } = this.known.get(path) ?? {};
    if (!source) return undefined;
    const passed = source.channels.map(() => 0);
    const channels = source.channels.map((index) => this.channels[index]!);
    const all: Stream = {
      channels,
      size: source.count,
      take(_face, counts) {
        for (let at = 0; at < passed.length; at++) passed[at] = counts[source.channels[at]!]!;
        return passed;
      },
      isSpent: () => false,
    };
    return to - from === source.count ? all : { ...this.window(all, from, to, true)!, channels };
  }

  /** With `summed`, only what a total would simply add up. */
  private ofDice(dice: Dice, path: string, summed: boolean): Stream | undefined {
    if (typeof dice === "number")
      return summed && dice !== 0 ? undefined : { channels: [], size: 0, take: () => [], isSpent: () => true };
    if (isPool(dice)) return this.ofPool(dice, path);
    const left = this.ofDice(dice.left, `${path}<`, summed);
    const right = this.ofDice(dice.right, `${path}>`, summed);
    return left && right && (!summed || dice.operator === "+") ? joined(left, right) : undefined;
  }

  /** Undefined if the view cannot be taken face by face in this order. */
  of(view: DiceView, summed = false): Stream | undefined {
    if (typeof view === "number") return this.ofDice(this.rollOf(view), String(view), summed);
    if ("operator" in view) {
      const left = this.of(view.left, summed);
      const right = this.of(view.right, summed);
      return left && right && (!summed || view.operator === "+") ? joined(left, right) : undefined;
    }
    const inner = this.of(view.of);
    if (!inner) return undefined;
    if ("pick" in view) {
      const faces = inner.channels.map(({ die }) => facesPicked(view.pick, die));
      const stream = filtered(inner, (passed, face) => {
        for (let at = 0; at < passed.length; at++) if (!shows(faces[at]!, face)) passed[at] = 0;
      });
      const last = this.lastOf(inner.channels, faces);
      return { ...stream, isSpent: (face, state) => this.isPast(last, face) || inner.isSpent(face, state) };
    }
    this.isSeparable &&= "keep" in view;
    if ("matched" in view)
      return filtered(inner, (passed) => {
        if (totalCount(passed) > 1 !== view.matched) passed.fill(0);
      });
    // Which of two equal cards is kept or removed depends on more than a channel knows.
    const hasCards = inner.channels.some(({ die }) => die.marks);
    if ("keep" in view)
      return hasCards && this.detail.symbols.size > 0
        ? undefined
        : this.window(inner, 0, Math.max(0, view.count), view.keep === "highest");
    const others = hasCards ? undefined : this.of(view.without);
    return (
      others &&
      filtered(inner, (passed, face, counts, state) =>
        removeFrom(passed, totalCount(others.take(face, counts, state)), true),
      )
    );
  }
}
