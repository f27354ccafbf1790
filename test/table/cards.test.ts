import { describe, expect, test } from "vitest";
import { fight } from "../../src/play/index.ts";
import { sheetFormOf } from "../../src/table/state/sheet.ts";
import { typedCards } from "../../src/table/state/typed-faces.ts";
import { Table } from "../../src/table/table.ts";
import { faultOf, rules } from "../helpers.ts";
import { creature, make, played, prompt, track } from "./helpers.ts";

const GAME = `extends fights
deck Pack, shared: 1 to 4, 2 Joker
hand Hand from Pack
track Life: 1
threshold Down if Life = 0: give Out
rule Dealing:
  before Fight:
    for each creature: draw 2 cards from Pack into its Hand
action Strike:
  target enemy
  choose Card from cards in my Hand
  discard Card from my Hand
  set target's Life to 0
creature Ada
creature Imp
adventure Cellar:
  party: Ada
  fight Imp
  fight Imp
`;
const game = rules(GAME);
const named = (...cards) => ({ do: "roll", cards });
const setHand = (who, value) => ({ do: "set", creature: who, track: "Hand", value });
const DEAL = [named("4", "1"), named("Joker", "2")];
/** Ada holds the 1 and the 4, and the Imp a Joker and the 2. */
const dealt = (...moves) => played(game, { sides: [["Ada"], ["Imp"]], realDice: true }, ...DEAL, ...moves);

function piles(table) {
  const { shared, creatures } = table.view();
  return Object.fromEntries([
    ...shared.map(({ pile }) => [pile.kind, pile.cards.join(" ")]),
    ...creatures.map(({ name, tracks }) => [name, tracks.find(({ pile }) => pile).pile.cards.join(" ")]),
  ]);
}
const AS_DEALT = { deck: "Joker 3", discards: "", Ada: "1 4", Imp: "Joker 2" };

describe("real cards", () => {
  const start = (...moves) => played(game, { sides: [["Ada"], ["Imp"]], realDice: true }, ...moves);

  test("are asked for by whose they are, and may be named a few at a time", () => {
    expect(prompt(start())).toMatchObject({ who: "Ada", purpose: "Ada draws 2 from Pack for Dealing" });
    expect(prompt(start(named("4")))).toMatchObject({
      dice: [{ name: "Pack" }],
      cards: { given: ["4"], left: ["Joker", "1", "2", "3"] },
    });
    expect(piles(start(named("4"), named("1"), named("joker", "2")))).toEqual(AS_DEALT);
    expect(piles(start(named("4"), { do: "roll" })).Ada).toMatch(/^\w+ 4$/);
  });

  test.each([
    [[named("5")], /5 is not among the cards that are left in Pack/],
    [[named("4", "4")], /4 is not among/],
    [[named("1", "2", "3")], /3 cards, for a draw of 2/],
    [[...DEAL, { do: "test", what: "1d6" }, named("1")], /Dice are wanted now/],
  ])("%j is refused", (moves, message) => expect(faultOf(() => start(...moves)).message).toMatch(message));

  test.each([
    ["QH 10s", ["QH", "10s"]],
    ["7 of Spades, Joker;", ["7 of Spades", "Joker"]],
    ["Queen of Hearts", ["Queen of Hearts"]],
    ["+1 -1 0", ["+1", "-1", "0"]],
  ])("%j is read", (text, cards) => expect(typedCards(text)).toEqual(cards));
});

describe("every card stays somewhere", () => {
  test("through a test, a newcomer, a swap, a save and undo", () => {
    const table = dealt({ do: "test", what: "1d6" }, [3], { do: "join", side: 1, who: ["Ada"] });
    expect(table.swap(rules(GAME, "rule Idle"))).toEqual([]);
    expect(piles(table)).toEqual({ ...AS_DEALT, "Ada 2": "" });
    const resumed = Table.resume(JSON.stringify(table.save()));
    expect([resumed.notices, piles(resumed)]).toEqual([[], piles(table)]);
    expect(piles(Table.resume({ ...table.save(), moves: [] }))).toEqual(piles(table));
    make(table, "Strike on Imp", { do: "answer", answer: "4" });
    expect(piles(table)).toMatchObject({ discards: "4", Ada: "1" });
    expect(table.undo() && piles(table)).toMatchObject(AS_DEALT);
  });

  test("when its holder leaves, by the GM's word or at the end of an adventure's fight", () => {
    expect(piles(dealt({ do: "leave", creature: "Imp" }))).toEqual({
      deck: "Joker 3",
      discards: "Joker 2",
      Ada: "1 4",
    });
    const table = played(game, { encounter: "Cellar", realDice: true }, ...DEAL, { do: "test", what: "1d6" }, [1]);
    make(table, "Strike", { do: "answer", answer: "1" });
    expect(piles(table)).toEqual({ deck: "Joker 3", discards: "Joker 1 2", Ada: "4" });
    const of = "count(Pack) + count(Pack's discards) + count(Ada's Hand)";
    expect(fight(game, { encounter: "Cellar", seed: "1", of }).of).toBe(6);
  });

  test("when the GM sets a hand", () => {
    expect(piles(dealt(setHand("Ada", "3, 4")))).toEqual({ ...AS_DEALT, deck: "Joker", discards: "1", Ada: "3 4" });
    expect(piles(dealt(setHand("Imp", null), setHand("Ada", "1, 2, 4"))).discards).toBe("Joker");
    expect(faultOf(() => dealt(setHand("Ada", "2"))).message).toBe("Pack and its discards have no 2 to spare.");
    expect(faultOf(() => dealt(setHand("Ada", "Queen"))).message).toBe("Pack has no card called Queen.");
  });

  test("when a swap changes or renames the deck", () => {
    const table = dealt(setHand("Ada", "4"));
    expect(table.swap(rules(GAME.replace("1 to 4, 2 Joker", "1 to 3, 7, Joker")))).toEqual([
      "There is no 4 now (Ada).",
    ]);
    expect(piles(table)).toEqual({ deck: "3 7", discards: "1", Ada: "", Imp: "Joker 2" });
    const renamed = dealt(setHand("Ada", "4"));
    expect(renamed.swap(rules(GAME.replaceAll("Pack", "Stock")))).toEqual([]);
    expect(piles(renamed)).toEqual({ ...AS_DEALT, discards: "1", Ada: "4" });
  });
});

test("cards are neither advancement nor figures of a sheet, and a hint can look past them", () => {
  expect(dealt().advancement()[0].changes).toEqual([]);
  const fields = sheetFormOf(game, { name: "X" }).figures.flatMap(({ figures }) => figures.map(({ field }) => field));
  expect(fields).toEqual(["Opposed", "Life"]);
  expect(
    dealt()
      .hint()
      .options.map(({ chance }) => chance),
  ).toEqual([1, 0]);
});

test("a die that is made of a roll is asked for as that roll's dice", () => {
  const table = played(
    rules(GAME, "die Pair: 2d6"),
    { sides: [["Ada"]], fight: false, realDice: true },
    { do: "test", what: "1dPair" },
  );
  expect(prompt(table).dice).toMatchObject([{ name: "d6" }]);
  expect(make(table, [6, 5]).view().log.at(-1).text).toBe("Roll: 11");
});

test("a counted item is given and taken one at a time, and its count is kept on the sheet", () => {
  const ruleset = rules(
    "extends fights\nkind item, several at a time\nitem Torch\nitem Rope\ncreature Scout: Torch = 2",
  );
  const torch = (how) => ({ do: how, creature: "Scout", feature: "torch" });
  const table = played(ruleset, { sides: [["Scout"]], fight: false }, torch("give"), torch("give"), torch("take"));
  expect(creature(table, "Scout").features).toMatchObject([{ name: "Torch", count: 3 }]);
  expect(creature(table, "Scout").tracks.filter(({ use, changed }) => use ?? changed)).toEqual([]);
  const [{ sheet, changes }] = table.advancement();
  expect([sheet.values, changes]).toEqual([{ Torch: 3 }, ["Torch 2 → 3"]]);
  make(table, { do: "sheet", creature: "Scout", sheet: { ...sheet, values: { Torch: 1 } } });
  expect(track(table, "Scout", "Number of each item for Torch")).toBe(1);
  expect(faultOf(() => make(table, torch("take"), torch("take"))).message).toBe("Scout has no Torch.");
  expect(sheetFormOf(ruleset, sheet).figures[0].figures.map(({ field }) => field)).toEqual(["Torch", "Rope"]);
});
