// Policy evaluation: the expected payoff of each state once every move is fixed. The states are taken one strongly
// connected class at a time, in depth-first postorder, so that only the targets of back edges (a feedback vertex set)
// are unknown when they are needed. With few of those, each state is written as a linear function of them, and the
// small system that is left is solved exactly. With many, Gauss-Seidel sweeps run until a proven bound is met.
//
// In Pig, all the states with the same two scores form one class, whose only feedback vertex is the start of a turn.
import { refuseAbove } from "../../dice/index.ts";
import { stronglyConnectedComponents } from "../../util/index.ts";
import type { StochasticGame, Strategy } from "./stochastic-game.ts";

const MAX_FEEDBACK = 32;
/** Sweeps stop once no value can be further than this from the truth. */
const SWEEP_ERROR = 1e-14;
const MAX_SWEEP_WORK = 200_000_000;
/** A row holds the payoff of leaving the class, the probability of leaving it, and then one cell for each unknown. */
const PAID = 0;
const LEAVES = 1;
const UNKNOWNS = 2;

/** Solves the rows of the unknowns for their values. It never subtracts (Grassmann, Taksar and Heyman). */
function eliminate(rows: Float64Array[]): number[] {
  for (let last = rows.length - 1; last >= 0; last--) {
    const row = rows[last]!;
    let moving = 0;
    for (let cell = LEAVES; cell < UNKNOWNS + last; cell++) moving += row[cell]!;
    for (let cell = 0; cell < UNKNOWNS + last; cell++) row[cell]! /= moving;
    for (let other = 0; other < last; other++) {
      const into = rows[other]!;
      const through = into[UNKNOWNS + last]!;
      if (through > 0) for (let cell = 0; cell < UNKNOWNS + last; cell++) into[cell]! += through * row[cell]!;
    }
  }
  const values: number[] = [];
  for (const row of rows) values.push(values.reduce((sum, value, at) => sum + row[UNKNOWNS + at]! * value, row[PAID]!));
  return values;
}

export class PolicyEvaluator {
  /** Whether it has met states that play never leaves. */
  foundEndless = false;
  private readonly game: StochasticGame;
  private readonly strategy: Strategy;
  private readonly values: Float64Array;
  private readonly endless: number;
  private readonly maxFeedback: number;
  /** By state: its position in the set being solved, counted from 1, or 0 if it is outside. */
  private readonly positions: Int32Array;
  /** Scratch for the rows of a class. */
  private cells = new Float64Array(0);

  constructor(
    game: StochasticGame,
    strategy: Strategy,
    values: Float64Array,
    endless: number,
    maxFeedback = MAX_FEEDBACK,
  ) {
    this.game = game;
    this.strategy = strategy;
    this.values = values;
    this.endless = endless;
    this.maxFeedback = maxFeedback;
    this.positions = new Int32Array(game.size);
  }

  private moveAt(state: number): number {
    return this.game.firstMove[state]! + this.strategy[state]!;
  }

  /** The expected value of the state that a move leads to. */
  valueOf(move: number): number {
    const { firstEdge, to, chances } = this.game;
    const { values } = this;
    let sum = 0;
    for (let edge = firstEdge[move]!, end = firstEdge[move + 1]!; edge < end; edge++)
      sum += chances[edge]! * values[to[edge]!]!;
    return sum;
  }

  private mark(states: ArrayLike<number>, inside: boolean): void {
    for (let at = 0; at < states.length; at++) this.positions[states[at]!] = inside ? at + 1 : 0;
  }

  /** Fills in the values of some states, none of them terminal. Every other state that they lead to must have its value. */
  evaluate(states: Int32Array): void {
    const { firstEdge, to } = this.game;
    const first = [0];
    const targets: number[] = [];
    this.mark(states, true);
    for (const state of states) {
      const move = this.moveAt(state);
      for (let edge = firstEdge[move]!; edge < firstEdge[move + 1]!; edge++)
        if (this.positions[to[edge]!]) targets.push(this.positions[to[edge]!]! - 1);
      first.push(targets.length);
    }
    this.mark(states, false);
    const { nodes, ends, finished } = stronglyConnectedComponents(states.length, first, targets);
    let start = 0;
    for (const end of ends) {
      const node = nodes[start]!;
      let loops = end - start > 1;
      for (let edge = first[node]!; !loops && edge < first[node + 1]!; edge++) loops = targets[edge] === node;
      if (loops) {
        const members: number[] = [];
        for (let at = start; at < end; at++) members.push(nodes[at]!);
        this.solveClass(members.sort((a, b) => finished[a]! - finished[b]!).map((member) => states[member]!));
      } else this.values[states[node]!] = this.valueOf(this.moveAt(states[node]!));
      start = end;
    }
  }

  private solveClass(states: readonly number[]): void {
    const { firstEdge, to } = this.game;
    const { positions } = this;
    this.mark(states, true);
    /** By position: which unknown it is, counted from 1. */
    const unknowns = Array<number>(states.length + 1).fill(0);
    const feedback: number[] = [];
    let isClosed = true;
    for (let at = 0; at < states.length; at++) {
      const move = this.moveAt(states[at]!);
      for (let edge = firstEdge[move]!; edge < firstEdge[move + 1]!; edge++) {
        const position = positions[to[edge]!]!;
        if (position === 0) isClosed = false;
        else if (position > at && !unknowns[position]) unknowns[position] = feedback.push(position);
      }
    }
    this.foundEndless ||= isClosed;
    if (isClosed) for (const state of states) this.values[state] = this.endless;
    else if (feedback.length <= this.maxFeedback) this.substitute(states, unknowns, feedback);
    else this.sweep(states);
    this.mark(states, false);
  }

  private substitute(states: readonly number[], unknowns: readonly number[], feedback: readonly number[]): void {
    const { firstEdge, to, chances } = this.game;
    const { positions, values } = this;
    const width = UNKNOWNS + feedback.length;
    const size = (states.length + 1) * width;
    const cells = size > this.cells.length ? (this.cells = new Float64Array(2 * size)) : this.cells.fill(0, 0, size);
    for (let at = 0; at < states.length; at++) {
      const move = this.moveAt(states[at]!);
      const row = (at + 1) * width;
      for (let edge = firstEdge[move]!; edge < firstEdge[move + 1]!; edge++) {
        const chance = chances[edge]!;
        const position = positions[to[edge]!]!;
        if (position === 0) {
          cells[row + PAID]! += chance * values[to[edge]!]!;
          cells[row + LEAVES]! += chance;
        } else if (unknowns[position]) cells[row + UNKNOWNS + unknowns[position] - 1]! += chance;
        else for (let cell = 0; cell < width; cell++) cells[row + cell]! += chance * cells[position * width + cell]!;
      }
    }
    const solved = eliminate(feedback.map((position) => cells.subarray(position * width, (position + 1) * width)));
    feedback.forEach((position, unknown) => (values[states[position - 1]!] = solved[unknown]!));
    for (let at = 0; at < states.length; at++)
      if (!unknowns[at + 1]) values[states[at]!] = this.valueOf(this.moveAt(states[at]!));
  }

  /**
   * `staying` is the probability of not having left after the sweeps so far. If it is at most y everywhere, and the
   * values have moved by at most d in all, none is further than d * y / (1 - y) from the truth.
   */
  private sweep(states: readonly number[]): void {
    const { firstEdge, to, chances } = this.game;
    const { positions, values } = this;
    const before = Float64Array.from(states, (state) => values[state]!);
    const staying = new Float64Array(states.length + 1).fill(1, 1);
    for (let work = 0; ; work += states.length) {
      refuseAbove(work, MAX_SWEEP_WORK);
      let mostStaying = 0;
      let mostMoved = 0;
      for (let at = 0; at < states.length; at++) {
        const move = this.moveAt(states[at]!);
        let value = 0;
        let stays = 0;
        for (let edge = firstEdge[move]!, end = firstEdge[move + 1]!; edge < end; edge++) {
          value += chances[edge]! * values[to[edge]!]!;
          stays += chances[edge]! * staying[positions[to[edge]!]!]!;
        }
        values[states[at]!] = value;
        staying[at + 1] = stays;
        mostStaying = Math.max(mostStaying, stays);
        mostMoved = Math.max(mostMoved, Math.abs(value - before[at]!));
      }
      if (mostStaying < 0.5 && 2 * mostStaying * mostMoved < SWEEP_ERROR) return;
    }
  }
}
