import { expect, test } from "vitest";
import { roll } from "../../src/play/results.ts";
import { checkRules } from "../../src/rules/load.ts";
import { diagnosticsOf, faultOf, rules, sourcesOf } from "../helpers.ts";

const over = (...texts) => rules("tiny-dungeon", ...texts);
const blow = (ruleset, by, dice) =>
  roll(ruleset, { what: "Attack", by, on: "Ogre", of: "target's Hit Points", dice }).result;

test("`change` replaces the line with the same heading, and keeps the rest", () => {
  expect(blow(over("change action Attack:\n  value Harm: 2"), "Recruit", [5, 1])).toBe(4);
});

test("a value can be changed from a number to dice", () => {
  expect(blow(over("change action Attack:\n  value Harm: 1d4"), "Recruit", [5, 1, 3])).toBe(3);
});

test("changing a parent reaches what is a kind of it", () => {
  expect(blow(over("change test Test:\n  value Needs: 3"), "Recruit", [3, 1])).toBe(5);
});

test("`change` reaches a feature's modifier, an option, a track and a creature", () => {
  const ruleset = over(
    "change trait Tough: add 5 to Max Hit Points\nchange option Zones: yes\nchange track Hit Points: starts at 1\nchange creature Recruit: Tough",
  );
  const read = (of) => roll(ruleset, { what: of, by: "Recruit" }).result;
  expect(["Max Hit Points", "Zones", "Hit Points"].map(read)).toEqual([11, true, 1]);
});

test("what is removed leaves the base game's creatures, and cannot be named", () => {
  const ruleset = over("remove trait Tough");
  expect(roll(ruleset, { what: "Max Hit Points", by: "Brun" }).result).toBe(8);
  expect(faultOf(() => roll(ruleset, { what: "Test", by: "Tough" })).code).toBe("removed-name");
});

test("a removed action is never picked", () => {
  expect(faultOf(() => roll(over("remove action Focus"), { what: "Focus" })).code).toBe("removed-name");
});

test("a renamed feature goes by its new name, and the old one still finds it", () => {
  const ruleset = over("rename heritage Karhu to Bearfolk");
  expect(["Bearfolk", "Karhu"].map((by) => roll(ruleset, { what: "my heritage", by }).result)).toEqual([
    "Bearfolk",
    "Bearfolk",
  ]);
});

test("of two house rules that replace one thing, the later wins, with a warning that names both", () => {
  const [two, three] = [2, 3].map((harm) => `change action Attack:\n  value Harm: ${harm}`);
  expect(blow(over(two, three), "Recruit", [5, 1])).toBe(3);
  expect(diagnosticsOf("tiny-dungeon", two, three)).toMatchObject([
    { severity: "warning", code: "house-rules-collide" },
  ]);
});

test("two house rules that alter different lines of one thing do not collide", () => {
  expect(
    diagnosticsOf("tiny-dungeon", "change action Attack:\n  value Harm: 2", "change action Attack:\n  cost 2 Actions"),
  ).toEqual([]);
});

test("a base example that a house rule breaks is a consequence, not an error", () => {
  const { diagnostics, consequences } = checkRules(sourcesOf("d2", "change test Flip:\n  outcome Success: dice = 1"));
  expect(diagnostics).toEqual([]);
  expect(consequences.map(({ message }) => message)).toContain(
    `"A miss deals nothing" now ends differently: Warden's Hit Points is 4, not 5.`,
  );
});

test("an example that was already failing is still an error under a house rule", () => {
  const { diagnostics } = checkRules(sourcesOf('example "Wrong":\n  expect 1 = 2', "stat Luck: 1"));
  expect(diagnostics).toMatchObject([{ code: "example-fails" }]);
});
