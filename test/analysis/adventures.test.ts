import { expect, test } from "vitest";
import { seedOfRun } from "../../src/analysis/evaluator.ts";
import { fightOdds } from "../../src/analysis/index.ts";
import { fight } from "../../src/play/index.ts";
import { chancesOf, faultOf, rules, told } from "../helpers.ts";

const dungeon = rules("tiny-dungeon");

// These come from a separate model of Tiny Dungeon.
test.each([
  [["Veteran"], ["Bandit"], [["Bandit"], ["Wolf"]], 0.5963021596705474],
  [["Recruit, Diehard"], ["Wolf"], [["Wolf"]], 0.5609144353747417],
  [["Recruit"], ["Ogre", "0 Wolf"], [], 0.5114425836004354],
])("%j against %j and then %j", async (party, foes, next, chance) => {
  const answer = await fightOdds(dungeon, { sides: [party, foes], next });
  expect(answer.method).toBe("exact");
  expect(chancesOf(answer)["side 1"]).toBeCloseTo(chance, 10);
});

test("what is left after a fight can be read", async () => {
  const { of } = await fightOdds(dungeon, { sides: [["Veteran"], ["Ogre"]], of: "Veteran's Hit Points" });
  expect(of.mean).toBeCloseTo(1.8285564944412487, 10);
});

// Ada always strikes first and always fells an Imp, so with two Imps she takes one blow, on a 1 in 2.
const GAME = `extends fights
track Life: starts at 2, from 0 to 2
track Rival: a creature
track Pluck, shared by side: 1
threshold Down if Life = 0: give Out
replace event Turn: pick an action
action Strike:
  target enemy
  set my Rival to target
  roll 1d2
  subtract 1 from target's Life if I am a hero or dice = 2
event Rest: add 1 to my Life
table Pit:
  roll 1d4
  on 1: subtract 1 from my Life
  on 2 to 4: say "Nothing."
creature Ada
creature Imp: Life = 1
encounter Nest: Ada vs 2 Imp
adventure Cellar:
  party: Ada
  do Nest
  do Pit
  fight 1d2 Imp
`;
const game = rules(GAME);

test("an adventure says where the party falls, and what it has left", async () => {
  const answer = await fightOdds(game, { encounter: "Cellar", of: "count(heroes)" });
  // After the Nest she has 1 Life in 1/2. The Pit kills 1/8 and leaves 1/2 at 1 Life, of whom 1/4 then fall.
  expect(chancesOf(answer)).toEqual({ "side 1": 0.75, "side 2": 0.25 });
  expect(answer.stages.map(({ name, reached, falls }) => [name, reached.chance, falls.chance])).toEqual([
    ["Nest", 1, 0],
    ["Pit", 1, 0.125],
    ["Fight 1d2 Imp", 0.875, 0.125],
  ]);
  expect(answer.stages[0].after).toEqual({ standing: 1, tracks: [{ name: "Life", creature: "Ada", mean: 1.5 }] });
  expect(answer.stages[1].after.tracks[0].mean).toBeCloseTo(10 / 7);
  expect(answer.of.mean).toBe(0.75);
});

test("sampled, an adventure ends as it does when played with each run's seed", async () => {
  const runs = 2500;
  const answer = await fightOdds(game, { encounter: "Cellar", runs, seed: "s" });
  expect(answer.stages[1].after.tracks[0].mean).toBeCloseTo(10 / 7, 1);
  expect(answer.stages[2].falls.chance).toBeCloseTo(0.125, 1);
  const few = await fightOdds(game, { encounter: "Cellar", runs: 60, seed: "s" });
  const played = Array.from({ length: 60 }, (_, run) =>
    fight(game, { encounter: "Cellar", seed: seedOfRun("s", run) }),
  );
  expect(chancesOf(few)["side 1"]).toBe(played.filter(({ result }) => result === "side 1").length / 60);
});

test("a stage may be foes, an encounter, a rest or an adventure, and any party can go", async () => {
  const chance = async (request) =>
    chancesOf(await fightOdds(game, { sides: [["Ada"], ["2 Imp"]], ...request }))["side 1"];
  expect(await chance({ next: [["Nest"]] })).toBe(0.75);
  expect(await chance({ next: [["Rest"], ["Imp", "Imp"]] })).toBe(1);
  expect(await chance({ next: [["Rest"], ["Cellar"]] })).toBe(0.75);
  expect(await chance({ sides: [["Ada, Life = 1"], ["Cellar"]] })).toBe((1 / 2) * (3 / 4) * (3 / 4));
});

test("the beaten leave no trace, and new foes have a pool of their own", () => {
  const ruleset = rules(
    GAME,
    "rule Tally:\n  before Turn by foe:\n    say \"Pluck {actor's Pluck}\"\n    set actor's Pluck to 0",
  );
  const played = fight(ruleset, { encounter: "Cellar", dice: [1, 1, 1, 2, 2, 1, 1, 1], of: "Ada's Rival is none" });
  expect([played.of, played.creatures.map(({ name }) => name)]).toEqual([true, ["Ada"]]);
  expect(told(played).filter((line) => line.includes("Pluck 1 |"))).toHaveLength(2);
});

test("a fight cannot start inside a fight, and a foe who has left cannot be read", () => {
  const nested = rules(GAME, "rule Worse:\n  after Strike: do Nest");
  expect(faultOf(() => fight(nested, { encounter: "Nest" })).code).toBe("fight-in-fight");
  expect(faultOf(() => fight(game, { sides: [["Ada"], ["Imp"]], next: [["Imp"]], of: "Imp's Life" })).message).toMatch(
    /left/,
  );
});

test("more foes than a scene can hold may be beaten in a row, as each leaves", () => {
  const long = rules(GAME, "adventure Siege:\n  party: Ada\n  repeat 600 times: fight Imp");
  const played = fight(long, { encounter: "Siege", seed: "1" });
  expect([played.result, played.rounds, played.creatures.length]).toEqual(["side 1", 600, 1]);
});

test("a runaway summon is blamed on its own line", () => {
  const breeding = rules(GAME, "rule Breeding:\n  before Turn by foe: summon 9 Imp\nreplace action Strike: stop");
  const { code, span } = faultOf(() => fight(breeding, { encounter: "Nest", seed: "1" }));
  expect([code, span.file, span.line]).toEqual(["limit-creatures", "mine.rules", 2]);
});
