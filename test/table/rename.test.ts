import { expect, test } from "vitest";
import { referencesOf } from "../../src/editor/service/references.ts";
import { renameAt } from "../../src/editor/service/rename.ts";
import { rebuildModel, buildModel } from "../../src/editor/service/semantic-model.ts";
import { applyFixes } from "../../src/editor/service/tidy.ts";
import { shelfOf } from "../../src/rules/bundled.ts";
import { unlessRefused } from "../../src/table/state/losses.ts";
import { sheetFormOf } from "../../src/table/state/sheet.ts";
import { declaredNames, renamedSheet, renamedText, renaming } from "../../src/table/swap/apply-renames.ts";
import { Table } from "../../src/table/table.ts";
import { rules, sourcesOf } from "../helpers.ts";
import { features, lines, make, played, prompt, tiny, tinyWith, track } from "./helpers.ts";

const race = (name, most = 7) => tinyWith(`heritage ${name}:\n  set Max Hit Points to ${most}`);
const seated = (ruleset, hero, ...moves) =>
  played(ruleset, { sides: [[hero], ["Ogre"]], realDice: true }, [6, 6], [1, 1], ...moves);

test("a race that is renamed where it is declared stays with its holder, there and back and when saved", () => {
  const table = seated(race("Emberkin"), "Emberkin, Tough");
  const [{ name }] = table.view().creatures;
  expect(table.swap(race("Ashkin"))).toEqual([]);
  expect([track(table, name, "Hit Points"), features(table, name).includes("Ashkin")]).toEqual([9, true]);
  expect(lines(table.view().log)).toContain("The heritage Emberkin is now called Ashkin.");
  const resumed = Table.resume(make(table, "Pass").save());
  expect([resumed.notices, resumed.view()]).toEqual([[], table.view()]);
  expect(table.swap(race("Emberkin"))).toEqual([]);
  expect(features(table, name)).toContain("Emberkin");
});

test.each([
  ["renamed, then edited", race("Ashkin")],
  ["edited, then renamed", race("Emberkin", 8)],
])("a race that is %s with no move between is followed", (_how, between) => {
  const table = seated(race("Emberkin"), "Emberkin");
  expect([table.swap(between), table.swap(race("Ashkin", 8))]).toEqual([[], []]);
  expect(features(table, table.view().creatures[0].name)).toContain("Ashkin");
});

test("what differs in more than its name, or could be either of two, is not taken for a rename", () => {
  expect(seated(race("Emberkin"), "Recruit, Emberkin").swap(race("Ashkin", 8))).toContain(
    "There is no Emberkin now (Recruit).",
  );
  expect(seated(tinyWith("trait Odd"), "Recruit, Odd").swap(tinyWith("trait Even\ntrait Strange"))).toEqual([
    "There is no Odd now (Recruit).",
  ]);
});

test("timers, uses, free actions, options and a lifted rename line are followed", () => {
  const house = (slow, hex, wink, grim) =>
    tinyWith(`option ${grim}: no\ncondition ${slow}\naction ${wink}:\n  say "A wink."
action ${hex}, once per Day:\n  target enemy\n  cost 1 Actions\n  give ${slow} to target for 2 Turn`);
  const setup = { sides: [["Recruit"], ["Ogre"]], realDice: true, options: ["Grim = yes"] };
  const table = played(house("Slow", "Hex", "Wink", "Grim"), setup, [6, 6], [1, 1], "Hex", "Wink");
  expect(table.swap(house("Sluggish", "Curse", "Nod", "Bleak"))).toEqual([]);
  const refused = prompt(table).actions.flatMap(({ name, refusal }) => (refusal ? name : []));
  expect(refused).toEqual(expect.arrayContaining(["Curse", "Nod"]));
  expect([features(table, "Ogre").includes("Sluggish"), table.view().options]).toEqual([true, ["Bleak = yes"]]);
  expect(seated(tinyWith("rename trait Tough to Hardy"), "Recruit, Hardy").swap(tiny)).toEqual([]);
});

test.each(["tiny-dungeon", "d2", "notequest", "drnd"])(
  "a fight of %s loses nothing when the editor renames what it holds",
  (game) => {
    const survey = buildModel(sourcesOf(game), shelfOf());
    const { graph } = survey.ruleset;
    const steps = Array.from({ length: 2 }, () => ({ do: "step" }));
    const table = played(survey.ruleset, { encounter: graph.encounters[1].name }, ...steps);
    const held = declaredNames(graph).filter((name) => JSON.stringify(table.save().now).includes(`"${name}"`));
    const stride = Math.ceil(held.length / 5);
    const failures = held
      .filter((_, at) => at % stride === 0)
      .flatMap((name) => {
        const { span } = referencesOf(survey).find(({ text, declares }) => declares && text === name) ?? {};
        const renamed = { to: "Quux", canEdit: () => true };
        const edits = span && unlessRefused(() => renameAt(survey, { file: span.file, offset: span.start }, renamed));
        if (!edits) return [];
        const editsIn = (file) => edits.filter((edit) => edit.span.file === file);
        const texts = new Map(survey.sources.map((one) => [one.name, applyFixes(one.text, editsIn(one.name))]));
        return table.swap(rebuildModel(survey, texts).ruleset, { preview: true }).map((loss) => `${name}: ${loss}`);
      });
    expect(failures).toEqual([]);
  },
  120_000,
);

test.each([
  ["2 Kara, Tough", "2 [Kara (2nd)], Tough"],
  ["kara", "[Kara (2nd)]"],
  ["Rat #2, Level = 3", "Rat #2, Rank = 3"],
  ['5" Imp, Level = 3', '5" Imp, Rank = 3'],
  ["No #1，kara", "First，[Kara (2nd)]"],
  ["3 Karas", "3 [Kara (2nd)]"],
  ["[Kara], Max Hit Points = Level + 1", "[Kara (2nd)], Max Hit Points = Rank + 1"],
  ['Old Kara, Karak, Motto = "Kara, Level"', 'Old Kara, Karak, Motto = "Kara, Level"'],
])("the row %s becomes %s", (row, wanted) => {
  const rename = renaming(Object.entries({ Kara: "Kara (2nd)", Level: "Rank", "No #1": "First" }));
  expect(renamedText(row, rename)).toBe(wanted);
});

test("a sheet's names are renamed, but not its own name, notes or text", () => {
  const { graph } = rules('kind weapon\nweapon Pike\nstat Motto: "None"\nstat Best: Pike');
  const sheet = { name: "Spear", notes: "Spear", from: "Spear", features: ["Spear", "Mastered for Spear"] };
  const values = { Motto: "Spear", Best: "Spear", "Skill for Spear": 2 };
  expect(renamedSheet({ ...sheet, values }, renaming([["Spear", "Pike"]]), graph)).toEqual({
    ...sheet,
    from: "Pike",
    features: ["Pike", "Mastered for Pike"],
    values: { Motto: "Spear", Best: "Pike", "Skill for Pike": 2 },
  });
});

test("a sheet shows present names, and says which the rules lack", () => {
  const form = sheetFormOf(tinyWith("rename heritage Karhu to Bearfolk"), {
    name: "Ada",
    features: ["Karhu", "Emberkin"],
  });
  expect([form.respelled.features, form.lacking]).toEqual([["Bearfolk", "Emberkin"], ["Emberkin"]]);
});

test.each(["becomes", "loses"])("a rule that watches who %s a feature is followed when both are renamed", (verb) => {
  const house = (mark, scar) =>
    tinyWith(`condition ${mark}\ntrait ${scar}:\n  after anyone ${verb} ${mark}: add 1 to my Hit Points`);
  const table = seated(house("Marked", "Scarred"), "Recruit, Scarred");
  expect(table.swap(house("Branded", "Seared"))).toEqual([]);
  expect(features(table, "Recruit")).toContain("Seared");
});
