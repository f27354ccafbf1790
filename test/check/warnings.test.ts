// Rules that compile but may not do what was meant: the warning that each draws, and that its advice works.
import { expect, test } from "vitest";
import { fight, roll } from "../../src/play/results.ts";
import { findSkimmed } from "../../src/rules/bundled.ts";
import { diagnosticsOf, messages, rules, told, verdict } from "../helpers.ts";

test.each([
  ["tiny-dungeon", "trait Flurry:\n  after Attack by me: then do Attack by me", "grants-itself", /once per Turn/],
  [
    "notequest-evolved",
    'table Mishap:\n  roll 1d2\n  on 1, 2: say "Oops"\nrule Clumsy:\n  after Attack if outcome is Fumble: do Mishap',
    "second-table",
    /Fumble Table/,
  ],
  ["drnd", "change action Drink Elixir:\n  add 5 to my Life Points", "step-added", /replace action Drink Elixir/],
  [
    "tiny-dungeon",
    'track Luck, shared: 3\nrule Lucky Break:\n  after rolling Attack if outcome is Failure:\n    may "Again":\n      cost 1 Luck\n      reroll dice',
    "open-pool",
    /by hero/,
  ],
  [
    "tiny-dungeon",
    "rule Bold:\n  before Attack if actor is Champion: add 1 to Pool",
    "unknown-name",
    /a hero.*Adventurer/,
  ],
  ["drnd", 'change treasure Elixir:\n  text "Strong."', "unknown-name", /the action Drink Elixir/],
  ["drnd", "rule Tough:\n  after Attack: add 1 to actor's Health", "unknown-name", /the track Life Points/],
  ["tiny-dungeon", "race Ifrit:\n  set Max Hit Points to 7", "unknown-kind", /calls that a heritage/],
  [
    "tiny-dungeon",
    "trait Keen:\n  add 1 to Speed\n  rule Hard:\n    before Test: add 1 to Needs",
    "misplaced-line",
    /margin/,
  ],
  ["tiny-dungeon", "heritage Troll:\n  set Max Hit Points to 9", "declared-twice", /rename creature Troll/],
  ["drnd", "rule Bold:\n  before Attack if actor is Monster: add 1 to Pool", "wrong-sort", /is a foe/],
  [
    "tiny-dungeon",
    "change trait Cleave:\n  after Damage by me if target is Out: then do Attack by me",
    "step-added",
    /replace trait Cleave/,
  ],
  ["d2", "rule Big: add 1 to Armor if hero", "unknown-name", /I am a hero/],
  ["d2", "rule Big: add 1 to Armor for each foe", "not-indexed", /if I am a foe/],
  ["tiny-dungeon", "change action Zork:\n  cost 2 Actions", "unknown-name", /houserule show/],
  ["notequest", "event Crawl: do Guard Rom", "unknown-name", /mean Guard Room/],
  ["notequest", "race Troll:\n  after Fight: add 2 to my Hit Points", "raises-the-fallen", /I am not Out/],
  ["tiny-dungeon", "rule Kind:\n  before Death Save by hero: tag Advantage", "never-fires", /by hero even if Out/],
  ["tiny-dungeon", "trait Davy's Luck:\n  add 1 to Speed", "unexpected-word", /\[Davy's Luck\]/],
  ["tiny-dungeon", "trait Keen (Rare):\n  add 1 to Speed", "unexpected-word", /does not fit after `Keen`/],
  ["drnd", 'rule Ties: after Attack if Stopped > 0: say "Tie"', "value-elsewhere", /`let` of Attack/],
  ["tiny-dungeon", "test D20:\n  roll 1d20", "unexpected-word", /\[D20\]/],
  [
    "tiny-dungeon",
    "creature Any:\n  choose Gift from traits\n  require Gift is not Tough",
    "unknown-name",
    /different/,
  ],
  ["tiny-dungeon", "trait Grim:\n  after Attack by me: give Drunk to target while Harm > 1", "bad-while", /`if`/],
])("%s: %j is told so", (game, text, code, advice) => {
  expect(diagnosticsOf(game, text).map((one) => [one.code, `${one.message} ${one.hint}`])).toEqual([
    [code, expect.stringMatching(advice)],
  ]);
});

test("a monster that does a roll is said to count as a hero, if a house rule could tell", () => {
  const codesOf = (text, by) =>
    roll(rules("tiny-dungeon", text), { what: "Attack", by, seed: "1" }).warnings.map(({ code }) => code);
  const forFoes = "rule Fierce: before Attack by foe: add 1 to Harm";
  expect(codesOf(forFoes, "Ogre")).toEqual(["foe-as-hero"]);
  expect(codesOf(forFoes, "Brun")).toEqual([]);
  expect(codesOf("rule Fierce: before Attack: add 1 to Harm", "Ogre")).toEqual([]);
});

test.each([
  [
    "trait Drowned:\n  instead of Damage on me if Amount >= my Hit Points: set my Hit Points to 1",
    ["raises-the-fallen"],
  ],
  ["trait Drowned:\n  instead of Damage on me if Amount >= my Hit Points and I am not Out: set my Hit Points to 1", []],
  ["rule Bleed: after Attack if outcome is Success: give Asleep to target", ["rider-on-roll"]],
  ["rule Bleed: after Hit if Attack: give Asleep to target", []],
  ["rule Hunger: before Sleep by hero: subtract 1 from Hours", ["skips-the-fallen"]],
  ["rule Hunger: before Sleep by hero even if Out: subtract 1 from Hours", []],
  ["rule Hunger: before Sleep by hero if actor is not Out: subtract 1 from Hours", []],
  ["trait Nurse: before Healing on ally: add 1 to Amount", ["skips-the-fallen"]],
  ["weapon Pistol:\n  before Attack by me: set Harm to 2", ["catches-more"]],
  ["weapon Pistol:\n  before Attack by me if not Bolt: set Harm to 2", []],
  ["trait Archer:\n  before Attack by me if my weapon is Bow and not Magical: add 1 to Harm", []],
  [
    "trait Leech:\n  after Damage by me if Attack and my weapon is Dagger: do Healing on me with Amount = 1",
    ["catches-more"],
  ],
  ["condition Cursed: before Healing on me: prevent", ["other-ways"]],
  ["condition Cursed: before Healing on me if target is not none: prevent", []],
  ["condition Cursed: before Healing on me if Healing: prevent", []],
  ["trait Reaper: after I defeat an enemy: give Focused", ["never-fires"]],
  ["trait Reaper: after Hit by me: give Focused", ["never-fires"]],
  ["event Loot: give Focused\ntrait Reaper: after I defeat an enemy: do Loot by me", ["never-fires"]],
  ["event Loot: give Focused\ntrait Reaper: after I defeat an enemy: then do Loot by me", []],
  ["trait Reaper: after Hit on me: give Focused", []],
  ["trait Reaper: before Attack by me: give Focused", []],
  ["condition Cursed: before I gain Hit Points: prevent", []],
  // Diehard is left.
  [
    "condition Cursed:\n  before Healing or Stabilise on me: prevent\n  before Death Save by me: prevent",
    ["other-ways", "other-ways"],
  ],
  ["trait Medic:\n  replace action Heal: cost 1 Actions\n  action Nap: cost 1 Actions", ["belongs-elsewhere"]],
  ["condition Veiled: before Attack on me: prevent", []],
  ["condition Slow: after Turn by me: take Slow from me", ["own-timer"]],
  ["condition Slow: after I become Slow: give Slow to me for 2 Turn", ["own-timer"]],
  ["condition Slow: after Attack by me: take Slow from me", []],
  ["condition Slow: lasts for 1d4 Turn", ["misplaced-line"]],
  ["rule Slow: lasts for 2 Turn", ["misplaced-line"]],
  ["trait Banner: before Save by ally: tag Advantage", ["skips-the-fallen"]],
  ["trait Banner: before Save by ally even if Out: tag Advantage", []],
  ["trait Banner: before Save by ally if not Death Save: tag Advantage", []],
  ["trait Reaper: after Damage by me if target is Out: add 1 to my Experience Points", []],
  ["trait Rusting: after Damage by me: take Armor from target", ["cannot-take"]],
  ["trait Rusting: after Damage by me: take Shield from target", []],
  ["heritage Half-Elf: give Fey", ["never-fires"]],
  ["heritage Half-Elf: give Tough", []],
  ["condition Bleeding: after Healing on me: take Bleeding from me", ["other-ways"]],
  ["condition Bleeding: after Healing on me if Heal: take Bleeding from me", []],
  ["condition Bleeding: after Healing on me if target is not none: take Bleeding from me", []],
  ["condition Angry: add 5 to Speed\ntrait Loyal: after ally becomes Out: give Angry to me", ["does-not-stack"]],
  ["condition Angry: add 5 to Speed\ntrait Loyal: after ally becomes Out: give Angry to me if I have no Angry", []],
  ["condition Angry: add 5 to Speed\ntrait Loyal: after I become Hidden: give Angry to me", []],
  ["rule Rally:\n  after hero becomes Out, once per Fight:\n    for each hero: give Hidden to it", ["counted-apart"]],
  ["rule Rally: after Attack by hero, once per Fight: give Hidden to actor", []],
  ["rule Nurses: before Healing by hero: add 1 to Amount", []],
  ["rule Naps:\n  after Sleep:\n    roll 1d6\n    on 1: do Sleep by actor", ["grants-itself"]],
  ["tag Extra\nrule Naps:\n  after Sleep if not Extra:\n    roll 1d6\n    on 1: do Sleep with Extra", []],
  ["track Bandages: 3\nrule Aid:\n  action Bind:\n    cost 1 Actions\n    cost 1 Bandages\n  try Bind", ["open-pool"]],
  [
    "track Bandages: 3\nrule Aid:\n  action Bind:\n    cost 1 Actions\n    cost 1 Bandages\n  try Bind if I am a hero",
    [],
  ],
  ["track Bandages: 0\nrule Aid:\n  action Bind:\n    cost 1 Actions\n    cost 1 Bandages\n  try Bind", []],
])("%s warns of %j", (text, codes) =>
  expect(diagnosticsOf("tiny-dungeon", text).map(({ code }) => code)).toEqual(codes),
);

test("a try marked first comes before those of a class, and one that is not draws a warning", () => {
  const dew = (first) => `treasure Dewdrop:\n  action Sip:\n    cost 1 Actions\n    take Dewdrop\n  try Sip${first}`;
  const firstAction = (text) =>
    told(fight(rules("drnd", text), { sides: [["Hrolf, Dewdrop"], ["Ogre"]], seed: "1" })).find((line) =>
      /Hrolf: (Sip|Mighty Blow)/.test(line),
    );
  expect(firstAction(dew(" first"))).toContain("Sip");
  expect(firstAction(dew(""))).toContain("Mighty Blow");
  expect([" first", ""].map((first) => diagnosticsOf("drnd", dew(first)).map(({ code }) => code))).toEqual([
    [],
    ["try-outranked"],
  ]);
});

test.each([
  ["target is Out", ["not-out-yet"]],
  ["target is Down", []],
  ["target is not Out", []],
])("where one who falls may still strike back, a hook that asks whether the %s warns of %j", (condition, codes) => {
  const text = `rule Kills: after Damage by hero if ${condition}: add 1 to actor's Spell Points`;
  expect(diagnosticsOf("d2", text).map(({ code }) => code)).toEqual(codes);
});

test("the advice on starting with uses of one spell gives that spell alone", () => {
  const [{ hint }] = diagnosticsOf("notequest", "class Nomad: add 2 to Uses for Lightning");
  const text = `class Nomad
change track Uses: ${/starts at \(.*\)/.exec(hint)[0]}, at least 0
example "One spell":
  given Ada: Human, Nomad
  expect Ada's Uses for Lightning = 2 and Ada's Uses for Fireball = 0`;
  expect(verdict(findSkimmed("notequest"), text).faults).toEqual([]);
});

test("the advice for one count gives a whole party one use", () => {
  const text = `track Rallies, shared by side: starts at 1, refills each Fight
rule Rally:
  after hero becomes Out:
    cost 1 Rallies
    for each hero: add 1 to its Experience Points
example "Two fall":
  given Ada: Rat
  given Bo: Rat
  given Cy: Rat
  give Out to Ada
  give Out to Bo
  expect Cy's Experience Points = 1`;
  expect(verdict(findSkimmed("tiny-dungeon"), text)).toEqual({ faults: [], passed: 1 });
});

test.each([
  ["once", "starts at 1`"],
  ["twice per Day", "starts at 2, refills each Day`"],
])("the shared track that is offered for %s keeps that limit", (limit, track) => {
  const text = `rule Rally:\n  after hero becomes Out, ${limit}:\n    for each hero: give Hidden to it`;
  expect(diagnosticsOf("tiny-dungeon", text)[0].hint).toContain(track);
});

test("an outcome that the order of turns does not go by is warned of, and the remedy works", () => {
  const giant = "extends d2\nrace Slow\n";
  expect(messages(`${giant}rule R:\n  before Quickness if actor is Slow: set outcome to Failure`)).toMatch(
    /orders creatures by the dice of Quickness/,
  );
  const mended = `${giant}change test Quickness: roll (1d1 if I am Slow otherwise 1d2)
example "Never before one who is Quick":
  given Ada: Slow, Initiative = 9
  against Kobold
  do Line Up
  expect Ada's place = 1 with chance 1/2`;
  expect(verdict(mended).faults).toEqual([]);
});

test("a gift that its own Attack would use up lasts if it is given afterwards", () => {
  const text = `extends tiny-dungeon
event Reward: give Focused
trait Reaper: after I defeat an enemy: then do Reward
example "It is kept":
  given Ada: Recruit, Reaper
  against Rat
  dice 6, 6
  do Attack by Ada on Rat
  expect Ada is Focused`;
  expect([messages(text), ...verdict(text).faults]).toEqual([""]);
});

test("a guard that puts a reduction behind armour is warned of, and without it no armour is spent", () => {
  const text = (guard) => `extends tiny-dungeon
trait Hardy: before Damage on me${guard}: subtract 1 from Amount`;
  const request = { what: "Damage", by: "Ogre", on: "Recruit, Armor Master, Hardy", with: "Amount = 1" };
  const armourAfter = (guard) => roll(rules(text(guard)), { ...request, of: "target's Armor Points" }).result;
  expect(messages(text(" if Amount > 0"))).toMatch(/runs after Armor Master.*Leave out `Amount > 0`/s);
  expect([messages(text("")), messages(text(" if Amount > 1")), messages(text(" if Cold and Amount > 0"))]).toEqual([
    "",
    "",
    "",
  ]);
  expect([armourAfter(" if Amount > 0"), armourAfter("")]).toEqual([2, 3]);
});

test("a gift of what is already held says that it counts once", () => {
  const ruleset = rules("extends tiny-dungeon\naction Find: give Shield");
  const lines = (by) => told(roll(ruleset, { what: "Find", by })).join("\n");
  expect(lines("Ogre, Shield")).toContain("gains Shield again, but it counts once");
  expect(lines("Ogre")).toMatch(/gains Shield$/);
});

test("charges in an item's track are warned of, and counted ones pass from hand to hand", () => {
  const flask = (kind) =>
    `extends tiny-dungeon\n${kind} Flask:\n  track Swigs: 2\n  action Swig:\n    cost 1 Actions\n    cost 1 Swigs\n  try Swig`;
  expect(messages(flask("gear"))).toMatch(/belongs-to-holder.*kind supply, several at a time/s);
  expect(messages(flask("trait"))).toBe("");
  const counted = `extends tiny-dungeon
kind supply, several at a time
supply Flask:
  event Swig: take Flask
example "One is left to hand on":
  given Ada: Recruit, Flask = 2
  given Bo: Recruit
  do Swig by Ada
  give 1 Flask to Bo
  take Flask from Ada
  do Swig by Bo
  expect Ada has no Flask and Bo has no Flask`;
  expect([messages(counted), ...verdict(counted).faults]).toEqual([""]);
  expect(told(roll(rules(counted), { what: "Swig", by: "Ogre, Flask" })).join()).toContain("Ogre has no more Flask");
});

test.each([
  ["before Damage on me if Cast and Amount > 0: add 1 to Amount", ["other-ways"]],
  ["before Damage on me if Cast: prevent", ["other-ways"]],
  ["before Damage on me if Cast and not Critical: prevent", []],
  ["before Damage by me if Attack: add 1 to Amount", []],
  ["before Damage by me: add 1 to Amount", ["catches-more"]],
  ["before Damage by me if Strike: add 1 to Amount", []],
  ["before I lose Hit Points if Cast: prevent", []],
])("a critical's second Damage in D2: %s", (hook, codes) =>
  expect(diagnosticsOf(`extends d2\ncondition Odd: ${hook}`).map(({ code }) => code)).toEqual(codes),
);

test.each([
  ["Attack and Fire or Cold", "(Attack and Fire) or Cold", "Attack and (Fire or Cold)"],
  ["Fire or Cold and Amount > 1", "Fire or (Cold and Amount > 1)", "(Fire or Cold) and Amount > 1"],
])("`%s` is told where its brackets are, and either way of writing them is taken", (loose, ...bracketed) => {
  const said = (condition) => messages(`extends tiny-dungeon\ntrait Odd: before Damage on me if ${condition}: prevent`);
  expect(said(loose)).toContain(`so this means \`${bracketed[0]}\``);
  expect(said(loose)).toContain(`or else \`${bracketed[1]}\``);
  expect(bracketed.map(said)).toEqual(["", ""]);
});

test.each([
  ["Fire and target is Fey or Goblin", "Fire and (target is Fey or target is Goblin)"],
  ["target is Fey or Goblin or Dwarf and Fire", "(target is Fey or target is Goblin or target is Dwarf) and Fire"],
  ["Cold or Fire and Amount is 1 or 3 and Attack", "Cold or (Fire and (Amount is 1 or Amount is 3) and Attack)"],
  ["Fire and target is not Fey or Goblin", "Fire and not (target is Fey or target is Goblin)"],
  ["Cold or target is Fey or Goblin", "Cold or (target is Fey or target is Goblin)"],
])("another match may follow `or` beside an `and`: %s", (short, long) => {
  const conditionOf = (condition) =>
    rules(`extends tiny-dungeon\nrule Odd: before Damage if ${condition}: prevent`).graph.features.at(-1).hooks[0]
      .condition;
  expect(conditionOf(short)).toEqual(conditionOf(long));
});

test("two house rules may each declare the same plain kind, but not two different ones", () => {
  const twice = (first, second) => messages(`extends d2\nkind item${first}\nitem Rope\nkind item${second}\nitem Lamp`);
  expect([twice("", ""), twice(", one at a time", ", one at a time")]).toEqual(["", ""]);
  expect(twice("", ", one at a time")).toContain("declared-twice");
  expect(twice("", ":\n  add 1 to Armor")).toContain("declared-twice");
});

test.each([
  ["drnd", "knack Mist: before Wound on me if Attack: limit Amount to at most 1", ["other-ways"]],
  ["drnd", "knack Mist: before I lose Life Points if Attack: limit Amount to at most 1", []],
  ["tiny-dungeon", "trait Mist: before Damage on me if Attack: limit Amount to at most 1", []],
  ["notequest", "ability Mist: before Damage on me if Blow: limit Amount to at most 1", []],
  [
    "tiny-dungeon",
    "gear Vest:\n  before Damage on me if Amount > 0:\n    subtract 2 from Amount\n    limit Amount to at least 1",
    ["order-matters"],
  ],
  ["d2", "condition Bold: require Armor > 1\nrule Fury: after Damage: give Bold to target", ["build-only"]],
  ["d2", "condition Bold: require Armor > 1", []],
  ["notequest", "role Construct", ["one-at-a-time"]],
  ["notequest", "kind sort\nsort Construct", []],
  ["notequest-evolved", "size Huge", []],
  ["tiny-dungeon", "role Construct\nweapon Club", []],
])("in %s, `%s` draws %j", (game, lines, codes) =>
  expect(diagnosticsOf(`extends ${game}\n${lines}`).map(({ code }) => code)).toEqual(codes),
);

test("a line that runs ahead of the one above it, whose gift it asks about, is told so", () => {
  const charm = (asks) => `extends tiny-dungeon
condition Spared
gear Charm:
  before Damage on me if ${asks}: give Spared to me
  before Damage on me if I am Spared: limit Amount to at most 1`;
  const left = (asks) =>
    roll(rules(charm(asks)), { what: "Damage", with: "Fire, Amount = 3", on: "Ogre, Charm" }).creatures.at(-1).tracks[0]
      .value;
  expect(messages(charm("Amount > 1"))).toContain("This runs before line 4, which gives the Spared");
  expect(messages(charm("Fire"))).toBe("");
  expect([left("Amount > 1"), left("Fire")]).toEqual([3, 5]);
});

test.each([
  ["set Amount to 1", ["set-as-cap"], 4],
  ["limit Amount to at most 1", [], 5],
])("cutting a blow with `%s` draws %j, and a bonus then leaves %i of 6 Hit Points", (step, codes, left) => {
  const text = `extends tiny-dungeon
rule Cruel: before Damage: add 1 to Amount
gear Cap: before Damage on me if Amount >= 2: ${step}`;
  expect(diagnosticsOf(text).map(({ code }) => code)).toEqual(codes);
  expect(
    roll(rules(text), { what: "Damage", with: "Amount = 1", on: "Ogre, Cap", of: "target's Hit Points" }).result,
  ).toBe(left);
});
