import { expect, test } from "vitest";
import { byHeading, cellText, inRanking, inSweep } from "../../playground/charts/cells.ts";
import { findGame, GAMES } from "../../playground/model/games.ts";
import { happeningsBySort, usualMeasureOf } from "../../playground/ui/happenings.ts";
import { conflictsIn } from "../../playground/shelf/conflicts.ts";
import { odds } from "../../src/analysis/odds.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { BUNDLED } from "../../src/rules/bundled.ts";
import { loadRules } from "../../src/rules/load.ts";
import { rules } from "../helpers.ts";

const games = [...GAMES, ...BUNDLED.filter(({ folder }) => folder === "cookbook")].map(({ name }) => name);

test.each(games)("the odds that %s opens with have more than one result", async (name) => {
  const ruleset = rules(name);
  const roll = findGame(name)?.roll;
  const happening = happeningsBySort(ruleset.graph).find((one) => !roll || one.name === roll.what);
  // With nothing to roll but events, the view opens with a fight.
  const { outcomes } =
    happening.sort === "event"
      ? await fightOdds(ruleset, { encounter: ruleset.graph.encounters[0].name, runs: 200, seed: "1" })
      : odds(ruleset, { what: happening.name, ...roll, of: usualMeasureOf(ruleset.graph, happening) });
  expect(outcomes.length).toBeGreaterThan(1);
});

test("chances are shown as percentages, and other numbers as they are", () => {
  const shown = (headings, row, units) => row.map((cell, at) => cellText(cell, units({ headings }, at, row)));
  expect(shown(["Result", "Chance", "At most"], [0.5, 0.8023, 1], byHeading)).toEqual(["0.5", "80.2%", "100.0%"]);
  expect(shown(["Chance"], [1 / 7776], byHeading)).toEqual(["0.013%"]);
  const compared = ["Before", "Unit", "Change"];
  expect(shown(compared, [0.25, "chance", -0.1], byHeading)).toEqual(["25.0%", "chance", "-10.0 points"]);
  expect(shown(compared, [0.25, "mean", -0.1], byHeading)).toEqual(["0.25", "mean", "-0.1"]);
  expect(shown(["Chance", "Hero vs Foe"], [1, 1], inSweep(1))).toEqual(["1", "100.0%"]);
  expect(shown(["Rank", "Shift", "Margin (95%)"], [1, 0.2, 0.03], inRanking({ unit: "chance" }))).toEqual([
    "1",
    "+20.0 points",
    "± 3.0",
  ]);
});

const HOUSE_RULES = {
  hook: "rule Hard: before Attack: set Harm to 2",
  rival: "rule Harder: before Attack: set Harm to 5",
  value: "change action Attack:\n  value Harm: 3",
  cap: "rule Soft: before Attack: limit Harm to at most 0",
  bonus: "rule Keen: before Attack: add 0 to Harm",
};
const HARM = { hook: 2, rival: 5, value: 3, cap: 0 };

const laid = (names) =>
  loadRules(names.map((name) => ({ name, text: `extends tiny-dungeon\n${HOUSE_RULES[name]}\n` })));

test.each([
  ["hook", "value"],
  ["value", "hook"],
  ["hook", "rival"],
  ["rival", "hook"],
  ["cap", "hook"],
])("of %s and then %s, the shelf names the one that wins in play", (...names) => {
  const ruleset = laid(names);
  const meetings = conflictsIn(ruleset.graph, names);
  expect(meetings.map(({ about }) => about)).toEqual(["Harm of Attack"]);
  const { mean } = odds(ruleset, { what: "Attack", by: "Brun", on: "Ogre", of: "Harm" });
  expect(HARM[meetings[0].winner.file]).toBe(mean);
});

test("house rules that combine do not meet, and nor does one meet the game", () => {
  expect(conflictsIn(laid(["bonus", "value"]).graph, ["bonus", "value"])).toEqual([]);
  expect(conflictsIn(laid(["hook"]).graph, ["hook"])).toEqual([]);
});
