// The bundled tactics must not throw away what a rule gives. The figures come from the small model below, or from solved play.
import { expect, test } from "vitest";
import { fightOdds, odds } from "../../src/analysis/index.ts";
import { solveFight } from "../../src/analysis/best/best-fight.ts";
import { fightScene } from "../../src/check/index.ts";
import { chancesOf, rules } from "../helpers.ts";

const dungeon = rules("tiny-dungeon");
const twoTries = (p) => [(1 - p) ** 2, 2 * p * (1 - p), p ** 2];
/** 2d6 is at least as high as another 2d6. */
const GOES_FIRST = 721 / 1296;

/** A Recruit against an Ogre. A turn is the chance of dealing 0, 1 and 2, and `heroTurn` is given the Ogre's Hit Points. */
function duel(heroTurn, ogreTurn, openingOgreTurn = ogreTurn) {
  const known = new Map();
  function winning(mine, theirs) {
    if (mine <= 0) return 0;
    if (!known.has(`${mine} ${theirs}`)) {
      let total = 0;
      heroTurn(theirs).forEach((p, dealt) =>
        ogreTurn.forEach((q, taken) => {
          if (dealt + taken > 0) total += p * q * (dealt >= theirs ? 1 : winning(mine - taken, theirs - dealt));
        }),
      );
      known.set(`${mine} ${theirs}`, total / (1 - heroTurn(theirs)[0] * ogreTurn[0]));
    }
    return known.get(`${mine} ${theirs}`);
  }
  const second = openingOgreTurn.reduce((sum, q, taken) => sum + q * winning(6 - taken, 6), 0);
  return GOES_FIRST * winning(6, 6) + (1 - GOES_FIRST) * second;
}

const wins = async (hero, options = []) =>
  chancesOf(await fightOdds(dungeon, { sides: [[hero], ["Ogre"]], options }))["side 1"];

test("a Marksman with Quick Shot takes aim only for the last Hit Point", async () => {
  const expected = duel((theirs) => (theirs === 1 ? [1 / 9, 8 / 9] : twoTries(5 / 9)), twoTries(5 / 9));
  expect(await wins("Recruit, Bow, Proficient for Ranged, Quick Shot, Marksman")).toBeCloseTo(expected, 10);
  expect(expected).toBeGreaterThan(await wins("Recruit, Bow, Proficient for Ranged, Quick Shot"));
});

test("the Action that a heavy blow leaves is spent on Evade", async () => {
  const expected = duel(() => [4 / 9, 0, 5 / 9], twoTries(10 / 27), twoTries(5 / 9));
  expect(await wins("Recruit, Spear, Proficient for Heavy Melee", ["Heavy Blows = yes"])).toBeCloseTo(expected, 10);
});

test.each([
  ["Disadvantage", 2 * (1 / 3)],
  ["Enchanted", 2 * (19 / 27)],
  [undefined, 19 / 27],
])("a Berserker with a mastered weapon rages when it costs no dice: with %s", (tags, harm) => {
  const request = { what: "Attack", by: "Veteran, Berserker", on: "Ogre", with: tags, of: "6 - target's Hit Points" };
  expect(odds(dungeon, request).mean).toBeCloseTo(harm, 12);
});

test.each([
  ["d2", "Bede", "Storm Imp", 0.02],
  ["notequest", "Delver, Uses for Fireball = 1", "Minotaur", 0.03],
  ["drnd", "Hrolf, Fate Points = 1", "Giant Spider", 0.02],
  ["drnd", "Dagna, Fate Points = 2", "Ogre", 0.04],
])("in %s, %s against %s plays nearly as well as can be", async (game, hero, foe, gap) => {
  const ruleset = rules(game);
  const sides = [[hero], [foe]];
  const plan = { budget: 500_000, runs: 1, seed: "1", tolerance: 1e-9 };
  const best = solveFight(ruleset.graph, fightScene(ruleset, { sides }).scene, [1], plan).value;
  expect(chancesOf(await fightOdds(ruleset, { sides }))["side 1"]).toBeGreaterThan(best - gap);
});
