// Each way of skipping work, against doing it in full.
import { expect, test } from "vitest";
import { Evaluator } from "../../src/analysis/evaluator.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { odds } from "../../src/analysis/odds.ts";
import { affordablePlan, affordableRuns } from "../../src/analysis/size.ts";
import { sweep } from "../../src/analysis/sweep/sweep.ts";
import { fightScene } from "../../src/check/index.ts";
import { seededDice } from "../../src/dice/index.ts";
import { Census, ExactSolver, FLOATS } from "../../src/odds/index.ts";
import { fight } from "../../src/play/results.ts";
import { findBundled } from "../../src/rules/bundled.ts";
import { rules, told } from "../helpers.ts";

const PLAN = { budget: 1_000_000, runs: 1, seed: "s", tolerance: 1e-9 };
const game = rules("tiny-dungeon");
const evaluatorOf = (sides) =>
  new Evaluator({ graph: game.graph, scene: fightScene(game, { sides }).scene, ending: "falls" }, PLAN);

/** A condition on each `try` has every target looked at, and one on each gift of Out has it worked out by formula. */
function withoutShortcuts(name) {
  const { text } = findBundled(name);
  const plain = text
    .replace(/^( +try (?:(?! if ).)*?)( preferring .*)?$/gm, "$1 if yes$2")
    .replace(/^( +give Out)$/gm, "$1 if yes");
  expect(plain).not.toBe(text);
  return rules({ name: "plain.rules", text: plain });
}

test.each(["tiny-dungeon", "d2", "notequest", "drnd"])(
  "%s: trying the preferred target first, and flattening Out, change no fight",
  (name) => {
    const [quick, plain] = [rules(name), withoutShortcuts(name)];
    for (const { name: encounter } of quick.graph.encounters)
      for (const seed of ["1", "2", "3"])
        expect(told(fight(quick, { encounter, seed }))).toEqual(told(fight(plain, { encounter, seed })));
  },
);

test("a preferred target that may not be attacked is passed over", () => {
  const warded = rules("tiny-dungeon", 'trait Warded:\n  before Attack on me: require no, "Warded."');
  const lines = told(fight(warded, { sides: [["Ogre"], ["Rat, Warded", "Wolf"]], seed: "1" }));
  expect(lines.find((line) => line.includes("Ogre: Attack"))).toContain("on Wolf");
});

test("the census of a uniform population is near its size", () => {
  const census = new Census();
  const dice = seededDice("1");
  for (let draw = 0; draw < 5000; draw++) census.see("tree", Int32Array.of(dice.side(300), dice.side(300)), 2);
  expect(census.estimate / 90_000).toBeCloseTo(1, 0.4);
});

test("a fight that the census gives up on is too large in full, and one that it lets through is solved", () => {
  const large = evaluatorOf([["Veteran"], ["5 Bandit"]]);
  expect(large.solve()).toBeUndefined();
  expect(large.solver.chain.size).toBeLessThan(60_000);
  expect(new ExactSolver(large.recorder, FLOATS).solve(PLAN.budget, PLAN.tolerance)).toBeUndefined();
  expect(evaluatorOf([["Veteran"], ["4 Bandit"]]).solve()).toBeDefined();
});

test("a large fight gets fewer runs by default, and as many as are asked for", async () => {
  const sides = [["50 Veteran"], ["50 Ogre"]];
  expect(affordableRuns(game.graph, fightScene(game, { sides }).scene, 20_000)).toBeLessThan(1000);
  expect(affordableRuns(game.graph, fightScene(game, { encounter: "Wolf Pack" }).scene, 20_000)).toBe(20_000);
  const fights = [{ graph: game.graph, scene: fightScene(game, { sides }).scene }];
  expect(affordablePlan({ ...PLAN, runs: 10_000 }, fights, 4).runs).toBeLessThan(250);
  expect(affordablePlan({ ...PLAN, runs: 10_000, budget: 0 }, fights, 4).runs).toBe(10_000);
  expect((await fightOdds(game, { sides, runs: 3, seed: "1" })).runs).toBe(3);
});

/** Each maximum moves in another way. With `count(creatures)` in it, nothing is known of what moves it. */
const boundedBy = (more) => `extends tiny-dungeon
track Grit: starts at 2, from 0 to 4
stat Max Wind: my Grit + 1${more}
track Wind: starts at 9, from 0 to Max Wind
threshold Shaken if Grit = 0: subtract 2 from Max Hit Points
condition Hale: add 3 to Max Hit Points
change stat Max Hit Points: 1
change track Hit Points: starts at Max Hit Points, from 0 to Max Hit Points${more}
rule Wear:
  after Damage:
    subtract 1 from target's Grit
    add 2 to actor's Wind
    give Hale to actor until actor's next Turn starts
    add 2 to actor's Hit Points if actor's Wind > 1
  before Round:
    for each creature where its Wind < 2: add 3 to its Grit
`;

test("a bound is looked at whenever it can have moved", () => {
  const [quick, plain] = ["", " + 0 * count(creatures even if Out)"].map((more) => rules(boundedBy(more)));
  for (const seed of ["1", "2", "3", "4"]) {
    const lines = told(fight(quick, { sides: [["Brun"], ["Ogre", "Wolf"]], seed }));
    expect(lines).toEqual(told(fight(plain, { sides: [["Brun"], ["Ogre", "Wolf"]], seed })));
    expect(lines.join()).toMatch(/Wind 3 → 2/);
  }
});

test.each([
  ["no rule reads the maximum", ""],
  [
    "healing reads it",
    "rule Knit: after Turn if actor is not Out and actor's Hit Points = 1: add 2 to actor's Hit Points",
  ],
  ["some fights never end", "rule Wall: before Damage if target's Armour > 1 or actor's Armour > 1: prevent"],
])("rows that share a chain are the fights by themselves, where %s", async (_, rule) => {
  const ruleset = rules(`extends tiny-dungeon
stat Armour: 0
stat Lore: 0
rule Armoured: before Attack: add target's Armour / 2 to Needs
creature Beast:
  choose Armour from 0 to 2
  choose Lore from 0 to 1
  choose Max Hit Points from 1 to 4
${rule}`);
  const { rows } = await sweep(ruleset, { sides: [["Recruit"], ["Beast"]] });
  expect(rows).toHaveLength(24);
  for (const { values, mean, stalemate } of rows) {
    const beast = `Armour = ${values[0]}, Max Hit Points = ${values[2]}`;
    const { outcomes } = await fightOdds(ruleset, { sides: [["Recruit"], [beast]] });
    expect(mean).toBeCloseTo(outcomes[0].chance, 10);
    expect(stalemate).toBeCloseTo(outcomes.find(({ value }) => value === "stalemate")?.chance ?? 0, 10);
  }
});

test("a table of a roll's sets is made again when a value in it changes", () => {
  const ruleset = rules(`test Group:
  roll Extra: 1d3
  let Bonus = sum(Extra)
  roll 3d2
  value Result: highest(count(it) * Bonus for each set in dice)`);
  // The largest set of 3d2 is 3 dice in 2 ways of 8, and otherwise 2. The bonus averages 2.
  expect(odds(ruleset, { what: "Group", of: "Result" }).meanFraction).toBe("9/2");
});
