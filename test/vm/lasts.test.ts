// A feature's own duration.
import { expect, test } from "vitest";
import { fightOdds } from "../../src/analysis/index.ts";
import { entryNamed } from "../../src/editor/english/entries.ts";
import { Slice } from "../../src/graph/index.ts";
import { fightScene } from "../../src/check/index.ts";
import { Table } from "../../src/table/table.ts";
import { verdict } from "../helpers.ts";
import { features, make, played, tinyWith } from "../table/helpers.ts";

const dazed = (lasts) => `condition Dazed:\n${lasts}  before Attack by me: tag Disadvantage\n`;
const DAZED = dazed("  lasts for 2 Turn\n");

test.each([
  ["a step", "given Ada: Rat\n  give Dazed to Ada", 2],
  ["a build", "given Ada: Rat, Dazed", 2],
  ["a second gift, which restarts it", "given Ada: Rat, Dazed\n  do Turn by Ada\n  give Dazed to Ada", 2],
  ["a gift with a length of its own", "given Ada: Rat\n  give Dazed to Ada for 3 Turn", 3],
])("it counts from %s", (_, start, turns) => {
  const { faults } = verdict(`extends tiny-dungeon
${DAZED}example "It wears off":
  ${start}
  repeat ${turns - 1} times: do Turn by Ada
  expect Ada is Dazed
  do Turn by Ada
  expect Ada is not Dazed`);
  expect(faults).toEqual([]);
});

test("its odds are those of the same length on the gift, and a change to it is seen", async () => {
  const club = (length) => `rule Club: after Damage if Attack: give Dazed to target${length}`;
  const versions = [DAZED + club(""), dazed("") + club(" for 2 Turn"), dazed("") + club("")].map(tinyWith);
  const request = { sides: [["Recruit"], ["Wolf"]] };
  const wins = [];
  for (const ruleset of versions) wins.push((await fightOdds(ruleset, request)).outcomes[0].chance);
  expect(wins[0]).toBeCloseTo(wins[1], 12);
  expect(wins[0]).not.toBeCloseTo(wins[2], 4);
  const [timed, , lasting] = versions.map((ruleset) => new Slice(ruleset.graph, fightScene(ruleset, request).scene));
  expect(timed.differences(lasting)).not.toEqual([]);
});

test("the GM's gift wears off too, through a save", () => {
  const table = played(tinyWith(DAZED), { sides: [["Recruit"], ["Ogre"]], realDice: true }, [6, 6], [1, 1]);
  make(table, { do: "give", creature: "Ogre", feature: "Dazed" }, "Pass", "Pass");
  const resumed = Table.resume(table.save());
  expect(features(make(resumed, "Pass"), "Ogre")).toContain("Dazed");
  expect(features(make(resumed, "Pass"), "Ogre")).not.toContain("Dazed");
});

test("it is read back", () =>
  expect(entryNamed("Dazed", tinyWith(DAZED).graph).passages[0].text).toBe("It lasts for your next 2 Turns."));
