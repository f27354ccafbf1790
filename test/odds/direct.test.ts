// Direct counting, against the chain that it skips.
import { expect, test } from "vitest";
import { Evaluator } from "../../src/analysis/evaluator.ts";
import { odds } from "../../src/analysis/odds.ts";
import { rollScene } from "../../src/check/index.ts";
import {
  countDirectly,
  ExactSolver,
  fractions,
  fractionText,
  FLOATS,
  quotient,
  reduced,
} from "../../src/odds/index.ts";
import { exactOdds, faultOf, rules } from "../helpers.ts";

const PLAN = { budget: 1_000_000, runs: 1, seed: "s", tolerance: 1e-9 };
const game = rules(`extends tiny-dungeon
deck Pack, shared: 3 Amber, 2 Bone, 4 Other
track Gold: 0
event Loot:
  roll 3d6
  let Found = sum(dice) + 1
  add Found / 4 to my Gold
  add 7 to my Gold if Found > 15
test Deal:
  draw 4 cards from Pack
  outcome Made: any(dice showing Amber) and count(dice showing Bone) >= 2
  outcome Short: otherwise
test Second Look:
  roll 2d6
  add 1 to my Gold if any(dice = 6)
  add 2 to my Gold if matches(dice) = 2
test Rare Second Roll:
  roll 1d6
  on 6: add 1d4 to my Gold
test Share:
  roll 1d4
  let Heads = sum(dice)
  set my Gold to 12 / (Heads - 3)
`);

function bothWays(request) {
  const { scene } = rollScene(game, request);
  const evaluator = new Evaluator({ graph: game.graph, scene, ending: "result" }, PLAN);
  return {
    direct: countDirectly(evaluator.program, scene, 1e-12),
    chained: (weights) => evaluator.chancesIn(new ExactSolver(evaluator.recorder, weights).solve(PLAN.budget, 1e-9)),
  };
}

test.each([
  ...["5d6", "4d6kh3", "any(3d6 = 6)", "pairs(3d6 > 2d6)", "matches(6d4)", "2d6 * 1d4 - 3", "max(2d6, 7)"].map(
    (what) => ({ what }),
  ),
  { what: "Attack", by: "Recruit", on: "Ogre", of: "target's Hit Points" },
  { what: "Save", by: "Recruit", with: "Advantage" },
  { what: "Loot", of: "my Gold" },
  { what: "Deal" },
])("$what is the same counted directly as through a chain", (request) => {
  const { direct, chained } = bothWays(request);
  expect(
    new Map([...direct.ways].map(([result, ways]) => [result, fractionText(reduced(ways, direct.outOf))])),
  ).toEqual(new Map([...chained(fractions())].map(([result, chance]) => [result, fractionText(chance)])));
});

test("exploding dice are bounded alike", () => {
  const { direct, chained } = bothWays({ what: "1d6! + 2" });
  const chances = chained(FLOATS);
  for (const [result, ways] of direct.ways)
    expect(quotient(ways, direct.outOf)).toBeCloseTo(chances.get(result) ?? 0, 11);
  for (const result of chances.keys()) expect(direct.ways.has(result)).toBe(true);
});

test.each([
  // Of 36 rolls: one is a pair of sixes, five are other pairs, and ten have a single six.
  [
    { what: "Second Look", of: "my Gold" },
    { 0: "5/9", 1: "5/18", 2: "5/36", 3: "1/36" },
  ],
  [
    { what: "Rare Second Roll", of: "my Gold" },
    { 0: "5/6", 1: "1/24", 2: "1/24", 3: "1/24", 4: "1/24" },
  ],
  // Hands of 4 from 9 that hold no Bone, one or both: 35, 70 and 21 of 126.
  [
    { what: "Deal", of: "count(Pack showing Bone)" },
    { 2: "5/18", 1: "5/9", 0: "1/6" },
  ],
])("a second question, or a look at the deck, is left to the chain: %j", (request, expected) => {
  expect(bothWays(request).direct).toBeUndefined();
  expect(exactOdds(game, request)).toEqual(expected);
});

test("a fault that only one answer leads to is reported", () => {
  expect(faultOf(() => odds(game, { what: "Share", of: "my Gold" })).message).toMatch(/by (0|zero)/);
});
