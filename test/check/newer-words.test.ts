// Words and names that came after the first release: what they mean, and that they yield to a file that uses them.
import { describe, expect, test } from "vitest";
import { SOFT_WORDS } from "../../grammar/index.ts";
import { fightOdds } from "../../src/analysis/index.ts";
import { fight, roll } from "../../src/play/results.ts";
import { BUNDLED, findSkimmed } from "../../src/rules/bundled.ts";
import { checkRules } from "../../src/rules/load.ts";
import { parseFile } from "../../src/syntax/index.ts";
import { diagnosticsOf, faultOf, messages, rules, sourcesOf, told, verdict } from "../helpers.ts";

const PASSES = { faults: [], passed: 1 };
const overDungeon = (text) => verdict(findSkimmed("tiny-dungeon"), text);

test("heroes are side 1, and foes are the rest", () =>
  expect(
    overDungeon(`rule Bold:
  before Attack by hero on foe: add 1 to Harm
  after Round:
    for each hero even if Out where Hit Points > 0: add count(foes) to its Experience Points
example "Only a hero hits harder":
  given Ada: Recruit
  against Ogre
  against Rat
  dice 6, 6, 6, 6
  do Attack by Ada on Ogre
  do Attack by Ogre on Ada
  expect Ogre's Hit Points = 4 and Ada's Hit Points = 5
  expect Ada is a hero and Ogre is a foe and Ada is not a foe and count(party) = 1 and count(foes) = 2
`),
  ).toEqual(PASSES));

test("a rule that watches what is done on a hero asks, charges, counts and gives to that hero", () =>
  expect(
    overDungeon(`track Luck, shared by side: 3
rule Close Call:
  before Damage by foe on hero, once per Fight:
    may "Duck":
      cost 1 Luck
      give Hidden
      prevent
tactic Stoic:
  answer "Duck": no
example "Each hero ducks once, whoever strikes":
  given Ada: Recruit
  given Bram: Recruit
  against Ogre: Stoic
  against Wolf
  do Damage by Ogre on Ada with Amount = 1
  do Damage by Wolf on Ada with Amount = 2
  do Damage by Ogre on Bram with Amount = 1
  expect Ada's Hit Points = 4 and Bram's Hit Points = 6 and Ada's Luck = 1 and Ogre's Luck = 3
  expect Ada is Hidden and Ogre is not Hidden
`),
  ).toEqual(PASSES));

test.each([
  "change creature Ogre: Max Hit Points = 9",
  "change trait Tough: add 3 to Max Hit Points",
  "change trait Cleave:\n  after Damage by me if Attack and target is Out: then do Attack by me",
  "change creature Brun: Dagger, Proficient for Light Melee = no",
  "rule Knit:\n  before Turn by hero: add 1 to actor's Hit Points",
  "trait Knit:\n  after Fight if I am not Out: add 1 to my Hit Points",
])("%j draws no warning", (text) => expect(messages("tiny-dungeon", text)).toBe(""));

test("while holds lasting lines, ends a gift, and a hook sees it lost", () =>
  expect(
    overDungeon(`condition Held
track Slips: 0
trait Grappler:
  while my Hit Points > 3:
    add 5 to Speed
    before Attack by me: add 1 to Harm
  add 1 to Max Actions while I am Drunk
  after Attack by me if outcome is Success: give Held to target while my Hit Points > 3
rule Slipping:
  after anyone loses Held: add 1 to actor's Slips
example "The hold lasts while she is strong":
  given Ada: Recruit, Grappler
  against Ogre
  dice 6, 6
  do Attack by Ada on Ogre
  expect Ogre is Held and Ogre's Hit Points = 4 and Ada's Speed = 30 and Ada's Max Actions = 2
  do Damage on Ada with Amount = 3
  expect Ogre is not Held and Ogre's Slips = 1 and Ada's Speed = 25
  do Healing on Ada with Amount = 3
  expect Ogre is not Held
`),
  ).toEqual(PASSES));

test("a rule can read the round, and the fight is still solved", async () => {
  const game = (condition) =>
    rules(
      `extends fights\ncreature Ada\nreplace event Turn:\n  roll 1d2\n  for each enemy: give Out to it if dice = 2 and ${condition}`,
    );
  const roundsOf = async (condition) => await fightOdds(game(condition), { sides: [["Ada"], ["Ada"]] });
  const late = await roundsOf("round >= 3");
  expect([late.method, late.rounds.chances.slice(0, 5)]).toEqual([
    "exact",
    [0, 0, 0, 0.75, 0.1875].map((chance) => expect.closeTo(chance)),
  ]);
  expect((await roundsOf("Round / 2 * 2 = Round")).rounds.chances.slice(0, 5)).toEqual(
    [0, 0, 0.75, 0, 0.1875].map((chance) => expect.closeTo(chance)),
  );
});

describe("a newer word yields", () => {
  const words = [...SOFT_WORDS, "round", "adventure", "deck"];
  const file = (word) => `track Life: 9
action Attack:
  target enemy
  value Harm: 1
  subtract Harm from target's Life
kind ${word}, one at a time:
  stat Edge: 1
${word} Keen: Edge = 2
${word} Dull
track Spare: a ${word}
rule Sharp:
  before Attack if actor is a ${word}: add actor's ${word}'s Edge + count(${word} where actor's Edge > 1) to Harm
  after Attack:
    for each ${word} where it is Dull: give it to target
change ${word} Dull: Edge = 1
example "It works":
  given Ada: Keen
  against Ogre
  do Attack by Ada on Ogre
  expect Ogre's Life = 5 and Ogre is Dull
`;
  test.each(words)("to a kind called %s", (word) => {
    expect(verdict(`extends fights\n${file(word)}`)).toEqual({ faults: [], passed: 1 });
  });

  const added = BUNDLED.filter(({ folder }) => !folder).flatMap(({ name, text }) => {
    const { lines } = parseFile({ name, text });
    const start = lines.findIndex(({ form }) => form === "additions");
    return lines
      .slice(start < 0 ? lines.length : start)
      .flatMap((line) => (line.name && !line.mode && line.form !== "example" ? [[name, line.name.text]] : []));
  });
  test.each(["gear", "trait", "gift"])(
    "to a file that allows one %s at a time, which New Character cannot keep to",
    (kind) => {
      const found = diagnosticsOf("tiny-dungeon", `change kind ${kind}, one at a time`);
      expect(found.filter(({ severity }) => severity === "error")).toEqual([]);
      expect(found.map(({ code }) => code)).toContain("addition-left-out");
    },
  );

  test("to a file that declares a name which a game has added", () => {
    const base =
      "extends fights\ntrack Life: 1\nadditions\nevent Rest: add my Boon to my Life\nstat Boon: 2\nevent Camp: do Rest";
    const mine =
      "track Rest: 7\ntag Boons\nexample \"Both work\":\n  given Ada\n  do Camp by Ada\n  expect Ada's Life = 3 and Ada's Rest = 7";
    expect(verdict(base, mine)).toEqual({ faults: [], passed: 1 });
    for (const game of new Set(added.map(([name]) => name))) {
      const tracks = added.filter(([name]) => name === game).map(([, name]) => `track [${name}]: 1\n`);
      expect(messages(game, tracks.join(""))).toBe("");
    }
  });
});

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

test.each([
  ["tiny-dungeon", "trait", "Damage", "Recruit, Armor Master", "Hit Points"],
  ["d2", "condition", "Damage", "Warden", "Hit Points"],
  ["notequest", "ability", "Damage", "Tam", "Hit Points"],
  ["drnd", "knack", "Wound", "Hrolf", "Life Points"],
])("%s: lowering harm never heals", (game, kind, harm, creature, track) => {
  const text = `${kind} Thick:\n  before ${harm} on me: subtract 5 from Amount\nexample "No gain":\n  given Ada: ${creature}, Thick, ${track} = 2\n  do ${harm} on Ada with Amount = 1\n  expect Ada's ${track} = 2\n`;
  expect(verdict(findSkimmed(game), text).faults).toEqual([]);
});

test("a monster that does a roll is said to count as a hero, if a house rule could tell", () => {
  const codesOf = (text, by) =>
    roll(rules("tiny-dungeon", text), { what: "Attack", by, seed: "1" }).warnings.map(({ code }) => code);
  const forFoes = "rule Fierce: before Attack by foe: add 1 to Harm";
  expect(codesOf(forFoes, "Ogre")).toEqual(["foe-as-hero"]);
  expect(codesOf(forFoes, "Brun")).toEqual([]);
  expect(codesOf("rule Fierce: before Attack: add 1 to Harm", "Ogre")).toEqual([]);
});

test("no comparison of the round holds before a fight or after one", () => {
  const text = `extends tiny-dungeon
rule Early: before Attack if round <= 2: add 1 to Harm
rule Even: before Attack if remainder(round, 2) = 0: add 2 to Harm
rule Begun: before Attack if round >= 1: add 4 to Harm
example "Outside a fight":
  given Ada: Recruit
  against Rat
  dice 5, 5, 6, 6, 1, 1, 5, 5, 1, 1
  do Attack by Ada on Rat with Harm = 0
  expect Harm = 0
  do Fight
  do Healing on Rat with Amount = 1
  do Attack by Ada on Rat
  expect Harm = 1
`;
  expect(verdict(text)).toEqual({ faults: [], passed: expect.any(Number) });
  expect(messages(text)).toBe("");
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
  ["condition Cursed:\n  before Healing or Stabilise on me: prevent\n  before Death Save by me: prevent", []],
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

test("a name keeps its small words, wherever its file uses it and in a request", () => {
  const text = `rule Blood on the Snow:
  after Attack if actor has no Hard to Kill:
    give Hard to Kill to target
    say "Hard to Kill"
trait Hard to Kill: add 1 to Speed
rule Harm to Pool: before Attack by foe: set Harm to Pool
creature Yeti: Hard to Kill, Max Hit Points = 3`;
  expect(diagnosticsOf("tiny-dungeon", text)).toEqual([]);
  const attack = (by) => told(roll(rules("tiny-dungeon", text), { what: "Attack", by, on: "Ogre", dice: [1, 1] }));
  expect(attack("Rat").join()).toMatch(/Ogre gains Hard to Kill \| Blood on the Snow, +Hard to Kill/);
  expect(attack("Rat, Hard to Kill").join()).not.toMatch(/gains/);
});

test("an example's creature can be a plain list", () =>
  expect(
    overDungeon(`example "Lists":
  given Dwarf, Tough
  against Ogre, Max Hit Points = 30
  expect Dwarf's Hit Points = 10 and Ogre's Hit Points = 30`),
  ).toEqual(PASSES));

test.each([
  ["2d6 < 12", /with the dice 6 and 6/, true],
  ["6d6 < 36", /about once in 47,000 plays/, false],
])("an example that expects %s shows a play only if that play fails", (claim, message, hasPlay) => {
  const [dice, bound] = claim.split(" < ");
  const text = `test Throw: roll ${dice}\nexample "Rare":\n  do Throw\n  expect sum(dice) < ${bound}`;
  const [{ failure, explanation }] = checkRules(sourcesOf(text)).examples;
  expect([failure.message, explanation.length > 0]).toEqual([expect.stringMatching(message), hasPlay]);
});

test("a new creature does not become the one whom a game's example happens to call so", () =>
  expect(checkRules(sourcesOf("tiny-dungeon", "creature Archer: Ogre, Speed = 5")).consequences).toEqual([]));

test("an example that fails is told of a figure that a class overrides", () =>
  expect(
    verdict("drnd", 'example "Big":\n  given Morwen, Max Life Points = 10\n  expect Morwen\'s Life Points = 10').faults,
  ).toEqual([expect.stringMatching(/Max Life Points is 5, not 10.*sets it/s)]));

test("the advice on starting with uses of one spell gives that spell alone", () => {
  const [{ hint }] = diagnosticsOf("notequest", "class Nomad: add 2 to Uses for Lightning");
  const text = `class Nomad
change track Uses: ${/starts at \(.*\)/.exec(hint)[0]}, at least 0
example "One spell":
  given Ada: Human, Nomad
  expect Ada's Uses for Lightning = 2 and Ada's Uses for Fireball = 0`;
  expect(verdict(findSkimmed("notequest"), text).faults).toEqual([]);
});

test("an adventure is not rolled for nobody", () =>
  expect(faultOf(() => roll(rules("tiny-dungeon"), { what: "Forest Road" })).message).toMatch(/is an adventure/));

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
  expect(overDungeon(text)).toEqual(PASSES);
});

test.each([
  ["once", "starts at 1`"],
  ["twice per Day", "starts at 2, refills each Day`"],
])("the shared track that is offered for %s keeps that limit", (limit, track) => {
  const text = `rule Rally:\n  after hero becomes Out, ${limit}:\n    for each hero: give Hidden to it`;
  expect(diagnosticsOf("tiny-dungeon", text)[0].hint).toContain(track);
});
