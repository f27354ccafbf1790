import { describe, expect, test } from "vitest";
import { Catalogue, entitiesOf } from "../../src/editor/catalogue/catalogue.ts";
import { entitiesNamed, entitiesNear } from "../../src/editor/catalogue/search.ts";
import { buildModel } from "../../src/editor/service/semantic-model.ts";
import { signatureOf } from "../../src/graph/signature.ts";
import { GAMES, shelfOf } from "../../src/rules/bundled.ts";
import { sourcesOf } from "../helpers.ts";

function catalogueOf(...texts) {
  const sources = sourcesOf(...texts);
  return new Catalogue(buildModel(sources, shelfOf(sources)));
}
const described = (catalogue, name) => catalogue.describe(entitiesNamed(catalogue.model, name)[0]);

const HOUSE = `extends tiny-dungeon
change action Attack, once per Turn:
\tvalue Harm: 2
\ton Failure:
\t\tsay "Missed."
change track Hit Points: at most 9
change threshold Unconscious if Hit Points < 2
change kind power, one at a time
change trait Tough: give Armor
rename condition Focused to Aiming
remove trait Berserker
replace rule Trades: text "None."
trait Keen: before Attack by me: add 1 to Harm
`;

describe("the source of every declaration means the same under replace", () => {
  test.each([...GAMES.map((game) => [game, game]), ["house rules", HOUSE]])("%s", (_, text) => {
    const catalogue = catalogueOf(text);
    const replaced = entitiesOf(catalogue.model)
      .filter(({ line, within, removed, word }) => line && !within && !removed && word !== "state")
      .map((entity) => `replace ${catalogue.sourceOf(entity, true)}\n`);
    const last = { name: "again.rules", text: replaced.join("") };
    const again = buildModel([...catalogue.model.sources, last], catalogue.model.resolver);
    expect(again.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    const meaning = ({ ruleset: { graph } }) =>
      [graph.stats, graph.kinds, graph.dice, graph.features, graph.happenings, graph.creatures, graph.encounters]
        .flat()
        .filter(({ removed }) => !removed)
        .map((one) => signatureOf(one).replace(/"layer":\d+/g, ""));
    expect(meaning(again)).toEqual(meaning(catalogue.model));
  });
});

test("house rules are marked, and lines that they replaced are gone", () => {
  const catalogue = catalogueOf(HOUSE);
  const attack = described(catalogue, "attack");
  expect(attack.source).toContain("  value Harm: 2   # house rule, mine.rules:3\n");
  expect(attack.source).not.toContain("Harm: 1");
  expect(attack).toMatchObject({ house: "changed", ancestors: ["Test"], values: ["Pool", "Needs", "Harm"] });
  expect(attack.touchedBy).toContainEqual(expect.objectContaining({ name: "Keen", how: "hooks", house: "new" }));
  expect(attack.touchedBy).toContainEqual(expect.objectContaining({ name: "Disadvantage Wins", through: "Test" }));
  expect(described(catalogue, "Family Trade").touchedBy).toEqual([]);
  expect(described(catalogue, "Focus").source).toContain("give Aiming until");
  expect(described(catalogue, "Focused").name).toBe("Aiming");
  expect(described(catalogue, "Berserker").house).toBe("removed");
  expect(described(catalogue, "Evade").house).toBeUndefined();
});

test("what touches a track says who changes it and who only reads it", () => {
  const { touchedBy } = described(catalogueOf("tiny-dungeon"), "Hit Points");
  const how = (name) => touchedBy.find((one) => one.name === name).how;
  expect(["Damage", "Unconscious"].map(how)).toEqual(["changes", "reads"]);
});

test("a search finds names of every sort, misspelt names, and what the lines say", () => {
  const near = ({ model }, typed) => entitiesNear(model, typed).map(({ name }) => name);
  const tiny = catalogueOf("tiny-dungeon");
  expect(near(catalogueOf("drnd"), "elixir")).toEqual(expect.arrayContaining(["Drink Elixir", "Elixirs"]));
  expect(near(tiny, "Atack")[0]).toBe("Attack");
  expect(near(tiny, "temple")).toEqual(["Dead"]);
});
