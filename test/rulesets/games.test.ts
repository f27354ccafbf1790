import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { fight } from "../../src/play/results.ts";
import { BUNDLED, findSkimmed } from "../../src/rules/bundled.ts";
import { checkRules, loadRules } from "../../src/rules/load.ts";
import { chancesOf, exactOdds, rules, verdict } from "../helpers.ts";
import { describe, expect, test } from "vitest";

const GAMES = ["tiny-dungeon", "d2", "notequest", "notequest-evolved", "drnd"];

test.each(BUNDLED.filter(({ name }) => name !== "fights"))(
  "$name has no errors or warnings, and its examples pass",
  (source) => {
    const { diagnostics, examples } = checkRules([source]);
    expect(diagnostics.map(({ span, message }) => `${span?.file}:${span?.line} ${message}`)).toEqual([]);
    expect(examples.filter(({ span }) => span.file === source.name).length).toBeGreaterThan(0);
  },
);

const skimming = { find: findSkimmed, names: () => [] };

test.each(BUNDLED)("$name is the same game when its examples are not read", (source) => {
  const [whole, skimmed] = [loadRules([source]), loadRules([findSkimmed(source.name)], skimming)];
  expect(skimmed.graph).toEqual({ ...whole.graph, examples: [] });
  expect(skimmed.diagnostics).toEqual(whole.diagnostics);
});

test("a house rule can remove, change and replace examples that were not read", () => {
  const [first, second, third] = rules("tiny-dungeon").graph.examples.map(({ name }) => `example "${name}"`);
  const text = `extends tiny-dungeon\nremove ${first}\nchange ${second}:\n  expect 1 = 1\nreplace ${third}:\n  expect 2 = 2\n`;
  expect(loadRules([{ name: "mine.rules", text }], skimming).diagnostics).toEqual([]);
});

test("NoteQuest Evolved leaves every example of NoteQuest standing", () => {
  expect(checkRules(BUNDLED.filter(({ name }) => name === "notequest-evolved")).consequences).toEqual([]);
});

test.each(GAMES)("every encounter of %s is fought to an end, with every option on or off", (game) => {
  const ruleset = rules(game);
  const switches = ruleset.graph.stats.filter(({ role }) => role === "option").map(({ name }) => name);
  expect(ruleset.graph.encounters.length).toBeGreaterThanOrEqual(3);
  for (const { name } of ruleset.graph.encounters) {
    for (let seed = 0; seed < 6; seed++) {
      const options = switches.map((option) => `${option} = ${seed % 2 ? "yes" : "no"}`);
      expect(fight(ruleset, { encounter: name, seed: String(seed), options }).result).toMatch(/^side [12]$|^draw$/);
    }
  }
});

test("Tiny Dungeon has 8 heritages and 40 traits", () => {
  const count = (kind) => rules("tiny-dungeon").graph.features.filter((feature) => feature.kind === kind).length;
  expect([count("heritage"), count("trait")]).toEqual([8, 40]);
});

test("DR&D's family has as many monsters as its ranges allow", () => {
  let expected = 0;
  for (let attack = 2; attack <= 6; attack++) {
    for (let defense = 1; defense <= 4; defense++) {
      for (let life = 1; life <= 6; life++)
        if (attack + defense <= life + 5) expected += 3 * 3 * 3 * (defense < 4 ? 4 : 3);
    }
  }
  expect(checkRules(BUNDLED.filter(({ name }) => name === "drnd")).families).toEqual([
    { name: "Monster", members: expected },
    { name: "New Character", members: 4 * 3 },
  ]);
});

describe("build limits", () => {
  test.each([
    [
      "d2",
      "race Giant: add 7 to Max Hit Points",
      "Giant breaks a limit: A race gives at most 6 points, and this gives 7",
    ],
    ["d2", "class Bard:\n  add 1 to Spot\n  add 1 to Sneak", "Bard breaks a limit: A class gives +2 in one skill"],
    ["d2", "skill Climb", "Climb breaks a limit: Every skill needs another that counters it"],
    ["tiny-dungeon", "creature Ada: Dwarf, Tough, Lucky, Strong, Sneaky", "A new adventurer has three traits"],
    [
      "tiny-dungeon",
      "creature Ada: Dwarf, Advances = 4, Tough, Lucky, Strong, Sneaky, Cleave, Healer, Diehard",
      "at most seven traits",
    ],
    ["tiny-dungeon", "creature Ada: Salimar", "A Salimar picks"],
    ["tiny-dungeon", "creature Ada: Recruit, Mastered for Bow", "belongs to the proficient group"],
  ])("%s: %s", (game, text, message) => {
    expect(verdict(game, text).faults).toEqual([expect.stringContaining(message)]);
  });

  test("a new D2 element is one line, and brings its spell and its resistance", () => {
    const request = {
      what: "Cast",
      by: "Spell for Acid = 4, Max Spell Points = 1",
      on: "Warden, Resistance for Acid = 1",
      of: "target's Hit Points",
    };
    expect(exactOdds(rules("d2", "element Acid"), request)).toEqual({ 2: "1/2", 5: "1/2" });
  });
});

// These figures come from a separate calculation of each game's rules, in exact fractions.
describe("the games as written have the odds of the games as described", () => {
  const d2 = (damage, armor, initiative) =>
    `Max Hit Points = 5, Weapon Damage = ${damage}, Armor = ${armor}, Initiative = ${initiative}`;
  const card = (dice, life, face) =>
    `Attack Dice = ${dice}, Accuracy = 4, Defense Dice = 2, Block = 5, Max Life Points = ${life}, Rating Face = ${face}, Rating Count = 1`;

  test.each([
    ["tiny-dungeon", "Recruit", "Ogre", [], "side 1", 0.5114425836004354],
    ["tiny-dungeon", "Recruit, Goblin, Diehard", "Ogre", [], "side 1", 0.8243024297062357],
    ["tiny-dungeon", "Veteran, Cleave", "3 Bandit", [], "side 1", 0.28685936748254925],
    ["d2", d2(3, 1, 2), d2(3, 1, 2), [], "draw", 0.06790123456790123],
    ["d2", d2(2, 3, 2), d2(3, 2, 1), [], "stalemate", 1],
    ["d2", d2(2, 3, 2), d2(3, 2, 1), ["Critical Hits = yes"], "side 1", 0.5088904913223035],
    ["notequest-evolved", "Delver", "Brute", [], "side 1", 0.11529386492746978],
    ["drnd", card(4, 5, 4), card(3, 4, 5), [], "side 1", 0.778761467981732],
  ])("%s: %s against %s", async (game, first, second, options, result, chance) => {
    expect(chancesOf(await fightOdds(rules(game), { sides: [[first], [second]], options }))[result]).toBeCloseTo(
      chance,
      10,
    );
  });

  test("DR&D's endless chain of free attacks sums to an exact fraction", () => {
    const odds = exactOdds(rules("drnd"), {
      what: "Attack",
      by: card(4, 5, 4),
      on: card(3, 4, 5),
      of: "target's Life Points",
    });
    expect(odds[4]).toBe("127103958638171309137065031/399035870628141696600193907");
  });
});
