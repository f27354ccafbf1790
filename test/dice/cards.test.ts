import { describe, expect, test } from "vitest";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { odds } from "../../src/analysis/odds.ts";
import { rollScene } from "../../src/check/index.ts";
import { linkProgram } from "../../src/codegen/program.ts";
import { Playthrough } from "../../src/play/playthrough.ts";
import { roll } from "../../src/play/results.ts";
import { diagnosticsOf, exactOdds, faultOf, rules, told, verdict } from "../helpers.ts";
import { asFractions, everyWay } from "../odds/brute.ts";

const SMALL = "deck Pack, shared: 2 of 1, 2 and Red, 3 and Red, Joker\nhand Hand from Pack\n";
const standard = rules("deck Pack, shared: standard");

test.each([
  ["draw 2 cards from Pack", "sum(dice)"],
  ["draw 3 cards from Pack", "count(dice showing Red or Joker) + 10 * matches(dice)"],
  ["draw 2 cards from Pack", "10 * sum(Pack) + count(Pack's discards showing Red)"],
  ["draw 3 cards from Pack\n  let Next = 3 cards from Pack", "10 * sum(Next) + count(Pack)"],
  [
    "draw 3 cards from Pack into my Hand\n  discard highest(my Hand, 1)\n  draw 3 cards from Pack into my Hand",
    "sum(my Hand) + 10 * count(Pack)",
  ],
  [
    "draw 2 cards from Pack into my Hand\n  choose Card from cards in my Hand\n  discard Card from my Hand\n  shuffle Pack",
    "sum(Pack)",
  ],
  ["draw 3 cards from Pack\n  let Kept = 0\n  for each card in dice where it showing Red: add it to Kept", "Kept"],
])("%s, measuring %s, is exact", (lines, of) => {
  const ruleset = rules(`${SMALL}test Go:\n  ${lines}`);
  const program = linkProgram(ruleset.graph, rollScene(ruleset, { what: "Go", of }).scene);
  const play = (source) => {
    const game = new Playthrough(program, source, { explained: false });
    game.play();
    return game.reports[0].value;
  };
  expect(exactOdds(ruleset, { what: "Go", of })).toEqual(asFractions(everyWay(play)));
});

test("the poker hands of five cards come as often as the books say", () => {
  const of = "10 * matches(dice) + count(sets of 2 in dice)";
  const found = odds(standard, { what: "5 cards from Pack", of });
  expect(
    Object.fromEntries(found.outcomes.map(({ value, chance }) => [value, Math.round(chance * 2_598_960)])),
  ).toEqual({
    10: 1_317_888,
    21: 1_098_240,
    22: 123_552,
    30: 54_912,
    31: 3_744,
    40: 624,
  });
  expect(found.method).toBe("exact");
});

describe("given cards", () => {
  test("are named in full or in short, and are told in the explanation", () => {
    const played = roll(standard, { what: "2 cards from Pack", dice: ["qh", "10 of Spades"] });
    expect(played.result).toBe(22);
    expect(told(played).join("\n")).toContain("drew 10 of Spades, Queen of Hearts from Pack");
  });

  test("cannot come twice", () =>
    expect(faultOf(() => roll(standard, { what: "2 cards from Pack", dice: ["QH", "QH"] })).code).toBe("no-such-face"));

  test("the dice of a result play it again", () => {
    const first = roll(standard, { what: "7 cards from Pack", seed: "4" });
    expect(told(roll(standard, { what: "7 cards from Pack", dice: first.dice }))).toEqual(told(first));
  });
});

test("a deck that runs short gives its last cards first, and then its discards", () => {
  const ruleset = rules(`${SMALL}test Go:\n  draw 4 cards from Pack\n  draw 2 cards from Pack into my Hand`);
  const played = roll(ruleset, { what: "Go", of: "sum(my Hand)", dice: ["1", "1", "Joker", "2 and Red", "1"] });
  expect(played.result).toBe(4);
  expect(told(played).join("\n")).toContain("the discards are shuffled back into Pack");
});

test("best play knows what is left in a deck, and not its order", () => {
  // Of 1, 2 and 6, a first 1 or 2 is best swapped for the mean of the other two: (4 + 3.5 + 6) / 3.
  const ruleset = rules(
    'deck Pack, shared: 1, 2, 6\ntest Go:\n  let Kept = sum(a card from Pack)\n  may "Swap": set Kept to a card from Pack',
  );
  expect(odds(ruleset, { what: "Go", of: "Kept", best: true }).meanFraction).toBe("9/2");
});

test("a fight with a deck for each creature is solved, and agrees with its sample", async () => {
  const request = { sides: [["Brute, Life = 2"], ["Brute, Life = 2"]], seed: "1" };
  const [solved, sampled] = await Promise.all(
    [{}, { runs: 2000 }].map((effort) => fightOdds(rules("modifier-deck"), { ...request, ...effort })),
  );
  const [low, high] = sampled.outcomes[0].interval;
  expect(solved.method).not.toBe("sampled");
  expect(Math.abs(solved.outcomes[0].chance - (low + high) / 2)).toBeLessThan(high - low);
});

test.each([
  ["hand Hand from Nothing", "unknown-name"],
  ["track Gold: 0\ntest Go:\n  draw a card from my Gold", "wrong-sort"],
  [`${SMALL}deck Other, shared: 1, 2\ntest Go:\n  draw a card from Other into my Hand`, "wrong-sort"],
  [`${SMALL}stat Luck: a card from Pack`, "rolls-dice"],
  [`${SMALL}test Go:\n  set my Hand to 3`, "cannot-change"],
  [`${SMALL}test Go:\n  draw a card from Pack\n  discard dice`, "needs-owner"],
  ["deck Pack: 99999 of 1 to 99999", "limit-dice"],
])("%s is refused", (text, code) => expect(diagnosticsOf(text).map((one) => one.code)).toEqual([code]));

test("files that use the new words as names and kinds keep their meaning", () => {
  const text = `kind deck:
  stat Size: 0
kind hand
kind card
kind run
kind without
deck Tarot: Size = 78
deck Runes:
  Size = 24
hand Claw
card Ace
run Sprint
stat Hearts: 2
creature King: Tarot, Claw, Ace, Sprint
example "It holds":
  given Ada: King
  expect count(Ada's cards) + count(Ada's runs) + count(Ada's hands) + Ada's Size for Tarot + Ada's Hearts = 83
`;
  expect(verdict(text)).toEqual({ faults: [], passed: 1 });
});

test("a creature carries several of an item, and has its rules while any is left", () => {
  const text = `kind item, several at a time
stat Sight: 0
item Torch:
  add 30 to Sight
action Burn:
  take Torch
action Buy:
  give 1d4 Torch
creature Scout: Torch, Torch
example "Two torches burn twice":
  given Ada: Scout
  dice 3
  do Burn by Ada
  expect Ada's Torch = 1 and Ada has Torch and Ada's Sight = 30
  do Burn by Ada
  do Burn by Ada
  expect Ada's Torch = 0 and Ada has no Torch and Ada's Sight = 0
  do Buy by Ada
  expect Ada's Torch = 3 and count(Ada's items) = 1
`;
  expect(verdict(text)).toEqual({ faults: [], passed: 1 });
  expect(diagnosticsOf("kind item\nitem Torch\naction Buy:\n  give 2 Torch")[0].hint).toContain("several at a time");
});

test("a counted item that a feature gives is held, whatever the count", () => {
  const text = `extends tiny-dungeon
change kind gear, several at a time
example "An adventurer's armor":
  given Ada: Recruit, Armor Master
  against Ogre
  do Damage by Ogre on Ada with Amount = 2
  expect Ada has Armor and Ogre has no Armor and Ada's Armor Points = 1 and Ada's Hit Points = 6`;
  expect(verdict(text).faults).toEqual([]);
});
