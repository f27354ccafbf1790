// Where a way of playing spends its time in a solved game, and what it loses against the solution.
//
// Probability is pushed forward one step at a time. States that hold less than a grain of it are thinned out by
// systematic resampling, as in a particle filter, so the work does not grow with the game and needs no dice. The loss is
// the sum of the regrets on the way, which is far less noisy than a count of wins would be.
import type { GameGraph, SolvedGame } from "../../odds/index.ts";
import type { DecisionPoint } from "../../vm/index.ts";

export interface Visit {
  state: number;
  point: DecisionPoint;
  /** The expected number of times that play is there. */
  weight: number;
}

const GRAIN = 1 / 8_000;
/** Play that is still going after this many steps is taken to have no end. */
const MAX_STEPS = 3_000;

/** Keeps the total weight, in items of at least `grain` each. */
export function thinned(visits: readonly Visit[], grain: number): Visit[] {
  let owed = grain / 2;
  return visits.flatMap((visit) => {
    if (visit.weight >= grain) return [visit];
    if ((owed += visit.weight) < grain) return [];
    owed -= grain;
    return [{ ...visit, weight: grain }];
  });
}

export class VisitCounter {
  /** States stepped through so far. */
  work = 0;
  private readonly game: GameGraph<unknown>;
  private readonly solved: SolvedGame;
  private readonly endless: number;
  /** By state. All are 0 between uses. */
  private readonly arriving: Float64Array;
  private readonly totals: Float64Array;
  private readonly moves: Int32Array;

  constructor(game: GameGraph<unknown>, solved: SolvedGame, endless: number) {
    this.game = game;
    this.solved = solved;
    this.endless = endless;
    this.arriving = new Float64Array(game.size);
    this.totals = new Float64Array(game.size);
    this.moves = new Int32Array(game.size);
  }

  /** The decisions visited, and the expected payoff. */
  follow(moveAt: (state: number, point: DecisionPoint) => number): { visits: Visit[]; value: number } {
    const { game, solved, arriving, totals, moves } = this;
    const { firstMove, firstEdge, to, chances } = game;
    const decisions: number[] = [];
    let states = [0];
    let weights = [1];
    let owed = GRAIN / 2;
    for (let step = 0; step < MAX_STEPS && states.length > 0; step++) {
      const reached: number[] = [];
      this.work += states.length;
      states.forEach((state, at) => {
        const point = game.pointAt(state);
        if (point && totals[state] === 0) moves[state] = moveAt(state, point);
        if (point && totals[state] === 0) decisions.push(state);
        if (point) totals[state]! += weights[at]!;
        const move = firstMove[state]! + (point ? moves[state]! : 0);
        for (let edge = firstEdge[move]!; edge < firstEdge[move + 1]!; edge++) {
          const next = to[edge]!;
          if (firstMove[next] === firstMove[next + 1]) continue;
          if (arriving[next] === 0) reached.push(next);
          arriving[next]! += weights[at]! * chances[edge]!;
        }
      });
      states = [];
      weights = [];
      for (const state of reached) {
        const weight = arriving[state]!;
        arriving[state] = 0;
        if (weight < GRAIN && (owed += weight) < GRAIN) continue;
        if (weight < GRAIN) owed -= GRAIN;
        states.push(state);
        weights.push(Math.max(weight, GRAIN));
      }
    }
    let value = states.reduce(
      (sum, state, at) => sum + weights[at]! * (this.endless - solved.values[state]!),
      solved.values[0]!,
    );
    const visits = decisions.map((state) => ({ state, point: game.pointAt(state)!, weight: totals[state]! }));
    for (const { state, weight } of visits) {
      value += weight * (solved.valueAfter(state, moves[state]!) - solved.values[state]!);
      totals[state] = 0;
    }
    return { visits, value };
  }
}
