// Rules come from strangers. `bench/scale.mjs` measures how soon these are refused.
import { describe, expect, test } from "vitest";
import { fightScene, rollScene } from "../src/check/index.ts";
import { linkProgram } from "../src/codegen/program.ts";
import { seededDice } from "../src/dice/sources.ts";
import { Playthrough } from "../src/play/playthrough.ts";
import { fight, roll } from "../src/play/results.ts";
import { faultOf, rolled, rules } from "./helpers.ts";
import { RUNAWAYS } from "./runaways.mjs";

test.each(RUNAWAYS)("$title is refused, naming the cause", ({ text, what = "Go", says }) => {
  const { message } = faultOf(() => roll(rules(text), { what, seed: "1" }));
  expect(message).toMatch(says);
});

test("the limits themselves are allowed", () => {
  expect(rolled(`${"(".repeat(100)}1${")".repeat(100)}`)).toBe(1);
  expect(roll(rules(), { what: "count(10000d6 >= 1)", seed: "1" }).result).toBe(10_000);
  expect(fight(rules("tiny-dungeon"), { sides: [["250 Rat"], ["250 Rat"]], seed: "1" }).ending).toBe("finished");
  expect(faultOf(() => fight(rules("tiny-dungeon"), { sides: [["250 Rat"], ["251 Rat"]] })).code).toBe(
    "limit-creatures",
  );
});

test("a fight that changes for ever stops at the limit of rounds", () => {
  const endless = rules("extends fights\ntrack Age: 0\nrule Time:\n  before Turn: add 1 to actor's Age");
  expect(fight(endless, { sides: [["Age = 0"], ["Age = 0"]], seed: "1" })).toMatchObject({
    result: "stalemate",
    ending: "out of rounds",
    rounds: 1000,
  });
});

test("the names of JavaScript's own things are only names", () => {
  const text =
    'kind constructor\nconstructor [__proto__]: add 1 to [toString]\ntrack [hasOwnProperty]: 0\nstat [toString]: 2\nevent [valueOf]: say "${process.exit()}"';
  expect(faultOf(() => rules(text)).code).toBe("stray-sign");
  expect(
    roll(rules(text.replace("{process.exit()}", "")), {
      what: "[valueOf]",
      by: "[__proto__]",
      of: "actor's [toString]",
    }).result,
  ).toBe(3);
});

describe("an action that fails leaves the game as it was", () => {
  const ruleset = rules(
    "extends fights\ntrack Count: 0\ntrack Actions: starts at 1, refills each Turn\naction Tally:\n  target enemy\n  cost 1 Actions\n  add 1 to my Count\n  add 6 / (3 - my Count) to target's Actions",
  );
  const countsAfter = ({ scene }) => {
    const game = new Playthrough(linkProgram(ruleset.graph, scene), seededDice("1"));
    expect(faultOf(() => game.play()).code).toBe("divide-by-zero");
    return ["Count", "Actions"].map((name) => game.program.stats.stat(name)(game.machine, 1, 0));
  };

  test("in a roll", () => {
    expect(countsAfter(rollScene(ruleset, { what: "Tally", by: "Count = 2" }))).toEqual([2, 1]);
  });

  test("in a fight, where the actions before it stand", () => {
    expect(countsAfter(fightScene(ruleset, { sides: [["Count = 0"], ["Count = -9"]] }))).toEqual([2, 1]);
  });
});
