import { expect, test } from "vitest";
import { Table } from "../../src/table/table.ts";
import { faultOf, rules } from "../helpers.ts";
import { creature, features, make, played, prompt, tiny, tinyWith, track } from "./helpers.ts";

const FIRST = [
  [6, 6],
  [1, 1],
];
const duel = (ruleset, hero, ...moves) =>
  played(ruleset, { sides: [[hero], ["Ogre"]], realDice: true }, ...FIRST, ...moves);
const where = (table) => [table.view().round, prompt(table).who];
const refusalOf = (table, action) => prompt(table).actions.find(({ name }) => name === action).refusal;

test("a house rule holds from the same turn of the same round, and can be undone", () => {
  const table = duel(tiny, "Recruit", "Pass", "Pass", "Attack", [6, 6]);
  const before = table.view();
  expect(table.swap(tinyWith("change action Attack:\n  value Harm: 3"))).toEqual([]);
  expect([...where(table), track(table, "Recruit", "Actions")]).toEqual([2, "Recruit", 1]);
  const swapped = table.save();
  expect(track(make(table, "Attack", [6, 6]), "Ogre", "Hit Points")).toBe(2);
  const resumed = Table.resume(swapped);
  resumed.undo();
  expect(resumed.view()).toEqual(before);
  expect(track(make(resumed, "Attack", [6, 6]), "Ogre", "Hit Points")).toBe(4);
});

test("an edit to a creature reaches it, and what no longer fits is listed before anything changes", () => {
  const table = duel(tiny, "Recruit");
  const frail = tinyWith("change creature Ogre: Max Hit Points = 4, Lucky");
  expect(table.swap(frail, { preview: true })).toEqual(["Hit Points must change to fit (Ogre: 6 → 4)."]);
  expect(track(table, "Ogre", "Hit Points")).toBe(6);
  table.swap(frail);
  expect([track(table, "Ogre", "Hit Points"), features(table, "Ogre").includes("Lucky")]).toEqual([4, true]);
});

test("a swap straight after another gives back what that one lost", () => {
  const table = duel(tiny, "Recruit, Tough");
  expect(table.swap(tinyWith("remove trait Tough"))).toContain("There is no Tough now (Recruit).");
  expect(table.swap(tiny)).toEqual([]);
  expect(features(table, "Recruit")).toContain("Tough");
});

test("a timed feature keeps its time, even if no rule would now give it so", () => {
  const slowing = "condition Slow\naction Hex:\n  target enemy\n  cost 1 Actions\n";
  const table = duel(tinyWith(`${slowing}  give Slow to target for 2 Turn`), "Recruit", "Hex", "Pass", "Pass");
  expect(table.swap(tinyWith("condition Slow"))).toEqual([]);
  expect(features(make(table, "Pass"), "Ogre")).toContain("Slow");
  expect(features(make(table, "Pass"), "Ogre")).not.toContain("Slow");
});

test("uses stay spent, and a free action picked, whatever else is added", () => {
  const actions = 'action Shout, once per Day:\n  cost 1 Actions\naction Wink:\n  say "A wink."';
  const table = duel(tinyWith(actions), "Recruit", "Shout", "Wink");
  table.swap(tinyWith(`action Sing, once per Day:\n  cost 1 Actions\n${actions}`));
  expect(["Sing", "Shout", "Wink"].map((action) => refusalOf(table, action))).toEqual([
    undefined,
    "already used this Day",
    "it costs nothing, so it is picked only once",
  ]);
  expect(table.swap(rules(`extends tiny-dungeon\n${actions}`, "rename action Shout to Roar"))).toEqual([]);
  expect(refusalOf(table, "Roar")).toBe("already used this Day");
  expect(table.swap(tiny)).toEqual(["The uses of Shout are no longer counted (Recruit)."]);
});

test("a renamed track or feature is still found", () => {
  const table = duel(tiny, "Recruit", "Attack", [6, 6], "Evade");
  expect(table.swap(tinyWith("rename track Hit Points to Grit\nrename condition Evading to Ducking"))).toEqual([]);
  expect([track(table, "Ogre", "Grit"), features(table, "Recruit").includes("Ducking")]).toEqual([5, true]);
});

test("one who was summoned stays, in its place", () => {
  const table = played(rules("notequest"), { sides: [["Delver"], ["Brute, Horde"]], realDice: true }, "Attack", [1]);
  expect(table.swap(rules("notequest-evolved"))).toEqual([]);
  expect(table.view().creatures.map(({ name, side }) => `${name} ${side}`)).toEqual(["Delver 1", "Brute 2", "Orc 2"]);
  expect(where(table)).toEqual([1, "Brute"]);
});

test("turns are interleaved from the middle of a round, and back", () => {
  const table = duel(tiny, "Recruit", "Pass");
  table.swap(rules("interleaved-turns"));
  expect(where(make(table, "Evade"))).toEqual([1, "Recruit"]);
  expect(where(make(table, "Pass"))).toEqual([1, "Ogre"]);
  expect(table.swap(tiny)).toEqual([]);
  expect(where(make(table, "Evade"))).toEqual([2, "Recruit"]);
});

test("what the start of a turn did is not done again", () => {
  const bleeding = tinyWith("rule Bleeding:\n  before Turn: subtract 3 from actor's Hit Points");
  const table = duel(bleeding, "Recruit");
  expect(table.swap(bleeding)).toEqual([]);
  expect([...where(table), track(table, "Recruit", "Hit Points")]).toEqual([1, "Recruit", 3]);
});

test("if the new rules give the creature no turn, that is said, and the next one goes", () => {
  const table = duel(tiny, "Recruit");
  const skipping = tinyWith(
    'rule Stunning:\n  instead of Turn if actor\'s Max Hit Points = 6 and actor is Adventurer: say "No."',
  );
  expect(table.swap(skipping)).toEqual(["Recruit has no turn here now, so Ogre goes next."]);
  expect(where(table)).toEqual([1, "Ogre"]);
});

test("a fight of so many rounds still has only so many", () => {
  const short = tinyWith("replace event Fight:\n  do Line Up\n  repeat 2 times: do Round");
  const table = duel(short, "Recruit", "Pass", "Pass");
  table.swap(short);
  expect(prompt(make(table, "Pass", "Pass"))).toMatchObject({ kind: "rest", result: "stalemate" });
});

test("an option changes by a swap, and one that the rules lack is listed", () => {
  const table = duel(tiny, "Recruit, Spear");
  table.swap(tiny, { options: ["Heavy Blows = yes"] });
  expect(track(make(table, "Attack", [6]), "Ogre", "Hit Points")).toBe(4);
  expect(table.swap(rules("d2"))).toContain("The option Heavy Blows = yes cannot be set now.");
});

test("under another game, creatures keep the names that it knows", () => {
  const table = duel(tiny, "Brun", "Pass", "Attack", [6], { do: "roll" });
  const hurt = track(table, "Brun", "Hit Points");
  const lost = table.swap(rules("notequest"));
  expect(lost).toEqual([expect.stringMatching(/^There is no .*Cleave.* now \(Brun\)/)]);
  expect([features(table, "Brun").includes("Dwarf"), track(table, "Brun", "Hit Points")]).toEqual([true, hurt]);
  expect(where(table)).toEqual([1, "Ogre"]);
  expect(prompt(make(table, { do: "finish" })).result).toMatch(/^side/);
});

const GAMES = ["tiny-dungeon", "d2", "notequest", "notequest-evolved", "drnd"].map(
  (name) => [name, rules(name)] as const,
);

test.each(GAMES)("a fight of %s goes on under every game, and is saved and resumed so", (_name, first) => {
  for (const [, second] of GAMES) {
    const table = played(first, { encounter: first.graph.encounters[1].name }, { do: "step" });
    const names = table.view().creatures.map(({ name }) => name);
    table.swap(second);
    expect(table.view().creatures.map(({ name }) => name)).toEqual(names);
    if (prompt(table).kind !== "rest") make(table, { do: "finish" });
    expect(Table.resume(table.save()).view()).toEqual(table.view());
  }
});

test.each([
  ["no-fight", rules("fate-dice")],
  ["limit-steps", tinyWith('rule Loop:\n  before Turn:\n    repeat until actor\'s Hit Points < 0: say "Again."')],
])("rules that cannot be played (%s) never replace working ones", (code, ruleset) => {
  const table = duel(tiny, "Recruit", "Evade");
  const before = table.view();
  expect(faultOf(() => table.swap(ruleset)).code).toBe(code);
  expect(table.view()).toEqual(before);
  expect(creature(make(table, "Pass"), "Ogre").out).toBe(false);
});

test("a swap waits for the action under way", () => {
  expect(faultOf(() => duel(tiny, "Recruit", "Attack").swap(tiny)).code).toBe("not-now");
});

test("a rule that is swapped in reads the round that the fight has reached, and so does a test", () => {
  const from = (round) => tinyWith(`rule Late: before Attack by hero if round >= ${round}: add 1 to Harm`);
  const table = duel(from(1), "Recruit", ...Array(6).fill("Pass"));
  const harm = (...moves) => {
    const before = track(table, "Ogre", "Hit Points");
    return before - track(make(table, ...moves), "Ogre", "Hit Points");
  };
  expect(where(table)).toEqual([4, "Recruit"]);
  expect([table.swap(from(4)), harm("Attack", [6, 6])]).toEqual([[], 2]);
  expect([table.swap(tiny), table.swap(from(5)), harm("Attack", [6, 6])]).toEqual([[], [], 1]);
  expect(where(table)).toEqual([4, "Ogre"]);
  make(table, "Pass");
  expect(harm({ do: "test", what: "Attack", by: "Recruit", on: "Ogre" }, [6, 6])).toBe(2);
});
