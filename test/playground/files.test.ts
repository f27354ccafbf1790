import { describe, expect, test } from "vitest";
import {
  newProject,
  shelfFor,
  stackOf,
  fileSummaryOf,
  titleOf,
  withBasesSkimmed,
  withGame,
} from "../../playground/model/files.ts";
import { withoutSample, withSampleKept } from "../../playground/model/games.ts";
import { compile } from "../../src/check/compile.ts";
import { BUNDLED, shelfOf } from "../../src/rules/bundled.ts";

const names = (files) => files.map(({ name }) => name);

test.each([
  "extends tiny-dungeon",
  '\ufeffruleset "Ours"\r\nextends Tiny Dungeon   # the book\r\n',
  "extends “notequest-evolved”\rextends wild-magic.rules",
  "```rules\nExtends\u00a0parry\n```",
  "# extends d2\ntag Windy",
])("the page finds the same files beneath %j as the compiler", (text) => {
  const own = [{ name: "ours", text }];
  expect(names(stackOf(own, ["ours"]))).toEqual(names(compile(own, shelfOf(own)).sources));
});

test("a game's shelf has its own house rules and those for any game", () => {
  expect(names(shelfFor(withGame(newProject(), "d2")))).toEqual(["my-d2", "magic-dice", "wild-magic"]);
});

test("every bundled house rule has a title and a summary for the shelf", () => {
  const shelved = BUNDLED.filter(({ folder }) => folder === "house-rules");
  expect(names(shelved.filter((file) => titleOf(file) === file.name || !fileSummaryOf(file)))).toEqual([]);
});

test("the largest project is listed, though its files extend each other in a circle", () => {
  const files = Array.from({ length: 500 }, (_, at) => ({ name: `f${at}`, text: `extends f${(at + 1) % 500}` }));
  files[0].text += "\r".repeat(1_000_000);
  expect(names(shelfFor({ ...newProject(), files }))).toEqual(expect.arrayContaining(names(files)));
});

describe("the sample rule", () => {
  const { name, text } = newProject().files[0];
  const atTable = (edited) => withoutSample([{ name, text: edited }])[0].text;

  test("is blanked for the table, whatever its numbers, and every other line keeps its place", () => {
    const edited = `${text.replace("most 4", "most 12")}\ntrait Keen\nrule Fighting Chance Copy\n`;
    expect(atTable(edited)).not.toContain("Needs");
    expect(atTable(edited).indexOf("trait Keen")).toBe(edited.indexOf("trait Keen"));
  });

  test.each([
    ["kept", withSampleKept(text)],
    ["reworded", text.replace("if Disadvantage", "if Fire")],
    ["added to", text.replace("most 4\n", "most 4\n    add 1 to Harm\n")],
    ["added to after its last comment", `${text}  after Attack: stop\n`],
    ["altered elsewhere", `${text}remove rule Fighting Chance\n`],
  ])("reaches the table once it is %s", (_, edited) => expect(atTable(edited)).toBe(edited));
});

test.each([
  ["a slip of case", "rule Kinder: Before Attack: add 1 to Needs"],
  ["a removal that breaks the game's examples", "remove Brun"],
  ["an error in an example of its own", 'example "Mine":\n  Nobody does Attack'],
])("skimming the game beneath a house rule with %s changes no diagnostic", (_, rule) => {
  const stack = stackOf([{ name: "mine", text: `extends tiny-dungeon\n${rule}\n` }], ["mine"]);
  const skimmed = withBasesSkimmed(stack);
  expect(skimmed.map((file) => file.skimmed)).toEqual([true, true, undefined]);
  expect(compile(skimmed, shelfOf(skimmed)).diagnostics).toEqual(compile(stack, shelfOf(stack)).diagnostics);
});
