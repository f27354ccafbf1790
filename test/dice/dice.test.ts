import { expect, test } from "vitest";
import { plainDie } from "../../src/dice/dice.ts";
import { seededDice } from "../../src/dice/sources.ts";
import { roll } from "../../src/play/results.ts";
import { faultOf, rolled, rules } from "../helpers.ts";

test.each([
  ["4d6kh3", [1, 4, 6, 3], 13],
  ["4d6kl1", [2, 4, 6, 3], 2],
  ["4d6dh1dl1", [1, 4, 6, 3], 7],
  ["3d4kh2!", [4, 3, 1, 2], 9],
  ["2d6!!kh1", [6, 3, 4], 10],
  ["2d6!kh1", [6, 3, 4], 6],
  ["1d10!>=9", [9, 10, 2], 21],
  ["1d8! >= 10", [8, 2], true],
  ["1d10ro1", [1, 1], 1],
  ["1d10r<3", [1, 2, 7], 7],
  ["3d10cs>=8", [9, 8, 2], 2],
  ["1d20−2", [10], 8],
  ["2D6 × 2", [3, 4], 14],
  ["d%", [100], 100],
  ["4dF", [-1, 0, 1, 1], 1],
  ["(1d4)d6", [2, 5, 6], 11],
  ["1+2-3*4/5", [], 1],
  ["-7 / 2", [], -4],
  ["7 / 2 rounded up", [], 4],
  ["0d6", [], 0],
  ["all(0d6 >= 1)", [], false],
  ["3d6 >= 5", [1, 2, 2], true],
  ["count(3d6 >= 5)", [5, 6, 2], 2],
  ["count(4d6 showing 1, 5 to 6)", [5, 6, 2, 1], 3],
  ["sum(4d6 >= 4)", [5, 6, 2, 1], 11],
  ["lowest(3d6 >= 3)", [6, 2, 4], 4],
  ["highest(3d6, 2)", [6, 2, 4], 10],
  ["matches(5d6)", [2, 5, 2, 5, 2], 3],
  ["pairs(3d6 > 2d6)", [3, 6, 1, 3, 5], 1],
  ["max(2d6, 1d20)", [3, 4, 5], 7],
  ["1d6 if 1d2 = 2 otherwise 0", [1], 0],
  ["1d2 = 1 and 1d6 = 6", [2], false],
  ["1d6 is 2 or 5", [5], true],
])("%s with %j is %s", (what, dice, result) => {
  expect(rolled(what, ...dice)).toBe(result);
});

test.each([
  ["1d1!", [], "endless-dice"],
  ["1d6r<7", [], "endless-dice"],
  ["1000000000d6", [], "limit-dice"],
  ["1d0", [], "bad-die"],
  ["1d6 / 0d6", [3], "divide-by-zero"],
  ["highest(1d6 / 0d6)", [3], "bad-reading"],
  ["1 / 0", [], "divide-by-zero"],
  ["2000000000 + 1", [], "limit-number"],
  ["99999999999", [], "limit-number"],
  ["1d6", [7], "no-such-face"],
  ["3d6", [1, 2], "too-few-dice"],
  ["1d6", [1, 2], "too-many-dice"],
])("%s with %j is refused", (what, dice, code) => {
  expect(faultOf(() => rolled(what, ...dice)).code).toBe(code);
});

test("a seed repeats, and seeds that look alike do not", () => {
  const dice = (seed) => roll(rules(), { what: "30d6", seed }).dice.join("");
  expect(dice("1")).toBe(dice("1"));
  expect(new Set(["1", "11", "111", "2"].map(dice)).size).toBe(4);
});

test("seeded faces are even", () => {
  const [source, counts, draws] = [seededDice("even"), Array.from({ length: 6 }, () => 0), 60_000];
  for (let draw = 0; draw < draws; draw++) counts[source.face(plainDie(6)) - 1]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - draws / 6) ** 2 / (draws / 6), 0);
  // The 99.9th percentile, for five degrees of freedom.
  expect(chiSquared).toBeLessThan(20.52);
});
