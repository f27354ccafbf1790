// A small fight comes to the same few whole states again and again. The atlas holds those at which dice are rolled or a
// round starts, and for each way that the dice can land, the next. Following it asks nothing of the game at all.
import { Interner } from "../trace/interner.ts";
import type { TraceTree } from "../trace/trace-tree.ts";
import type { Roller, RollOutcome } from "./roller.ts";
import type { SlotValues } from "./slot-values.ts";

/** Where a walk stops: to roll dice `into` a slot, to start a round, or at an end. */
export interface Stop {
  block: TraceTree;
  thrower: Roller | undefined;
  into: number;
  /** The steps that it took to get there. */
  steps: number;
  /** Its number in the atlas, or -1. */
  state: number;
  /** Where it leads, by the number of the landing, or at 0 if nothing is rolled. Stops at one state share them. */
  next: (Stop | undefined)[];
}

const MOST_CELLS = 400_000;

export class StateCache {
  private readonly states = new Interner();
  /** By state. They differ only in their steps, and the fewer there are, the more of them stay in the cache. */
  private readonly stops: Stop[][] = [];
  private readonly held: SlotValues;
  private readonly landed: readonly RollOutcome[];
  private row = new Int32Array(0);

  constructor(held: SlotValues, landed: readonly RollOutcome[]) {
    this.held = held;
    this.landed = landed;
  }

  /** A state is its earlier rolls that still matter, and then the game. Undefined if those rolls have no numbers. */
  private stateOf({ block, thrower, into }: Stop): number | undefined {
    const rolls = block.context?.knowledge.rolls ?? [];
    const landings = rolls.map((dice, slot) => (dice && !(thrower && slot === into) ? this.landed[slot]!.id : 0));
    if (landings.includes(-1) || thrower?.isPlain === false) return undefined;
    const changes = this.held.asChanges();
    let length = block.end === undefined ? this.held.count : 0;
    while (length > 0 && changes[length - 1] === 0) length--;
    if (this.row.length < landings.length + length) this.row = new Int32Array(2 * (landings.length + length));
    this.row.set(landings);
    this.row.set(changes.subarray(0, length), landings.length);
    return this.states.idOf(block.id, this.row, landings.length + length);
  }

  /** A lasting copy of the stop at which the held game stands, if there is room for it. */
  chart(stop: Stop): Stop | undefined {
    const state = this.states.bulk + 16 * this.states.size < MOST_CELLS ? this.stateOf(stop) : undefined;
    if (state === undefined) return undefined;
    const { block, thrower, into, steps } = stop;
    const stops = (this.stops[state] ??= []);
    const found = stops.find((one) => one.steps === steps && one.thrower === thrower && one.into === into);
    const next = stops.find((one) => one.thrower === thrower && one.into === into)?.next ?? [];
    return found ?? stops[stops.push({ block, thrower, into, steps, state, next }) - 1];
  }

  /** Puts the held game where a stop stands. */
  visit({ block, state }: Stop): void {
    this.held.load(this.states.cellsOf(state).subarray(block.context?.knowledge.rolls.length));
  }
}
