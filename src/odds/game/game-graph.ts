// A scene as a stochastic game. It is grown as the Markov chain of exact odds is, from the same cached transitions,
// except that a state at a decision has a set of edges for each move. Fixing a strategy makes it a chain again.
import { WorkLimitExceeded } from "../../dice/index.ts";
import type { DecisionPoint, Machine } from "../../vm/index.ts";
import { Budget, MarkovChain, type SceneChain, type Successors, UNRESOLVED } from "../exact/markov-chain.ts";
import { actionTransitions } from "../exact/solver.ts";
import type { TransitionCache } from "../exact/transition-cache.ts";
import type { Arithmetic } from "../exact/weights.ts";
import type { Recorder } from "../trace/recorder.ts";
import {
  afterTest,
  applyWrites,
  AT_END,
  type EndingKey,
  LEAF,
  TEST,
  type TraceNode,
  type TraceState,
  type TraceTree,
} from "../trace/trace-tree.ts";
import type { StochasticGame } from "./stochastic-game.ts";
import { MAXIMISER, solveGame } from "./strategy-iteration.ts";

/** An edge costs the budget one state for each so many slots that it copies and hashes. */
const SLOTS_IN_STATE = 200;
const STATES_IN_PATH = 8;

/** Links each move of a decision in turn, and notes where its edges start. */
class MoveSuccessors<W> implements Successors<W> {
  /** By state: its decision, if it has one. */
  readonly points: (DecisionPoint | undefined)[] = [];
  /** For the decisions in order: the first edge of each move after the first. */
  readonly laterMoves: number[] = [];
  private readonly recorder: Recorder;
  private readonly budget: Budget;
  readonly actions: TransitionCache<W>;
  private readonly scratch: Int32Array;

  constructor(recorder: Recorder, weights: Arithmetic<W>, budget: Budget) {
    this.recorder = recorder;
    this.budget = budget;
    this.actions = actionTransitions(recorder, weights, budget);
    this.scratch = recorder.encoding.blank();
  }

  /** The leaf of a move. With -1, the CHOICE above the leaves. */
  private descend(tree: TraceTree, delta: Int32Array, move: number): TraceNode {
    for (;;) {
      for (let node = tree.root; node !== undefined;) {
        if (node.kind === TEST) node = afterTest(node, delta);
        else if (node.kind === LEAF || move < 0) return node;
        else node = node.branches!.get(move);
      }
      this.recorder.record(tree, delta, () => 0, Math.max(0, move));
      this.budget.spend(STATES_IN_PATH);
    }
  }

  private linkMoves(tree: TraceTree, delta: Int32Array, chain: MarkovChain<W>): void {
    const { scratch } = this;
    const point = this.descend(tree, delta, -1).point!;
    const starts: number[] = [];
    for (let move = 0; move < point.moves.length; move++) {
      const leaf = this.descend(tree, delta, move);
      for (let slot = 0, { count } = this.recorder.encoding; slot < count; slot++) scratch[slot] = delta[slot]!;
      applyWrites(leaf.writes, scratch);
      if (move > 0) starts.push(chain.edges);
      this.actions.link(leaf.next!, scratch, chain, undefined);
    }
    // Only now, since a limit that is met on the way takes back all the edges of the state.
    while (this.points.length < chain.from) this.points.push(undefined);
    this.points.push(point);
    for (const start of starts) this.laterMoves.push(start);
  }

  link(tree: TraceTree, delta: Int32Array, chain: MarkovChain<W>): void {
    const edges = chain.edges;
    if (tree.context!.decides) this.linkMoves(tree, delta, chain);
    else this.actions.link(tree, delta, chain, undefined);
    this.budget.spend(((chain.edges - edges) * this.recorder.encoding.count) / SLOTS_IN_STATE);
  }
}

export class GameGraph<W> implements StochasticGame {
  readonly size: number;
  readonly firstMove: Int32Array;
  readonly firstEdge: Int32Array;
  readonly to: Int32Array;
  readonly chances: ArrayLike<number>;
  private readonly recorder: Recorder;
  private readonly chain: MarkovChain<W>;
  private readonly arithmetic: Arithmetic<W>;
  private readonly points: readonly (DecisionPoint | undefined)[];

  constructor(recorder: Recorder, arithmetic: Arithmetic<W>, chain: MarkovChain<W>, moves: MoveSuccessors<W>) {
    this.recorder = recorder;
    this.chain = chain;
    this.arithmetic = arithmetic;
    this.points = moves.points;
    this.size = chain.size;
    this.to = chain.to;
    this.chances = arithmetic.exact
      ? Float64Array.from(chain.weights, (weight) => arithmetic.toNumber(weight))
      : (chain.weights as ArrayLike<number>);
    this.firstMove = new Int32Array(chain.size + 1);
    this.firstEdge = new Int32Array(chain.size + moves.laterMoves.length + 1);
    let move = 0;
    for (let state = 0, later = 0; state < chain.size; state++) {
      if (chain.first[state] !== chain.first[state + 1]) this.firstEdge[move++] = chain.first[state]!;
      for (let left = this.pointAt(state)?.moves.length ?? 0; left > 1; left--)
        this.firstEdge[move++] = moves.laterMoves[later++]!;
      this.firstMove[state + 1] = move;
    }
    this.firstEdge[move] = chain.edges;
  }

  pointAt(state: number): DecisionPoint | undefined {
    return state < this.points.length ? this.points[state] : undefined;
  }

  /** The ending of a terminal state. Undefined if it stands for paths that were too unlikely to follow. */
  endAt(state: number): EndingKey | undefined {
    const end = this.chain.treeOf(state)?.end;
    return end === UNRESOLVED ? undefined : end;
  }

  /** The recorder's machine, put at a state. */
  machineAt(state: number): Machine {
    return this.recorder.machineAt(this.chain.treeOf(state)!, this.chain.deltaOf(state));
  }

  /** The most probability that any way of playing could leave unresolved. */
  mostUnresolved(): number {
    const isUnresolved = (state: number): boolean => this.chain.treeOf(state)?.end === UNRESOLVED;
    let state = 0;
    while (state < this.size && !isUnresolved(state)) state++;
    if (state === this.size) return 0;
    return solveGame(this, { at: (end) => Number(isUnresolved(end)), endless: 0, playerAt: () => MAXIMISER })
      .values[0]!;
  }

  /** The Markov chain of the states that a strategy can reach. */
  chainOf(moveAt: (state: number) => number): SceneChain<W> {
    const { chain, firstMove, firstEdge } = this;
    const indexes = new Int32Array(this.size);
    const states = [0];
    const first = [0];
    // The pages of these that are never written take no memory.
    const to = new Int32Array(chain.edges);
    const weights = this.arithmetic.enlarged([], chain.edges);
    let edges = 0;
    for (const state of states) {
      const move = firstMove[state]! + moveAt(state);
      for (let edge = firstEdge[move]!; move < firstMove[state + 1]! && edge < firstEdge[move + 1]!; edge++) {
        to[edges] = indexes[chain.to[edge]!] ||= states.push(chain.to[edge]!) - 1;
        weights[edges++] = chain.weights[edge]!;
      }
      first.push(edges);
    }
    return {
      size: states.length,
      first,
      to: to.subarray(0, edges),
      weights,
      treeOf: (state) => chain.treeOf(states[state]!),
      deltaOf: (state) => chain.deltaOf(states[state]!),
    };
  }
}

export interface GameLimits {
  states: number;
  /** The most probability that may be left unresolved, however the game is played. */
  tolerance: number;
  onSpend?: (left: number) => void;
}

/** The game from some states, to which the edges of state 0 lead in order. Undefined if it passes the limits. */
export function exploreGame<W>(
  recorder: Recorder,
  arithmetic: Arithmetic<W>,
  starts: readonly TraceState[],
  { states, tolerance, onSpend }: GameLimits,
): GameGraph<W> | undefined {
  const budget = Object.assign(new Budget(), { left: states, onSpend });
  try {
    for (;;) {
      const moves = new MoveSuccessors(recorder, arithmetic, budget);
      const chain = new MarkovChain(recorder, arithmetic, budget, AT_END, moves);
      chain.growFrom(starts);
      moves.actions.forget();
      const game = new GameGraph(recorder, arithmetic, chain, moves);
      if (game.mostUnresolved() <= tolerance) return game;
      if (!budget.cutShort || budget.epsilon === 0) return undefined;
      // In a very long game every single state is unlikely, so none may be left out.
      budget.epsilon = 0;
    }
  } catch (error) {
    if (error instanceof WorkLimitExceeded) return undefined;
    throw error;
  }
}
