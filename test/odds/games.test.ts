// Strategy iteration against trying every pair of strategies, on small random games with loops and dead ends.
import fc from "fast-check";
import { expect, test } from "vitest";
import { PolicyEvaluator } from "../../src/odds/game/policy-evaluation.ts";
import { solveGame } from "../../src/odds/game/strategy-iteration.ts";

const SIZE = 5;
const PAYOFFS = [0, 1, 0.25];
const next = fc.nat(SIZE + PAYOFFS.length - 1);
const states = fc.array(
  fc.record({
    player: fc.constantFrom(1, -1, 0),
    moves: fc.array(fc.array(next, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 3 }),
  }),
  { minLength: SIZE, maxLength: SIZE },
);

function gameOf(rows) {
  const moves = rows.flatMap((row) => row.moves);
  const starts = (lists) => Int32Array.from([0, ...lists].keys(), (at) => lists.slice(0, at).flat().length);
  return {
    size: SIZE + PAYOFFS.length,
    firstMove: starts([...rows.map((row) => row.moves.map(() => 0)), ...PAYOFFS.map(() => [])]),
    firstEdge: starts(moves),
    to: moves.flat(),
    chances: moves.flatMap((edges) => edges.map(() => 1 / edges.length)),
  };
}

/** After this many steps, what is still going has no end, to within rounding. */
function played(rows, picks) {
  let values = [...rows.map(() => 0.5), ...PAYOFFS];
  for (let step = 0; step < 900; step++)
    values = values.map((value, state) => {
      const edges = rows[state]?.moves[picks[state]];
      return edges ? edges.reduce((sum, to) => sum + values[to], 0) / edges.length : value;
    });
  return values;
}

function minimax(
  rows,
  picks = rows.map(() => 0),
  left = [1, -1].flatMap((sign) => [...rows.keys()].filter((state) => rows[state].player === sign)),
) {
  const [state, ...rest] = left;
  if (state === undefined) return played(rows, picks)[0];
  const values = rows[state].moves.map((_, move) => minimax(rows, picks.with(state, move), rest));
  return rows[state].player > 0 ? Math.max(...values) : Math.min(...values);
}

const objectiveOf = (rows) => ({
  at: (state) => PAYOFFS[state - SIZE],
  endless: 0.5,
  playerAt: (state) => rows[state].player,
});

test("a game's value is the minimax over all strategies, and the strategy found is worth it", () => {
  const property = fc.property(states, (rows) => {
    const { values, strategy } = solveGame(gameOf(rows), objectiveOf(rows));
    expect(values[0]).toBeCloseTo(minimax(rows), 7);
    expect(played(rows, strategy)[0]).toBeCloseTo(values[0], 7);
  });
  fc.assert(property, { seed: 1, numRuns: 250 });
});

test("passing for ever is found, though passing once looks no better", () => {
  const rows = [
    { player: 1, moves: [[SIZE + 2], [1]] },
    ...Array.from({ length: 4 }, () => ({ player: 0, moves: [[0]] })),
  ];
  expect(solveGame(gameOf(rows), objectiveOf(rows)).values[0]).toBe(0.5);
});

test("sweeps give the values that elimination does", () => {
  const property = fc.property(states, (rows) => {
    const values = Float64Array.from([...rows.map(() => 0), ...PAYOFFS]);
    const strategy = new Int32Array(values.length);
    new PolicyEvaluator(gameOf(rows), strategy, values, 0.5, 0).evaluate(Int32Array.from(rows.keys()));
    played(rows, strategy).forEach((value, state) => expect(values[state]).toBeCloseTo(value, 7));
  });
  fc.assert(property, { seed: 2, numRuns: 150 });
});
