import { describe, expect, test } from "vitest";
import { fight } from "../../src/play/index.ts";
import { Table } from "../../src/table/table.ts";
import { faultOf, rules } from "../helpers.ts";
import { creature, features, lines, make, played, prompt, tiny, tinyWith, track } from "./helpers.ts";

// A hero always strikes first and fells an Imp. An Imp hits on a 2.
const GAME = `extends fights
track Life: starts at 3, from 0 to 3
track Gold: 0
track Blows: starts at 1, refills each Turn
threshold Down if Life = 0: give Out
kind trait
trait Proud
action Strike:
  target enemy
  cost 1 Blows
  roll 1d2
  subtract 1 from target's Life if I am a hero or dice = 2
event Nap: add 1 to my Life
table Den:
  roll 1d4
  on 1, 2: say "Empty."
  on 3, 4: fight 2 Imp
event Vault:
  let Hoard = 1d6
  do Den
  choose "The chest":
    option "Open it": add Hoard to my Gold
    option "Leave it": say "Wise."
creature Ada
creature Bo
creature Imp: Life = 1
encounter Last Stand: Ada vs (Imp, Proud)
adventure Cellar:
  party: Ada
  let Fee = 1d8
  do Vault
  do Nap
  do Last Stand
  add Fee to my Gold
`;
const game = rules(GAME);
const GO_ON = { do: "go on" };
const answer = (text) => ({ do: "answer", answer: text });
const names = (table) => table.view().creatures.map(({ name }) => name);
const gold = (table) => track(table, "Ada", "Gold");
/** The fee is 7, the hoard is 5, and Ada is about to strike one of two Imps. */
const inTheDen = (...moves) =>
  played(game, { encounter: "Cellar", realDice: true, automatic: [2] }, [7], [5], [3], ...moves);
const WIN_THE_DEN = ["Strike on Imp", [1], [2], "Strike", [1]];
const THE_REST = [answer("Open it"), GO_ON, GO_ON, "Strike", [1]];

describe("an adventure", () => {
  test("is played with its choices and real dice, and waits between stages", () => {
    const table = inTheDen();
    expect(table.view()).toMatchObject({
      round: 1,
      atRest: true,
      adventure: { name: "Cellar", stage: 0, stages: ["Vault", "Nap", "Last Stand"] },
    });
    make(table, ...WIN_THE_DEN);
    expect([prompt(table).question, names(table), table.view().round]).toEqual(["The chest", ["Ada"], 0]);
    expect(prompt(make(table, answer("Open it")))).toEqual({ kind: "rest", next: "Nap" });
    expect(creature(table, "Ada").tracks.filter(({ changed }) => changed)).toMatchObject([
      { name: "Life", value: 2 },
      { name: "Gold", value: 5 },
    ]);
    make(table, GO_ON, GO_ON);
    expect([table.view().round, track(table, "Ada", "Life")]).toEqual([1, 3]);
    make(table, "Strike", [1]);
    expect(prompt(table)).toEqual({ kind: "rest", result: "side 1", text: "The party has come through Cellar." });
    expect([gold(table), table.view().adventure]).toEqual([12, undefined]);
    expect(table.view().scenes.map(({ title, result }) => [title, result])).toEqual([
      ["Cellar", undefined],
      ["Vault", "Side 1 wins after 2 rounds: Ada."],
      ["Vault, after the fight", undefined],
      ["Nap", undefined],
      ["Last Stand", "Side 1 wins after 1 round: Ada."],
      ["Last Stand, after the fight", "The party has come through Cellar."],
    ]);
  });

  test("logs a fight that a table starts action by action", () => {
    const texts = inTheDen(...WIN_THE_DEN)
      .view()
      .log.map(({ text }) => text);
    expect(texts).toEqual(expect.arrayContaining(["Ada: Den", "Round 2", "Ada: Strike on Imp 2"]));
  });

  test("ends when the party falls", () => {
    const table = inTheDen({ do: "set", creature: "Ada", track: "Life", value: 1 }, "Strike on Imp", [1], [2]);
    expect(prompt(table)).toEqual({ kind: "rest", result: "side 2", text: "The party has fallen in Cellar." });
  });

  test("takes any party, at the start or as it stands after a fight", () => {
    expect(played(game, { sides: [["Bo"], ["cellar"]] }).view().adventure.name).toBe("Cellar");
    const table = played(game, { sides: [["Bo, Life = 2"], ["Imp"]] }, "Strike", { do: "encounter", name: "Cellar" });
    expect([names(table)[0], track(table, "Bo", "Life"), table.view().adventure.name]).toEqual(["Bo", 2, "Cellar"]);
    expect(names(played(tiny, { sides: [["Pip"], ["Ogre Bridge"]] })).toSorted()).toEqual(["Ogre", "Pip", "Wolf"]);
  });

  test("is finished a fight at a time, or from outside a fight as a whole", () => {
    const table = inTheDen({ do: "finish" });
    expect(prompt(table).question).toBe("The chest");
    expect(prompt(make(table, { do: "step" })).next).toBe("Nap");
    expect(prompt(make(table, { do: "finish" })).result).toBe("side 1");
  });

  test("can be left for another encounter", () => {
    const table = inTheDen(...WIN_THE_DEN, { do: "encounter", foes: [["Imp"]] }, "Strike", [1]);
    expect([table.view().adventure, prompt(table).text]).toEqual([undefined, "Side 1 wins after 1 round: Ada."]);
    expect(lines(table.view().log)).toContain("The party leaves Cellar | the GM");
  });

  test("hints at the chance of getting through", () => {
    // With 1 Life and two Imps, Ada must survive one blow if she strikes. If she passes, she must survive two more.
    const hint = inTheDen({ do: "set", creature: "Ada", track: "Life", value: 1 }).hint();
    expect(hint).toMatchObject({ goal: "adventure", method: "exact" });
    expect(hint.options.map(({ chance }) => chance)).toEqual([0.5, 0.5, 0.125].map((one) => expect.closeTo(one, 7)));
  });

  test.each([
    ["going on in mid-fight", () => inTheDen(GO_ON), "not-now"],
    ["a fight of the GM's own", () => inTheDen(...WIN_THE_DEN, { do: "start fight" }), "not-now"],
    ["the last hero's leaving", () => inTheDen({ do: "leave", creature: "Ada" }), "no-creatures"],
    ["being called as a test", () => inTheDen({ do: "test", what: "Cellar", by: "Ada" }), "not-allowed"],
  ])("refuses %s", (_, play, code) => expect(faultOf(play).code).toBe(code));
});

describe("the GM steps into an adventure", () => {
  test("a hero who joins in mid-fight goes on, and a foe does not", () => {
    const table = inTheDen({ do: "join", side: 2, who: ["Imp"] }, { do: "join", side: 1, who: ["Bo"] });
    make(table, { do: "leave", creature: "Imp 2" }, "Strike on Imp", [1], [1], "Strike", [1]);
    expect([prompt(table).question, names(table)]).toEqual(["The chest", ["Ada", "Bo"]]);
    make(table, { do: "leave", creature: "Bo" }, ...THE_REST);
    expect([gold(table), names(table), prompt(table).result]).toEqual([12, ["Ada"], "side 1"]);
  });

  test("a hero who was down and has been raised goes on, when the one who carried her leaves", () => {
    const life = (value) => ({ do: "set", creature: "Ada", track: "Life", value });
    const table = inTheDen({ do: "join", side: 1, who: ["Bo"] }, life(0), { do: "finish" }, life(2));
    make(table, { do: "leave", creature: "Bo" });
    expect([prompt(table).question, gold(make(table, ...THE_REST))]).toEqual(["The chest", 12]);
  });

  test("a test, a gift and a rest leave the question waiting, and what was rolled before it", () => {
    const table = inTheDen(...WIN_THE_DEN, { do: "test", what: "1d20" }, [20]);
    make(table, { do: "give", creature: "Ada", feature: "Proud" }, { do: "rest", events: ["Nap"] });
    expect([prompt(table).question, track(table, "Ada", "Life")]).toEqual(["The chest", 3]);
    expect(gold(make(table, ...THE_REST))).toBe(12);
  });

  test("a summoned foe keeps its own build", () => {
    const table = inTheDen(...WIN_THE_DEN, answer("Open it"), GO_ON, GO_ON, { do: "test", what: "1d4" }, [1]);
    expect(features(table, "Imp")).toContain("Proud");
  });

  test("a swap follows renames and new stages, and the rest is played under the new rules", () => {
    const table = inTheDen("Strike on Imp", [1], [2]);
    expect(table.swap(rules(GAME.replaceAll("Vault", "Crypt")))).toEqual([]);
    make(table, { do: "settings" });
    const edited = GAME.replaceAll("Vault", "Crypt")
      .replace("add Hoard", "add 2 * Hoard")
      .replace("  do Crypt", "  do Nap\n  do Crypt");
    expect(table.swap(rules(edited))).toEqual([]);
    expect(table.view()).toMatchObject({ round: 2, adventure: { stage: 1 } });
    expect(gold(make(table, "Strike", [1], ...THE_REST))).toBe(17);
  });

  test("a swap says so if the rules no longer lead to the fight, or lack the adventure", () => {
    const table = inTheDen();
    const peaceful = rules(GAME.replace("fight 2 Imp", 'say "Dust."'));
    expect(table.swap(peaceful)).toEqual(["Cellar goes on from the start of Vault."]);
    expect([names(table), gold(make(table, [2], [4], ...THE_REST))]).toEqual([["Ada"], 9]);
    const lone = inTheDen();
    expect(lone.swap(rules(GAME.replace(/adventure[^]*/, "")))).toEqual(["There is no adventure Cellar now."]);
    expect(prompt(make(lone, ...WIN_THE_DEN)).text).toBe("Side 1 wins after 2 rounds: Ada.");
  });

  test("a saved game whose moves are spoilt goes on from the start of its stage", () => {
    const saved = inTheDen(...WIN_THE_DEN, answer("Open it"), GO_ON, GO_ON).save();
    const table = Table.resume({ ...saved, moves: [] });
    expect(table.notices.at(-1)).toBe("Cellar goes on from the start of Last Stand.");
    expect([prompt(table).next, names(table), gold(table)]).toEqual(["Last Stand", ["Ada"], 5]);
    expect(Table.resume(make(table, GO_ON).save()).notices).toEqual([]);
  });

  test("what was given while a condition holds still ends with it", () => {
    const ruleset = tinyWith("action Rage: give Hidden while my Hit Points > 3");
    const table = played(ruleset, { sides: [["Brun"]], fight: false }, { do: "test", what: "Rage", by: "Brun" });
    expect(features(make(table, { do: "join", side: 1, who: ["Pip"] }), "Brun")).toContain("Hidden");
    make(table, { do: "set", creature: "Brun", track: "Hit Points", value: 3 });
    expect(features(table, "Brun")).not.toContain("Hidden");
  });
});

describe.each([
  ["notequest", "Old Barrow", ["1", "2"]],
  ["notequest-evolved", "Old Barrow", ["5"]],
  ["drnd", "Lower Halls", ["1"]],
])("%s's %s", (name, encounter, seeds) => {
  const ruleset = rules(name);
  const stateOf = ({ name: who, tracks }, wanted) => [
    who,
    wanted.map((one) => tracks.find((its) => its.name === one.name)?.value),
  ];

  test.each(seeds)("ends as `fight` ends it with seed %s, though it is linked anew at every pause", (seed) => {
    const expected = fight(ruleset, { encounter, seed });
    const table = played(ruleset, { encounter, seed });
    for (let view = table.view(); !view.prompt.result; view = table.view()) {
      if (view.atRest) {
        table.session.replaceRunner(table.session.snapshot());
        table.session.advance();
      }
      expect([table.session.lost, prompt(table), table.view().adventure]).toEqual([[], view.prompt, view.adventure]);
      make(table, { do: "step" });
    }
    expect(prompt(table).result).toBe(expected.result);
    const [hero] = expected.creatures;
    const atTable = table.view().creatures.find((one) => one.name === hero.name);
    expect(stateOf(atTable, hero.tracks)).toEqual(stateOf(hero, hero.tracks));
    expect(table.save().now).toEqual(
      played(ruleset, { encounter, seed, automatic: [1, 2] }, { do: "settings", automatic: [] }).save().now,
    );
  });
});
