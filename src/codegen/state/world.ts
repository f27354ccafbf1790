// Changing the world: creatures joining, tracks and features.
import type { Span } from "../../../grammar/index.ts";
import { discardsOf, formulasIn, OUT, ROUND_TRACK, type Stat } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { append, known, LIMITS } from "../../util/index.ts";
import {
  CLOCK,
  type CreatureId,
  type FeatureId,
  followPlaces,
  type Layout,
  levelPlaces,
  type Machine,
  NOBODY,
  type Offset,
  PLACE,
  type Read,
  SIDE,
  STARTS,
  TEMPLATE,
  WHOSE,
} from "../../vm/index.ts";
import { linkIf } from "../env.ts";
import { everyone } from "../formulas/groups.ts";
import { dependenciesOf } from "./dependencies.ts";
import { markAsSeen } from "./watched.ts";
import { evaluateFor, type StatEvaluator } from "./stats.ts";
import { type TimerCells, Timers } from "./timers.ts";

export interface Track {
  stat: Stat;
  offset: Offset;
  starts: Read;
  refill: Read;
  least?: Read;
  most?: Read;
  /** All that can move its bounds, if that is only other things of its owner's. It is then never out of bounds. */
  movers?: ReadonlySet<string>;
}

/** The line at work, for the explanation. */
export interface Origin {
  span: Span;
  rule?: string;
}

interface Arrival {
  template: number;
  side: number;
  place: number;
  /** In place of those of its build. */
  features?: readonly string[];
}

export class World {
  readonly tracks = new Map<string, Track>();
  private readonly stats: StatEvaluator;
  readonly layout: Layout;
  /** Tracks whose bounds can move. */
  private readonly dynamicallyBounded: Track[];
  /** Tracks whose start may read other creatures. */
  private readonly startedTwice: Track[];
  readonly timers: Timers;
  private readonly announced: number[];
  /** Whether a change to one creature can take another across a threshold. */
  private readonly announcesAll: boolean;

  constructor(stats: StatEvaluator) {
    this.stats = stats;
    this.layout = stats.layout;
    this.timers = new Timers(stats);
    for (const stat of this.inStartingOrder()) {
      const least = linkIf(stat.least, stats.env);
      const most = linkIf(stat.most, stats.env);
      const movers = dependenciesOf([stat.least, stat.most], this.layout);
      this.tracks.set(stat.name, {
        stat,
        offset: known(this.layout.trackCells.get(stat)),
        starts: stats.base(stat),
        refill: stats.base(stat, false),
        least,
        most,
        movers: stat.shared || movers?.has(stat.name) ? undefined : movers,
      });
    }
    this.dynamicallyBounded = [...this.tracks.values()].filter(({ stat }) =>
      [stat.least, stat.most].some((bound) => bound && bound.op !== "number"),
    );
    this.startedTwice = [...this.tracks.values()].filter(
      ({ stat: { name } }) => !dependenciesOf([{ op: "stat", name }], this.layout),
    );
    const thresholds = this.layout.reach.features.filter(({ threshold }) => threshold).map(({ name }) => name);
    const announced = [...thresholds, OUT];
    this.announced = announced.map((name) => this.layout.featureId(name));
    this.announcesAll = !dependenciesOf(
      announced.map((name) => ({ op: "feature", name })),
      this.layout,
    );
  }

  /** Each track after those that its start or bounds may read. */
  private inStartingOrder(): Stat[] {
    const { reach, templates, trackCells } = this.layout;
    const modifiers = reach.features.flatMap((feature) =>
      feature.modifiers.map((modifier) => ({ stat: modifier.stat, parts: [modifier, feature.threshold] })),
    );
    const built = [...new Set(templates.flatMap(({ build }) => build.values))].map(({ stat, value }) => ({
      stat,
      parts: [value],
    }));
    const extra = new Map<string, unknown[]>();
    for (const { stat, parts } of [...modifiers, ...built]) append(extra, stat, parts);
    const ordered = [] as Stat[];
    const seen = new Set<string>();
    const visit = (name: string): void => {
      if (seen.has(name)) return;
      seen.add(name);
      const stat = this.layout.stat(name);
      for (const formula of formulasIn([stat, extra.get(name)])) if (formula.op === "stat") visit(formula.name);
      if (trackCells.has(stat)) ordered.push(stat);
    };
    for (const { name } of reach.tracks) visit(name);
    return ordered;
  }

  /** A value that has only gone down from `before` needs no look at the maximum. */
  private clamped(
    machine: Machine,
    track: Track,
    owner: CreatureId,
    index: FeatureId,
    value: number,
    before?: number,
  ): number {
    const { stat, least, most, movers } = track;
    const isLower = movers !== undefined && before !== undefined && value <= before;
    const capped = most && !isLower ? Math.min(value, evaluateFor(machine, owner, index, stat.name, most)) : value;
    return least ? Math.max(capped, evaluateFor(machine, owner, index, stat.name, least)) : capped;
  }

  /** `Ogre's Hit Points`, `side 1's Fate Points`, `Ada's Charges for Wand`. */
  trackName(machine: Machine, { name, shared }: Stat, owner: CreatureId, index: FeatureId): string {
    const whose =
      shared === "all"
        ? ""
        : shared === "side"
          ? `Side ${this.layout.cell(machine, owner, SIDE)}'s `
          : `${this.layout.nameOf(machine, owner)}'s `;
    return whose + this.layout.statName(name, index);
  }

  /** Stores a value within the track's bounds. Without an origin it goes unexplained. `before` is the old value, if read. */
  write(
    machine: Machine,
    track: Track,
    owner: CreatureId,
    index: FeatureId,
    wanted: number,
    origin?: Origin & { minor?: boolean },
    before?: number,
  ): void {
    const { stat, offset } = track;
    if (origin && this.layout.reach.unread.has(stat.name)) return;
    const at = this.layout.trackAt(machine, stat, offset, owner, index);
    const old = machine.world[at]!;
    const value = this.clamped(machine, track, owner, index, this.stats.store.force(wanted), before);
    machine.write(at, value);
    // The step that moves cards says so itself, and a round has its heading.
    if (!origin || !machine.explanation || stat.deck !== undefined || stat.name === ROUND_TRACK) return;
    const [was, now] = [old, value].map((one) => this.stats.show(machine, one, stat.sort));
    const text = `${this.trackName(machine, stat, owner, index)} ${old === value ? `stays ${now}` : `${was} → ${now}`}`;
    machine.explanation.add({ kind: "track", text, why: origin.rule, ...origin });
  }

  start(machine: Machine, track: Track, owner: CreatureId, from: Read): void {
    for (const index of this.layout.indexes(track.stat))
      this.write(machine, track, owner, index, evaluateFor(machine, owner, index, track.stat.name, from));
  }

  /** Brings creatures in. Their tracks start once all of them have their features. */
  join(machine: Machine, arrivals: readonly Arrival[]): void {
    const { layout } = this;
    const first = machine.creatures + 1;
    if ((machine.creatures += arrivals.length) > LIMITS.creatures) {
      fail({
        code: "limit-creatures",
        message: `That is more creatures than the limit of ${LIMITS.creatures}.`,
        hint: "Summon fewer, or less often.",
      });
    }
    const { length } = machine.world;
    const world = new Int32Array(Math.max(length, layout.row(machine.creatures + 1)));
    world.set(machine.world);
    machine.world = world;
    for (let at = machine.observer ? length : world.length; at < world.length; at++) machine.write(at, 0);
    arrivals.forEach(({ template, side, place, features }, index) => {
      const set = (cell: number, value: number): void => layout.setCell(machine, first + index, cell, value);
      set(TEMPLATE, template);
      set(SIDE, side);
      set(PLACE, place);
      for (const name of features ?? layout.templates[template]!.build.features) {
        const id = layout.featureId(name);
        const cell = known(layout.featureCells.get(id));
        set(cell, 1);
        this.timers.ownTimer(first + index, id)?.forEach((value, offset) => set(cell + CLOCK + offset, value));
      }
    });
    followPlaces(machine, machine.creatures, layout);
    const newcomers = everyone(machine).slice(first - 1);
    // Until its own tracks have started, a creature may look Out to one that is listed before it.
    for (const track of [...this.tracks.values(), ...this.startedTwice]) {
      const { shared, name } = track.stat;
      // A shared track does not start again for later arrivals. A build that gives it a figure has the last word.
      const gives = (creature: CreatureId): number =>
        Number(
          layout.templates[layout.cell(machine, creature, TEMPLATE)]!.build.values.some(({ stat }) => stat === name),
        );
      const owners = !shared
        ? newcomers
        : first > 1
          ? newcomers.filter((creature) => shared === "side" && this.isFirstOfSide(machine, creature))
          : [...(shared === "all" ? [NOBODY] : []), ...newcomers.toSorted((a, b) => gives(a) - gives(b))];
      for (const owner of owners) this.start(machine, track, owner, track.starts);
    }
    for (const creature of newcomers) {
      markAsSeen(machine, creature, this.stats);
      this.announce(machine, creature);
    }
  }

  private isFirstOfSide(machine: Machine, creature: CreatureId): boolean {
    const sideOf = (one: number): number => this.layout.cell(machine, one, SIDE);
    return everyone(machine).find((other) => sideOf(other) === sideOf(creature)) === creature;
  }

  /** Those who leave take no cards of a shared deck with them. */
  private discardHands(machine: Machine, staying: number): void {
    const { layout } = this;
    for (const { stat, offset } of this.tracks.values()) {
      const discards = stat.deck === undefined ? undefined : this.tracks.get(discardsOf(stat.deck));
      if (!discards?.stat.shared || stat === discards.stat || stat.name === stat.deck) continue;
      const cells = everyone(machine).map((creature) => layout.trackAt(machine, stat, offset, creature, 0));
      cells.forEach((hand, at) => {
        if (at < staying || cells.indexOf(hand) < at) return;
        const pile = layout.trackAt(machine, discards.stat, discards.offset, at + 1, 0);
        machine.write(pile, this.stats.store.moveCards(machine.read(pile), machine.read(hand), 1));
      });
    }
  }

  /**
   * All but the first so many creatures leave. Every trace of them is cleared, and so is the order of turns, so that
   * states which differ only in the fight that is over become one.
   */
  dismiss(machine: Machine, staying: number, origin: Origin): void {
    const { layout } = this;
    this.discardHands(machine, staying);
    for (let at = layout.row(staying + 1); at < layout.row(machine.creatures + 1); at++) machine.write(at, 0);
    machine.creatures = staying;
    levelPlaces(machine, staying, layout);
    const sides = everyone(machine).map((creature) => layout.cell(machine, creature, SIDE));
    for (let side = 1; side <= layout.sides; side++)
      if (!sides.includes(side)) for (const at of layout.sideCells(side)) machine.write(at, 0);
    for (const creature of everyone(machine)) {
      for (const { stat, offset } of this.tracks.values())
        for (const index of stat.sort === "creature" ? layout.indexes(stat) : []) {
          const at = layout.trackAt(machine, stat, offset, creature, index);
          if (machine.read(at) > staying) machine.write(at, NOBODY);
        }
      for (const [feature, cell] of this.timers.cells)
        if (layout.cell(machine, creature, cell + WHOSE) > staying) this.take(machine, creature, feature);
    }
    this.afterChange(machine, NOBODY, origin);
  }

  /** Ends each feature that was given `while` something held that no longer does. Says whether any ended. */
  private endLapsed(machine: Machine, { span }: Origin): boolean {
    const { layout } = this;
    let ended = false;
    for (const [feature, cell] of this.timers.cells) {
      const { name } = layout.feature(feature);
      for (const creature of layout.reach.conditional.has(name) ? everyone(machine) : []) {
        if (!this.timers.hasLapsed(machine, creature, name, cell)) continue;
        ended = this.take(machine, creature, feature);
        machine.explanation?.add({ kind: "feature", text: `${layout.nameOf(machine, creature)}'s ${name} ends`, span });
      }
    }
    return ended;
  }

  /** Explains the thresholds that a creature has crossed. */
  private announce(machine: Machine, creature: CreatureId, origin?: Origin): void {
    const { explanation } = machine;
    if (!explanation) return;
    const crossed = this.announced.filter(
      (id) =>
        machine.observe(() => this.stats.holds(id)(machine, creature)) === !explanation.seen.has(`${creature} ${id}`),
    );
    for (const id of crossed) {
      const { name, kind, span } = this.layout.feature(id);
      const gained = !explanation.seen.delete(`${creature} ${id}`) && explanation.seen.add(`${creature} ${id}`);
      if (!origin || (name === OUT && crossed.length > 1)) continue;
      const isCounted = kind !== "threshold" && name !== OUT;
      const verb = isCounted ? (gained ? "has" : "has no more") : gained ? "is" : "is no longer";
      explanation.add({
        kind: "feature",
        text: `${this.layout.nameOf(machine, creature)} ${verb} ${name}`,
        span: name === OUT ? origin.span : span,
      });
    }
  }

  /**
   * After any change to a creature, or with nobody to something shared: bounds may have moved, and thresholds been
   * crossed. `changed` names the tracks and features, if they are known.
   */
  afterChange(machine: Machine, creature: CreatureId, origin: Origin, changed?: readonly string[]): void {
    if (this.timers.hasConditions && this.endLapsed(machine, origin)) return this.afterChange(machine, NOBODY, origin);
    const moved = this.dynamicallyBounded.filter(
      ({ movers }) => !movers || !changed || changed.some((name) => movers.has(name)),
    );
    if (moved.length === 0 && !machine.explanation) return;
    const reachesOthers = moved.some(({ movers }) => !movers) || (this.announcesAll && machine.explanation);
    for (const owner of creature === NOBODY || reachesOthers ? everyone(machine) : [creature]) {
      for (const track of moved) {
        for (const index of this.layout.indexes(track.stat)) {
          const value = machine.read(this.layout.trackAt(machine, track.stat, track.offset, owner, index));
          if (this.clamped(machine, track, owner, index, value) !== value)
            this.write(machine, track, owner, index, value, origin);
        }
      }
      this.announce(machine, owner, origin);
    }
  }

  private clear(machine: Machine, creature: CreatureId, cell: number, feature: FeatureId): void {
    const last = this.layout.reach.timed.has(this.layout.feature(feature).name) ? STARTS : 0;
    for (let at = cell; at <= cell + last; at++) this.layout.setCell(machine, creature, at, 0);
  }

  /** Giving again refreshes, but a timed gift never shortens a lasting one. */
  give(machine: Machine, creature: CreatureId, feature: FeatureId, given: TimerCells | undefined): void {
    const { layout, stats } = this;
    const timer = given ?? this.timers.ownTimer(creature, feature);
    const cell = layout.featureCells.get(feature);
    if (cell === undefined) return;
    const at = layout.row(creature) + cell;
    if (timer && machine.read(at) && !machine.read(at + CLOCK)) return;
    const had = stats.holds(feature)(machine, creature);
    const { name, kind } = layout.feature(feature);
    const rivals = stats.rivalCells(feature);
    for (const other of rivals.length > 0 ? layout.kind(kind) : [])
      if (other !== feature) this.take(machine, creature, other);
    this.clear(machine, creature, cell, feature);
    [1, ...(timer ?? [])].forEach((value, offset) => machine.write(at + offset, value));
    for (const track of had ? [] : this.tracks.values())
      if (track.stat.within === name) this.start(machine, track, creature, track.refill);
  }

  /** Says whether there was anything to take. */
  take(machine: Machine, creature: CreatureId, feature: FeatureId): boolean {
    const cell = this.layout.featureCells.get(feature);
    if (cell === undefined || !this.layout.cell(machine, creature, cell)) return false;
    this.clear(machine, creature, cell, feature);
    return true;
  }

  /** What a track holds, even for one who lacks the feature that brings it. */
  stored(machine: Machine, { stat, offset }: Track, owner: CreatureId, index: FeatureId): number {
    return machine.world[this.layout.trackAt(machine, stat, offset, owner, index)]!;
  }
}
