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
