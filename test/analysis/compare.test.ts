import { describe, expect, test } from "vitest";
import { balance } from "../../src/analysis/balance/balance.ts";
import { compare } from "../../src/analysis/compare/compare.ts";
import { compareRolls } from "../../src/analysis/compare/rolls.ts";
import { findBundled, loadRules } from "../../src/rules/index.ts";
import { rules } from "../helpers.ts";
import { DUEL, duel, refusal, winning } from "./duel.ts";

describe("compare", () => {
  test("finds unprompted what the gentler Disadvantage changes", () => {
    const { rolls } = compareRolls({ ruleset: rules("tiny-dungeon") }, { ruleset: rules("gentle-disadvantage") });
    expect(rolls[0]).toMatchObject({
      name: "Test",
      circumstances: ["with Advantage and Disadvantage"],
      measure: "Success",
      before: expect.closeTo(1 / 3, 12),
      after: expect.closeTo(5 / 9, 12),
      method: "exact",
    });
    expect(rolls[0].also).toContain("Attack");
  });

  test("tells of each change as it is found, and finds the same without the examples", () => {
    const variants = (skimmed) =>
      [[], ["melee-berserker", "heavy-weapons"]].map((names) => ({
        ruleset: loadRules(["fights", "tiny-dungeon", ...names].map((name) => ({ ...findBundled(name), skimmed }))),
      }));
    const told = [];
    const onFound = ({ name, measure, after }) => told.push([name, measure, after]);
    const { rolls } = compareRolls(...variants(true), { quickly: true, onFound });
    expect(rolls).not.toEqual([]);
    expect(rolls).toEqual(compareRolls(...variants(false), { quickly: true }).rolls);
    for (const { name, measure, after } of rolls) expect(told).toContainEqual([name, measure, after]);
  });

  test("gives rolls, encounters and examples for a house rule", async () => {
    const found = await compare(
      { ruleset: duel },
      { ruleset: rules(DUEL, "rule Gloom:\n  before Strike if not Sunny: subtract 1 from Needs") },
    );
    expect(
      found.rolls.map(({ circumstances, measure, before, after }) => [circumstances, measure, before, after]),
    ).toEqual([
      [[], "Hit", 1 / 2, expect.closeTo(1 / 3, 12)],
      [[], "target's Life", -1 / 2, expect.closeTo(-1 / 3, 12)],
    ]);
    expect(found.encounters).toMatchObject([
      { name: "Bout", before: expect.closeTo(2 / 3, 12), after: expect.closeTo(winning(1 / 3, 1 / 3), 12) },
    ]);
    expect(found.examples).toMatchObject([
      { name: "Ada hits on a 3", before: "It passes.", after: "the outcome is Miss." },
    ]);
    expect(found.added).toEqual(["rule Gloom"]);
  });

  test("finds a new trait that needs a tag", () => {
    const { rolls } = compareRolls(
      { ruleset: duel },
      { ruleset: rules(DUEL, "trait Shade:\n  before Strike on me if Sunny: set Needs to 1") },
    );
    expect(rolls[0]).toMatchObject({
      circumstances: ["target has Shade", "with Sunny"],
      before: 1 / 2,
      after: expect.closeTo(1 / 6, 12),
    });
  });

  const moved = (game, rule) =>
    compareRolls({ ruleset: rules(game) }, { ruleset: rules(game, rule) }).rolls.map((one) => [
      `${one.name} (${one.circumstances.join(", ")}): ${one.measure}`,
      ...[one.before, one.after].map((figure) => Math.round(figure * 6e6) / 1e6),
    ]);
  const HARDY = DUEL.replace("stat Most: 2 if Sturdy otherwise 1", "stat Most: 9");

  // Figures are in sixths.
  test.each([
    ["rule Mine:\n  before Strike if target's Life <= 3: set Needs to 5", "target's Life at 3"],
    ["rule Mine:\n  before Strike if 4 > actor's Life: set Needs to 5", "actor's Life at 3"],
    ["rule Mine:\n  before Strike if actor's Aim > 3: set Needs to 6", "actor's Aim at 4", 4, 6],
    ["trait Mine:\n  before Strike by me if my Life < my Most: set Needs to 5", "actor has Mine, actor's Life at 1"],
    ["threshold Hurt if Life < 5:\n  before Strike on me: set Needs to 5", "target's Life at 4"],
    ["track Fury: starts at 0\nrule Mine:\n  before Strike if actor's Fury >= 2: set Needs to 5", "actor's Fury at 2"],
  ])("finds a rule that waits for a number: %s", (rule, when, before = 3, after = 5) => {
    expect(moved(HARDY, rule)).toEqual([
      [`Strike (${when}): Hit`, before, after],
      [`Strike (${when}): target's Life`, -before, -after],
    ]);
  });

  test("starts a roll from the threshold that sets it off, or that its target must have crossed", () => {
    const game = `${HARDY}test Rally:\n  value Needs: 2\n  roll 1d6\n  outcome Up: dice <= Needs\n  outcome Still: otherwise
  on Up: set my Life to 1
change threshold Down:\n  before Turn by me: do Rally
action Lift:\n  target ally where Down, even if Out\n  value Gain: 1\n  set target's Life to Gain\n`;
    expect(moved(game, "rule Hope:\n  before Rally: set Needs to 4\n  before Lift: set Gain to 2")).toEqual([
      ["Rally (): Up", 2, 4],
      ["Lift (): target's Life", 6, 12],
      ["Rally (): actor's Life", 2, 4],
    ]);
  });

  test("finds healing, an event, and a rule that watches an ally", () => {
    const game = `${HARDY.replace("at least 0", "from 0 to Most")}event Rest:\n  value Gain: 1\n  add Gain to my Life\n`;
    expect(moved(game, "rule Soft Beds:\n  before Rest: add 2 to Gain")).toEqual([
      ["Rest (actor's Life at 1): actor's Life", 6, 18],
    ]);
    expect(moved(game, "trait Guard:\n  before Strike on ally: set target to me")).toEqual([
      ["Strike (target's ally has Guard): target's Life", -3, 0],
      ["Strike (target's ally has Guard): ally's Life", 0, -3],
    ]);
  });

  test("tries a lasting change on those who have its kind, and says when it takes another's place", async () => {
    const game = HARDY.replace("creature Ada: Aim = 3", "creature Ada: Elf");
    const rule = "race Troll: subtract 1 from Aim";
    expect(moved(game, rule)).toEqual([
      ["Strike (by Ada, on Imp, actor swaps its race for Troll): Hit", 4, 2],
      ["Strike (by Ada, on Imp, actor swaps its race for Troll): target's Life", -4, -2],
    ]);
    const { encounters } = await compare({ ruleset: rules(game) }, { ruleset: rules(game, rule) });
    expect(encounters.map(({ circumstances }) => circumstances)).toEqual([["side 1 swaps its race for Troll"]]);
  });

  test("solves an attack of DR&D between its own creatures", () => {
    const mine = rules("drnd", "rule Heavy Blows:\n  before Wound if Amount > 0: add 1 to Amount");
    const { rolls, skipped } = compareRolls({ ruleset: rules("drnd") }, { ruleset: mine });
    expect(skipped).toEqual([]);
    expect(rolls.map(({ name, circumstances }) => [name, ...circumstances].join())).toContain(
      "Attack,by Hrolf,on Ogre",
    );
  });

  test("holds two games against each other with their own creatures, by the measures that both have", () => {
    const { rolls } = compareRolls({ ruleset: rules("tiny-dungeon") }, { ruleset: rules("notequest") });
    // Three dice of which one must show 5 or 6, for 1; against a d6.
    expect(rolls).toMatchObject([
      {
        name: "Attack",
        circumstances: ["by Brun then Delver", "on Ogre then Orc"],
        measure: "target's Hit Points",
        before: expect.closeTo(-19 / 27, 12),
        after: expect.closeTo(-3.5, 12),
      },
    ]);
  });

  test("says that a rule is for the wounded, though a blank creature always seems so", () => {
    const found = moved("tiny-dungeon", "trait Mine:\n  before Attack by me if my Hit Points <= 2: tag Advantage");
    expect(found.filter(([row]) => !row.includes("actor's Hit Points at 2"))).toEqual([]);
    expect(found.find(([row]) => /^Attack.*Success/.test(row)).slice(1)).toEqual([3.333333, 4.222222]);
  });

  test("says that no tactic uses a new action, as does a ranking", async () => {
    const mine = rules(DUEL, "trait Fiery:\n  action Scorch is a Strike");
    const advice = "No tactic uses Scorch. To have it used in fights, add `try Scorch` to Fiery";
    expect((await compare({ ruleset: duel }, { ruleset: mine })).skipped).toEqual([`${advice}.`]);
    expect((await balance(mine, { pairs: 0, asWritten: true })).placed).toEqual([
      { name: "Fiery", place: `it does nothing in a fight. ${advice}` },
    ]);
  });

  test("a ranking places what is new in every house rule", async () => {
    const { placed } = await balance(rules(DUEL, "trait One: add 2 to Aim", "trait Two: subtract 2 from Aim"), {
      pairs: 0,
    });
    expect(placed.map(({ name }) => name)).toEqual(["One", "Two"]);
  });

  test("turns to a creature that is in no encounter, if no other shows the change", () => {
    const rule =
      "condition Burning\nrule Mine:\n  after Cast if Element is Fire and outcome is Success: give Burning to target";
    expect(moved("d2", rule)).toEqual([["Cast (by Pyromancer, on Warden): target gains Burning", 0, 3]]);
  });

  test("does not give heroes what a changed monster has, and says that no fight shows it", async () => {
    const game = `${DUEL}creature Rat: Aim = 1\n`;
    const mine = rules(game, "trait Rabid: add 1 to Aim\nchange creature Rat: Rabid");
    const { encounters, skipped } = await compare({ ruleset: rules(game) }, { ruleset: mine });
    expect(encounters.flatMap(({ circumstances }) => circumstances)).toEqual([]);
    expect(skipped).toEqual([expect.stringContaining("No encounter has Rat")]);
  });

  test("says what a new action does", () => {
    expect(moved(HARDY, "action Lunge is a Strike:\n  on Hit: subtract 2 from target's Life")).toEqual([
      ["Lunge (by Ada, on Imp, new): Hit", 0, 3],
      ["Lunge (by Ada, on Imp, new): target's Life", 0, -6],
    ]);
  });

  test("gives a new trait to side 1, but not a condition that it brings", async () => {
    const mine = rules(
      DUEL,
      "kind state\nstate Shaken: subtract 1 from Aim\ntrait Grim:\n  before Strike by me: give Shaken to target",
    );
    expect((await compare({ ruleset: duel }, { ruleset: mine })).encounters).toMatchObject([
      {
        circumstances: ["side 1 has Grim"],
        before: expect.closeTo(2 / 3, 12),
        after: expect.closeTo(winning(1 / 2, 1 / 3), 12),
      },
    ]);
    expect((await balance(mine, { pairs: 0 })).placed).toMatchObject([{ name: "Grim" }]);
  });

  test("does not take a missing target for a ban", () => {
    const game = `${DUEL}test Brace:\n  roll 1d6\n`;
    const mine = rules(game, "rule Thorns:\n  after Brace: subtract 1 from target's Life");
    expect(
      compareRolls({ ruleset: rules(game) }, { ruleset: mine }).rolls.filter(({ measure }) => measure === "is allowed"),
    ).toEqual([]);
  });

  test("takes options and tactics", async () => {
    const after = async (variant) =>
      (await compare({ ruleset: duel }, { ruleset: duel, ...variant })).encounters[0].after;
    expect(await after({ options: ["Sturdy"] })).toBeCloseTo(winning(1 / 2, 1 / 2, 2, 2), 12);
    const meek = rules(DUEL.replace("tactic Default:\n  try Strike", "tactic Default:\n  try Strike if I am not Shy"));
    expect((await compare({ ruleset: meek }, { ruleset: meek, tactic: "shy" })).encounters[0].after).toBe(0);
    expect(await refusal(after({ tactic: "Bold" }))).toBe("unknown-name");
  });

  test("finds nothing where only the wording and the order differ", async () => {
    const found = await compare(
      { ruleset: duel },
      { ruleset: rules(`# A note\n\n${DUEL.replace("kind trait\n", "")}kind trait\n`) },
    );
    expect([found.rolls, found.examples, found.added, found.removed]).toEqual([[], [], [], []]);
  });
});

test("adventures of one party are compared, each by itself", async () => {
  const road = `extends fights
action Lunge:
  target enemy
  roll 1d6
  if sum(dice) <= my Edge: give Out to target
  otherwise: give Out to me
stat Edge: 3
creature Hero
creature Foe
adventure Short Road:
  party: Hero
  fight Foe
adventure Long Road:
  party: Hero
  fight Foe
  fight Foe
`;
  const before = { ruleset: rules(road) };
  const after = { ruleset: rules(road, "change creature Hero: Edge = 4") };
  const rowsOf = async (request) =>
    (await compare(before, after, { asWritten: true, ...request })).encounters.map((one) => [
      one.name,
      one.before,
      one.after,
    ]);
  const long = ["Long Road", expect.closeTo(1 / 4, 12), expect.closeTo(4 / 9, 12)];
  expect(await rowsOf({})).toEqual([long, ["Short Road", expect.closeTo(1 / 2, 12), expect.closeTo(2 / 3, 12)]]);
  expect(await rowsOf({ encounters: ["long road"] })).toEqual([long]);
  await expect(rowsOf({ encounters: ["Lost Road"] })).rejects.toThrow(/no encounter or adventure called Lost Road/);
});

describe("a comparison, played well", () => {
  // One throw settles it, and the Hero wins on a 1 to Edge. No tactic answers "Steady", so it is declined or taken blindly.
  const game = `extends fights
kind knack
kind condition
condition Hidden
stat Edge: 3
action Lunge:
  target enemy
  value Needs: my Edge
  roll 1d6
  outcome Hit: sum(dice) <= Needs
  outcome Miss: otherwise
  on Hit: give Out to target
  on Miss: give Out to me
tactic Default: try Lunge
creature Hero
creature Foe
encounter Duel: Hero vs Foe
`;
  const compared = (text) => compare({ ruleset: rules(game) }, { ruleset: rules(game, text) }, { seed: "1" });

  test("shows what a wasted choice is worth, and says when to use it", async () => {
    const { encounters, play } = await compared(
      'knack Steady:\n  after rolling Lunge by me:\n    may "Again": reroll dice\n  answer "Again": no',
    );
    expect([encounters[0].before, encounters[0].after]).toEqual([expect.closeTo(1 / 2), expect.closeTo(1 / 2)]);
    expect(play.encounters).toMatchObject([
      {
        how: "solved",
        before: expect.closeTo(1 / 2),
        after: expect.closeTo(3 / 4),
        disagreement: expect.stringMatching(/\+25\.0 played well/),
      },
    ]);
    expect(play.whenToUse).toMatchObject([
      { name: "Steady", best: expect.closeTo(3 / 4), advice: expect.stringMatching(/Again/) },
    ]);
  });

  test("tries a rule with the condition that it asks after", async () => {
    const { rolls } = await compared("knack Sly:\n  before Lunge by me if I am Hidden: add 2 to Needs");
    expect(rolls).toContainEqual(
      expect.objectContaining({
        circumstances: expect.arrayContaining(["actor has Hidden"]),
        measure: "Hit",
        after: expect.closeTo(5 / 6),
      }),
    );
  });
});
