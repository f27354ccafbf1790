// What the interpreter was seen to do. A block starts at one state of the stack, and is a tree: it branches on each
// cell of the world and each reading of the dice that the interpreter looked at, and a leaf says what was written and
// which block comes next. Walking blocks is playing, without working anything out twice.
import type { Instruction, ScriptedAnswers } from "../../vm/index.ts";
import type { DiceQuery, Evidence } from "./lazy-rolls.ts";

export const TEST = 0;
export const SPLIT = 1;
export const LEAF = 2;
const NO_WRITES = new Int32Array(0);

/** One class for all three sorts, so that walking them stays quick. */
export class TraceNode {
  readonly kind: number;

  /** A test: is a cell between `low` and `high`? An `exact` one that fails leads on to others, as in a search tree. */
  slot = 0;
  baseline = 0;
  low = 0;
  high = 0;
  exact = false;
  /** With another slot, what is tested is a 1 for being less than that, or else a 0. */
  other = -1;
  otherBaseline = 0;
  yes: TraceNode | undefined = undefined;
  no: TraceNode | undefined = undefined;
  lower: TraceNode | undefined = undefined;

  /** A split. */
  query: DiceQuery | undefined = undefined;
  branches: Map<number, TraceNode> | undefined = undefined;

  /** A leaf. `writes` are pairs of a slot and what goes there. */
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

/** What a game is besides its stack and its world. */
export interface TraceContext {
  evidence: Evidence;
  answers: ScriptedAnswers;
  /** The unseen roll for which the first instruction is waiting, or 0. */
  awaited: number;
}

/** How good a place a block is to stop at: around a change to a track, at the start of an action or a round, or at an end. */
export const AT_CHANGE = 1;
export const AT_ACTION = 2;
export const AT_END = 3;

export class TraceTree {
  readonly id: number;
  root: TraceNode | undefined = undefined;
  /** Its number among the stacks, or -1 if it is an end. */
  stack = -1;
  creatures = 0;
  context: TraceContext | undefined = undefined;
  /** What the game has come to, if it is over. */
  end: EndingKey | undefined = undefined;
  startsRound = false;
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
