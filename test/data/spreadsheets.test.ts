import { describe, expect, test } from "vitest";
import { namesAbbreviatedBy } from "../../src/data/rosters/abbreviations.ts";
import { columnMeanings, readColumns } from "../../src/data/rosters/headings.ts";
import { readRoster } from "../../src/data/rosters/rosters.ts";
import { roll } from "../../src/play/results.ts";
import { folder } from "../cli/houserule.ts";
import { faultOf, rules } from "../helpers.ts";

const game = rules("extends tiny-dungeon\nstat Bite: 1d4\nstat Level: 0\ntrait Slow:\n  limit Speed to at most 10");
const file = (text) => ({ name: "party.csv", text });

function read(text, mapping) {
  const { creatures, warnings, columns } = readRoster(file(text), game, mapping);
  const figure = (what) => creatures.map(({ name }) => roll(game, { what, by: `[${name}]`, roster: creatures }).result);
  return {
    creatures,
    columns,
    figure,
    names: creatures.map(({ name }) => name),
    said: warnings.map(({ message }) => message).join("\n"),
  };
}

describe("a heading", () => {
  const NAMES = ["Hit Points", "Max Hit Points", "Actions", "Armor Class", "Strength", "Damage", "Speed", "Dex"];

  test.each([
    ...["HP", "hp", "H.P.", "hitpoints", "Hit Pts", "Current HP"].map((heading) => [heading, ["Hit Points"]]),
    ...["Max HP", "MaxHP", "maxhp", "MHP", "HP (max)", "Maximum HP"].map((heading) => [heading, ["Max Hit Points"]]),
    ["AC", ["Armor Class"]],
    ["STR", ["Strength"]],
    ["Dmg", ["Damage"]],
    ["Speed (ft)", ["Speed"]],
    ["Dexterity", ["Dex"]],
    ...["Max", "S", "CR", "Sped", "Temp HP", "Hit"].map((heading) => [heading, []]),
  ])("%s stands for %j", (heading, names) => expect(namesAbbreviatedBy(heading, NAMES)).toEqual(names));

  test("that is matched is spoken of, and a figure above its cap sets the cap", () => {
    const { figure, said, columns } = read("Monsters\nMonster,HP\nOrc,7\nRat,1");
    expect([figure("Hit Points"), figure("Max Hit Points")]).toEqual([
      [7, 1],
      [7, 1],
    ]);
    expect(said).toMatch(/Monster is read as Name.*HP is read as Hit Points.*used for both/s);
    expect(columns).toMatchObject([
      { heading: "Monster", readAs: "Name", how: "matched" },
      { heading: "HP", readAs: "Hit Points", how: "matched" },
    ]);
  });

  test("for a track leaves a cap that is high enough", () => {
    // A Dwarf has 8, and Tough adds 2.
    const { figure, said } = read("Name,Heritage,Traits,Hit Points\nAda,Dwarf,Tough,9");
    expect([figure("Hit Points"), figure("Max Hit Points"), said]).toEqual([[9], [10], ""]);
  });

  test("with two meanings, or whose meaning another column has, is not used", () => {
    const { warnings } = readRoster(file("Name,SP\nAda,3"), rules("d2"));
    expect(warnings[0].message).toMatch(/SP could be .*Spell Points.* so that column is not used/);
    const { figure, said } = read("Name,Spd,Speed\nAda,3,4");
    expect(figure("Speed")).toEqual([4]);
    expect(said).toMatch(/Spd, so that column is not used/);
  });

  test("can be mapped", () => {
    const text = "Who,Wounds,Page,Perks\nAda,5,12,Lucky";
    expect(readColumns(file(text), game).map(({ how }) => how)).toEqual(Array(4).fill("unknown"));
    const mapping = { who: "Name", Wounds: "Max Hit Points", Page: "nothing", Perks: "trait" };
    expect(columnMeanings(game)).toEqual(expect.arrayContaining(Object.values(mapping)));
    const { figure, said } = read(text, mapping);
    expect([figure("Hit Points"), figure("I am Lucky"), said]).toEqual([[5], [true], ""]);
    expect(read(text, { ...mapping, Wonds: "Speed" }).said).toMatch(/no column headed Wonds/);
    expect(faultOf(() => read(text, { Who: "Name", Wounds: "Hit Pionts" })).hint).toMatch(/Hit Points/);
  });

  test("that is missing is spoken of", () => {
    expect(read("Name,,Speed\nAda,3,4").said).toMatch(/Column 2 has no heading/);
  });
});

describe("a cell", () => {
  test("of a stat block gives its figure", () => {
    const { figure, creatures, said } = read("Name,Max Hit Points,Speed,Bite\nOx,27 (6d6 + 6),30 ft.,7 (2d6)");
    expect([figure("Hit Points"), figure("Speed"), creatures[0].sheet.values.Bite]).toEqual([[27], [30], "2d6"]);
    expect(said).toContain("27 (6d6 + 6) is read as 27");
  });

  test.each(["1/2", "½", "0.25", "0.125", "1 / 8"])("with %s costs only itself", (cell) => {
    const { figure, said } = read(`Name,Level,Speed\nRat,${cell},5\nOx,3,6`);
    expect([...figure("Level"), ...figure("Speed")]).toEqual([0, 3, 5, 6]);
    expect(said).toBe(`${cell} is not a whole number, so this Level is not used.`);
  });

  test.each(["5 / 12", "5/12", "5 of 12"])("with %s gives a track and its cap", (cell) => {
    const { figure } = read(`Name,Hit Points\nOrc,${cell}`);
    expect([figure("Hit Points"), figure("Max Hit Points")]).toEqual([[5], [12]]);
  });

  test.each(["3 - 5", "3-5", "3 to 5", "5 / 12", "(5)"])("with %s is not worked out", (cell) => {
    expect(faultOf(() => read(`Name,Speed\nOrc,${cell}`)).message).toMatch(/more than one way/);
  });

  test("under a matched heading never stops the roster", () => {
    expect(read("Name,Spd\nAda,fast\nBo,2d6\nCy,4").figure("Speed")).toEqual([25, 25, 4]);
  });

  test("that a feature overrides is spoken of", () => {
    expect(read("Name,Heritage,Max Hit Points\nGob,Goblin,2").said).toMatch(/is not 2, because Goblin sets it to 4/);
    expect(read("Name,Traits,Speed\nAda,Slow,30\nBo,Slow,5").said).toBe(
      "Ada's Speed is not 30, because Slow limits it to at most 10.",
    );
  });

  test("keeps its quotes, and the rows below", () => {
    const { creatures } = read('Name,Notes,Speed\nAda,"5" tall,4\nBo, "slow, old",4\nCy,"a ""b""",4');
    expect(creatures.map(({ sheet }) => sheet.notes)).toEqual(['"5" tall', "slow, old", 'a "b"']);
    expect(faultOf(() => read('Name,Notes\nAda,"5 tall\nBo,\nCy,"short"')).message).toMatch(/row 2: a quote/);
  });
});

describe("rows", () => {
  test("may be numbered with #, and one that # turns off is spoken of", () => {
    const { names, said } = read("No.,Name\n#1,Orc\n# the cellar\n# 2,Rat\n#x,Ox", { "No.": "nothing" });
    expect([names, said]).toEqual([["Orc", "Rat"], "This row starts with #, so it is not used."]);
  });

  test("are never taken for the headings, and a second table is not read by the first one's", () => {
    expect(faultOf(() => read("Who,Type\nOrc,Monster\nAda,Hero")).code).toBe("no-header");
    const { names, said } = read("Name,Speed\n🧙‍♀️ Ada,3\n\nName,Level\nBo,4");
    expect(names).toEqual(["🧙‍♀️ Ada"]);
    expect(said).toMatch(/table with other headings/);
  });

  test("may be a Markdown table among prose", () => {
    const { names, figure, said } = read(
      "# Foes\n\nSome, at least.\n\n| Name | Speed |\n|:--|--:|\n| **Orc** | 5 |\n| [A\\|B](ab.md) | 4 |\n\nLoot | Gold\n-|-\nGem | 3",
    );
    expect([names, figure("Speed")]).toEqual([
      ["Orc", "A|B"],
      [5, 4],
    ]);
    expect(said).toMatch(/table with other headings/);
  });
});

test("the commands take counts, mappings, notes and dice from a sheet, and refuse a workbook", () => {
  const { run, json } = folder({
    "mine.rules": "extends tiny-dungeon\nstat Bite: 1d4",
    "foes.md": "| Monster | Count | Wounds | Bite | Notes |\n|-|-|-|-|-|\n| Orc | 2 | 3 | 2d6+1 | Owes Ada money |",
    "foes.xlsx": "PK\x03\x04\0\0",
  });
  const column = ["--column", "Wounds = Max Hit Points"];
  expect(json("fight", "foes.md", "vs", "Rat", "-r", "mine.rules", ...column).creatures).toMatchObject([
    { name: "Orc 1" },
    { name: "Orc 2" },
    { name: "Rat" },
  ]);
  expect(run("book", "mine.rules", "--roster", "foes.md", "--markdown", ...column).stdout).toMatch(
    /(?=.*Owes Ada money)(?=.*Max Hit Points\W+3)(?=.*2d6 ?\\?\+ ?1)/s,
  );
  expect(run("fight", "foes.xlsx", "vs", "Rat", "-r", "mine.rules").stderr).toMatch(/foes\.xlsx is .* as CSV/s);
});
