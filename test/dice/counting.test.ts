import fc from "fast-check";
import Fraction from "fraction.js";
import { describe, expect, test } from "vitest";
import { odds } from "../../src/analysis/odds.ts";
import { rollScene } from "../../src/check/requests/scenes.ts";
import { linkProgram } from "../../src/codegen/program.ts";
import { countByListing, countWays, dieMadeOf } from "../../src/dice/counting/count.ts";
import { drawFrom, handOf, pileOfDeck } from "../../src/dice/cards.ts";
import { ceilingOf, sumOf, sumOfHighest } from "../../src/dice/counting/sums.ts";
import { mapped } from "../../src/dice/counting/ways.ts";
import { dieByDie } from "../../src/dice/counting/die-by-die.ts";
import { faceByFace } from "../../src/dice/counting/face-by-face.ts";
import { facesWhere, FATE, plainDie } from "../../src/dice/dice.ts";
import { answerOf, FIRST_LAZY_ROLL, keyOfPart } from "../../src/dice/readings.ts";
import { rollDice } from "../../src/dice/rolling.ts";
import { fractionText, reduced as lowest } from "../../src/odds/exact/fractions.ts";
import { Playthrough } from "../../src/play/playthrough.ts";
import { chancesOf, exactOdds, faultOf, rules } from "../helpers.ts";
import { asFractions, everyWay, totalOf } from "../odds/brute.ts";

const plain = rules();
const fractionsOf = ({ ways, outOf }) =>
  Object.fromEntries([...ways].map(([answers, count]) => [answers, reduced(count, outOf)]));
const divisor = (a, b) => (b ? divisor(b, a % b) : a);
const reduced = (n, d) => (n === d ? "1" : `${n / divisor(n, d)}/${d / divisor(n, d)}`);

describe("each way of counting agrees with rolling every die every way", () => {
  const comparison = fc.constantFrom("=", "<", "<=", ">", ">=");
  const faces = fc.tuple(comparison, fc.integer({ min: 0, max: 3 })).map(([sign, to]) => facesWhere(sign, to));
  const die = fc.constantFrom(
    plainDie(2),
    plainDie(3),
    plainDie(4),
    FATE,
    { name: "dOdd", sides: 4, faces: [0, 2, 2, 7] },
    dieMadeOf("dMade", {
      die: plainDie(2),
      down: [],
      toRoll: 1,
      treatments: [{ word: "ro", count: 0, faces: [[1, 1]] }],
    }),
    { name: "dMarks", sides: 3, faces: [1, 2, 3], symbols: [[], ["Hit"], ["Hit", "Hit"]] },
  );
  const treatment = fc.oneof(
    {
      weight: 2,
      arbitrary: fc.record({
        word: fc.constantFrom("kh", "kl", "dh", "dl"),
        count: fc.integer({ min: 0, max: 3 }),
        faces: fc.constant([]),
      }),
    },
    fc.record({ word: fc.constantFrom("ro", "!o", "cs"), count: fc.constant(0), faces }),
  );
  const pool = (most) =>
    fc.record({
      die,
      down: fc.constantFrom([], [], [], [1]),
      toRoll: fc.integer({ min: 0, max: most }),
      treatments: fc.array(treatment, { maxLength: 2 }),
    });
  const operator = fc.constantFrom("+", "+", "-", "*", "max");
  const card = (number, symbols, copies) => ({ name: [number, ...symbols].join(), number, symbols, copies });
  const deck = handOf(pileOfDeck([card(1, [], 2), card(2, ["Hit"], 1), card(2, [], 1), card(3, ["Hit", "Red"], 2)]));
  const roll = fc.oneof(
    pool(4),
    pool(4),
    fc.integer({ min: 1, max: 4 }).map((count) => drawFrom("Pack", deck, count)),
    fc.record({ operator, left: pool(2), right: fc.oneof(pool(1), fc.integer({ min: -2, max: 2 })) }),
  );
  const simplePick = fc.oneof(faces, faces, fc.constantFrom("Hit", { symbols: ["Red", "Hit"] }));
  const pick = fc.oneof(simplePick, simplePick, fc.record({ not: simplePick }));
  const id = fc.constantFrom(FIRST_LAZY_ROLL, FIRST_LAZY_ROLL, FIRST_LAZY_ROLL + 1);
  const viewOf = (of) =>
    fc.oneof(
      { weight: 4, arbitrary: of },
      fc.record({ operator, left: of, right: of }),
      fc.record({ of, pick }),
      fc.record({ of, without: of }),
      fc.record({ of, matched: fc.boolean() }),
      fc.record({ of, keep: fc.constantFrom("highest", "lowest"), count: fc.integer({ min: 0, max: 3 }) }),
    );
  const view = viewOf(viewOf(id));
  const partKeys = [-1, 0, 1, 2, 3, 4, 7].flatMap((face) => [1, 2, 3].map((size) => keyOfPart(face, size)));
  const table = (worth) =>
    fc.record({
      part: fc.constantFrom("die", "set", "run"),
      worths: fc.record(Object.fromEntries(partKeys.map((key) => [key, worth])), { requiredKeys: [] }),
    });
  const parts = (aggregates, worth) =>
    fc.record({
      read: fc.constant("parts"),
      of: view,
      aggregate: fc.constantFrom(...aggregates),
      tables: fc.array(table(worth), { minLength: 1, maxLength: 2 }),
    });
  const read = fc.constantFrom("total", "total", "count", "any", "all", "highest", "lowest", "matches");
  const simple = fc.oneof(
    parts(["sum", "highest", "lowest"], fc.integer({ min: -2, max: 5 })),
    parts(["any", "all"], fc.integer({ min: 0, max: 1 })),
    { weight: 4, arbitrary: fc.record({ read, of: view, pick: fc.option(pick, { nil: undefined, freq: 2 }) }) },
    fc.record({ read: fc.constant("pairs"), comparison, of: view, against: view }),
  );
  const small = fc.integer({ min: -1, max: 3 });
  const compound = fc.record({
    read: fc.constant("compound"),
    apply: fc.constantFrom("+", "min", "max", "=", "<", "<=", ">", ">=", "and", "or"),
    operands: fc.oneof(fc.tuple(simple, simple), fc.tuple(simple, small), fc.tuple(small, simple)),
  });
  const reading = fc.oneof(simple, simple, compound);

  test("for an `and` that one of its parts can settle early", () => {
    const compared = fc.record({ read: fc.constant("compound"), apply: comparison, operands: fc.tuple(simple, small) });
    const and = (left, right) => ({ read: "compound", apply: "and", operands: [left, right] });
    const larger = fc.oneof(
      fc.record({ die, down: fc.constant([]), toRoll: fc.constant(7), treatments: fc.constant([]) }),
      fc.constant(drawFrom("Pack", deck, 4)),
    );
    const parts = fc.array(fc.oneof(simple, compared), { minLength: 2, maxLength: 3 });
    fc.assert(
      fc.property(larger, pool(2), parts, (first, second, conjuncts) => {
        const rolls = { rollOf: (unseen) => [first, second][unseen - FIRST_LAZY_ROLL], epsilon: 1e-12 };
        const question = [conjuncts.reduce(and)];
        expect(fractionsOf(countWays(question, rolls))).toEqual(fractionsOf(countByListing(question, rolls)));
      }),
      { numRuns: 150 },
    );
  });

  test("for any readings of two rolls", () => {
    let [tried, byFace, byDie] = [0, 0, 0];
    const property = fc.property(
      roll,
      pool(2),
      fc.array(reading, { minLength: 1, maxLength: 2 }),
      (first, second, readings) => {
        const play = (source) => {
          const fallen = [first, second].map((dice) => rollDice(dice, source));
          return readings.map((one) => answerOf(one, (unseen) => fallen[unseen - FIRST_LAZY_ROLL]) + 0).join();
        };
        const expected = everyWay(play, { mostDice: 30, mostPlays: 1500 });
        if (!expected) return;
        const rolls = { rollOf: (unseen) => [first, second][unseen - FIRST_LAZY_ROLL], epsilon: 1e-12 };
        const isSimple = readings.every(({ read }) => read !== "compound");
        const [rows, joined] = [faceByFace, dieByDie].map((method) =>
          isSimple ? method(readings, rolls.rollOf, rolls.epsilon) : undefined,
        );
        const walked = rows && mapped(rows, String);
        tried++;
        byFace += Number(walked !== undefined);
        byDie += Number(joined !== undefined);
        for (const ways of [countWays(readings, rolls), countByListing(readings, rolls), walked, joined].filter(
          Boolean,
        ))
          expect(fractionsOf(ways)).toEqual(asFractions(expected));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1500 });
    expect(tried).toBeGreaterThan(1000);
    expect(byFace).toBeGreaterThan(300);
    expect(byDie).toBeGreaterThan(10);
  });

  test.each([
    "2d3!",
    "2d3!!",
    "2d3!p",
    "3d3!!kh2",
    "3d3!kh2",
    "3d3!!kl1",
    "2d4!>=3",
    "2d3r1",
    "3d3r<2kh2",
    "count(3d3! >= 2)",
    "matches(3d2!)",
    "2d3kh1!",
  ])("%s, which has no last die, to within what brute force leaves out", (what) => {
    const program = linkProgram(plain.graph, rollScene(plain, { what }).scene);
    const expected = everyWay(
      (source) =>
        ((game) => (game.play(), game.reports[0].value))(new Playthrough(program, source, { explained: false })),
      { mostDice: 9 },
    );
    const [left, found] = [1 - totalOf(expected).valueOf(), odds(plain, { what })];
    expect(left).toBeLessThan(0.1);
    expect(found.unresolved).toBeLessThan(1e-9);
    for (const [value, chance] of expected) {
      expect(chancesOf(found)[value]).toBeGreaterThan(chance.valueOf() - 1e-9);
      expect(chancesOf(found)[value]).toBeLessThan(chance.valueOf() + left + 1e-9);
    }
  });
});

test.each(["9d4kh7", "9d4kl8", "10d4ro2kh9", "9d4ro1kl7", "8d6ro3kh2", "9dFkh7", "12d2kh11"])(
  "%s, by sums, is what taking its faces in order gives",
  (dice) => {
    const ruleset = rules(`test Pool:\n  roll ${dice}`);
    const inOrder = exactOdds(ruleset, { what: "Pool", of: "sum(dice) + 0 * count(dice)" });
    expect(exactOdds(plain, { what: dice })).toEqual(inOrder);
  },
);

describe("published odds", () => {
  test("the means of 4d6kh3 and 1d6!", () => {
    expect(odds(plain, { what: "4d6kh3" })).toMatchObject({ method: "exact", meanFraction: "15869/1296" });
    expect(odds(plain, { what: "1d6!" }).mean).toBeCloseTo(4.2, 9);
  });

  test.each([
    [
      "Blades in the Dark",
      "roll 4d6\n  outcome Critical: count(dice = 6) >= 2\n  outcome Full: any(dice = 6)\n  outcome Mixed: any(dice >= 4)\n  outcome Bad: otherwise",
      { Bad: 81, Mixed: 544, Full: 500, Critical: 171 },
      1296,
    ],
    [
      "Ironsworn",
      "roll Effort: 1d6 + 1\n  roll Dare: 2d10\n  outcome Strong: all(Dare < sum(Effort))\n  outcome Weak: any(Dare < sum(Effort))\n  outcome Miss: otherwise",
      { Miss: 271, Weak: 238, Strong: 91 },
      600,
    ],
    [
      "2d6+2",
      "roll 2d6 + 2\n  outcome Full: dice >= 10\n  outcome Partial: dice >= 7\n  outcome Miss: otherwise",
      { Miss: 2, Partial: 5, Full: 5 },
      12,
    ],
    [
      "Risk",
      "roll Strike: 3d6\n  roll Guard: 2d6\n  outcome Two: pairs(Strike > Guard) = 2\n  outcome One: pairs(Strike > Guard) = 1\n  outcome Neither: otherwise",
      { Two: 2890, One: 2611, Neither: 2275 },
      7776,
    ],
  ])("%s", (_, lines, ways, outOf) => {
    const expected = Object.entries(ways).map(([name, count]) => [name, reduced(BigInt(count), BigInt(outOf))]);
    expect(exactOdds(rules(`test Move:\n  ${lines}`), { what: "Move" })).toEqual(Object.fromEntries(expected));
  });

  test("five dice against five, pair by pair, are level 9.91% of the time (Isaksen and others, 2016)", () => {
    const battle = rules(
      "test Battle:\n  roll Red: 5d6\n  roll Blue: 5d6\n  outcome Level: pairs(Red > Blue) = pairs(Blue > Red)\n  outcome Won: otherwise",
    );
    expect(chancesOf(odds(battle, { what: "Battle" })).Level).toBeCloseTo(0.0991, 4);
  });

  test.each([
    [1, 0.3056],
    [2, 0.5177],
    [3, 0.6651],
  ])("Year Zero: %i dice, pushed", (pool, chance) => {
    const pushed = rules(
      "test Push:\n  value Pool\n  roll (Pool)d6\n  reroll dice < 6\n  outcome Success: any(dice = 6)\n  outcome Failure: otherwise",
    );
    expect(chancesOf(odds(pushed, { what: "Push", with: `Pool = ${pool}` })).Success).toBeCloseTo(chance, 4);
  });
});

describe("large pools", () => {
  test("the ends and the mean of 100d6", () => {
    const { outcomes, meanFraction } = odds(plain, { what: "100d6" });
    expect([outcomes.length, meanFraction]).toEqual([501, "350"]);
    expect(outcomes.slice(0, 3).map(({ fraction }) => fraction)).toEqual(
      [1n, 100n, 5050n].map((ways) => reduced(ways, 6n ** 100n)),
    );
  });

  test("the best 25 of 50d10 are all tens as often as at least 25 tens fall", () => {
    let [ways, picks] = [0n, 1n];
    for (let tens = 50n; tens >= 25n; picks = (picks * tens) / (51n - tens), tens--) ways += picks * 9n ** (50n - tens);
    expect(exactOdds(plain, { what: "50d10kh25" })[250]).toBe(reduced(ways, 10n ** 50n));
  });

  test("30d10 have no four alike only if each face falls three times", () => {
    const factorial = (n) => (n ? n * factorial(n - 1n) : 1n);
    expect(exactOdds(plain, { what: "matches(30d10)" })[3]).toBe(reduced(factorial(30n) / 6n ** 10n, 10n ** 30n));
  });

  test("what is too large to count is sampled, and says so", () => {
    const found = odds(plain, { what: "matches(300d1000) >= 3", seed: "1", budget: 1000 });
    expect(found).toMatchObject({ method: "sampled", unresolved: 0, seed: "1", runs: 20_000 });
    expect(found.outcomes[0].interval[0]).toBeLessThan(found.outcomes[0].chance);
  });
});

describe("rules with no last roll", () => {
  test("a reroll until it differs is exact", () => {
    expect(exactOdds(plain, { what: "1d4r1" })).toEqual({ 2: "1/3", 3: "1/3", 4: "1/3" });
  });

  test("what is left unresolved is shown, and never shared among the rest", () => {
    const found = odds(plain, { what: "1d2!", tolerance: 0.05 });
    expect(found.method).toBe("bounded");
    expect(chancesOf(found)).toMatchObject({ 1: 1 / 2, 3: 1 / 4, 5: 1 / 8 });
    expect(found.unresolved).toBe(found.outcomes.at(-1).chance);
  });

  test("a count that can climb for ever is bounded", () => {
    const streak = rules(
      "track Run: 0\nevent Go:\n  repeat until my Run < 0:\n    roll 1d6\n    on 6: add 1 to my Run\n    on 1 to 5: stop",
    );
    const found = odds(streak, { what: "Go", of: "my Run" });
    expect(found.method).toBe("bounded");
    expect(found.mean).toBeCloseTo(1 / 5, 10);
  });

  test("a table that rolls on itself is bounded, though one roll in very many would nest too deep", () => {
    const again = rules(
      "track Gold: 0\ntable Loot:\n  roll 1d2\n  on 1: add 1 to my Gold\n  on 2:\n    do Loot\n    add 1 to my Gold",
    );
    expect(odds(again, { what: "Loot", of: "my Gold" }).mean).toBeCloseTo(2, 10);
  });

  test("dice that a later step explodes, and that are read twice, are still counted", () => {
    const burst = rules(
      "test Burst:\n  roll 4d6\n  explode dice showing 6\n  value Hits: count(dice >= 5) if any(dice >= 5) otherwise 0",
    );
    // Each die brings 6/5 dice in all, and a third of them hit.
    expect(odds(burst, { what: "Burst", of: "Hits" })).toMatchObject({
      method: "bounded",
      mean: expect.closeTo(4 * (6 / 5) * (1 / 3), 9),
    });
  });

  test("a cycle is summed exactly", () => {
    const craps = rules(
      "track Point: 0\ntrack Won: no\nevent Craps:\n  roll 2d6\n  set my Point to sum(dice)\n  on 7, 11: set my Won to yes\n  on 4 to 6, 8 to 10:\n    repeat until my Won:\n      roll Next: 2d6\n      stop if Next = 7\n      set my Won to Next = my Point",
    );
    expect(exactOdds(craps, { what: "Craps", of: "my Won" }).true).toBe("244/495");
  });

  test("one that nothing stops is refused", () => {
    const stuck = rules("event Go:\n  repeat until 1 > 2:\n    roll 1d6\n    on 7: stop");
    expect(faultOf(() => odds(stuck, { what: "Go" })).code).toMatch(/never-ends|limit-steps/);
  });

  test("a fault that only one roll brings about is still a fault", () => {
    expect(faultOf(() => odds(plain, { what: "6 / (1d20 - 20)" })).code).toBe("divide-by-zero");
  });
});

test("fractions are reduced as Euclid's method reduces them", () => {
  const smooth = fc.array(fc.tuple(fc.constantFrom(2n, 3n, 5n, 6n, 20n, 23n, 29n), fc.bigInt({ min: 0n, max: 90n })), {
    maxLength: 3,
  });
  const product = (factors) => factors.reduce((all, [base, power]) => all * base ** power, 1n);
  const property = fc.property(fc.bigInt(), smooth, smooth, (rough, above, below) => {
    const [n, d] = [rough * product(above), product(below)];
    expect(fractionText(lowest(n, d))).toBe(new Fraction(n, d).toFraction());
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(["9d3kh7", "9d3kl8", "8d3kh2", "4d3ro1kh3"])(
  "%s is the same by either way of summing the highest",
  (what) => {
    const program = linkProgram(plain.graph, rollScene(plain, { what }).scene);
    const { dice } = program.start().run();
    expect(exactOdds(plain, { what })).toEqual(
      asFractions(everyWay((source) => answerOf({ read: "total", of: 0 }, () => rollDice(dice, source)))),
    );
  },
);

test.each([
  [6, 6],
  [6, 2],
  [14, 13],
])(
  "of %i exploding dice with %i kept, the sums above the ceiling are all that is left out, and are rare",
  (count, keep) => {
    // A d4 that explodes at most 9 times, out of 4 ** 10.
    const faces = Array.from({ length: 10 }, (_, fours) =>
      [1, 2, 3].map((last) => [4 * fours + last, 4n ** BigInt(9 - fours)]),
    );
    const one = { ways: new Map(faces.flat()), outOf: 4n ** 10n };
    const sums = (ceiling) => (keep === count ? sumOf(one, count, ceiling) : sumOfHighest(one, count, keep, ceiling));
    const ceiling = ceilingOf(one, count, keep, 1e-6);
    const { ways, outOf } = sums(Infinity);
    const above = [...ways].filter(([sum]) => sum > ceiling).reduce((all, [, more]) => all + more, 0n);
    expect(sums(ceiling).ways).toEqual(new Map([...ways].filter(([sum]) => sum <= ceiling)));
    expect([above > 0n, above * 1_000_000n < outOf]).toEqual([true, true]);
  },
);
