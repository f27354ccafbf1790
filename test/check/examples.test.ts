// What an example reports, and whom its names mean.
import { expect, test } from "vitest";
import { checkRules } from "../../src/rules/load.ts";
import { messages, sourcesOf, verdict } from "../helpers.ts";

test.each([
  ["2d6 < 12", /with the dice 6 and 6/, true],
  ["6d6 < 36", /about once in 47,000 plays/, false],
])("an example that expects %s shows a play only if that play fails", (claim, message, hasPlay) => {
  const [dice, bound] = claim.split(" < ");
  const text = `test Throw: roll ${dice}\nexample "Rare":\n  do Throw\n  expect sum(dice) < ${bound}`;
  const [{ failure, explanation }] = checkRules(sourcesOf(text)).examples;
  expect([failure.message, explanation.length > 0]).toEqual([expect.stringMatching(message), hasPlay]);
});

test("a new creature does not become the one whom a game's example happens to call so", () =>
  expect(checkRules(sourcesOf("tiny-dungeon", "creature Archer: Ogre, Speed = 5")).consequences).toEqual([]));

test("an example that fails is told of a figure that a class overrides", () =>
  expect(
    verdict("drnd", 'example "Big":\n  given Morwen, Max Life Points = 10\n  expect Morwen\'s Life Points = 10').faults,
  ).toEqual([expect.stringMatching(/Max Life Points is 5, not 10.*sets it/s)]));

test("`expect ... can` is told how to ask that", () =>
  expect(messages('extends tiny-dungeon\nexample "x":\n  expect Ogre can Attack on Rat')).toContain("pick Attack by"));

test("a `cannot` that fails says so, and does not blame the dice", () =>
  expect(
    verdict("tiny-dungeon", 'example "x":\n  dice 1, 1\n  do Save by Ogre\n  expect Ogre cannot Attack on Rat').faults,
  ).toEqual([expect.stringContaining("Attack was allowed")]));

test.each([
  ["given Ada: Recruit, One for All", "[One for All]"],
  ["do Trouble on the Pass", "[Trouble on the Pass]"],
])("`%s`, with a name from another file, is told to use brackets", (line, bracketed) => {
  const base = 'extends tiny-dungeon\ntrait One for All\nevent Trouble on the Pass: say "Trouble."';
  const example = (one) => `example "x":\n  ${one}\n  expect 1 = 1`;
  expect(messages(base, example(line))).toContain(`Did you mean ${bracketed}?`);
  expect(messages(base, example(line.replace(bracketed.slice(1, -1), bracketed)))).toBe("");
});

test("a figure that names another creature of the example is told how to set it", () => {
  const text = (given, step = "") =>
    `extends fights\ntrack Rival: a creature\nexample "x":\n  given Ada${given}\n  against Bo\n${step}  expect Ada's Rival = Bo`;
  expect(messages(text(": Rival = Bo"))).toContain("`set Ada's Rival to Bo`");
  expect(verdict(text("", "  set Ada's Rival to Bo\n"))).toEqual({ faults: [], passed: 1 });
});

test("a game's example whose dice no longer fit is skipped with a note, and is no error", () => {
  const game = 'test Throw: roll 1d6\nexample "One die":\n  dice 3\n  do Throw\n  expect dice = 3';
  const { diagnostics, consequences } = checkRules(sourcesOf(game, "replace test Throw: roll 2d6"));
  expect([diagnostics, consequences.map(({ message }) => message)]).toEqual([
    [],
    [expect.stringContaining('"One die" now rolls more dice than it lists')],
  ]);
});

test.each([
  ["Ogre", true],
  ["Rat", false],
])("is a failed look at the %s's Actions put down to the Ogre's free `do`? %s", (whose, isBlamed) => {
  const text = `example "x":\n  do Evade by Ogre\n  expect ${whose}'s Actions = 7`;
  expect(verdict("tiny-dungeon", text).faults.map((one) => one.includes("pick Evade"))).toEqual([isBlamed]);
});
