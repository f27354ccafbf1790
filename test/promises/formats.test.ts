// Whatever a release has stored opens whole in every later one, and does what it did. If one of these fails, mend the
// code and leave the file. The figures are worked out by hand from the frozen rules, which lean on no bundled game.
import { expect, test } from "vitest";
import { openGraph } from "../../src/data/formats/graphs.ts";
import { openFragment } from "../../src/data/formats/links.ts";
import { openProject } from "../../src/data/formats/projects.ts";
import { readRoster } from "../../src/data/rosters/rosters.ts";
import { loadRules as loadForLibrary, roll as rollForLibrary } from "../../src/index.ts";
import { fight, roll } from "../../src/play/results.ts";
import { checkRules, loadRules } from "../../src/rules/load.ts";
import { Table } from "../../src/table/table.ts";
import { exactOdds } from "../helpers.ts";
import { features, make, prompt, track } from "../table/helpers.ts";
import { duel, frozen } from "./helpers.ts";

const MARSH = frozen("marsh.rules");
const OURS = frozen("ours.rules");
const errorsIn = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error");

test("a game's rules check, and their examples pass", () => {
  const { diagnostics, examples, families } = checkRules([MARSH]);
  expect(errorsIn(diagnostics)).toEqual([]);
  expect(examples.map(({ failure }) => failure)).toEqual(Array(15).fill(undefined));
  expect(families).toEqual([{ name: "Beast", members: 5 }]);
});

test("a house rule checks, and breaks only the examples that count on less Harm", () => {
  const { diagnostics, examples } = checkRules([MARSH, OURS]);
  expect(errorsIn(diagnostics)).toEqual([]);
  expect(examples).toHaveLength(18);
  expect(examples.filter(({ failure }) => failure).map(({ name }) => name)).toEqual([
    "Fire feeds an Eel",
    "A flurry follows a critical, with a third die",
  ]);
});

function readerOf(file) {
  const ruleset = loadRules([MARSH]);
  const { creatures, warnings } = readRoster(frozen(file), ruleset);
  expect(warnings).toEqual([]);
  return (by, ...formulas) => formulas.map((what) => roll(ruleset, { what, by, roster: creatures }).result);
}

test("a character opens", () => {
  const read = readerOf("character.json");
  expect(read("Dagny", "Life", "Speed", "Climb + 0", "Motto")).toEqual([8, 25, 3, "Hold fast"]);
  expect(read("Dagny", "my weapon", "Mastered for Spear")).toEqual(["Spear", true]);
});

test.each(["roster.json", "roster.csv"])("%s opens", (file) => {
  const read = readerOf(file);
  const figures = ["Life", "Speed", "Gold", "Climb + 0", "my weapon", "Mastered for Spear", "I have [Hunter's Mark]"];
  expect(read("Åsa", ...figures)).toEqual([8, 30, 7, 3, "Spear", false, false]);
  expect(read("Old Tom", ...figures)).toEqual([5, 20, 0, 2, "Club", true, true]);
});

test("a compiled graph opens as it stands, and plays", () => {
  const ruleset = openGraph(frozen("graph.json"));
  expect(exactOdds(ruleset, { what: "Strike", by: "Knight", on: "Thief" })).toEqual({ Hit: "3/5", Miss: "2/5" });
  const { dice, rounds } = duel("graph");
  expect(fight(ruleset, { sides: [["Knight"], ["Thief"]], seed: "graph" })).toMatchObject({ dice, rounds });
});

const lives = (table) => [track(table, "Warden", "Life"), track(table, "Eel", "Life")];

function expectTheSavedPlace(table) {
  expect(table.view()).toMatchObject({
    rules: "Our marsh",
    options: ["Gritty = yes"],
    round: 3,
    prompt: { who: "Eel" },
    shared: [{ name: "Doom", value: 2 }],
  });
  expect(lives(table)).toEqual([3, 2]);
  expect(features(table, "Warden")).toContain("Ox");
  expect(features(table, "Eel")).toContain("Slow");
  expect(features(make(table, "Pass"), "Eel")).not.toContain("Slow");
  expect(prompt(table).actions.find(({ name }) => name === "Hex").refusal).toBeDefined();
  expect(prompt(make(table, "Attack on Eel", [5, 1])).result).toBe("side 1");
}

test("a saved game opens whole, plays on, and can be undone through its swap", () => {
  const table = Table.resume(frozen("game.json").text);
  expect(table.notices).toEqual([]);
  expectTheSavedPlace(table);
  while (table.view().rules !== "Marsh") expect(table.undo()).toBe(true);
  expect(lives(table)).toEqual([5, 2]);
});

test("a saved game's snapshot is enough to play on from", () => {
  const file = JSON.parse(frozen("game.json").text);
  const table = Table.resume({ ...file, moves: file.moves.slice(0, -1) });
  expect(table.notices).toHaveLength(1);
  expectTheSavedPlace(table);
});

test("a saved evening of version 2 opens in the middle of its adventure, plays on, and can be undone to its start", () => {
  const table = Table.resume(frozen("game-v2.json").text);
  const health = () => table.view().creatures.map(({ name }) => [name, track(table, name, "Health")]);
  expect([table.notices, prompt(table).who, table.view().adventure.stage]).toEqual([[], "Åsa", 1]);
  expect(table.view().scenes.map(({ title }) => title)).toEqual(expect.arrayContaining(["The party rests", "Toll"]));
  make(table, "Strike", [3], [4], [1], "Strike", [9], [1], { do: "go on" });
  expect([prompt(table).result, track(table, "Knight", "Coins")]).toEqual(["side 1", 5]);
  expect(Object.fromEntries(health())).toEqual({ Knight: 9 - 4 + 2 + 2 + 2, Åsa: 3 + 2 });
  while (table.undo());
  expect(Object.fromEntries(health())).toEqual({ Knight: 9, Thief: 9 });
});

test("a saved game of version 1 is saved again as version 2, with the same moves", () => {
  const old = JSON.parse(frozen("game.json").text);
  expect(Table.resume(old).save()).toMatchObject({ version: 2, moves: old.moves, now: old.now, wellPlayed: [] });
});

const PROJECT = {
  name: "Thursday’s table",
  game: "duel",
  files: [
    { name: "duel", text: frozen("duel.rules").text },
    { name: "our-duel", text: "extends duel\n\noption Edge: 0\nchange stat Skill: Edge\n" },
  ],
  setups: [{ game: "duel", houseRules: ["our-duel"], options: { Edge: 2 } }],
  characters: [{ name: "Åsa", game: "duel", from: "Knight", values: { Health: 5 } }],
  scene: { game: "duel", sides: [["Knight"], ["Thief"]], seed: "frozen" },
};

test("a project opens, with its game in progress", () => {
  const { play, ...project } = openProject(frozen("project.json"));
  expect(project).toMatchObject(PROJECT);
  const request = {
    what: "Health + Skill",
    by: "Åsa",
    roster: project.characters.map(({ game: _game, ...sheet }) => sheet),
  };
  expect(rollForLibrary(loadForLibrary(...project.files), request).result).toBe(8);

  const table = Table.resume(play);
  const health = () => ({ Knight: track(table, "Knight", "Health"), Thief: track(table, "Thief", "Health") });
  expect([table.notices, table.view().round, health()]).toEqual([[], 4, duel("frozen", 3).health]);
  table.play({ do: "finish" });
  expect(health()).toEqual(duel("frozen").health);
});

test("a share link opens", async () => {
  expect(await openFragment(frozen("link.txt").text)).toMatchObject(PROJECT);
});
