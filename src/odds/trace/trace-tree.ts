// Trace trees: what the interpreter was seen to do from one state of its stack. An inner node is a guard on a cell of
// the world, or a split on a reading of the dice. A leaf holds the cells written and the tree that comes next. Walking
// trees is playing, without running any instruction twice.
//
// For `if my Life > 0 and any(dice >= 5): set my Mood to 1`, once all three paths have been recorded:
//
//   TEST Life in 1..      no  -> LEAF
//     yes -> SPLIT any(dice >= 5)   0 -> LEAF
//                                   1 -> LEAF writes Mood = 1
import type { DecisionPoint, Instruction, ScriptedAnswers } from "../../vm/index.ts";
import type { DiceQuery, Evidence } from "./lazy-rolls.ts";

export const TEST = 0;
export const SPLIT = 1;
export const LEAF = 2;
export const CHOICE = 3;
const NO_WRITES = new Int32Array(0);

/** One class for all kinds of node, so that walking them is monomorphic. */
export class TraceNode {
  readonly kind: number;

  /** A TEST asks whether a slot is from `low` to `high`. `exact` tests of one slot form a binary search tree. */
  slot = 0;
  baseline = 0;
  low = 0;
  high = 0;
  exact = false;
  /** If this is a slot, the value tested is 1 when `slot` is less than it, and otherwise 0. */
  other = -1;
  otherBaseline = 0;
  yes: TraceNode | undefined = undefined;
  no: TraceNode | undefined = undefined;
  lower: TraceNode | undefined = undefined;

  /** A SPLIT has a branch for each answer that the dice have been seen to give. */
  query: DiceQuery | undefined = undefined;
  branches: Map<number, TraceNode> | undefined = undefined;

  /** A CHOICE has a branch for each move. */
  point: DecisionPoint | undefined = undefined;

  /** A LEAF. `writes` holds pairs of a slot and its new delta. */
  writes: Int32Array = NO_WRITES;
  steps = 0;
  next: TraceTree | undefined = undefined;
  /** Dice, by their number in the store, that are rolled into the slot `into`. */
  rolls = 0;
  into = 0;
  reorder: Instruction["reorder"] = undefined;

  constructor(kind: number) {
    this.kind = kind;
  }
}

/** The part of a state that is in neither the stack nor the world. */
export interface TraceContext {
  evidence: Evidence;
  answers: ScriptedAnswers;
  /** The lazy roll that the first instruction is waiting for, or 0. */
  awaited: number;
  /** The first instruction is a decision for the solver, so the tree has a CHOICE and no SPLIT. */
  decides: boolean;
}

/**
 * Boundaries, from the finest to the coarsest: around a change to a track, at the start of an action or a round, and at
 * an end. Transitions are cached from one boundary to the next.
 */
export const AT_CHANGE = 1;
export const AT_ACTION = 2;
export const AT_END = 3;

export class TraceTree {
  readonly id: number;
  root: TraceNode | undefined = undefined;
  /** The id of the stack at which the tree starts, or -1 for an end. */
  stack = -1;
  creatures = 0;
  context: TraceContext | undefined = undefined;
  /** Set if the scene is over here. */
  end: EndingKey | undefined = undefined;
  startsRound = false;
  /** The index of the stage of an adventure that starts here, or -1. */
  stage = -1;
  boundary = 0;

  constructor(id: number) {
    this.id = id;
  }
}

export type Guard = Pick<TraceNode, "slot" | "baseline" | "low" | "high" | "other" | "otherBaseline">;

function tested({ slot, baseline, other, otherBaseline }: Guard, delta: Int32Array): number {
  const value = delta[slot]! ^ baseline;
  return other < 0 ? value : Number(value < (delta[other]! ^ otherBaseline));
}

export function holds(range: Guard, delta: Int32Array): boolean {
  const value = tested(range, delta);
  return range.low <= value && value <= range.high;
}

export const wayFrom = ({ low, high, exact }: TraceNode, value: number): "yes" | "no" | "lower" =>
  value > high ? "no" : value >= low ? "yes" : exact ? "lower" : "no";

export const afterValue = (node: TraceNode, value: number): TraceNode | undefined =>
  value > node.high ? node.no : value >= node.low ? node.yes : node.exact ? node.lower : node.no;

export const afterTest = (node: TraceNode, delta: Int32Array): TraceNode | undefined =>
  afterValue(node, tested(node, delta));

export function applyWrites(writes: Int32Array, delta: Int32Array): void {
  for (let at = 0; at < writes.length; at += 2) delta[writes[at]!] = writes[at + 1]!;
}

/** A whole number that stands for one way in which a scene can end. Whoever makes the recording decides what it means. */
export type EndingKey = number;

/** A whole state of a scene. */
export interface TraceState {
  tree: TraceTree;
  delta: Int32Array;
}
