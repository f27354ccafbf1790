import { expect, test } from "vitest";
import { folder } from "./houserule.ts";

const files = {
  "mine.rules": "extends drnd\ntrack Luck: 2\n",
  "broken.rules": 'extends drnd\nchange treasure Elixir: text "Strong."\n',
};

test("show prints a declaration, a list, or the owner of a value", () => {
  const { run, json } = folder(files);
  expect(run("show", "drink", "elixir", "-r", "drnd").stdout).toMatch(/^action Drink Elixir:\n.*cost 1 Elixirs/ms);
  expect(run("show", "tracks", "-r", "mine.rules").stdout).toMatch(/^Tracks: .*\n.*Luck\s+\(house\s+rule:\s+new\)/s);
  expect(json("show", "-r", "mine.rules").groups.map(({ word }) => word)).toContain("creature");
  expect(json("show", "Harm", "-r", "tiny-dungeon").declarations[0].name).toBe("Attack");
});

test("show explains the words that every game has, and lists adventures", () => {
  const { run } = folder(files);
  expect(run("show", "-r", "drnd").stdout).toMatch(
    /^Adventures: .*^Words that every game has\n +heroes, foes, round/ms,
  );
  expect(run("show", "party", "-r", "drnd").stdout).toContain("before Turn by hero");
  expect(run("show", "Wound", "-r", "drnd").stdout).not.toContain("a word that every game has");
  expect(run("show", "round", "-r", "drnd").stdout).toMatch(/^event Round.*if round = 1/ms);
});

test("an unknown name gets near names, and rules with an error are still shown", () => {
  const { run } = folder(files);
  const unknown = run("show", "Elixer", "-r", "drnd");
  expect([unknown.status, unknown.stderr]).toEqual([1, expect.stringContaining("action Drink Elixir")]);
  const broken = run("show", "Drink Elixir", "-r", "broken.rules");
  expect([broken.status, broken.stdout]).toEqual([1, expect.stringContaining("cost 1 Elixirs")]);
  expect(broken.stderr).toContain("broken.rules:2");
});

test("show lists a game's recipes, prints those that speak of a word, and points to them from an unknown name", () => {
  const { run, json } = folder({ ...files, "own.rules": "extends fights\n" });
  expect(run("show", "-r", "mine.rules").stdout).toMatch(/^Recipes: .*\n  A new class or monster$/m);
  const { stdout } = run("show", "recipes", "immune", "-r", "d2");
  expect(stdout).toMatch(/^Immune, vulnerable.*^  creature Ice Ghost/ms);
  expect(stdout).not.toMatch(/example "|Quickness/);
  const titles = json("show", "recipes", "-r", "notequest-evolved").recipes.map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(["Ignoring a monster's ability", "On a critical"]));
  expect(run("show", "immune", "-r", "d2").stderr).toContain("put `recipes` before the name");
  expect(run("show", "recipes", "spaceship", "-r", "d2").stderr).toContain("No recipe speaks of spaceship.");
  expect(run("show", "recipes", "-r", "own.rules").stderr).toContain("Only the bundled games have recipes.");
});
