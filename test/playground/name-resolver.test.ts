import { expect, test } from "vitest";
import { NameResolver } from "../../playground/table/name-resolver.ts";
import { fightScene } from "../../src/check/index.ts";
import { readSheets } from "../../src/data/rosters/rosters.ts";
import { rules } from "../helpers.ts";

const tiny = rules("tiny-dungeon");
const NAMES = ["Al", "Alice", "Band", "Ogre", "Goblin", "Orc, Elder", "Guard (gate)"];
const meanings = new NameResolver(tiny.graph, NAMES);
const roster = readSheets(
  NAMES.map((name) => ({ name })),
  tiny,
).creatures;

function seated(row) {
  const { scene, warnings } = fightScene(tiny, { sides: [[row], ["Rat"]], roster });
  return {
    characters: [...new Set(scene.cast.flatMap(({ listed }) => NAMES[listed] ?? []))],
    isAmbiguous: warnings.some(({ code }) => code === "two-meanings"),
  };
}

test.each([
  ["Alice", ["Alice"], false],
  ["2 Bandit", [], false],
  ["3 ogre, Tough", ["Ogre"], true],
  ["[Ogre from the rules]", [], false],
  ["2 [Ogre from the roster]", ["Ogre"], false],
  ["Goblin, Tough", ["Goblin"], true],
  ["Brun, Goblin", [], false],
  ["Al, Goblin", ["Al"], false],
  ["Orc, Elder", ["Orc, Elder"], false],
  ["2 Guard (gate)", ["Guard (gate)"], false],
])("the page and the engine agree on who is in `%s`", (row, characters, isAmbiguous) => {
  expect(seated(row)).toEqual({ characters, isAmbiguous });
  expect(meanings.charactersIn([row])).toEqual(characters);
  expect(meanings.ambiguousIn([row])).toEqual(isAmbiguous ? characters : []);
  expect(seated(meanings.disambiguated(row, "roster"))).toEqual({ characters, isAmbiguous: false });
  expect(seated(meanings.disambiguated(row, "rules")).characters).toEqual(isAmbiguous ? [] : characters);
});

test("a range keeps its place, and a renamed character does not become its new namesake", () => {
  expect(meanings.disambiguated("1 to 8 Ogre, Tough", "rules")).toBe("1 to 8 [Ogre from the rules], Tough");
  expect(meanings.renamed("2 Al, Tough", "Al", "Mira")).toBe("2 [Mira from the roster], Tough");
  expect(meanings.renamed("[Ogre from the roster]", "Ogre", "Grok")).toBe("Grok");
  expect(meanings.renamed("[Ogre from the rules]", "Ogre", "Grok")).toBe("[Ogre from the rules]");
});
