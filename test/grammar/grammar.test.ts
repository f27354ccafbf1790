import { expect, test } from "vitest";
import { LineGrammar } from "../../grammar/lines.ts";
import { lex } from "../../grammar/tokens.ts";
import { highlight } from "../../src/editor/service/highlight.ts";

test("Chevrotain finds no ambiguity in the grammar", () => {
  expect(() => new LineGrammar({ validate: true })).not.toThrow();
});

test.each([
  ["Fleet of Foot", ["Fleet of Foot"]],
  ["Lord of the Rings of power", ["Lord of the Rings", "of", "power"]],
  ["Spell-Touched-1", ["Spell-Touched", "-", "1"]],
  ["Anão and 戦士", ["Anão", "and", "戦士"]],
  ["[Hunter's Mark]'s Reach", ["[Hunter's Mark]", "'s", "Reach"]],
  ["Brutus' Speed", ["Brutus", "'", "Speed"]],
  ["4d6kh3!>=5", ["4", "d6", "kh3", "!>=5"]],
  ["d8! >= 10", ["d8", "!", ">=", "10"]],
  ["(Pool)d(Size)dl1", ["(", "Pool", ")", "d", "(", "Size", ")", "dl1"]],
  ["2dBoost + 4dF", ["2", "d", "Boost", "+", "4", "dF"]],
  ["extends d2 # a game", ["extends", "d2"]],
])("%s", (text, images) => {
  expect(lex(text, 0).tokens.map(({ image }) => image)).toEqual(images);
});

test("highlighting follows the lexer", () => {
  expect(highlight('  trait X: add 2d6 # "no"').map(({ start, colour }) => `${start} ${colour}`)).toEqual([
    "2 kind",
    "8 name",
    "9 sign",
    "11 keyword",
    "15 dice",
    "16 dice",
    "19 comment",
  ]);
});
