// Solves a zero-sum stochastic game by strategy iteration (Hoffman and Karp), one strongly connected component at a
// time. A strategy is evaluated exactly, a move is switched only if another is strictly better, and the iteration ends
// when none is: that is a proof of optimality, which stopping value iteration is not.
//
// Play that never ends has a payoff of its own, and no single switch can find it. If passing keeps a fight at 30%,
// passing once looks no better, though passing for ever is a stalemate worth 50%. So when no switch helps, the player
// also looks for a set of poor states in which play can be kept for ever (Chatterjee, de Alfaro and Henzinger, 2013).
import { type Components, stronglyConnectedComponents } from "../../util/index.ts";
import { PolicyEvaluator } from "./policy-evaluation.ts";
import type { Payoffs, StochasticGame, Strategy } from "./stochastic-game.ts";

export const MAXIMISER = 1;
export const MINIMISER = -1;

export interface Objective extends Payoffs {
  /** MAXIMISER, MINIMISER, or 0 where the strategy stays as it is. */
  playerAt: (state: number) => number;
  /** Moves that may not be made, counted from 0 in their state. Each state must keep one. */
  isBarred?: (state: number, move: number) => boolean;
}

export interface SolvedGame {
  strategy: Strategy;
  values: Float64Array;
  /** The expected payoff after a move, counted from 0 in its state. */
  valueAfter(state: number, move: number): number;
}

/** A move must be better by this share of the payoff to count as better, so that rounding cannot cause a cycle. */
const STRICTLY = 1e-12;

const componentsByGame = new WeakMap<StochasticGame, Components>();

function componentsOf(game: StochasticGame): Components {
  const { size, firstMove, firstEdge, to } = game;
  const found =
    componentsByGame.get(game) ??
    stronglyConnectedComponents(
      size,
      firstMove.map((move) => firstEdge[move]!),
      to,
    );
  componentsByGame.set(game, found);
  return found;
}

class StrategyIteration {
  readonly values: Float64Array;
  readonly evaluator: PolicyEvaluator;
  private readonly game: StochasticGame;
  private readonly objective: Objective;
  private readonly strategy: Strategy;
  private readonly players: Int8Array;
  private readonly inside: Uint8Array;

  constructor(game: StochasticGame, objective: Objective, strategy: Strategy) {
    this.game = game;
    this.objective = objective;
    this.strategy = strategy;
    this.values = new Float64Array(game.size);
    this.evaluator = new PolicyEvaluator(game, strategy, this.values, objective.endless);
    this.players = new Int8Array(game.size);
    this.inside = new Uint8Array(game.size);
    for (let state = 0; state < game.size; state++) {
      if (this.moveCount(state) < 2) continue;
      this.players[state] = objective.playerAt(state);
      while (objective.isBarred?.(state, strategy[state]!))
        strategy[state] = (strategy[state]! + 1) % this.moveCount(state);
    }
  }

  private moveCount(state: number): number {
    return this.game.firstMove[state + 1]! - this.game.firstMove[state]!;
  }

  private marginAt(state: number): number {
    return STRICTLY * Math.max(1, Math.abs(this.values[state]!));
  }

  /** Switches each of a player's states to its best move. Says whether any changed. */
  private switchMoves(states: Int32Array, player: number): boolean {
    const { strategy, evaluator } = this;
    const { isBarred } = this.objective;
    let changed = false;
    for (const state of states) {
      if (this.players[state] !== player) continue;
      const first = this.game.firstMove[state]!;
      const margin = this.marginAt(state);
      let best = player * this.values[state]!;
      for (let move = 0, count = this.moveCount(state); move < count; move++) {
        if (move === strategy[state]) continue;
        const value = player * evaluator.valueOf(first + move);
        if (value <= best + margin || isBarred?.(state, move)) continue;
        best = value;
        strategy[state] = move;
        changed = true;
      }
    }
    return changed;
  }

  private staysInside(state: number, move: number): boolean {
    const { firstMove, firstEdge, to } = this.game;
    const at = firstMove[state]! + move;
    for (let edge = firstEdge[at]!; edge < firstEdge[at + 1]!; edge++) if (!this.inside[to[edge]!]) return false;
    return true;
  }

  /** The first move that keeps the state's value, and does or does not keep play inside. -1 if there is none. */
  private levelMove(state: number, stays: boolean): number {
    const first = this.game.firstMove[state]!;
    for (let move = 0; move < this.moveCount(state); move++) {
      if (this.staysInside(state, move) !== stays || this.objective.isBarred?.(state, move)) continue;
      if (Math.abs(this.evaluator.valueOf(first + move) - this.values[state]!) <= this.marginAt(state)) return move;
    }
    return -1;
  }

  /** Keeps play for ever among the states where that pays a player more than they have now. Says whether any changed. */
  private stall(states: Int32Array, player: number, opponentReplies: boolean): boolean {
    const { inside, players, strategy, values } = this;
    let left = states.filter((state) => player * (this.objective.endless - values[state]!) > this.marginAt(state));
    for (const state of left) inside[state] = 1;
    const canStay = (state: number): boolean => {
      if (players[state] === player) inside[state] = Number(this.levelMove(state, true) >= 0);
      else if (players[state] === -player && opponentReplies) inside[state] = Number(this.levelMove(state, false) < 0);
      else inside[state] = Number(this.staysInside(state, strategy[state]!));
      return inside[state] === 1;
    };
    for (let size = -1; size !== left.length; left = left.filter(canStay).reverse()) size = left.length;
    let changed = false;
    for (const state of left) {
      if (players[state] !== player || this.staysInside(state, strategy[state]!)) continue;
      strategy[state] = this.levelMove(state, true);
      changed = true;
    }
    for (const state of left) inside[state] = 0;
    return changed;
  }

  private solveLoop(states: Int32Array): void {
    const plays = (player: number): boolean => states.some((state) => this.players[state] === player);
    const minimiserPlays = plays(MINIMISER);
    const maximiserPlays = plays(MAXIMISER);
    // The minimiser finds its best reply to each strategy of the maximiser.
    do this.evaluator.evaluate(states);
    while (
      (minimiserPlays && (this.switchMoves(states, MINIMISER) || this.stall(states, MINIMISER, false))) ||
      (maximiserPlays && (this.switchMoves(states, MAXIMISER) || this.stall(states, MAXIMISER, true)))
    );
  }

  private solveComponent(states: Int32Array): void {
    const { firstMove, firstEdge, to } = this.game;
    const state = states[0]!;
    let loops = states.length > 1;
    for (let edge = firstEdge[firstMove[state]!]!; !loops && edge < firstEdge[firstMove[state + 1]!]!; edge++)
      loops = to[edge] === state;
    if (loops) return this.solveLoop(states);
    const valueNow = (): number => this.evaluator.valueOf(firstMove[state]! + this.strategy[state]!);
    this.values[state] = this.moveCount(state) === 0 ? this.objective.at(state) : valueNow();
    if (this.players[state] && this.switchMoves(states, this.players[state])) this.values[state] = valueNow();
  }

  run(): void {
    const { nodes, ends } = componentsOf(this.game);
    ends.forEach((end, index) => this.solveComponent(nodes.subarray(index > 0 ? ends[index - 1] : 0, end)));
  }
}

/** The iteration starts from `from`, or else from the first move of each state, and keeps that move wherever it is as good as any. */
export function solveGame(game: StochasticGame, objective: Objective, from?: Strategy): SolvedGame {
  const strategy = from?.slice() ?? new Int32Array(game.size);
  const iteration = new StrategyIteration(game, objective, strategy);
  iteration.run();
  return {
    strategy,
    values: iteration.values,
    valueAfter: (state, move) => iteration.evaluator.valueOf(game.firstMove[state]! + move),
  };
}
