// The editor's support for the words that the grammar reads as plain words: heroes, foes, round, while and the like.
import { expect, test } from "vitest";
import { declarationNames } from "../../src/analysis/differences.ts";
import { entryNamed } from "../../src/editor/english/entries.ts";
import { tracksOf } from "../../src/editor/forms/queries.ts";
import { BUILT_IN_WORDS, highlight, passageLines } from "../../src/editor/index.ts";
import { applyFixes } from "../../src/editor/service/tidy.ts";
import { newHouseRule } from "../../src/rules/templates.ts";
import { messages, rules } from "../helpers.ts";
import { cursor } from "./cursor.ts";

const TRAIT = "trait Mine:\n  ";
const STEP = `${TRAIT}before Attack by me:\n    `;

test.each([
  ["|", ["adventure"], ["while", "fight"]],
  [`${TRAIT}|`, ["while"], ["party"]],
  [`${TRAIT}while I am Drunk:\n    |`, ["add", "before"], ["roll"]],
  [`${TRAIT}while |`, ["I am", "round"], []],
  [`${TRAIT}add 1 to Speed |`, ["while", "if"], ["trait"]],
  [`${TRAIT}after |`, ["I lose", "hero", "foe"], ["trait"]],
  [`${TRAIT}after hero |`, ["becomes", "gains", "loses", "defeats"], ["trait"]],
  ["trait Mine:\n  after I defeat |", ["enemy", "foe"], ["Attack", "Cleave"]],
  ["trait Mine:\n  before I gain |", ["Hit Points"], ["enemy", "Attack"]],
  [`${TRAIT}after I lose |`, ["Drunk"], ["Attack"]],
  [`${TRAIT}before Attack by me if |`, ["round"], ["a hero"]],
  [`${TRAIT}before Attack by me if target is |`, ["a hero", "a foe"], ["round"]],
  [`${TRAIT}after Attack by me if outcome is |`, [], ["a hero"]],
  [`${TRAIT}before Attack by me if count(|`, ["heroes", "foes"], []],
  [`${STEP}for each |`, ["hero", "foe"], []],
  [`${STEP}give Drunk to target |`, ["while", "until"], ["trait"]],
  [`${STEP}add 1 to Harm |`, ["if"], ["while"]],
  [`${STEP}summon 1d4 |`, ["Wolf"], ["Cleave"]],
  [`${STEP}summon 1d4 Wolf |`, ["as foes", "as heroes"], ["trait"]],
  ["adventure Cellar:\n  |", ["party", "fight", "do"], ["before"]],
  ["adventure Cellar:\n  party: |", ["Brun"], ["Attack"]],
  ["adventure Cellar:\n  fight |", ["Ogre"], ["Attack"]],
  ["adventure Cellar:\n  do |", ["Wolf Pack", "Sleep"], ["Ogre"]],
  ["creature Any:\n  choose 3 |", ["different"], ["trait"]],
])("%j is offered %j, and not %j", (text, wanted, unwanted) => {
  const { service, place } = cursor(`extends tiny-dungeon\n${text}`);
  const labels = service.completions(place).map(({ label }) => label);
  expect([wanted.filter((one) => !labels.includes(one)), unwanted.filter((one) => labels.includes(one))]).toEqual([
    [],
    [],
  ]);
});

test.each([
  [
    `${TRAIT}add 1 to Speed while round < 3 and I am not a hero`,
    "Add 1 to Speed while this is round 2 or earlier and you are not a hero.",
  ],
  [
    `${TRAIT}after foe loses Drunk: add round to my Hit Points`,
    "When a foe loses Drunk: add the number of the round to your Hit Points.",
  ],
  [
    `${TRAIT}after Attack by me: give Drunk to target while my Hit Points > target's Hit Points`,
    "After your Attack: the target becomes Drunk for as long as your Hit Points are more than the target's Hit Points.",
  ],
  [
    "rule Mine:\n  after Attack: give Drunk to actor while target is not Hidden",
    "After any Attack: the actor becomes Drunk for as long as the target is not Hidden.",
  ],
  ["creature Mine:\n  choose 3 different from traits", "It has any 3 different traits."],
  [
    "adventure Mine:\n  party: Brun, Mira\n  fight 1d4 Wolf, (Ogre, Tough)\n  do Wolf Pack\n  summon 2 Rat as heroes",
    "The party is Brun and Mira. The party fights 1d4 × Wolf and an Ogre (with Tough). The party fights 4 × Wolf (Wolf Pack). 2 × Rat join the heroes.",
  ],
])("%j reads as %j", (text, english) => {
  const { passages } = entryNamed("Mine", rules("tiny-dungeon", text).graph);
  expect(passageLines(passages, (line) => line).join(" ")).toBe(english);
});

test.each([
  [`${TRAIT}before Attack by he|ro: prevent`, "heroes"],
  [`${TRAIT}before Attack by me if Rou|nd = 1: prevent`, "round"],
  [`${TRAIT}after Rou|nd: stop`, "event Round"],
  [`${TRAIT}whi|le I am Drunk: add 1 to Speed`, "while"],
  ["adventure Cellar:\n  do Wolf P|ack", "encounter Wolf Pack"],
  ["adventure Cel|lar:\n  fight Rat", "adventure Cellar"],
  ["adventure Cellar:\n  fight R|at", "creature Rat"],
  ["kind hero\nhero Bold\nrule Mine:\n  before Attack if actor is a he|ro: prevent", "kind hero"],
])("a hover on %j is about %s", (text, title) => {
  const { service, place } = cursor(`extends tiny-dungeon\n${text}`);
  expect(service.hover(place).title).toBe(title);
});

const GAME = `extends fights
creature Hero
creature Imp
encounter Nest: Hero vs Imp
event Cheer: say "{count(heroes)}" if round = 1 and actor is a hero
adventure Cellar:
  party: Hero
  fight 2 Imp
  do Nest
adventure Delve: do Cellar
`;

test.each(["Hero", "Imp", "Nest", "Cellar"])(
  "renaming %s reaches adventures, and leaves the built-in words",
  (name) => {
    const { service, place } = cursor(GAME.replace(name, `|${name}`));
    const edits = service.rename(place, { to: "Other", canEdit: (file) => file === "mine.rules" });
    expect(applyFixes(GAME, edits)).toBe(GAME.replaceAll(name, "Other"));
  },
);

test("they are coloured as keywords, and a kind is not", () => {
  const colours = (line) => highlight(line).map(({ colour }) => colour);
  expect(colours("while round heroes adventure fight")).toEqual(Array(5).fill("keyword"));
  expect(colours("trait")).toEqual(["kind"]);
});

test.each(["tiny-dungeon", "d2", "notequest", "drnd"])("the sample of each built-in word checks in %s", (game) => {
  expect(messages(game, BUILT_IN_WORDS.map(({ sample }) => sample).join("\n"))).toBe("");
});

test("the track that counts the rounds is offered and listed nowhere", () => {
  const { graph } = rules("tiny-dungeon", "rule Late: before Attack if round >= 3: add 1 to Harm");
  const plain = rules("tiny-dungeon", "rule Late: before Attack: add 1 to Harm").graph;
  expect(graph.stats).toHaveLength(plain.stats.length + 1);
  const listsOf = (one) => [
    tracksOf(one).map(({ name }) => name),
    declarationNames(one),
    newHouseRule("Mine", "tiny-dungeon", one),
  ];
  expect(listsOf(graph)).toEqual(listsOf(plain));
});
