// docs/library.md lists the moves and the view by hand, so these tests hold it to the library.
import { readFileSync } from "node:fs";
import { moveWords } from "virtual:validators";
import { expect, test } from "vitest";
import { loadRules, startGame } from "../../src/index.ts";

const MANUAL = readFileSync("docs/library.md", "utf8");
const MOVES = [...MANUAL.matchAll(/`(\{ do: .*?\})`/g)].map(([, move]) => JSON.parse(move.replace(/(\w+):/g, '"$1":')));
const moveFor = (word) => MOVES.find((move) => move.do === word);

const rules = loadRules("tiny-dungeon", "riposte");
const seated = () => startGame(rules, { sides: [["Recruit"], ["Ogre, Riposte"]], seed: "1", fight: false });

test("the manual shows every sort of move, and each can be played as it is written", () => {
  expect(new Set(MOVES.map((move) => move.do))).toEqual(new Set(moveWords.flat()));
  const game = seated();
  const promptAfter = (...moves) => {
    for (const move of moves) game.play(typeof move === "string" ? moveFor(move) : move);
    return game.view().prompt.kind;
  };
  expect(promptAfter("test", "give", "take", "set", { do: "settings", realDice: true })).toBe("rest");
  expect(promptAfter("start fight")).toBe("dice");
  expect(promptAfter("roll", { do: "roll", faces: [1, 1] })).toBe("action");
  expect(promptAfter("act", { do: "roll", faces: [2, 4] })).toBe("question");
  expect(promptAfter("answer", "step")).toBe("action");
  expect(promptAfter("pass", "settings", "finish")).toBe("rest");
  expect(promptAfter("join", "leave", "sheet", "rest")).toBe("rest");
  expect(
    promptAfter(
      { do: "join", side: 1, who: ["3 Brun"] },
      { do: "settings", realDice: false },
      "encounter",
      "finish",
      "go on",
    ),
  ).toBe("rest");
  expect(game.view().adventure).toMatchObject({ name: "Forest Road", stage: 2 });
});

test("the manual names every field of the view", () => {
  const section = MANUAL.slice(MANUAL.indexOf("### The view"));
  expect(
    Object.keys(startGame(rules, { encounter: "Forest Road", seed: "1" }).view()).filter(
      (field) => !section.includes(`\`${field}\``),
    ),
  ).toEqual([]);
});

test("a game gives hints that can be played, and the party's advancement", () => {
  const game = startGame(loadRules("notequest"), {
    encounter: "Guard Room",
    seed: "1",
    automatic: [2],
    playsWell: [2],
  });
  game.play(game.hint().options.find(({ advised }) => advised).move);
  game.play({ do: "give", creature: "Delver", feature: "Helm" });
  expect([game.notices, game.advancement()[0].changes]).toEqual([[], ["gains Helm"]]);
});
