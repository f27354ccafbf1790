// People write seeds down, and saved games play theirs again, so a seed rolls the same dice in every release.
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { loadRules, roll } from "../../src/index.ts";
import { folder } from "../cli/houserule.ts";
import { dieFor, duel, frozen } from "./helpers.ts";

const plain = loadRules();
const rolls = (seed, count, sides) => Array(count).fill(sides).map(dieFor(seed));

test("the generator itself has not changed", () => {
  expect(rolls("7", 12, 6)).toEqual([3, 4, 3, 5, 4, 1, 5, 3, 1, 3, 2, 2]);
});

test.each([
  ["7", 12, 6],
  ["frozen", 12, 20],
  ["Thursday’s 戦士", 12, 100],
])("the seed %s rolls %id%i as it did", (seed, count, sides) => {
  expect(roll(plain, { what: `${count}d${sides}`, seed }).dice).toEqual(rolls(seed, count, sides));
});

test("a draw that would favour the low faces is passed over", () => {
  const generator = seedrandom.tychei("28");
  const unfair = Array.from({ length: 200 }, () => ((generator.int32() >>> 0) % 1_000_000) + 1);
  const fair = rolls("28", 200, 1_000_000);
  expect(fair).not.toEqual(unfair);
  expect(roll(plain, { what: "200d1000000", seed: "28" }).dice).toEqual(fair);
});

test("dice are drawn from left to right, and a Fate die counts up from minus one", () => {
  const die = dieFor("mixed");
  const dice = [die(8), die(8), die(4), die(3) - 2, die(3) - 2, die(100)];
  expect(roll(plain, { what: "2d8 + 1d4 + 2dF + d%", seed: "mixed" }).dice).toEqual(dice);
});

test("a seeded fight goes as it did", () => {
  const { dice, rounds, health } = duel("frozen");
  const { json } = folder({ "duel.rules": frozen("duel.rules").text });
  expect(json("fight", "Knight", "vs", "Thief", "-r", "duel.rules", "--seed", "frozen")).toMatchObject({
    result: health.Thief === 0 ? "side 1" : "side 2",
    dice,
    rounds,
    creatures: Object.entries(health).map(([name, Health]) => ({ name, tracks: { Health } })),
  });
});
