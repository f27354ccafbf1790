// Words and names that came after the first release: what they mean, and that they yield to a file that uses them.
import { describe, expect, test } from "vitest";
import { SOFT_WORDS } from "../../grammar/index.ts";
import { fightOdds } from "../../src/analysis/index.ts";
import { roll } from "../../src/play/results.ts";
import { BUNDLED, findSkimmed } from "../../src/rules/bundled.ts";
import { parseFile } from "../../src/syntax/index.ts";
import { diagnosticsOf, faultOf, messages, rules, told, verdict } from "../helpers.ts";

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
  ["tiny-dungeon", "trait", "Damage", "Recruit, Armor Master", "Hit Points"],
  ["d2", "condition", "Damage", "Warden", "Hit Points"],
  ["notequest", "ability", "Damage", "Tam", "Hit Points"],
  ["drnd", "knack", "Wound", "Hrolf", "Life Points"],
])("%s: lowering harm never heals", (game, kind, harm, creature, track) => {
  const text = `${kind} Thick:\n  before ${harm} on me: subtract 5 from Amount\nexample "No gain":\n  given Ada: ${creature}, Thick, ${track} = 2\n  do ${harm} on Ada with Amount = 1\n  expect Ada's ${track} = 2\n`;
  expect(verdict(findSkimmed(game), text).faults).toEqual([]);
});

test("a comparison with the rounds of a fight does not hold before one or after it", () => {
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

test("an adventure is not rolled for nobody", () =>
  expect(faultOf(() => roll(rules("tiny-dungeon"), { what: "Forest Road" })).message).toMatch(/is an adventure/));

test.each([
  ["round = 0", 1, 0],
  ["round < 1", 1, 0],
  ["round <= 0", 1, 0],
  ["round is not 0", 0, 1],
  ["round > 0", 0, 1],
  ["round < 2", 0, 1],
])("`%s` holds %i times outside a fight, and %i times in its first round", (condition, outside, inside) => {
  const text = `extends fights
track Seen: 0
rule Looking:
  before Turn if ${condition}: add 1 to actor's Seen
  after Turn if round >= 1: for each foe: give Out to it
example "A Turn by itself, and one in a fight":
  given Ada
  against Bo
  do Turn by Ada
  expect Ada's Seen = ${outside}
  do Fight
  expect Ada's Seen = ${outside + inside} and round = 0`;
  expect(verdict(text)).toEqual({ faults: [], passed: 1 });
});

test("a track of one's own called [round] is not the number of the round", () => {
  const text = `track [round], shared: 0
event Fight:
  repeat until count(foes) = 0: for each foe: give Out to it
example "It is 0 like any other, and outlasts a fight":
  given Ada
  against Bo
  expect [round] <= 2
  set [round] to 7
  do Fight
  expect [round] = 7`;
  expect(verdict(text)).toEqual({ faults: [], passed: 1 });
});
