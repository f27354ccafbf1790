// Dice and questions that a player means in one way. Each expected figure is counted here, face by face.
import { describe, expect, test } from "vitest";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { odds } from "../../src/analysis/odds.ts";
import { roll } from "../../src/play/results.ts";
import { FamilySpace } from "../../src/rules/families.ts";
import { chancesOf, diagnosticsOf, faultOf, rolled, rules } from "../helpers.ts";

const plain = rules();
const d = (sides, from = 1) => Array.from({ length: sides - from + 1 }, (_, index) => from + index);
const digits = d(6).flatMap((tens) => d(6).map((ones) => 10 * tens + ones));
const codesOf = (text) => diagnosticsOf(text).map(({ severity, code }) => `${severity} ${code}`);

function counted(dice, read) {
  const throws = dice.reduce((sofar, faces) => sofar.flatMap((some) => faces.map((face) => [...some, face])), [[]]);
  const chances = {};
  for (const faces of throws) chances[read(...faces)] = (chances[read(...faces)] ?? 0) + 1 / throws.length;
  return chances;
}

test.each([
  ["highest(2d20 + 5)", [d(20), d(20)], (a, b) => Math.max(a, b) + 5],
  ["lowest(3 + 2d6)", [d(6), d(6)], (a, b) => Math.min(a, b) + 3],
  ["highest(7 - 2d6)", [d(6), d(6)], (a, b) => 7 - Math.min(a, b)],
  ["highest(2d6 * 2 - 1)", [d(6), d(6)], (a, b) => 2 * Math.max(a, b) - 1],
  ["highest((1d6 + 2) + 1d8)", [d(6), d(8)], (a, b) => Math.max(a + 2, b)],
  ["count(3d20 + 5 >= 21)", [d(20), d(20), d(20)], (...faces) => faces.filter((face) => face >= 16).length],
  ["sum(2d6 + 1 >= 6)", [d(6), d(6)], (a, b) => (a >= 5 ? a + 1 : 0) + (b >= 5 ? b + 1 : 0)],
  ["sum(2d6 + 1)", [d(6), d(6)], (a, b) => a + b + 1],
  ["any(2d6 - 1 >= 5)", [d(6), d(6)], (a, b) => a === 6 || b === 6],
  ["lowest(3d4kh2 + 1)", [d(4), d(4), d(4)], (...faces) => faces.toSorted((a, b) => a - b)[1] + 1],
  ["pairs(1d6 + 1 > 1d6)", [d(6), d(6)], (a, b) => Number(a + 1 > b)],
  ["highest(1d6, 1d8)", [d(6), d(8)], Math.max],
  ["lowest(1d6, 1d8, 1d4)", [d(6), d(8), d(4)], Math.min],
  ["highest(2d4, 1d6)", [d(4), d(4), d(6)], (a, b, c) => Math.max(a + b, c)],
  ["highest(1d6, 3)", [d(6)], (a) => Math.max(a, 3)],
  ["highest(3d4, 2)", [d(4), d(4), d(4)], (a, b, c) => a + b + c - Math.min(a, b, c)],
  ["2d6r1r2", [d(6, 3), d(6, 3)], (a, b) => a + b],
  ["1d6ro1ro2", [d(6), d(6)], (first, again) => (first > 2 ? first : again)],
  ["d66", [digits], (a) => a],
  ["d666", [digits, d(6)], (a, b) => 10 * a + b],
  ["highest(2d66)", [digits, digits], Math.max],
  ["d(66)", [d(66)], (a) => a],
])("%s, solved and sampled", (what, dice, read) => {
  const expected = counted(dice, read);
  const solved = chancesOf(odds(plain, { what }));
  expect(Object.keys(solved).sort()).toEqual(Object.keys(expected).sort());
  for (const value of Object.keys(expected)) expect(solved[value]).toBeCloseTo(expected[value], 12);
  for (const { value, chance } of odds(plain, { what, runs: 4000, seed: "1" }).outcomes)
    expect(Math.abs(chance - expected[value])).toBeLessThan(0.03);
});

test("real dice are given as they fall", () => {
  expect(rolled("count(3d20 + 5 >= 21)", 20, 19, 15)).toBe(2);
  expect([rolled("d66", 3, 5), rolled("d66", 35), rolled("d666", 6, 1, 2)]).toEqual([35, 35, 612]);
  expect(faultOf(() => rolled("d66", 17)).code).toBe("no-such-face");
});

test("a bonus that a stat carries reaches each die too", () => {
  expect(roll(rules("stat Swing: 2d20 + 5"), { what: "highest(my Swing)", dice: [3, 12] }).result).toBe(17);
});

test("a difference of two pools has no dice to read", () => {
  expect(faultOf(() => odds(plain, { what: "highest(4d6 - 3d6)" })).code).toBe("bad-reading");
  expect(codesOf("event Go: let Best = highest(4d6 - 3d6)")).toEqual(["warning bad-reading"]);
});

test("a die that can be a number of dice to keep stays one, with a warning", () => {
  const played = roll(plain, { what: "highest(4d6, 1d3)", dice: [6, 5, 1, 1, 2] });
  expect(played).toMatchObject({ result: 11, warnings: [{ code: "two-readings" }] });
});

test.each([
  ["outcome Hit: highest(dice) >= 15", ["warning unread-bonus"]],
  ["outcome Hit: dice >= 15", []],
  ["outcome Crit: any(dice = 20)\n  outcome Hit: dice >= 15", []],
  ["outcome Hit: any(dice = 20)\nrule Margin:\n  after Lunge if dice > 22: stop", []],
])("a roll's bonus, with %j", (lines, codes) => {
  expect(codesOf(`test Lunge:\n  roll 2d20 + 5\n  ${lines}`)).toEqual(codes);
});

test("a d66 table needs rows only for what can be rolled, and one for 66 sides loads with a warning", () => {
  const table = (...rows) => `table Omen:\n  roll d66\n${rows.map((row) => `  on ${row}: say "x"`).join("\n")}`;
  expect(codesOf(table("11 to 36", "41 to 66"))).toEqual([]);
  expect(codesOf(table("1 to 33", "34 to 66"))).toEqual(["warning digit-dice"]);
  expect(codesOf(table("11 to 36", "42 to 66"))).toEqual(["error table-gap"]);
});

describe("what reads a creature who is not there does not hold", () => {
  const text = (lines) => `extends tiny-dungeon\ntrack Rival: a creature\n${lines}`;
  test.each([
    ["trait Grim: add 5 to Speed if my Rival's Hit Points > 0"],
    ["trait Grim: add my Rival's Hit Points to Speed"],
    ["trait Grim: give Fleet of Foot if my Rival's Hit Points > 0"],
    ["trait Grim\nthreshold Keen if my Rival's Hit Points > 0: add 5 to Speed"],
    ["trait Grim: add count(creatures where its Rival's Hit Points > 0) to Speed"],
  ])("%s", (lines) => {
    expect(roll(rules(text(lines)), { what: "my Speed", by: "Recruit, Grim" }).result).toBe(25);
  });

  test("and the stat's other modifiers still count", () => {
    const lines =
      "stat Stride: Speed\ntrait Grim:\n  add 1 to Speed\n  add 5 to Speed if my Rival's Hit Points > 0\n  add 2 to Speed\n  add 10 to Stride";
    expect(roll(rules(text(lines)), { what: "my Stride", by: "Recruit, Grim" }).result).toBe(38);
  });
});

test.each([
  ["try Attack with Harm = 9", ["warning not-a-choice"]],
  ["try Attack with Advantage", ["warning not-a-choice"]],
  ["try Move with To = Close", []],
])("%s", (line, codes) => {
  expect(codesOf(`extends tiny-dungeon\ntactic Sly:\n  ${line}`)).toEqual(codes);
});

describe("the length of a long fight", () => {
  const snails = (more = "") =>
    rules(`extends fights
track Health: starts at 1, at least 0
track Asleep, shared: 0
threshold Beaten if Health = 0: give Out
action Strike:
  target enemy
  require Asleep = 0
  roll 1d2000
  on 1: subtract 1 from target's Health
  ${more}
creature Snail: Health = 1`);
  const sides = [["Snail"], ["Snail"]];
  // A round ends the game with chance q, so its length is geometric, with mean 1/q however it ends.
  const ending = (faces) => 1 - (1 - faces / 2000) ** 2;

  test("counts the rounds past the limit", async () => {
    const { rounds } = await fightOdds(snails(), { sides });
    expect(rounds.mean).toBeCloseTo(1 / ending(1), 7);
    expect(rounds.longer).toBeCloseTo((1 - ending(1)) ** 1000, 10);
    expect(rounds.chances[1]).toBeCloseTo(ending(1), 12);
  });

  test("leaves out the fights that stall", async () => {
    expect((await fightOdds(snails("on 2: set Asleep to 1"), { sides })).rounds.mean).toBeCloseTo(1 / ending(2), 7);
  });

  test("has a margin if it is sampled, and says that runs were cut off", async () => {
    const { rounds, warnings } = await fightOdds(snails(), { sides, runs: 200, seed: "1" });
    expect(warnings).toMatchObject([{ code: "limit-rounds" }]);
    // Lengths cut off at 1,000 have a standard deviation near 280, and about 126 runs end.
    expect(rounds.margin).toBeGreaterThan(35);
    expect(rounds.margin).toBeLessThan(65);
  });
});

test("a sampled mean has its margin", () => {
  const { meanMargin } = odds(plain, { what: "1d6", runs: 10_000, seed: "1" });
  expect(meanMargin).toBeCloseTo((1.96 * Math.sqrt(35 / 12)) / 100, 3);
});

test.each(["Damage", "Hit"])("measuring %s points to what can be measured", (of) => {
  const fault = faultOf(() => odds(rules("tiny-dungeon"), { what: "Attack", by: "Veteran", on: "Ogre", of }));
  expect(fault).toMatchObject({ code: "not-a-measure", hint: expect.stringContaining("target's Hit Points") });
});

test("what has no outcome says what to measure", () => {
  expect(odds(rules("notequest"), { what: "Attack", by: "Delver", on: "Orc" }).warnings).toMatchObject([
    { code: "no-outcome", hint: expect.stringContaining("target's Hit Points") },
  ]);
});

describe("at the limits", () => {
  test("the longest chain of formulas that checks also plays", () => {
    const chain = ["stat S0: 1", ...d(100).map((at) => `stat S${at}: S${at - 1} + 1`)].join("\n");
    expect(roll(rules(chain), { what: "my S100" }).result).toBe(101);
  });

  test("a longer chain is too long, and only a circle depends on itself", () => {
    const faultIn = (first) => {
      const links = d(110).map((at) => `link L${at}: Depth = Depth for L${at - 1} + 1`);
      const text = ["kind link:\n  stat Depth: 0", `link L0: Depth = ${first}`, ...links].join("\n");
      return faultOf(() => roll(rules(text), { what: first === 0 ? "my Depth for L110" : "my Depth for L3" })).code;
    };
    expect([faultIn(0), faultIn("Depth for L3")]).toEqual(["limit-nesting", "circle"]);
  });

  test("a family is counted by its members", () => {
    const familyOf = (most) => {
      const { graph } = rules(
        `stat A: 0\nstat B: 0\ncreature Fam:\n  choose A from 1 to 1000\n  choose B from 1 to ${most}`,
      );
      return new FamilySpace(graph, graph.creatures[0]).list()?.members;
    };
    expect(familyOf(200)).toHaveLength(200_000);
    expect(familyOf(201)).toBeUndefined();
  });
});

test("all of an empty group is no", () => {
  expect(roll(rules("tiny-dungeon"), { what: "all(its Speed > 0 for each ally)", by: "Recruit" }).result).toBe(false);
});
