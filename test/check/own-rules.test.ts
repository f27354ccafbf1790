// Rules that are written in a creature, and rules that ask after a creature.
import { expect, test } from "vitest";
import { changedCreatures } from "../../src/analysis/differences.ts";
import { entryNamed } from "../../src/editor/english/entries.ts";
import { Table } from "../../src/table/table.ts";
import { diagnosticsOf, exactOdds, rules, verdict } from "../helpers.ts";
import { features, make, played, tiny, tinyWith, track } from "../table/helpers.ts";

const BRUTE = `creature Brute: Ogre
  add 5 to Speed
  track Grit: 1
  before Attack by me: add 1 to Harm
  action Roar:
    cost 1 Grit
    cost 1 Actions
  try Roar first
creature Chief: Brute, Max Hit Points = 9
`;
const harmOf = (ruleset, by, on = "Recruit") => Object.keys(exactOdds(ruleset, { what: "Attack", by, on, of: "Harm" }));

test("a creature's rules hold for it and for those that start from it, and for no other", () => {
  const ruleset = tinyWith(BRUTE);
  expect(["Brute", "Chief", "Brute, Tough", "Ogre"].map((by) => harmOf(ruleset, by)[0])).toEqual(["2", "2", "2", "1"]);
  const { faults } = verdict(`extends tiny-dungeon
${BRUTE}example "Its stats, tracks and actions":
  given Chief
  against Ogre
  expect Chief's Speed = Ogre's Speed + 5 and Chief's Grit = 1 and Ogre's Grit = 0
  expect Ogre cannot Roar
  do Turn by Chief
  expect Chief's Grit = 0`);
  expect(faults).toEqual([]);
});

test("they are changed, replaced and renamed with the creature", () => {
  const harmUnder = (later, by) => harmOf(rules("tiny-dungeon", BRUTE, later), by)[0];
  expect(harmUnder("change creature Brute:\n  before Attack by me: add 3 to Harm", "Chief")).toBe("4");
  expect(harmUnder("change creature Brute: Max Hit Points = 2", "Brute")).toBe("2");
  expect(harmUnder("replace creature Brute: Ogre", "Chief")).toBe("1");
  expect(harmUnder("rename creature Brute to Thug", "Thug")).toBe("2");
});

test("a rule can ask whether a creature is one of some", () => {
  const ruleset = tinyWith(`${BRUTE}trait Slayer: before Attack by me if target is an Ogre or Rat: add 2 to Harm`);
  const harms = ["Ogre", "Chief", "Rat", "Wolf"].map((on) => harmOf(ruleset, "Recruit, Slayer", on)[0]);
  expect(harms).toEqual(["3", "3", "3", "1"]);
});

test("a creature cannot be given, and a step in one needs a hook", () => {
  const codes = (text) => diagnosticsOf("tiny-dungeon", BRUTE + text).map(({ code }) => code);
  expect(codes("rule Hex: after Attack: give Brute to target")).toEqual(["wrong-sort"]);
  expect(codes("creature Imp:\n  do Attack")).toEqual(["misplaced-line"]);
});

test("they are read back with the creature, and a change to them is a change to it", () => {
  const { graph } = tinyWith("change creature Ogre:\n  before Attack by me: add 1 to Harm");
  expect(entryNamed("Ogre", graph).passages.map(({ text }) => text)).toEqual([
    "Max Hit Points 6.",
    "Before your Attack: add 1 to Harm.",
  ]);
  const harder = tinyWith("change creature Ogre:\n  before Attack by me: add 2 to Harm").graph;
  expect(changedCreatures(graph, harder).map(({ name }) => name)).toEqual(["Ogre"]);
});

test("at the table they come and go with a swap, and last through saving", () => {
  const table = played(tiny, { sides: [["Ogre"], ["Recruit"]], realDice: true }, [6, 6], [1, 1]);
  expect(table.swap(tinyWith("change creature Ogre:\n  before Attack by me: add 1 to Harm"))).toEqual([]);
  const resumed = make(Table.resume(table.save()), "Attack", [6, 6]);
  expect([track(resumed, "Recruit", "Hit Points"), features(resumed, "Ogre")]).toEqual([4, []]);
  expect(resumed.swap(tiny)).toEqual([]);
  expect(track(make(resumed, "Attack", [6, 6]), "Recruit", "Hit Points")).toBe(3);
});
