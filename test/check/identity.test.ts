// Each creature is itself, whatever else has its name.
import { describe, expect, test } from "vitest";
import { membersNamedIn } from "../../src/check/requests/cast-text.ts";
import { fightOdds, loadRules, roll, startGame } from "../../src/index.ts";
import { folder } from "../cli/houserule.ts";
import { diagnosticsOf, faultOf } from "../helpers.ts";

const tiny = loadRules("tiny-dungeon");
const sheet = (name, points, more = {}) => ({ name, values: { "Max Hit Points": points }, ...more });
const file = (name, points) => JSON.stringify({ format: "houserule-character", version: 1, ...sheet(name, points) });
const pointsOf = (by, roster) => roll(tiny, { what: "my Max Hit Points", by, roster });
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const seated = (setup) =>
  startGame(tiny, { ...setup, fight: false })
    .view()
    .creatures.map(({ name, tracks }) => [name, tracks.find((track) => track.name === "Hit Points").value]);

describe("a name that the rules have too", () => {
  const roster = [sheet("Ogre", 9)];

  test("means the roster's, with a warning that gives both spellings", () => {
    const { result, warnings } = pointsOf("Ogre", roster);
    expect(result).toBe(9);
    expect(warnings).toMatchObject([{ code: "two-meanings", hint: expect.stringContaining("[Ogre from the rules]") }]);
  });

  test.each([
    ["Ogre from the rules", 6],
    ["[Ogre from the rules]", 6],
    ["Ogre from the roster", 9],
  ])("%s has %i, with no warning", (by, result) => {
    expect(pointsOf(by, roster)).toMatchObject({ result, warnings: [] });
  });

  test("both can sit at one table", () => {
    expect(seated({ sides: [["Ogre from the roster"], ["Ogre from the rules"]], roster })).toEqual([
      ["Ogre 1", 9],
      ["Ogre 2", 6],
    ]);
  });

  test("a character called after a trait leaves the trait to other creatures", () => {
    expect(pointsOf("Recruit, Tough", [sheet("Tough", 1)])).toMatchObject({ result: 8, warnings: [] });
  });

  test("an encounter of the rules keeps its own creatures", () => {
    expect(seated({ encounter: "Ogre Bridge", roster: [sheet("Ogre", 9, { from: "Wolf" })] })).toContainEqual([
      "Ogre",
      6,
    ]);
  });
});

describe("on the command line", () => {
  const names = ({ creatures }) => creatures.map(({ name }) => name);
  const files = { "a.json": file("Guard", 3), "b.json": file("Guard", 7), "mine.json": file("Ogre", 9) };
  const both = (by, on, ...more) =>
    folder(files).json(
      "roll",
      "Attack",
      "-r",
      "tiny-dungeon",
      "--by",
      by,
      "--on",
      on,
      "--of",
      "100 * actor's Max Hit Points + target's Max Hit Points",
      ...more,
    );

  test("a file hides neither the rules' creature nor another file's", () => {
    expect(both("mine.json", "Ogre")).toMatchObject({ result: 906, warnings: [] });
    expect(both("a.json", "b.json").result).toBe(307);
    expect(both("Guard from b.json", "Guard from a.json").result).toBe(703);
  });

  test("a name that two rosters have is asked about", () => {
    expect(both("Guard", "Ogre", "--roster", "a.json", "--roster", "b.json").diagnostics).toMatchObject([
      { code: "two-meanings", hint: "Write [Guard from a.json] or [Guard from b.json]." },
    ]);
  });

  test("an unquoted number at the end of a name is not the next creature's count", () => {
    const fought = folder({ "orc.json": file("Orc 1", 3) }).json(
      ..."fight Orc 1 vs Rat -r tiny-dungeon --roster orc.json".split(" "),
    );
    expect(names(fought)).toEqual(["Orc 1", "Rat"]);
  });
});

test.each(["Orc 1", "Jack-o'-the-Fen", "Thorn Fiend (lesser)", "2 Headed Hound", "Orc, Elder", "old tom"])(
  "%s needs no brackets, alone, counted or with a feature",
  (name) => {
    const roster = [sheet(name, 9)];
    expect(pointsOf(name, roster).result).toBe(9);
    expect(pointsOf(`${name}, Tough`, roster).result).toBe(11);
    expect(seated({ sides: [[`2 ${name}`]], roster })).toEqual([
      [`${name} 1`, 9],
      [`${name} 2`, 9],
    ]);
  },
);

test("numbering passes over a name that is taken", () => {
  expect(seated({ sides: [["2 Wolf", "Wolf 2"]], roster: [sheet("Wolf 2", 9)] }).map(([name]) => name)).toEqual([
    "Wolf 1",
    "Wolf 3",
    "Wolf 2",
  ]);
});

describe("two creatures in one text", () => {
  test("fight as two, as if given apart", async () => {
    const together = await fightOdds(tiny, { sides: [["Recruit, Tough, 2 Rat"], ["Wolf"]], runs: 50, seed: "1" });
    const apart = await fightOdds(tiny, { sides: [["Recruit, Tough", "2 Rat"], ["Wolf"]], runs: 50, seed: "1" });
    expect(codes(together)).toEqual(["several-creatures"]);
    expect({ ...together, warnings: [] }).toEqual(apart);
  });

  test("are refused where one belongs", () => {
    expect(faultOf(() => pointsOf("Brun, Mira")).code).toBe("group-as-one");
  });

  test("are warned of in a file, which may mean to join them", () => {
    expect(diagnosticsOf("extends tiny-dungeon\ncreature Both: Brun, Mira")).toMatchObject([
      { severity: "warning", code: "several-creatures" },
    ]);
  });
});

test.each([
  ["Recruit, Tough, Tough", "Tough is listed twice"],
  ["Recruit, Speed = 5, Speed = 6", "Speed is given twice"],
  ["Recruit, Dwarf, Goblin", "Goblin takes the place of Dwarf"],
])("%s is spoken of", (by, message) => {
  expect(pointsOf(by).warnings).toMatchObject([{ code: "listed-twice", message: expect.stringContaining(message) }]);
});

test.each([[{ with: "Pool = 3, Pool = 1" }], [{ options: ["Zones = yes", "Zones = no"] }]])(
  "%j is spoken of",
  (request) => {
    expect(codes(roll(tiny, { what: "Test", ...request }))).toEqual(["listed-twice"]);
  },
);

test("only whole names are taken from a roster", () => {
  const roster = ["Al", "Alice", "Band", "Bandit", "Orc, Elder"].map((name) => ({ name }));
  const named = membersNamedIn(["Alice, Tough", "2 [Bandit from the rules]", "3 Orc, Elder"], roster);
  expect(named.map(({ name }) => name)).toEqual(["Alice", "Orc, Elder"]);
});
