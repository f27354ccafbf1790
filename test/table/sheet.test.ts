import { expect, test } from "vitest";
import { sheetFormOf } from "../../src/table/state/sheet.ts";
import { faultOf, rules } from "../helpers.ts";
import { make, played, prompt, tiny, track } from "./helpers.ts";

const figure = ({ figures }, field) => figures.flatMap((section) => section.figures).find((one) => one.field === field);

test("a sheet offers the kinds and figures that the ruleset's own creatures use first", () => {
  const { kinds, figures } = sheetFormOf(rules("d2"), { name: "Ada" });
  const usual = (sections) => sections.filter((one) => one.usual).map(({ title }) => title);
  expect(usual(kinds)).toEqual(["race", "class"]);
  expect(usual(figures)).toEqual([
    "Figures",
    "Rank",
    "Bought",
    "Spell",
    "Resistance",
    "Spell Bought",
    "Resistance Bought",
  ]);
});

test("a figure comes to its base and all that modifies it", () => {
  const form = sheetFormOf(rules("d2"), { name: "Ada", features: ["Dwarf"], values: { "Max Hit Points": 5 } });
  expect([figure(form, "Max Hit Points").value, figure(form, "Resistance for Fire").value]).toEqual([5 + 3, 2]);
});

test("a broken limit and an unknown name are each told, and the rest is kept", () => {
  const form = sheetFormOf(tiny, { name: "Ada", from: "Brun", features: ["Lucky", "Winged"], notes: "Tall." });
  expect(form.broken.map(({ message }) => message)).toEqual([expect.stringContaining("has three traits")]);
  expect(form.unknown).toEqual(["There is no Winged now (Ada)."]);
  expect(form.sheet).toMatchObject({ notes: "Tall.", features: expect.arrayContaining(["Dwarf", "Lucky"]) });
});

test.each(["2d4 + 1", "8d10cs>=8", "3"])("the dice %s are written out as they were given", (dice) => {
  const { sheet } = sheetFormOf(rules("notequest"), { name: "Ada", values: { "Weapon Damage": dice } });
  expect(String(sheet.values["Weapon Damage"])).toBe(dice);
});

test("a character fights with the dice of its sheet, and one for other rules is not read", () => {
  const roster = [
    { name: "Ada", from: "Delver", values: { "Weapon Damage": "2d4" } },
    { name: "Bo", from: "Brun" },
  ];
  const table = played(rules("notequest"), { sides: [["Ada"], ["Brute"]], roster, realDice: true }, "Attack");
  expect(prompt(table).purpose).toBe("Ada's Blow rolls 2d4 for Weapon Die");
  expect(track(make(table, [4, 3]), "Brute", "Hit Points")).toBe(14 - 7);
});

test.each([
  [{ sides: [["Brun"]] }, "one-side"],
  [{ sides: [], fight: false }, "no-creatures"],
  [{ encounter: "Wolf Pack", options: ["Zoned = yes"] }, "unknown-name"],
])("%j is refused", (setup, code) => {
  expect(faultOf(() => played(tiny, setup)).code).toBe(code);
});

test("a sheet says when a feature overrules its figure, and when no build limit applies to it", () => {
  const { broken } = sheetFormOf(tiny, { name: "Gob", features: ["Goblin"], values: { "Max Hit Points": 2 } });
  expect(broken.map(({ message }) => message)).toEqual([expect.stringMatching(/is 4, not 2. Goblin sets it/)]);
  expect(sheetFormOf(tiny, { name: "Blank" }).unlimited).toContain("Adventurer");
  expect(sheetFormOf(tiny, { name: "Kara", from: "Recruit" })).toMatchObject({ broken: [], unlimited: undefined });
});
