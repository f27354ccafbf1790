// The editor's support for decks, the parts of a roll, counted features and pasted tables.
import { expect, test } from "vitest";
import { bookOf } from "../../src/book/compose.ts";
import { entryNamed } from "../../src/editor/english/entries.ts";
import { buildModel, formOf, GameReference, highlight, LanguageService, passageLines } from "../../src/editor/index.ts";
import { applyFixes } from "../../src/editor/service/tidy.ts";
import { shelfOf } from "../../src/rules/bundled.ts";
import { messages, rules, sourcesOf } from "../helpers.ts";
import { cursor } from "./cursor.ts";

const GAME = `extends fights
deck Pack, shared: standard, 2 Joker
deck Fates: 6 of 0, 2 of -1, 1 to 10 and Cups, Fool
hand Hand from Pack
track Life: 5
die Score: 4d6kh3
kind item, several at a time
item Torch
`;
const STEP = "event Mine:\n  ";
const ROLLED = `${STEP}roll 5d6\n  `;
const english = (name, text = "") => passageLines(entryNamed(name, rules(GAME + text).graph).passages, (line) => line);

test.each([
  ["Pack", "It has 54 cards: a standard pack and 2 × Joker. The whole table shares one."],
  [
    "Fates",
    "It has 19 cards: 6 numbered 0, 2 numbered −1, 1 each of 1 to 10 with Cups and 1 × Fool. Each creature has its own.",
  ],
  ["Hand", "It holds cards from Pack, and starts empty. Each creature has its own."],
  ["Score", "It shows the total of 4d6 (keeping the highest 3)."],
])("%s reads as %j", (name, text) => expect(english(name).join(" ")).toBe(text));

test.each([
  ["discard lowest(my Hand, 2)", "Discard the lowest 2 of your Hand."],
  [
    "shuffle Pack if my Hand showing Joker",
    "If any card in your Hand shows Joker: shuffle the discards back into Pack.",
  ],
  [
    "add count(Pack) + sum(my Hand) to my Life",
    "Add the number of cards in Pack + the total of your Hand to your Life.",
  ],
  ["choose Card from cards in my Hand", "Choose a card in your Hand, called Card."],
  [
    "draw 2 cards from Pack\n  stop if count(dice >= 10) >= 2",
    "If 2 or more cards show 10 or more: skip the rest of this.",
  ],
  ["give 1d4 Torch if my Torch < 2", "If your count of Torch is less than 2: you gain 1d4 × Torch."],
  [
    "roll 5d6\n  stop if any(runs of 3 in dice)",
    "If there is a run in the dice whose size is 3: skip the rest of this.",
  ],
  [
    "roll 5d6\n  add highest(sum(it) for each set in dice) to my Life",
    "Add the highest total among the sets in the dice to your Life.",
  ],
  [
    "roll 5d6\n  for each set in dice: add count(it) to my Life",
    "For each set in the dice: add the size of that set to your Life.",
  ],
  ["roll 5d6\n  add count(matched(dice)) to my Life", "Add the number of matched dice to your Life."],
])("%j reads as %j", (step, text) => expect(english("Mine", STEP + step).at(-1)).toBe(text));

test.each([
  ["|", ["deck", "hand"], ["draw"]],
  ["deck Mine: |", ["standard"], ["before"]],
  ["hand Mine from |", ["Pack", "Fates"], ["Life", "Hand"]],
  [`${STEP}|`, ["draw", "discard", "shuffle"], []],
  [`${STEP}draw 2 |`, ["cards from"], ["item"]],
  [`${STEP}draw 2 cards from |`, ["Pack", "my Fates"], ["Life", "Hand"]],
  [`${STEP}draw 2 cards from Pack |`, ["into"], ["item"]],
  [`${STEP}draw 2 cards from Pack into my |`, ["Hand"], ["Life", "Fates"]],
  [`${STEP}shuffle |`, ["Pack"], ["Life"]],
  [`${STEP}stop if my Hand showing |`, ["Hearts", "Joker"], ["Life"]],
  [`${ROLLED}for each |`, ["set in", "die in"], []],
  [`${ROLLED}stop if any(|`, ["sets of", "runs of"], []],
  [`${ROLLED}stop if any(sets of 2 |`, ["in"], ["item"]],
  [`${ROLLED}stop if highest(dice |`, ["without"], ["item"]],
  [`${ROLLED}reroll |`, ["unmatched("], []],
])("%j is offered %j, and not %j", (text, wanted, unwanted) => {
  const { service, place } = cursor(GAME + text);
  const labels = service.completions(place).map(({ label }) => label);
  expect([wanted.filter((one) => !labels.includes(one)), unwanted.filter((one) => labels.includes(one))]).toEqual([
    [],
    [],
  ]);
});

const WEATHER = `table Weather:
  | 2d6  | Sky                       |
  | ---- | ------------------------- |
  | 2-6  | Rain for {my Life} hours  |
  | 7-12 | Sun, if the Pack is dry   |
`;

test.each(["Pack", "Hand", "Life", "Torch", "Score"])("renaming %s reaches every use, and no word of a row", (name) => {
  const text = `${GAME}${STEP}draw a card from Pack into my Hand\n  take (1dScore) Torch if count(Pack's discards) > 2\n  shuffle Pack\n  discard my Hand\n${WEATHER}`;
  const at = text.indexOf(name);
  const service = new LanguageService(sourcesOf(text), shelfOf());
  const edits = service.rename(
    { file: "mine.rules", offset: at },
    { to: "Other", canEdit: (file) => file === "mine.rules" },
  );
  expect(applyFixes(text, edits)).toBe(text.replaceAll(name, "Other").replace("the Other is", "the Pack is"));
});

test("a pasted table is replaced as it was pasted, reads with its dice, and is not coloured as code", () => {
  const reference = new GameReference(buildModel(sourcesOf(GAME + WEATHER), shelfOf()));
  expect(reference.page({ name: "Weather", word: "table" }).lines.replace).toBe(`replace ${WEATHER}`);
  expect(english("Weather", WEATHER)[0]).toBe("Roll 2d6.");
  expect(formOf(WEATHER, rules(GAME).graph)).toBeUndefined();
  expect(highlight(WEATHER.split("\n")[4])).toEqual([{ start: 2, colour: "string" }]);
});

test("Change and Replace leave working rules, and no made-up track is listed", () => {
  const reference = new GameReference(buildModel(sourcesOf(GAME + WEATHER), shelfOf()));
  const own = reference
    .contents()
    .groups.flatMap(({ members }) => members)
    .filter(({ name }) => (GAME + WEATHER).includes(` ${name}`));
  expect(own.map(({ name }) => name).toSorted()).toEqual([
    "Fates",
    "Hand",
    "Life",
    "Pack",
    "Score",
    "Torch",
    "Weather",
    "item",
  ]);
  for (const how of ["change", "replace"])
    expect(messages(GAME + WEATHER, own.map((one) => reference.page(one).lines[how]).join("\n"))).toBe("");
  const { sections } = bookOf({ layout: "reference", game: rules(GAME), ruleset: rules(GAME) });
  const titlesIn = (title) => sections.find((one) => one.title === title).articles.map((one) => one.title);
  expect(["Tracks", "Decks", "Hands"].map(titlesIn)).toEqual([["Life"], ["Pack", "Fates"], ["Hand"]]);
});
