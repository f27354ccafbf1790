import { describe, expect, test } from "vitest";
import { findBundled } from "../../src/rules/bundled.ts";
import { diagnosticsOf } from "../helpers.ts";
import { cursor } from "./cursor.ts";

function completions(...texts) {
  const { service, place } = cursor(...texts);
  return service.completions(place);
}
const offered = (text, game = "tiny-dungeon") => completions(`extends ${game}\n${text}`).map(({ label }) => label);

const TRAIT = "trait Mine:\n  ";
const IF = `${TRAIT}before Attack by me if `;
const STEP = `${TRAIT}before Attack by me:\n    `;
const EXAMPLE = 'example "Mine":\n  given Ada: Recruit\n  ';

test.each([
  [`${TRAIT}before Attack by |`, ["me", "ally", "enemy", "hero", "foe", "anyone"]],
  [`${TRAIT}Before attack by |`, ["me", "ally", "enemy", "hero", "foe", "anyone"]],
  [`${TRAIT}after Attack by me if outcome is |`, ["Success", "Failure", "not"]],
  [`${TRAIT}before Attack by me, once per |`, ["Day", "Fight", "Round", "Session", "Turn", "anyone"]],
  [`${STEP}limit Pool to |`, ["at least", "at most"]],
  [`${STEP}give Drunk to |`, ["me", "target", "actor"]],
  [`${STEP}do Damage |`, ["by", "on", "with", "if"]],
  [`${STEP}let Guard = do Dodge\n    if Guard's |`, ["Pool", "Needs", "dice", "outcome"]],
  ["action Shove is a Test:\n  on |", ["Success", "Failure"]],
  ["action Shove:\n  target |", ["enemy", "ally", "hero", "foe", "anyone", "me"]],
  ["kind stance, |", ["one at a time", "several at a time", "rated by"]],
  [`${EXAMPLE}option |`, ["Zones", "Heavy Blows", "Experience"]],
  ["trait |", []],
  [`${TRAIT}text "It is |`, []],
  [`${TRAIT}# bef|`, []],
  [`${STEP}add 1|`, []],
])("%j is offered exactly %j", (text, labels) => {
  expect(offered(text).toSorted()).toEqual(labels.toSorted());
});

test.each([
  ["|", ["trait", "heritage", "rule", "example"], ["before", "add"]],
  [`${TRAIT}|`, ["before", "after rolling", "add", "action"], ["prevent", "trait", "expect"]],
  [`${TRAIT}before Attack by me: |`, ["add", "prevent", "require"], ["before", "reroll", "otherwise"]],
  [`${TRAIT}after Attack by me:\n    |`, ["give", "then do"], ["prevent", "require"]],
  [`${STEP}if Fire: prevent\n    |`, ["otherwise"], []],
  [`${TRAIT}after |`, ["rolling", "I become", "ally becomes", "Attack"], ["Cleave", "Fire"]],
  [`${TRAIT}before |`, ["Attack", "Damage", "I become"], ["rolling"]],
  [`${TRAIT}after rolling |`, ["Attack", "Initiative"], ["Damage", "Focus"]],
  [`${TRAIT}after I become |`, ["Unconscious"], ["Attack"]],
  [`${TRAIT}try |`, ["Attack", "Focus"], ["Damage", "Test"]],
  [
    `${IF}|`,
    ["Harm", "Fire", "I am", "my Hit Points", "target's Hit Points"],
    ["Hit Points", "Amount", "dice", "outcome"],
  ],
  [`${IF}Fire and\n    |`, ["Cold"], ["add"]],
  [`${IF}my |`, ["Hit Points", "weapon", "Proficient for"], ["Harm", "Cleave", "Zones", "my"]],
  [`${IF}my weapon's |`, ["Group", "Reach"], ["Speed"]],
  [`${IF}my weapon's Group = |`, ["Ranged", "Heavy Melee"], ["Bow", "Harm"]],
  [`${IF}my Mastered for |`, ["Bow"], ["Ranged"]],
  [`${IF}target is |`, ["Unconscious", "Dwarf"], ["Harm", "Fire"]],
  [`${IF}my Speed > |`, ["Harm", "target's Speed"], ["Fire", "my Loaded"]],
  [`${IF}count(|`, ["enemies", "traits"], []],
  ["rule Mine:\n  after rolling Attack if |", ["dice", "outcome", "actor's Speed"], ["my", "my Speed", "I am"]],
  [`${TRAIT}add 1 to |`, ["Max Hit Points", "Speed"], ["Hit Points", "Trained", "Zones"]],
  [`${STEP}add 1 to |`, ["Harm", "target's Hit Points"], ["my Speed", "my Loaded", "outcome", "Amount"]],
  [`${STEP}set |`, ["Harm", "my Loaded", "outcome", "target"], ["my Speed"]],
  [`${STEP}let Luck = 1d6\n    add |`, ["Luck", "Pool"], ["Fire", "dice"]],
  [`${STEP}add |\n    let Luck = 1d6`, ["Pool"], ["Luck"]],
  [`${STEP}cost 1 |`, ["Actions", "Hit Points"], ["Speed", "Loaded"]],
  [`${STEP}give |`, ["Drunk", "Out"], ["Unconscious", "Loading", "Fire"]],
  [`${STEP}give Drunk until |`, ["my", "next", "Fight"], ["Attack", "Pool"]],
  [`${STEP}do Damage with |`, ["Amount", "Fire"], ["Harm"]],
  [`${STEP}pick |`, ["an action", "Attack"], ["Damage"]],
  [`${STEP}for each |`, ["enemy", "trait"], ["Pool"]],
  ["replace trait |", ["Cleave"], ["Dwarf", "Attack"]],
  ["creature Imp: |", ["Rat", "Lucky", "Speed"], ["Attack"]],
  [`${EXAMPLE}do Attack by |`, ["Ada", "Ogre"], ["me"]],
  [`${EXAMPLE}do Attack by Ada on Ogre\n  expect |`, ["Ada's", "outcome", "Harm"], ["my"]],
  [`${EXAMPLE}answer |`, ['"Rage"', '"Take the hit"'], []],
  [`trait [Hunter's Mark]\n${STEP}give |`, ["[Hunter's Mark]"], []],
  [`trait Broken:\n  befor what\n${STEP}add 1 to |`, ["Harm"], ["Amount"]],
])("%j is offered %j, and not %j", (text, wanted, unwanted) => {
  const labels = offered(text);
  expect(labels).toEqual(expect.arrayContaining(wanted));
  expect(labels.filter((label) => unwanted.includes(label))).toEqual([]);
});

test("the names are those of the game at hand", () => {
  expect(offered("race Mine:\n  add 1 to |", "d2")).toEqual(expect.arrayContaining(["Armor", "Resistance for"]));
  expect(offered("rule Mine:\n  after rolling Attack if outcome is |", "drnd")).toEqual([
    "Fumble",
    "Hit",
    "Miss",
    "not",
  ]);
  expect(offered("rule Mine:\n  after rolling Attempt if any(dice showing |", "symbol-dice")).toContain("Snag");
  expect(completions("extends tiny|").map(({ label }) => label)).toContain("tiny-dungeon");
});

describe("a name of several words is replaced whole", () => {
  test.each([
    ["add 2 to max hit p|", "Max Hit Points", "add 2 to Max Hit Points"],
    ["add 2 to Max |", "Max Actions", "add 2 to Max Actions"],
    ["give Fleet of |", "Fleet of Foot", "give Fleet of Foot"],
    ["before Hit on me if Hit P|", "my Hit Points", "before Hit on me if my Hit Points"],
    ["before Hit |", "on", "before Hit on "],
    ["bef|", "before", "before "],
  ])("%s", (typed, label, result) => {
    const text = `extends tiny-dungeon\n${TRAIT}${typed}`;
    const { start, text: inserted } = completions(text).find((one) => one.label === label);
    expect(text.slice(0, start) + inserted).toBe(`extends tiny-dungeon\n${TRAIT}${result}`);
  });
});

test.each([
  [`${STEP}add 1 to |`, ""],
  [`${TRAIT}add 1 to |`, ""],
  [`${IF}my Speed > |`, ": prevent"],
])("whatever %j is offered in full makes a line that checks", (text, rest) => {
  const head = `extends tiny-dungeon\n${text}`;
  const whole = completions(head).filter((one) => !/[ (]$/.test(one.text));
  expect(whole.length).toBeGreaterThan(5);
  const faults = whole.flatMap((one) => diagnosticsOf(head.replace("|", one.text) + rest));
  expect(faults.filter(({ severity }) => severity === "error")).toEqual([]);
});

test.each(["riposte", "parry"])("each word of %s is offered when the line is typed up to it", (name) => {
  const { text } = findBundled(name);
  const code = text.slice(0, text.indexOf("\nexample"));
  const words = [...code.matchAll(/"[^"]*"|#.*|^(?:ruleset|extends).*|(?:\p{Lu}\p{L}* ?)+|[a-z']+/gmu)];
  const declares = /(?:^(?:trait|gear|event|rule|track)|action|choose) $/m;
  const missed = words.flatMap(({ 0: written, index }) => {
    const word = written.trim();
    const line = code.slice(code.lastIndexOf("\n", index - 1) + 1, index);
    if (/^["#]|^ruleset|^extends|^(?:an?|'s)$/.test(word) || declares.test(line)) return [];
    const all = completions(`${code.slice(0, index)}|${code.slice(index).replace(/.*/, "")}`);
    const fits = ({ start, label }) => `${label.slice(index - start)} `.replace("(", " ").startsWith(`${word} `);
    return all.some(fits) ? [] : [`${line}|${word}`];
  });
  expect(missed).toEqual([]);
});
