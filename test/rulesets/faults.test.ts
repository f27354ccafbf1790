// Faults that users have reported in other dice and rules tools, each with its right value.
import { expect, test } from "vitest";
import { roll } from "../../src/play/results.ts";
import { exactOdds, faultOf, rolled, rules, told, verdict } from "../helpers.ts";

const POOL =
  "test Test:\n  value Pool: 1\n  roll (Pool)d6\n  outcome Success: any(dice >= 5)\n  outcome Failure: otherwise\n";
const rule = (name, step) => `rule ${name}:\n  before Test: ${step}\n`;
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item) => orders(items.filter((other) => other !== item)).map((rest) => [item, ...rest]));

test("3d4 where only the first dice explode: 4, 4, 2, then 4, 1 is 15", () => {
  expect(rolled("3d4!o", 4, 4, 2, 4, 1)).toBe(15);
  expect(
    roll(rules("test Test:\n  roll 3d4\n  explode dice showing 4, once"), { what: "Test", dice: [4, 4, 2, 4, 1] })
      .result,
  ).toBe(15);
});

test.each(
  orders([
    rule("Less", "subtract 2 from Pool"),
    rule("More", "add 2 to Pool"),
    rule("Floor", "limit Pool to at least 1"),
  ]),
)(
  "a pool of 1, less 2, plus 2, with a minimum of 1, is one die in the odds, the roll and the explanation (order %#)",
  (...order) => {
    const ruleset = rules(POOL + order.join(""));
    expect(exactOdds(ruleset, { what: "Test" }).Success).toBe("1/3");
    expect(told(roll(ruleset, { what: "Test", dice: [5] })).findLast((line) => line.includes("Pool"))).toMatch(
      /(?:→|stays) 1 /,
    );
  },
);

test("for a pool of 0 or less, the ruleset decides", () => {
  const chance = (text) => exactOdds(rules(POOL, text), { what: "Test", with: "Pool = -1" }).Success;
  expect(chance("")).toBeUndefined();
  expect(chance(rule("Floor", "limit Pool to at least 1"))).toBe("1/3");
  expect(chance("change test Test:\n  roll (Pool)d6 if Pool > 0 otherwise 2d6kl1")).toBe("1/9");
});

test.each(orders(["Small", "Large"]))("two bonuses that do not stack give the larger: %s, %s", (...held) => {
  const ruleset = rules(
    `kind item\nstat Bonus: 0\nevent Check:\n  value Edge: 0\n${held.map((name) => `item ${name}:\n  limit Bonus to at least ${name === "Small" ? 1 : 2}\n  before Check by me: limit Edge to at least ${name === "Small" ? 1 : 2}\n`).join("")}`,
  );
  expect(["Edge", "actor's Bonus"].map((of) => roll(ruleset, { what: "Check", by: held.join(), of }).result)).toEqual([
    2, 2,
  ]);
});

test("two Advantages and one Disadvantage are one die in Tiny Dungeon, and another game can count them", () => {
  expect(
    roll(rules("tiny-dungeon"), {
      what: "Test",
      by: "Acrobat, Strong",
      with: "Acrobatics, Brute Force, Disadvantage",
      of: "Pool",
      dice: [1],
    }).result,
  ).toBe(1);
  const counting =
    POOL + rule("Height", "add 1 to Pool") + rule("Aim", "add 1 to Pool") + rule("Fog", "subtract 1 from Pool");
  expect(roll(rules(counting), { what: "Test", of: "Pool", dice: [1, 1] }).result).toBe(2);
});

test("an effect until the end of my next turn, given on my turn, outlives this turn", () => {
  const text = `extends fights
kind condition
condition Ready
rule Readying:
  before Turn, once: give Ready until actor's next Turn ends
example "it":
  given Ada
  do Turn by Ada
  expect Ada is Ready
  do Turn by Ada
  expect Ada is not Ready`;
  expect(verdict(text)).toEqual({ faults: [], passed: 1 });
});

test("13 on a table of 1 to 10 is an error that names the table", () => {
  const ruleset = rules(
    'table Loot:\n  value Bonus: 0\n  roll 1d10 + Bonus\n  on 1 to 9: say "Coins."\n  on 10: say "A crown."',
  );
  expect(faultOf(() => roll(ruleset, { what: "Loot", with: "Bonus = 3", dice: [10] })).message).toBe(
    "The table Loot has no row for 13.",
  );
});

test("for half of 5 and half of 1, the ruleset decides the rounding and the minimum", () => {
  const halves = (steps) =>
    [5, 1].map(
      (amount) =>
        roll(rules(`event E:\n  value Amount\n  ${steps}`), { what: "E", with: `Amount = ${amount}`, of: "Amount" })
          .result,
    );
  expect(
    ["divide Amount by 2", "divide Amount by 2 rounded up", "limit Amount to at least 1\n  divide Amount by 2"].map(
      halves,
    ),
  ).toEqual([
    [2, 0],
    [3, 1],
    [2, 1],
  ]);
});

test("the mean of 4d6kh3 is 15869/1296, and of 1d6! is 4.2", () => {
  expect(
    verdict('example "it":\n  expect 4d6kh3 with mean 15869/1296\nexample "too":\n  expect 1d6! with mean 4.200000'),
  ).toEqual({ faults: [], passed: 2 });
});

test("in D2, a threshold that reads one skill can modify another", () =>
  expect(
    verdict(`extends d2
threshold Bloodied if Hit Points * 2 <= Max Hit Points: subtract 1 from Armor
example "Armor 2 is 1 at half Hit Points":
  given Ada: Max Hit Points = 6, Armor = 2
  expect Ada's Armor = 2
  do Damage on Ada with Amount = 3
  expect Ada's Armor = 1`).faults,
  ).toEqual([]));
