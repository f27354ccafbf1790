/**
 * A turn-based stochastic game, in compressed sparse rows. A state has moves, and a move has edges with probabilities.
 * A state of chance has one move, and a terminal state has none.
 */
export interface StochasticGame {
  size: number;
  /** The moves of a state run from `firstMove[state]` to `firstMove[state + 1]`, and likewise the edges of a move. */
  firstMove: Int32Array;
  firstEdge: Int32Array;
  to: ArrayLike<number>;
  chances: ArrayLike<number>;
}

export interface Payoffs {
  /** What a terminal state pays. */
  at: (state: number) => number;
  /** What play pays if it never reaches a terminal state. */
  endless: number;
}

/** By state: which of its moves is made, counted from 0. */
export type Strategy = Int32Array;
