import { expect, test } from "vitest";
import { entryNamed } from "../../src/editor/english/entries.ts";
import { passageLines } from "../../src/editor/english/passages.ts";
import { BUNDLED } from "../../src/rules/bundled.ts";
import { rules } from "../helpers.ts";

const read = (name, { graph }) =>
  passageLines(entryNamed(name, graph).passages, (text, depth) => "  ".repeat(depth) + text);

test.each(BUNDLED.map(({ name }) => name))("all of %s reads without the graph's own names or signs", (name) => {
  const ruleset = rules(name);
  const { features, happenings, stats, creatures, dice } = ruleset.graph;
  const all = [...features, ...happenings.filter(({ becoming }) => !becoming), ...stats, ...creatures, ...dice];
  const lines = all.flatMap((one) => read(one.name, ruleset));
  const internal =
    /#|\bdice \d|becoming |\(Fate\)|undefined|NaN|\[object|[<>=*/{}]|\S {2}| [,.:;]|\(\)|\b(?:me|my)\b|you's/;
  const unquoted = lines.map((line) => line.replace(/“.*?”/g, "“”"));
  expect(unquoted.filter((line) => internal.test(line) || !/^ *[\p{Lu}“].*[.:”]$/u.test(line))).toEqual([]);
  const silent = [
    ...features.filter(({ hooks, modifiers, gives }) => hooks.length + modifiers.length + gives.length > 0),
    ...happenings.filter(({ steps }) => steps.length > 0),
  ].filter((one) => read(one.name, ruleset).length === 0);
  expect(silent).toEqual([]);
  expect(lines.length).toBeGreaterThan(2);
});

test.each([
  [
    "before Damage on me if Fire or Cold: prevent",
    "Before any Damage to you, if it is tagged Fire or Cold: the Damage is prevented.",
  ],
  [
    "after rolling Attack by me if count(dice = 6) >= 2: add 1 to Harm",
    "Once the dice are rolled for your Attack, if 2 or more dice show 6: add 1 to Harm.",
  ],
  [
    "after I defeat an enemy: add 1 to my Hit Points if I am not Out",
    "When you defeat an enemy, if you are not Out: add 1 to your Hit Points.",
  ],
  ["before Turn by me: add 1d4 + 1 to my Hit Points", "At the start of your Turn: add 1d4 + 1 to your Hit Points."],
  ["after Round: do Healing on me with Amount = 1", "At the end of each Round: apply 1 Healing to yourself."],
  [
    "after ally becomes Unconscious: give Focused for 2 Turn",
    "When an ally becomes Unconscious: you become Focused for your next 2 Turns.",
  ],
  [
    "before Hit on me if not (Fire or my Speed < 20): stop",
    "Before any Hit to you, if it is not tagged Fire and your Speed is 20 or more: skip the rest of this.",
  ],
  [
    "before Hit on me if not (Fire and Cold): stop",
    "Before any Hit to you, if it is not tagged Fire or is not tagged Cold: skip the rest of this.",
  ],
  [
    "before Hit on me if Fire and (I am Drunk or Amount = 1): stop",
    "Before any Hit to you, if it is tagged Fire and (you are Drunk or Amount is 1): skip the rest of this.",
  ],
  [
    "add 1 to Max Actions if all(Speed > 5 for each ally)",
    "Add 1 to Max Actions while there is no ally whose Speed is 5 or less.",
  ],
  ["add (Max Actions + 1) * 2 to Speed", "Add (Max Actions + 1) × 2 to Speed."],
  ["add 9 - (Max Actions - 1) to Speed", "Add 9 − (Max Actions − 1) to Speed."],
  ["divide Speed by 2 rounded up", "Divide Speed by 2, rounding up."],
  ["before Attack by me: set Harm to 4d6kh3", "Before your Attack: set Harm to 4d6 (keeping the highest 3)."],
  [
    "after rolling Test by me: reroll lowest(dice)",
    "Once the dice are rolled for your Test: reroll the lowest of the dice.",
  ],
])("%s", (line, english) => {
  expect(read("Mine", rules(`extends tiny-dungeon\ntrait Mine:\n  ${line}`))).toEqual([english]);
});

test("a table reads as rows, and an action with all that it inherits", () => {
  const ruleset = rules(
    'extends tiny-dungeon\ntable Omen:\n  roll 1d6\n  on 1, 2: say "Rain."\n  on 3 to 5: give Drunk\n  otherwise: do Save',
  );
  expect(read("Omen", ruleset)).toEqual([
    "Roll 1d6.",
    "On 1 or 2: “Rain.”",
    "On 3 to 5: you become Drunk.",
    "Otherwise: you roll Save.",
  ]);
  expect(read("Attack", ruleset)).toEqual([
    "Counts as a Test.",
    "Costs 1 Action.",
    "The target is an enemy.",
    "Pool starts at 2.",
    "Needs start at 5.",
    "Roll as many d6 as Pool.",
    "The outcome is Success if any die shows at least Needs, and Failure otherwise.",
    "Harm starts at 1.",
    "On Success: apply Hit equal to Harm to the target.",
  ]);
});
