import { describe, expect, test } from "vitest";
import { graphFile, openGraph } from "../../src/data/formats/graphs.ts";
import { readRoster } from "../../src/data/rosters/rosters.ts";
import { fight, roll } from "../../src/play/results.ts";
import { BUNDLED } from "../../src/rules/bundled.ts";
import { formatDiagnostic } from "../../src/syntax/diagnostic.ts";
import { folder } from "../cli/houserule.ts";
import { faultOf, rules } from "../helpers.ts";

const tiny = rules("tiny-dungeon");
const CSV =
  'Name,From,Heritage,Traits,Speed,Mastered for Spear\nAdä,Recruit,Dwarf,"Tough, Lucky",20,yes\nRat King,Rat,,,,\n';
const json = (data) => ({
  name: "ada.json",
  text: JSON.stringify({ format: "houserule-character", version: 1, name: "Ada", ...data }),
});

function figures(source) {
  const { creatures: roster, warnings } = readRoster(source, tiny);
  const read = (name) =>
    ["Hit Points", "Speed", "Mastered for Spear", "I am Lucky"].map(
      (what) => roll(tiny, { what, by: `[${name}]`, roster }).result,
    );
  return { ...Object.fromEntries(roster.map(({ name }) => [name, read(name)])), warnings };
}

function refusal(source) {
  try {
    readRoster(source, tiny);
  } catch (error) {
    return error.diagnostics.map((one) => formatDiagnostic(one, error.sources)).join("\n");
  }
  return "";
}

describe("a roster", () => {
  const expected = { Adä: [10, 20, true, true], "Rat King": [1, 25, false, false], warnings: [] };

  test.each([
    ["plain", CSV],
    ["with semicolons", CSV.replace(/,(?! )/g, ";").replaceAll('"', "")],
    ["with tabs", CSV.replace(/,(?! )/g, "\t")],
    ["with Excel's sep line", `sep=;\r\n${CSV.replace(/,(?! )/g, ";").replaceAll("\n", "\r\n")}`],
    ["in capitals", CSV.replace(/.*/, (header) => header.toUpperCase())],
    ["in lower case", CSV.replace(/.*/, (header) => header.toLowerCase().replaceAll(" ", "_"))],
    ["under a title, with empty rows", `Our party,,,\n,,,\n\n${CSV.replaceAll("\n", "\n,,,,,\n")}`],
    ["with padding, decimals and TRUE", CSV.replace("20,yes", " 20.0 , TRUE ")],
    ["in a code fence", `\`\`\`csv\n${CSV}\`\`\`\n`],
    ["with a number in scientific form", CSV.replace("20", "2.0E+01")],
    ["with decomposed accents", CSV.normalize("NFD")],
  ])("in CSV %s", (_, text) => {
    expect(figures({ name: "party.csv", text })).toEqual(expected);
  });

  test("with the curly apostrophes that a spreadsheet puts in", () => {
    const ruleset = rules("extends tiny-dungeon\ntrait [Hunter's Mark]:\n  add 1 to Speed");
    const { creatures: roster } = readRoster(
      { name: "party.csv", text: "Name,Traits\nO’Brien,Hunter’s Mark" },
      ruleset,
    );
    const speeds = ["[O’Brien]", "[O'Brien]"].map((by) => roll(ruleset, { what: "Speed", by, roster }).result);
    expect(speeds).toEqual([26, 26]);
  });

  test("in JSON", () => {
    const creatures = [
      {
        name: "Adä",
        from: "Recruit",
        features: ["Dwarf", "Tough", "Lucky"],
        values: { Speed: 20, "Mastered for Spear": true },
      },
      { name: "Rat King", from: "Rat" },
    ];
    expect(
      figures({ name: "party.json", text: JSON.stringify({ format: "houserule-roster", version: 1, creatures }) }),
    ).toEqual(expected);
  });

  test.each([
    [CSV.replace("Lucky", "Luky"), /^party\.csv, row 2, Traits: error: .* called Luky.*Did you mean Lucky/s],
    [CSV.replace("20", "1.000"), /^party\.csv, row 2, Speed: error: 1\.000 is not plainly a whole number/],
    [CSV.replace("20", "#REF!"), /^party\.csv, row 2, Speed: error: #REF! is not plainly a whole number/],
    [CSV.replace("20", "2d6"), /^party\.csv, row 2, Speed: error/],
    [CSV.replace("yes", "maybe"), /^party\.csv, row 2, Mastered for Spear: error: Mastered is yes or no/],
    [CSV.replace("Rat King", "adä"), /^party\.csv, row 3: error: adä is listed already, at party\.csv, row 2/],
    [CSV.replace("Rat King", ""), /^party\.csv, row 3: error: This creature has no name/],
    [CSV.replaceAll('"', ""), /row 2: "yes" lies past the last heading/],
    [CSV.replace("Name", "Who"), /no column headed Name/],
  ])("names the row and field of an error (%#)", (text, message) => {
    expect(refusal({ name: "party.csv", text })).toMatch(message);
  });

  test("leaves out a row of totals, and says so", () => {
    expect(figures({ name: "party.csv", text: `${CSV}Total,,,,20,\n` })).toEqual({
      ...expected,
      warnings: [expect.objectContaining({ code: "totals-row" })],
    });
  });

  test("says which columns it does not use", () => {
    expect(figures({ name: "party.csv", text: CSV.replace("Speed", "Sped") }).warnings).toMatchObject([
      { code: "unknown-column", hint: "Did you mean Speed?" },
    ]);
  });

  test("is held to the build limits by check, and fights as a side", () => {
    const { run, json: answer } = folder({
      "party.csv": `${CSV}Greedy,Recruit,Dwarf,"Tough, Lucky, Strong, Sneaky",,`,
    });
    expect(run("check", "tiny-dungeon", "--roster", "party.csv")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("party.csv, row 4: error: Greedy breaks a limit"),
    });
    expect(answer("fight", "party.csv", "vs", "Ogre", "-r", "tiny-dungeon").creatures.map(({ name }) => name)).toEqual([
      "Adä",
      "Rat King",
      "Greedy",
      "Ogre",
    ]);
  });
});

describe("a character", () => {
  test("may have comments and trailing commas, as when it is edited by hand", () => {
    const text = `// Ada, at level 2
      { "format": "houserule-character", "version": 1, "name": "Ada", /* no more */ "features": ["Tough",],
        "notes": "See //here, ]", }`;
    const { creatures, warnings } = readRoster({ name: "ada.json", text }, tiny);
    expect(creatures.map(({ sheet }) => sheet)).toEqual([
      { name: "Ada", features: ["Tough"], values: {}, notes: "See //here, ]" },
    ]);
    expect(warnings).toEqual([]);
  });

  test("with a field given twice says so", () => {
    const text = json({ features: ["Tough"] }).text.replace(/}$/, ',"features":["Lucky"]}');
    expect(figures({ name: "ada.json", text }).warnings).toMatchObject([
      { message: expect.stringMatching(/"features" is given twice/) },
    ]);
  });

  test.each([
    [
      "tiny-dungeon",
      "Brun, Hit Points = 3, Zone = Far",
      "Hit Points * 100 + Zone's Feet + (1 if Mastered for Spear otherwise 0)",
      401,
    ],
    ["d2", "Hilde, Spell for Fire = 2", "Armor * 10 + Spell for Fire", 32],
    ["notequest", "Tam, Weapon Damage = 2d1 + 1", "Weapon Damage", 3],
  ])("of %s saves and comes back", (game, who, what, result) => {
    const { run, json: answer } = folder();
    expect(run("character", who, "-r", game, "--name", "o'Hara the 3rd", "-o", "saved.json").status).toBe(0);
    expect(answer("roll", what, "-r", game, "--by", "saved.json")).toMatchObject({
      result,
      creatures: [{ name: "o'Hara the 3rd" }],
    });
  });

  test.each([
    [json({ version: 2, future: 1 }), /version 2 of its format, and this Houserule reads up to version 1/],
    [json({ features: "Tough" }), /ada\.json, features: this must be a list/],
    [json({ feature: [] }), /no field "feature".*Did you mean "features"/s],
    [json({ name: undefined }), /the field "name" is missing/],
    [json({ values: { Sped: 3 } }), /ada\.json, Sped: error.*Did you mean Speed/s],
    [json({ values: { Speed: 2.5 } }), /ada\.json, Speed: error: 2\.5 is not plainly a whole number/],
    [
      { name: "ada.json", text: '{"format":"houserule-character","version":1,"name":"A","values":{"__proto__":3}}' },
      /called __proto__/,
    ],
    [
      { name: "ada.json", text: '{ "name": "Ada"\n"from": "Rat" }' },
      /^ada\.json:2:1: error: ada\.json is not valid JSON/,
    ],
    [
      { name: "ada.json", text: '{ "values": {\n  "Speed": NaN } }' },
      /^ada\.json:2:12: error: ada\.json is not valid JSON/,
    ],
    [{ name: "ada.json", text: "[".repeat(100_000) }, /ada\.json is not valid JSON/],
    [{ name: "ada.json", text: "\n" }, /ada\.json is empty\..*Save or export it again/s],
    [{ name: "ada.csv", text: "\ufeff" }, /ada\.csv is empty/],
    [
      { name: "ada.json", text: '{"format":"houserule-character","version":1,"name":"A","values":{"__proto__":3},}' },
      /called __proto__/,
    ],
    [{ name: "ada.json", text: "null" }, /is not a character or a roster/],
  ])("with an error is refused by its field (%#)", (source, message) => {
    expect(refusal(source)).toMatch(message);
  });
});

describe("a compiled graph", () => {
  const saved = (graph) => ({ name: "graph.json", text: JSON.stringify(graphFile(graph)) });

  test.each(BUNDLED)("of $name fits its schema and comes back whole", ({ name }) => {
    const { graph } = rules(name);
    const opened = openGraph(saved(graph));
    expect(JSON.stringify(opened.graph)).toBe(JSON.stringify(graph));
  });

  test("plays as its rules do, without their files", () => {
    const request = { encounter: "Bandit Ambush", seed: "3" };
    const text = "extends tiny-dungeon\nchange action Attack:\n  value Harm: 1d2";
    const made = folder({ "mine.rules": text }).run("compile", "mine.rules").stdout;
    const { result, dice } = fight(rules(text), request);
    expect(
      folder({ "graph.json": made }).json("fight", request.encounter, "-r", "graph.json", "--seed", "3"),
    ).toMatchObject({ result, dice });
  });

  test("is its text: whatever the rest says, or if it is missing, the rules are those of the text", () => {
    const tampered = (from, to) => ({ name: "graph.json", text: saved(tiny.graph).text.replace(from, to) });
    expect(openGraph(tampered('"happening":"Hit"', '"happening":"Gone"')).graph).toEqual(tiny.graph);
    expect(openGraph(tampered('"op":"number"', '"op":"of a later release"')).graph).toEqual(tiny.graph);
    expect(openGraph(saved({ sources: tiny.graph.sources })).graph).toEqual(tiny.graph);
  });

  test("that lacks its text, or is newer, is refused", () => {
    expect(faultOf(() => openGraph(saved({ ...tiny.graph, sources: undefined })))).toMatchObject({
      code: "bad-field",
      message: 'graph.json: the field "sources" is missing.',
    });
    expect(faultOf(() => openGraph(saved({ ...tiny.graph, version: 9 }))).code).toBe("newer-version");
  });
});
