import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { solveFight } from "../../src/analysis/best/best-fight.ts";
import { withoutActions } from "../../src/analysis/best/request.ts";
import { Advisor, fightOdds, odds } from "../../src/analysis/index.ts";
import { fightScene } from "../../src/check/index.ts";
import { linkProgram } from "../../src/codegen/index.ts";
import { rollDice, seededDice } from "../../src/dice/index.ts";
import { drive } from "../../src/vm/index.ts";
import { chancesOf, faultOf, rules } from "../helpers.ts";
import { expectimax } from "./expectimax.ts";

const PLAN = { budget: 500_000, runs: 1, seed: "s", tolerance: 1e-9 };
const dungeon = rules("tiny-dungeon");
const valueOf = (ruleset, sides, best = [1], without = []) =>
  solveFight(
    ruleset.graph,
    withoutActions(ruleset.graph, fightScene(ruleset, { sides }).scene, best, without),
    best,
    PLAN,
  ).value;

// These come from a separate model of Tiny Dungeon, solved by value iteration.
test.each([
  ["Recruit", [1], [], 0.51727016465522],
  ["Recruit", [1], ["Evade"], 0.5114425836004304],
  ["Recruit", [1, 2], [], 0.5112430959157469],
  ["Recruit, Bow, Proficient for Ranged, Quick Shot, Marksman", [1], [], 0.5338664448472337],
])("%s against an Ogre, with sides %j at their best and without %j", (hero, best, without, chance) => {
  expect(valueOf(dungeon, [[hero], ["Ogre"]], best, without)).toBeCloseTo(chance, 10);
});

/** The first player's chance in Pig, by value iteration on Neller and Presser's equations. */
function pigValue(goal) {
  const values = new Float64Array(goal ** 3);
  const at = (mine, theirs, pot) => (mine * goal + theirs) * goal + pot;
  const value = (mine, theirs, pot) => (mine + pot >= goal ? 1 : values[at(mine, theirs, pot)]);
  for (let sweep = 0; sweep < 200; sweep++)
    for (let mine = goal - 1; mine >= 0; mine--)
      for (let theirs = goal - 1; theirs >= 0; theirs--)
        for (let pot = goal - 1 - mine; pot >= 0; pot--) {
          const rolls = [2, 3, 4, 5, 6].reduce((sum, face) => sum + value(mine, theirs, pot + face), 0);
          const rolling = (1 - value(theirs, mine, 0) + rolls) / 6;
          values[at(mine, theirs, pot)] = pot === 0 ? rolling : Math.max(rolling, 1 - value(theirs, mine + pot, 0));
        }
  return values[0];
}

test("Pig to 25 has the value that value iteration gives", () => {
  const pig = rules("pig", "change option Goal: 25");
  expect(valueOf(pig, [["Player"], ["Player"]], [1, 2])).toBeCloseTo(pigValue(25), 10);
});

const DUEL = `extends fights
kind trait
trait Braced
trait Marked
track Life: starts at 2, from 0 to 2
track Edge: starts at 1, from 0 to 1
threshold Down if Life = 0: give Out
event Hurt:
  value Amount: 1
  subtract Amount from target's Life
action Strike:
  target enemy
  value Pool: 1
  roll (Pool)d3
  outcome Hit: any(dice >= 3)
  outcome Miss: otherwise
  on Hit: do Hurt
replace event Turn: pick an action
rule Rockfall:
  after Round:
    roll 1d3
    on 1:
      for each creature: do Hurt on it
tactic Default:
  try Strike preferring random
creature Hero: Mine
creature Imp: Life = 1
trait Mine:
`;
const CHOICES = [
  '  after rolling Strike by me:\n    may "Again":\n      cost 1 Edge\n      reroll dice\n',
  '  after rolling Strike on me:\n    may "Jinx":\n      cost 1 Edge\n      reroll dice showing 3\n',
  "  action Brace: give Braced\n  before Hurt on me if I am Braced:\n    take Braced\n    prevent\n",
  "  action Rest: add 1 to my Edge\n",
  "  action Mend:\n    target me\n    roll 1d2\n    on 2: add 1 to my Life\n",
  "  action Mark:\n    target enemy\n    give Marked to target\n",
  "  action Lunge is a Strike:\n    value Risk: from 0 to 1\n    value Pool: 1 + Risk\n    on Miss: do Hurt on me with Amount = Risk\n",
  '  before Hurt by me:\n    choose "Twist":\n      option "No": stop\n      option "Deep":\n        cost 1 Edge\n        add 1 to Amount\n',
  '  after Strike on me if outcome is Miss:\n    may "Riposte", once per Fight: do Strike by me\n',
  "  before Strike by me:\n    choose Power from 0 to my Edge\n    subtract Power from my Edge\n    add Power to Pool\n",
];
const FOES = [[["Hero"]], [["Imp", "Imp"]]];
const duels = fc.tuple(
  fc.subarray(CHOICES, { minLength: 1, maxLength: 3 }),
  fc.constantFrom(...FOES),
  fc.constantFrom([1], [1, 2]),
);

describe("on invented rules", () => {
  test("best play is that of trying every die and every option in the interpreter", () => {
    let compared = 0;
    const property = fc.property(duels, ([choices, foes, best]) => {
      const ruleset = rules(DUEL + choices.join(""));
      const sides = [["Hero"], ...foes];
      const expected = expectimax(ruleset.graph, fightScene(ruleset, { sides }).scene, best);
      if (expected === undefined) return;
      compared++;
      expect(valueOf(ruleset, sides, best)).toBeCloseTo(expected, 9);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
    expect(compared).toBeGreaterThan(20);
  });

  test("best play beats every tactic, is worth its value when played, and loses by losing an action", async () => {
    const score = (answer) => chancesOf(answer)["side 1"] + (chancesOf(answer).draw ?? 0) / 2;
    const property = fc.asyncProperty(duels, async ([choices, foes]) => {
      const ruleset = rules(DUEL + choices.join(""));
      const sides = [["Hero"], ...foes];
      const best = await fightOdds(ruleset, { sides, best: 1, seed: "1" });
      const value = valueOf(ruleset, sides);
      expect(score(best)).toBeCloseTo(value, 10);
      expect(score(await fightOdds(ruleset, { sides }))).toBeLessThan(value + 1e-10);
      for (const { name, worth } of best.play.actions)
        expect(value - valueOf(ruleset, sides, [1], [name])).toBeCloseTo(worth, 9);
      for (const { name, text } of best.play.tactics) {
        const kept = await fightOdds(rules(DUEL + choices.join(""), text), { sides: [[`Hero, ${name}`], ...foes] });
        expect(chancesOf(kept)["side 1"]).toBeCloseTo(best.play.withTactics, 10);
        expect(score(kept)).toBeLessThan(value + 1e-10);
      }
    });
    await fc.assert(property, { seed: 2, numRuns: 12 });
  });
});

test("a shield is found worth raising, in one line that comes within a point of the best", async () => {
  const answer = await fightOdds(dungeon, {
    sides: [["Recruit, Shield Bearer, Shield"], ["Ogre"]],
    best: 1,
    seed: "1",
  });
  expect(chancesOf(answer)["side 1"]).toBeCloseTo(0.6152498742712508, 10);
  const { how, asWritten, withTactics, tactics, actions, idle } = answer.play;
  expect([how, asWritten.toFixed(3)]).toEqual(["solved", "0.511"]);
  expect(withTactics).toBeGreaterThan(0.605);
  expect(tactics[0].lines[0].text).toMatch(/^try Evade if /);
  const worths = Object.fromEntries(actions.map(({ name, worth }) => [name, worth]));
  expect(worths).toMatchObject({ Focus: 0, Hide: 0 });
  expect(worths.Evade).toBeCloseTo(0.6152498742712508 - 0.5114425836004304, 9);
  expect(worths).not.toHaveProperty("Draw");
  expect(idle.rules.map(({ name }) => name)).not.toContain("Shield Bearer");
});

test("a search finds lines that pay only together, and is never called best", async () => {
  const ruleset = rules(
    `${DUEL}  action Wind Up: give Braced\n  before Strike by me if I am Braced:\n    may "Unleash":\n      take Braced\n      set Pool to 9\n  before Hurt by me if Strike: set Amount to 2\n  answer "Unleash": no\n`.replace(
      "roll 1d3\n    on 1",
      "roll 1d20\n    on 1",
    ),
  );
  const request = { sides: [["Hero"], ["Hero"]], best: 1, seed: "1" };
  const [solved, searched] = [await fightOdds(ruleset, request), await fightOdds(ruleset, { ...request, runs: 4000 })];
  expect([searched.method, searched.play.how, searched.creatures[0].tactic]).toEqual([
    "sampled",
    "searched",
    "Way of Hero",
  ]);
  expect(searched.play.tactics[0].lines.map(({ text }) => text).join("\n")).toMatch(
    /(?=.*try Wind Up)(?=.*answer "Unleash")/s,
  );
  expect(Math.abs(chancesOf(searched)["side 1"] - chancesOf(solved)["side 1"])).toBeLessThan(0.03);
});

test("an answer line cannot change the order of hooks", async () => {
  const sides = (tactic) => [[`Veteran, Berserker, ${tactic}`], ["Ogre"]];
  const ruleset = rules("tiny-dungeon", 'tactic Plain:\n  answer "Rage": yes\ntactic Sly:\n  answer "Rage": Pool > 0');
  const [plain, sly] = [
    await fightOdds(ruleset, { sides: sides("Plain") }),
    await fightOdds(ruleset, { sides: sides("Sly") }),
  ];
  expect(chancesOf(sly)["side 1"]).toBeCloseTo(chancesOf(plain)["side 1"], 12);
});

describe("a roll at its best", () => {
  const again = rules(
    'test Again:\n  roll 1d20\n  may "Again": reroll dice\n  value Total: sum(dice)\n  outcome High: Total > 15\n  outcome Low: otherwise',
  );

  test("rerolls with the die in view", () => {
    // Half the time 11 to 20 is kept, for 15.5, and otherwise the new die gives 10.5.
    const answer = odds(again, { what: "Again", of: "Total", best: true });
    expect([answer.method, answer.meanFraction, answer.play.asWritten]).toEqual(["exact", "13", expect.closeTo(10.5)]);
    expect(answer.play.tactics[0].lines.map(({ text }) => text)).toEqual(['answer "Again": sum(dice) <= 10']);
  });

  test("counts yes as 1", () => {
    expect(odds(again, { what: "Again", of: "outcome is High", best: true }).outcomes[0].fraction).toBe("7/16");
  });

  test("needs a number", () => {
    expect(faultOf(() => odds(again, { what: "Again", best: true })).code).toBe("not-a-measure");
  });
});

test.each([
  [{ best: "all", sides: [["Rat"], ["Rat"], ["Rat"]] }, /3 sides/],
  [{ best: 3 }, /no side 3/],
  [{ best: 1, without: ["Evad"] }, /no action called Evad/],
  [{ without: ["Evade"] }, /Who is to do without/],
])("%j is refused", async (request, message) => {
  await expect(fightOdds(dungeon, { sides: [["Rat"], ["Rat"]], ...request })).rejects.toThrow(message);
});

test("a sampled answer names what made it large", async () => {
  const answer = await fightOdds(rules(`${DUEL}replace event Line Up: order by random\n`), {
    sides: [["3 Hero"], ["3 Hero"]],
    budget: 50,
    seed: "1",
  });
  expect(answer.tooLarge).toBe(
    "It is too large to solve: Life can stand in 729 ways and 6 creatures can take their turns in 720 orders.",
  );
});

test("the best of a hint's chances is the fight's value, and a large fight is rolled out", () => {
  const hintFor = (ruleset, sides) => {
    const program = linkProgram(ruleset.graph, fightScene(ruleset, { sides }).scene);
    const machine = Object.assign(program.start(), { asks: (_, who) => who === 1 });
    const dice = seededDice("1");
    const { options } = drive(machine, {
      roll: (request) => request.accept(rollDice(request.dice, dice)),
      round: (request) => request.proceed(),
      choice: (request) => request,
    });
    return { options, ...new Advisor(program).advise(machine, "1") };
  };
  const ruleset = rules(
    (DUEL + CHOICES[0] + CHOICES[2]).replace(
      "for each creature: do Hurt on it",
      "for each creature where Mine: do Hurt on it",
    ),
  );
  const sides = [["Hero"], ["Imp, Life = 2"]];
  const small = hintFor(ruleset, sides);
  expect([small.how, small.options]).toEqual(["solved", ["Strike on Imp", "Brace", "Pass"]]);
  expect(small.chances[small.best].chance).toBeCloseTo(
    expectimax(ruleset.graph, fightScene(ruleset, { sides }).scene, [1]),
    9,
  );
  const large = hintFor(ruleset, [["6 Hero"], ["9 Imp"]]);
  expect([large.how, large.method, large.chances.length]).toEqual(["rolled out", "sampled", large.options.length]);
});

test("a found tactic can wait for a round, in words that the rules take", async () => {
  const text = `extends fights
track Life: 1
track Moves: starts at 1, refills each Turn
threshold Down if Life = 0: give Out
action Shoot, once:
  target enemy
  cost 1 Moves
  roll 1d6
  if dice <= (5 if round >= 3 otherwise 1): set target's Life to 0
rule Dusk: after Round if round >= 4: for each hero: give Out to it
creature Ada
creature Post:
  before Shoot by me: require no
action Wait: cost 1 Moves
tactic Default: try Wait`;
  const { play } = await fightOdds(rules(text), { sides: [["Ada"], ["Post"]], best: 1, seed: "1" });
  const [tactic] = play.tactics;
  const kept = await fightOdds(rules(text, tactic.text), { sides: [[`Ada, ${tactic.name}`], ["Post"]] });
  expect(tactic.text).toMatch(/if round >/);
  expect(chancesOf(kept)["side 1"]).toBeCloseTo(5 / 6, 10);
});
