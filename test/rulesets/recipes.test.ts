import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { recipesFor } from "../../src/editor/index.ts";
import { checkRules, loadRules } from "../../src/rules/load.ts";

const FOLDER = "rulesets/recipes";
const GAMES = readdirSync(FOLDER);
const filesOf = (game) => readdirSync(`${FOLDER}/${game}`).map((name) => `${FOLDER}/${game}/${name}`);
const recipesOf = (game, typed) => recipesFor([{ name: game, text: "" }], typed);

test.each(GAMES.flatMap(filesOf))("%s passes its examples, with no warning", (name) => {
  const { diagnostics, examples } = checkRules([{ name, text: readFileSync(name, "utf8") }]);
  expect(diagnostics.map(({ message }) => message)).toEqual([]);
  expect(examples.filter(({ span }) => span.file === name).length).toBeGreaterThan(0);
});

test.each(GAMES)("each recipe of %s is shown whole, up to its examples", (game) => {
  const shown = recipesOf(game);
  expect(shown).toHaveLength(filesOf(game).length);
  for (const name of filesOf(game)) {
    const text = readFileSync(name, "utf8");
    const { advice, source } = shown.find(({ title }) => text.startsWith(`ruleset "${title}"\n`));
    expect(advice).toMatch(/^[^#]+\.$/);
    expect(text.split(`\n\n${source}\n\n`)[1]).toMatch(/^(?:(?:example |  ).*\n+)+$/);
  }
});

test.each([...GAMES.map((game) => [game, game]), ["notequest", "notequest-evolved"]])(
  "all the recipes of %s can be copied into one file over %s",
  (book, game) => {
    const books = [...new Set([book, game])];
    const text = [`extends ${game}`, ...books.flatMap((one) => recipesOf(one).map(({ source }) => source))].join("\n");
    expect(loadRules([{ name: "mine.rules", text }]).diagnostics.map(({ message }) => message)).toEqual([]);
  },
);

test("a search puts first the recipes that are named for the word", () => {
  const titles = recipesOf("tiny-dungeon", "Healing").map(({ title }) => title);
  expect(titles.slice(0, 2)).toEqual([expect.stringMatching(/^Healing/), expect.stringContaining("heals")]);
  expect(titles).toContainEqual(expect.stringContaining("potions"));
  expect(recipesOf("tiny-dungeon", "spaceship")).toEqual([]);
});
