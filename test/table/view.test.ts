import { expect, test } from "vitest";
import { parseCommand } from "../../src/cli/commands/table-input.ts";
import { typedFaces } from "../../src/table/state/typed-faces.ts";
import { summaryOf } from "../../src/table/view/summary.ts";
import { rules } from "../helpers.ts";
import { make, played, prompt, tiny, tinyWith } from "./helpers.ts";

const duel = (ruleset, foe, ...moves) =>
  played(ruleset, { sides: [["Recruit"], [foe]], realDice: true }, [6, 6], [1, 1], ...moves);
const last = (table) => table.view().log.findLast(({ kind }) => kind === "happening");
const labels = (table) => summaryOf(last(table)).flatMap(({ dice, label }) => (dice ? [label] : []));

test("a roll that is not the entry's own says whose it is, and what for", () => {
  const table = duel(rules("riposte"), "Ogre, Riposte", "Attack", [2, 4], { do: "answer", answer: "yes" });
  expect(labels(make(table, { do: "roll" }))).toEqual([undefined, "Ogre: Attack on Recruit (Riposte)"]);
});

test("a roll after someone else's is labelled again", () => {
  const dare = tinyWith("action Dare:\n  target enemy\n  do Save by target\n  roll Nerve: d6");
  expect(labels(duel(dare, "Ogre", "Dare", { do: "roll" }, [3]))).toEqual([
    "Ogre: Save",
    "Recruit: Dare on Ogre, Nerve",
  ]);
});

test("a label keeps the whole of a name that reads like a note's own words", () => {
  const dare = tinyWith(
    "test [Duel, with Care]: roll d6\naction Dare:\n  target enemy\n  do [Duel, with Care] by target with Fire",
  );
  expect(labels(duel(dare, "Ogre", "Dare", { do: "roll" }))).toEqual(["Ogre: Duel, with Care"]);
});

test.each([
  [["tiny-dungeon"], "Tiny Dungeon 2e", []],
  [["parry", "riposte"], "Tiny Dungeon 2e", ["Parry", "Riposte"]],
  [["notequest-evolved"], "NoteQuest Evolved", []],
  [['ruleset "Marsh"\nextends fights\ncreature Ogre: Out', 'ruleset "Ours"'], "Marsh", ["Ours"]],
])("%j is the game %s with %j", (files, game, houseRules) => {
  const ruleset = rules(...files);
  const table = played(ruleset, { sides: [[ruleset.graph.creatures[0].name]], fight: false });
  expect(table.view()).toMatchObject({ game, houseRules });
});

test.each([
  [rules("riposte"), [], ["Now in play: Riposte.", "The trait Riposte is new."]],
  [tiny, ["[Heavy Blows] = yes"], ["Now set: Heavy Blows = yes."]],
  [
    tinyWith("change creature Ogre: Lucky\nremove action Hide"),
    [],
    ["Now in play: mine.rules.", "The creature Ogre has changed.", "The action Hide is gone."],
  ],
  [tiny, [], ["No rule of play says anything new."]],
])("a swap says what changed (%#)", (ruleset, options, changes) => {
  const table = duel(tiny, "Ogre");
  table.swap(ruleset, { options });
  expect(last(table).notes.map(({ text }) => text)).toEqual(changes);
});

test("a swap to another game names it, after what was lost", () => {
  const table = duel(tiny, "Ogre");
  const lost = table.swap(rules("notequest"));
  expect(last(table).notes.map(({ text }) => text)).toEqual([...lost, "The game is now NoteQuest."]);
});

test.each([
  ["661", [6, 6, 6], [6, 6, 1]],
  ["66 1", [6, 6, 6], [6, 6, 1]],
  ["48", [4, 8], [4, 8]],
  ["12", [6, 6, 6], [12]],
  ["11", [6, 12], [11]],
  ["11", [6, 6], [11]],
  ["1 1", [6, 6], [1, 1]],
  ["13", [6, 6], [1, 3]],
  ["10", [10], [10]],
  ["-1 0", [3, 3], [-1, 0]],
])("%s for dice of %j sides is %j", (text, sides, faces) => {
  const dice = sides.map((count) => ({ sides: count }));
  expect(typedFaces(text, dice)).toEqual(faces);
});

test("digits are not parted for a die with a face of two, and are at the terminal", () => {
  const tens = { sides: 2, faces: [{ value: 1 }, { value: 11 }] };
  expect(typedFaces("11", [tens, tens])).toEqual([11]);
  expect(parseCommand("62", prompt(duel(tiny, "Ogre", "Attack")))).toEqual({ do: "roll", faces: [6, 2] });
});
