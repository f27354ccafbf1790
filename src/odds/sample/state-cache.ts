// A small fight returns to the same few whole states again and again. This cache holds the states at which dice are
// rolled or a round starts, each with its successor for every outcome of the dice. Following it reads no cell at all.
import { Interner } from "../trace/interner.ts";
import type { TraceTree } from "../trace/trace-tree.ts";
import type { Roller, RollOutcome } from "./roller.ts";
import type { SlotValues } from "./slot-values.ts";

/** Where a walk stops: to roll dice `into` a slot, to start a round, or at an end. */
export interface Stop {
  tree: TraceTree;
  roller: Roller | undefined;
  into: number;
  /** The steps that it took to get there. */
  steps: number;
  /** Its id in the state cache, or -1. */
  state: number;
  /** Its successors, by the id of the roll outcome, or at 0 if nothing is rolled. Stops at one state share them. */
  next: (Stop | undefined)[];
}

const MAX_CELLS = 400_000;

export class StateCache {
  private readonly states = new Interner();
  /** By state. The stops of one state differ only in their steps. */
  private readonly stops: Stop[][] = [];
  private readonly current: SlotValues;
  private readonly rolled: readonly RollOutcome[];
  private row = new Int32Array(0);

  constructor(current: SlotValues, rolled: readonly RollOutcome[]) {
    this.current = current;
    this.rolled = rolled;
  }

  /** A state is the outcomes of its live rolls, and then its delta. Undefined if one of those outcomes has no id. */
  private stateOf({ tree, roller, into }: Stop): number | undefined {
    const rolls = tree.context?.evidence.rolls ?? [];
    const outcomes = rolls.map((dice, slot) => (dice && !(roller && slot === into) ? this.rolled[slot]!.id : 0));
    if (outcomes.includes(-1) || roller?.isPlain === false) return undefined;
    const delta = this.current.asDelta();
    let length = tree.end === undefined ? this.current.count : 0;
    while (length > 0 && delta[length - 1] === 0) length--;
    if (this.row.length < outcomes.length + length) this.row = new Int32Array(2 * (outcomes.length + length));
    this.row.set(outcomes);
    this.row.set(delta.subarray(0, length), outcomes.length);
    return this.states.idOf(tree.id, this.row, outcomes.length + length);
  }

  /** A lasting copy of the current stop, if there is room for it. */
  intern(stop: Stop): Stop | undefined {
    const state = this.states.cellCount + 16 * this.states.size < MAX_CELLS ? this.stateOf(stop) : undefined;
    if (state === undefined) return undefined;
    const { tree, roller, into, steps } = stop;
    const stops = (this.stops[state] ??= []);
    const found = stops.find((one) => one.steps === steps && one.roller === roller && one.into === into);
    const next = stops.find((one) => one.roller === roller && one.into === into)?.next ?? [];
    return found ?? stops[stops.push({ tree, roller, into, steps, state, next }) - 1];
  }

  /** Sets the current state to that of a stop. */
  restore({ tree, state }: Stop): void {
    this.current.load(this.states.cellsOf(state).subarray(tree.context?.evidence.rolls.length));
  }
}
