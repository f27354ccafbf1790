// The words for pools, each against playing every way that the dice can fall, or against a count made here.
import { describe, expect, test } from "vitest";
import { Evaluator } from "../../src/analysis/evaluator.ts";
import { odds } from "../../src/analysis/odds.ts";
import { rollScene } from "../../src/check/index.ts";
import { linkProgram } from "../../src/codegen/program.ts";
import { seededDice } from "../../src/dice/index.ts";
import { ExactSolver, FLOATS, Recorder } from "../../src/odds/index.ts";
import { Playthrough } from "../../src/play/playthrough.ts";
import { roll } from "../../src/play/results.ts";
import { formatText } from "../../src/syntax/format.ts";
import { diagnosticsOf, exactOdds, faultOf, rolled, rules } from "../helpers.ts";
import { asFractions, everyWay } from "../odds/brute.ts";

const plain = rules();
const valueOf = (formula, ...dice) => roll(plain, { what: `${dice.length}d10`, of: formula, dice }).result;
const playOf = (program) => (source) => {
  const game = new Playthrough(program, source, { explained: false });
  game.play();
  return game.reports[0].value;
};

test.each([
  ["count(sets in dice)", 4],
  ["count(sets of 2 or more in dice)", 2],
  ["count(sets of 3 in dice)", 1],
  ["highest(sum(it) for each set in dice)", 15],
  ["highest(count(it) for each run in dice)", 3],
  ["sum(sum(it) for each run of 2 or more in dice)", 12],
  ["sum(max(it, 5) for each die in dice)", 39],
  ["sum(matched(dice))", 21],
  ["sum(unmatched(dice))", 13],
  ["sum(dice without highest(dice, 2))", 20],
  ["count(dice not showing 5)", 4],
  ["count(dice is not 5)", 4],
  ["count(dice showing 3 or 9)", 3],
  ["count(dice showing 3-4)", 3],
  ["remainder(sum(dice), 10)", 4],
  ["remainder(0 - sum(dice), 10)", 6],
])("of 9 5 5 5 4 3 3, %s is %i", (formula, value) => expect(valueOf(formula, 9, 5, 5, 5, 4, 3, 3)).toBe(value));

const LOOP = "let Kept = 0\n  for each set in dice:\n    set Kept to 2 * Kept + sum(it)";

describe.each([
  "roll 4d4\n  value Result: max(highest(sum(it) for each set in dice), highest(sum(it) for each run of 2 or more in dice))",
  "roll Good: 3d3\n  roll Bad: 3d3\n  value Result: highest(Good without Bad) + max(0, count(Good without Bad = 3) - 1)",
  "roll 2d3 + 2d4\n  value Result: sum(highest(dice, 2)) - sum(lowest(dice, 1))",
  "roll 3d3\n  reroll unmatched(dice)\n  value Result: matches(dice)",
  "roll 3d4\n  reroll dice showing 1 or 3\n  value Result: sum(dice)",
  "roll 3d3\n  reroll dice not showing 2\n  value Result: count(dice = 2)",
  "roll 3d4 each at least 2\n  value Result: sum(6 / it for each die in dice)",
  "roll 3d3\n  value Result: sum(6 / (count(it) - 4) for each set in dice) + sum(12 / sum(it) for each run in dice)",
  "roll 2d3\n  value Result: count(sets in dice where count(it) > count(dice = highest(it) + 1))",
  "value Result: sum({1d2, 2d2, 1d4}kh2)",
  `roll 5d4\n  ${LOOP}\n  value Result: Kept`,
  `roll 4d4\n  ${LOOP}\n  value Result: Kept + lowest(dice)`,
  `roll 4d4\n  let High = highest(dice)\n  ${LOOP}\n  value Result: Kept - High`,
  `roll 4d4kh3\n  ${LOOP}\n  value Result: Kept`,
  `roll 2d3 + 2d4\n  ${LOOP}\n  value Result: Kept`,
  `roll 2d3\n  ${LOOP}\n    add count(1d2 = 1) to Kept\n  value Result: Kept`,
  "roll 4d3\n  let Kept = 0\n  for each die in dice where it > 1, until Kept > 4: set Kept to 2 * Kept + it\n  value Result: Kept",
])("%s", (lines) => {
  const ruleset = rules(`test Go:\n  ${lines}`);
  const request = { what: "Go", of: "Result" };
  const { scene } = rollScene(ruleset, request);
  const program = linkProgram(ruleset.graph, scene);

  test("is exact", () => expect(exactOdds(ruleset, request)).toEqual(asFractions(everyWay(playOf(program)))));

  test("is sampled as it is played", () => {
    const sampler = new Evaluator({ graph: ruleset.graph, scene, ending: "result" }, { seed: "s", tolerance: 1e-9 });
    const dice = seededDice("s");
    for (let run = 0; run < 300; run++) expect(sampler.run(run)).toBe(playOf(program)(dice));
  });

  test("is the same with no fusing or narrowing, and with every roll listed", () => {
    const [usual, ...others] = [{}, { without: ["fused readings", "narrowed pools"] }, { rolls: "listed" }].map(
      (recording) =>
        new ExactSolver(new Recorder(program, { endOf: ({ value }) => value, ...recording }), FLOATS).solve(1e6, 0)
          .ends,
    );
    for (const ends of others) for (const [value, chance] of usual) expect(ends.get(value)).toBeCloseTo(chance, 12);
  });
});

test("a loop over the sets of a pool that is far too large to list is exact", () => {
  const ruleset = rules("test Go:\n  roll 30d10\n  let Seen = 0\n  for each set in dice: add 1 to Seen");
  expect(odds(ruleset, { what: "Go", of: "Seen" })).toMatchObject({
    method: "exact",
    mean: expect.closeTo(10 * (1 - 0.9 ** 30), 12),
  });
});

test("a loop over faces is exact by listing the sorted rolls", () => {
  const ruleset = rules(
    "test Go:\n  roll 8d8\n  let Face = 0\n  let Seen = 0\n  repeat 8 times:\n    add 1 to Face\n    add min(1, count(dice = Face)) to Seen",
  );
  expect(odds(ruleset, { what: "Go", of: "Seen" })).toMatchObject({
    method: "exact",
    mean: expect.closeTo(8 * (1 - (7 / 8) ** 8), 12),
  });
});

test("five alike, keeping one chosen face at best play, comes 4.6029% of the time", () => {
  const { outcomes } = odds(rules("pool-questions"), { what: "Five Alike", of: "matches(dice) = 5", best: true });
  expect(outcomes[0]).toMatchObject({ value: true, fraction: "347897/7558272" });
});

test("a die cannot be made of dice with no highest total", () =>
  expect(diagnosticsOf("die Wild: 1d6!")[0].code).toBe("bad-die"));

describe("pasted notation", () => {
  test.each([
    ["4d6d1", [1, 2, 3, 4], 9],
    ["4D6KH3", [1, 2, 3, 4], 9],
    ["4d6KL1", [1, 2, 3, 4], 1],
    ["4df", [1, 1, -1, 0], 1],
    ["1d6x", [6, 6, 2], 14],
    ["1d6xo", [6, 6], 12],
    ["2d6min3", [1, 5], 8],
    ["2d6mi3", [1, 5], 8],
    ["2d6max3", [1, 5], 4],
    ["1d6!p", [6, 6, 3], 13],
    ["{1d6,1d8}kh1", [2, 7], 7],
    ["{2d6, 1d8}kl1", [2, 3, 7], 5],
    ["{2d6+1d8}kh2", [2, 3, 7], 10],
    ["{1d4, 2d4, 1d6}dl1", [1, 2, 2, 3], 7],
    ["1d6[fire] + 1d4 [cold]", [3, 2], 5],
    ["/r 1d20+5", [10], 15],
    ["!roll 1D20 + 5", [10], 15],
    ["-1d4", [3], -3],
    ["(2)d6", [3, 4], 7],
  ])("%s on %j is %i", (what, dice, total) => {
    expect(rolled(what, ...dice)).toBe(total);
    const file = formatText(`test Go:\n  roll ${what.replace(/^[/!]r\w* /, "")}\n`);
    expect(roll(rules(file), { what: "Go", dice }).result).toBe(total);
  });

  test.each([
    ["10d10>=8", "10d10cs>=8"],
    ["1d20cs>19+5", "marks a critical"],
    ["2d6ro<2", "ro<=2"],
    ["3d6!>4", "!>=4"],
    ["2d6!=7", "is not 7"],
    ["1d6+1d8+1d12kh2", "highest("],
  ])("%s is read our way, with a warning that offers the other", (what, offer) => {
    const [warning, another] = roll(plain, { what, seed: "1" }).warnings;
    expect([warning.code, another]).toEqual(["pasted-notation", undefined]);
    expect(warning.hint).toContain(offer);
  });

  test.each(["2d6>=7", "10d10 >= 8", "10d10cs>=8", "2d6ro<=2", "count(10d10>=8)", "2d20kh1"])(
    "%s draws no warning",
    (what) => expect(roll(plain, { what, seed: "1" }).warnings).toEqual([]),
  );

  test("1d6x10 is refused, since it may mean times ten", () =>
    expect(faultOf(() => rolled("1d6x10", 1))).toBeDefined());
});
