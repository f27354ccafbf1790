import { expect, test } from "vitest";
import { gameAndHouseRules } from "../../src/rules/layers.ts";

test.each([
  [["fights", "tiny-dungeon"], "tiny-dungeon", []],
  [["fights", "tiny-dungeon", "parry", "mine.rules"], "tiny-dungeon", ["parry", "mine.rules"]],
  [["fights", "notequest", "notequest-evolved", "mine.rules"], "notequest-evolved", ["mine.rules"]],
  [["fights", "marsh.rules", "wild-magic"], "marsh.rules", ["wild-magic"]],
  [["fights", "ours/d2.rules", "mine.rules"], "ours/d2.rules", ["mine.rules"]],
  [["fights", "d2", "ours/d2.rules"], "d2", ["ours/d2.rules"]],
  [["fights"], undefined, []],
])("of %j, the game is %s and the house rules are %j", (names, game, houseRules) => {
  const found = gameAndHouseRules(names.map((name) => ({ name })));
  expect(found.game?.name).toBe(game);
  expect(found.houseRules.map(({ name }) => name)).toEqual(houseRules);
});
