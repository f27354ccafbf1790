import { expect, test } from "vitest";
import { outline, endingText } from "../../src/play/outline.ts";
import { fight, roll } from "../../src/play/results.ts";
import { lineAt } from "../../src/syntax/source.ts";
import { faultOf, rules, told } from "../helpers.ts";

const tiny = rules("tiny-dungeon");

test("an attack explains each change by its rule, and the rule that nearly applied", () => {
  expect(told(roll(tiny, { what: "Attack", by: "Veteran, Cleave, Focused", on: "Ogre", dice: [2, 4, 1] }))).toEqual([
    "Veteran: Attack on Ogre",
    "  Needs 5 → 4 | Focused",
    "  Pool 2 → 3 | Advantage, from Weapon Mastery",
    "  rolled 2 4 1 | Success",
    "  Ogre's Hit Points 6 → 5",
    "  not used: Cleave (Ogre is still standing)",
    "  Veteran loses Focused",
  ]);
});

test("each line points at the source line that did it", () => {
  const { explanation } = roll(tiny, { what: "Attack", by: "Veteran", on: "Ogre", dice: [2, 4, 6] });
  const sourceOf = ({ span }) => lineAt(tiny.graph.sources.find(({ name }) => name === span.file).text, span).trim();
  expect(outline(explanation).map(sourceOf)).toEqual([
    "action Attack is a Test:",
    "before Test if Advantage: set Pool to 3",
    "roll (Pool)d6",
    "subtract Amount from target's Hit Points",
  ]);
});

test.each([
  [{ on: "Recruit, Diehard", dice: [6, 1] }, "not used: Diehard (Amount is 1, not at least Recruit's Hit Points (6))"],
  [{ by: "Recruit, Lucky", dice: [6, 1] }, "not used: Lucky (the outcome is Success)"],
  [{ by: "Recruit, Acrobat", dice: [1, 1] }, "not used: Acrobat (not tagged Acrobatics)"],
  [{ by: "Recruit, Berserker", answers: ["Rage = no"], dice: [1, 1] }, "not used: Berserker, Rage (Recruit declines)"],
])("why a trait did nothing: %j", (request, line) => {
  expect(told(roll(tiny, { what: "Attack", ...request }))).toContain(`  ${line}`);
});

test("a fight that nobody can win is shown to be a stalemate", () => {
  const fought = fight(rules("d2"), { sides: [["Armor = 3"], ["Armor = 3"]], seed: "1" });
  expect(fought).toMatchObject({ result: "stalemate", ending: "endless" });
  expect(endingText(fought)).toContain("no roll of the dice can end this fight");
});

test("a fight that is merely slow is not called one", () => {
  const slow =
    "extends fights\ntrack Life: 1\nthreshold Down if Life = 0: give Out\naction Poke:\n  target enemy\n  roll 1d60\n  on 1: set target's Life to 0";
  const fought = fight(rules(slow), {
    sides: [["Life = 1"], ["Life = 1"]],
    dice: [...Array.from({ length: 40 }, () => 2), 1],
  });
  expect(fought).toMatchObject({ result: "side 1", rounds: 21 });
});

test("a figure outside its track's bounds draws a warning", () => {
  const { warnings } = roll(tiny, { what: "Test", by: "Ogre, Hit Points = 9", dice: [1, 1] });
  expect(warnings).toMatchObject([
    { message: "Ogre's Hit Points starts at 6, not 9.", hint: expect.stringContaining("Max Hit Points = 9") },
  ]);
});

test("a hook that passes over a fallen ally says so", () => {
  const mine = rules("tiny-dungeon", "trait Medic:\n  before Stabilise on ally: tag Advantage");
  expect(
    told(roll(mine, { what: "Stabilise", by: "Recruit, Medic", on: "Ogre, Hit Points = 0", dice: [1, 2] })),
  ).toContain("  not used: Medic (Ogre is Out)");
});

test("of several targets, the first is aimed at and the rest stand by", () => {
  const mine = rules(
    "tiny-dungeon",
    "action Splash:\n  target enemy\n  do Damage with Amount = 2\n  for each enemy: do Damage on it with Amount = 1",
  );
  const { creatures } = roll(mine, { what: "Splash", by: "Recruit", on: "3 Ogre" });
  expect(creatures.map(({ tracks }) => tracks.find(({ name }) => name === "Hit Points").value)).toEqual([6, 3, 5, 5]);
});

test("a rule that answers a tag is named, unless it is named after that tag", () => {
  const mine = rules("tiny-dungeon", "rule Sure Aim:\n  before Attack if Advantage: set Needs to 4");
  expect(told(roll(mine, { what: "Attack", by: "Veteran", on: "Ogre", dice: [1, 1, 1] }))).toEqual(
    expect.arrayContaining([
      "  Pool 2 → 3 | Advantage, from Weapon Mastery",
      "  Needs 5 → 4 | Sure Aim (Advantage, from Weapon Mastery)",
    ]),
  );
});

test("dice that break a tie say whose they are", () => {
  const mine = rules("tiny-dungeon", "replace event Fight:\n  do Line Up");
  const fought = fight(mine, { sides: [["Brun", "Pip"], ["Ogre"]], dice: [3, 3, 3, 3, 1, 1, 5, 6, 1, 2] });
  expect(told(fought).map((line) => line.trim())).toEqual(
    expect.arrayContaining(["Brun: rolled 5 6: 11", "Pip: rolled 1 2: 3"]),
  );
});

test("dice that run out in an explosion say so", () => {
  const mine = rules("notequest", "rule Boom:\n  after rolling Blow: explode dice showing 6");
  expect(() => roll(mine, { what: "Attack", by: "Delver", on: "Orc", dice: [6] })).toThrow(
    "Delver's Blow rolls again for a die that explodes, but the one die given has run out.",
  );
});

test("an error among several targets points at --on", () => {
  expect(() => roll(tiny, { what: "Attack", on: "3 Gobbo" })).toThrow(
    expect.objectContaining({
      diagnostics: [expect.objectContaining({ span: expect.objectContaining({ file: "--on" }) })],
    }),
  );
});

test("dice that do not fit say where each one went", () => {
  const hintFor = (dice) =>
    faultOf(() => roll(rules("tiny-dungeon"), { what: "Attack", by: "Ogre", on: "Recruit, Evading", dice })).hint;
  expect(hintFor([6, 2])).toMatch(/So far: Ogre's Attack rolls 2d6 \(6, 2\)\.$/);
  expect(hintFor([6, 2, 3, 4])).toMatch(/Attack rolls 2d6 \(6, 2\); Recruit's Dodge rolls 1d6 \(3\)\.$/);
});

test("an action that a hook starts in vain names that hook", () => {
  const played = roll(rules("tiny-dungeon"), { what: "Attack", by: "Recruit, Cleave", on: "Rat", dice: [6, 6] });
  expect(told(played).at(-1)).toBe("Attack is not allowed: there is nobody to aim it at | Cleave");
});

test("a rule that waits for a round is never told a wrong one", () => {
  const game = rules("tiny-dungeon", "trait Ambusher: before Attack by me if round = 1: tag Advantage");
  const fought = fight(game, { sides: [["Recruit, Ambusher"], ["Ogre"]], seed: "3" });
  const texts = outline(fought.explanation, { full: true }).map(({ text }) => text);
  expect(fought.rounds).toBeGreaterThan(2);
  expect(new Set(texts.filter((text) => /\bround\b/.test(text)))).toEqual(
    new Set(["not used: Ambusher (round is 2 or later, not 1)"]),
  );
  const alone = roll(game, { what: "Attack", by: "Recruit, Ambusher", on: "Ogre", dice: [1, 1] });
  expect(told(alone)).toContain("  not used: Ambusher (no fight is under way)");
});

test("a lost turn says whose it was", () => {
  const game = rules("tiny-dungeon", "condition Dazed: before Turn by me: prevent");
  expect(told(fight(game, { sides: [["Brun"], ["Ogre, Dazed"]], seed: "1" })).join("\n")).toMatch(
    /Ogre's Turn is prevented/,
  );
});

test("given dice may be followed by a seed, and the answer then says that it is a sample", () => {
  const attack = (request) => roll(tiny, { what: "Attack", by: "Ogre", on: "Recruit, Evading", seed: "1", ...request });
  const seeded = roll(tiny, { what: "1d6", seed: "1" }).result;
  expect(attack({ dice: [6, 2] })).toMatchObject({ dice: [6, 2, seeded], method: "sampled", seed: "1", given: 2 });
  expect(attack({ dice: [1, 1] })).toMatchObject({ dice: [1, 1], method: "given dice", seed: undefined });
  expect(faultOf(() => attack({ dice: [1, 1, 1] })).code).toBe("too-many-dice");
});
