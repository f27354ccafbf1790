import { describe, expect, test } from "vitest";
import { seedOfRun } from "../../src/analysis/evaluator.ts";
import { fightOdds } from "../../src/analysis/index.ts";
import { fight } from "../../src/play/index.ts";
import { findSkimmed } from "../../src/rules/bundled.ts";
import { chancesOf, messages, rules, told, verdict } from "../helpers.ts";
import { barrowChance } from "./barrow-model.ts";

const gameOf = (name) => rules(findSkimmed(name));
const wins = (answer) => chancesOf(answer)["side 1"];

describe("the Old Barrow", () => {
  const notequest = gameOf("notequest");

  test("is solved exactly, and agrees with a separate model", async () => {
    const answer = await fightOdds(notequest, { encounter: "Old Barrow" });
    expect(answer.method).toBe("exact");
    expect(wins(answer)).toBeCloseTo(barrowChance({ greedy: false }), 10);
  });

  test("a Grave Robber comes out as often as in that model", async () => {
    const runs = 6000;
    const expected = barrowChance({ greedy: true });
    const sides = [["Delver, Grave Robber"], ["Old Barrow"]];
    const answer = await fightOdds(notequest, { sides, runs, seed: "barrow" });
    expect(Math.abs(wins(answer) - expected)).toBeLessThan(3.5 * Math.sqrt((expected * (1 - expected)) / runs));
  });

  test("a broken lock lets the monsters strike first", () => {
    const lifeAfter = (answer) =>
      fight(notequest, {
        sides: [["Delver"], ["Antechamber"]],
        answers: [`The lock = ${answer}`, "The room is quiet = Move on"],
        dice: [2, 6, 6],
        of: "Delver's Hit Points",
      }).of;
    expect([lifeAfter("Break it"), lifeAfter("Pick it")]).toEqual([17, 20]);
  });

  test("each fight counts its own rounds", () => {
    const played = fight(notequest, { sides: [["Delver"], ["Orc"]], next: [["Orc"]], dice: [3, 3, 6] });
    expect(told(played).flatMap((line) => /Round \d/.exec(line) ?? [])).toEqual(["Round 1", "Round 2", "Round 1"]);
  });
});

test.each([
  ["notequest", "Old Barrow"],
  ["notequest-evolved", "Old Barrow"],
  ["tiny-dungeon", "Forest Road"],
  ["d2", "Mountain Pass"],
  ["drnd", "Lower Halls"],
])("%s: %s ends in play as it does in the odds, and can go either way", async (name, encounter) => {
  const game = gameOf(name);
  const runs = 60;
  const results = Array.from(
    { length: runs },
    (_, run) => fight(game, { encounter, seed: seedOfRun("s", run) }).result,
  );
  const won = results.filter((result) => result === "side 1").length;
  expect(wins(await fightOdds(game, { encounter, runs, seed: "s" }))).toBe(won / runs);
  expect(won > runs / 3 && won < runs).toBe(true);
});

// Single fights are checked against separate models in games.test.ts. Here they are chained by hand, with the rests.
test.each([
  [
    "tiny-dungeon",
    "Forest Road",
    "Veteran",
    "Hit Points",
    6,
    2,
    [["2 Bandit", "3 Bandit"], ["2 Wolf"], ["Ogre + Wolf"]],
  ],
  ["d2", "Mountain Pass", "Hilde", "Hit Points", 8, 2, [["2 Kobold", "3 Kobold"], ["Storm Imp"], ["Cave Bear"]]],
  ["drnd", "Lower Halls", "Hrolf", "Life Points", 6, 1, [["Goblin", "2 Goblin"], ["Giant Spider"], ["Ogre"]]],
])("%s: %s is its fights in a row", async (name, adventure, hero, track, most, rest, stages) => {
  // The chain by hand carries one track, and a long day of Mighty Blows can use up the Fate Points too.
  const game =
    name === "drnd"
      ? rules(name, "change track Fate Points, shared by side: starts at 10, at least 0, refills each Fight")
      : gameOf(name);
  let alive = new Map([[most, 1]]);
  for (const choices of stages) {
    const next = new Map();
    for (const [life, chance] of alive)
      for (const foes of choices) {
        const sides = [[`${hero}, ${track} = ${life}`], foes.split(" + ")];
        const { of } = await fightOdds(game, { sides, of: `${track} if count(heroes) > 0 otherwise -1` });
        for (const left of of.outcomes.filter(({ value }) => value >= 0)) {
          const rested = Math.min(most, left.value + rest);
          next.set(rested, (next.get(rested) ?? 0) + (chance * left.chance) / choices.length);
        }
      }
    alive = next;
  }
  const answer = await fightOdds(game, { sides: [[hero], [adventure]] });
  expect(answer.method).toBe("exact");
  expect(wins(answer) / [...alive.values()].reduce((a, b) => a + b)).toBeCloseTo(1, 8);
});

test.each([
  ["tiny-dungeon", 'replace event Sleep: say "Nothing."'],
  ["notequest", 'remove creature Orc\nreplace table Door:\n  roll Latch: 1d2\n  on 1, 2: say "Open."'],
])("%s: a file that takes away what an adventure might lean on still loads", (name, text) => {
  expect(messages(name, text)).toBe("");
});

test("a track that the monsters never use is not counted among the reasons for sampling", async () => {
  const request = { sides: [["Delver"], ["Old Barrow"]], budget: 1000 };
  expect((await fightOdds(gameOf("notequest"), request)).tooLarge).toMatch(/^(?!.*Torches).*Hit Points/);
});

describe("a file that already uses a name which a game has added", () => {
  const OLDER = `extends notequest-evolved
track Gold Torc: starts at 7
creature Barrow King: Monster, Max Hit Points = 1, Weapon Damage = 0
kind trophy, one at a time
trophy Whetted: add 5 to Max Hit Points
encounter Old Barrow: Delver vs Barrow King
table Way Out:
  roll 1d2
  let Antechamber = dice + 1
  on 1, 2: add Antechamber to my Gold Torc
rule Last Audience:
  after Way Out: give Whetted
example "Each name is this file's":
  dice 2
  do Way Out by Delver
  expect Delver's Gold Torc = 10 and Delver's Max Hit Points = 25 and Barrow King's Hit Points = 1
`;

  test("keeps its own meaning of it", () => {
    expect(messages(OLDER)).toBe("");
    expect(verdict(OLDER).faults).toEqual([]);
    expect(fight(rules(OLDER), { encounter: "Old Barrow", seed: "1" }).creatures.map(({ name }) => name)).toEqual([
      "Delver",
      "Barrow King",
    ]);
  });

  test("leaves the adventure as it was", () => {
    const ending = (...texts) => {
      const { result, rounds, rolled } = fight(rules(...texts), { encounter: "Old Barrow", seed: "3" });
      return { result, rounds, rolled };
    };
    expect(ending(OLDER.replace(/^encounter.*\n/m, ""))).toEqual(ending("notequest-evolved"));
  });
});
