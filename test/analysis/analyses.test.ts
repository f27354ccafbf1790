import { describe, expect, test } from "vitest";
import { balance } from "../../src/analysis/balance/balance.ts";
import { Evaluator } from "../../src/analysis/evaluator.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { sampledChance } from "../../src/analysis/statistics.ts";
import { sweep } from "../../src/analysis/sweep/sweep.ts";
import { balanceTable, csvOf } from "../../src/analysis/tables.ts";
import { rollScene } from "../../src/check/requests/scenes.ts";
import { loadRules } from "../../src/rules/index.ts";
import { chancesOf, rules } from "../helpers.ts";
import { DUEL, duel, refusal, winning } from "./duel.ts";

describe("a fight", () => {
  test("has its winner, its falls and its rounds", async () => {
    const found = await fightOdds(duel, { encounter: "Bout" });
    expect(found.method).toBe("exact");
    expect(found.creatures.map(({ falls, tactic }) => [falls.chance, tactic])).toEqual([
      [expect.closeTo(1 / 3, 12), "Default"],
      [expect.closeTo(2 / 3, 12), "Default"],
    ]);
    expect(found.rounds.chances.slice(0, 4)).toEqual(
      [0, 3 / 4, 3 / 16, 3 / 64].map((chance) => expect.closeTo(chance, 11)),
    );
    expect(found.rounds.mean).toBeCloseTo(4 / 3, 9);
  });

  test("may be a stalemate, solved or sampled", async () => {
    const sides = [["Aim = 0"], ["Aim = 0"]];
    for (const runs of [undefined, 5]) expect(chancesOf(await fightOdds(duel, { sides, runs })).stalemate).toBe(1);
  });

  test("that is very long is still exact", async () => {
    const found = await fightOdds(duel, { sides: [["Most = 1, Aim = 1"], ["Most = 150, Aim = 0"]] });
    expect(found).toMatchObject({ method: "exact", outcomes: [{ chance: expect.closeTo(1, 10) }, { chance: 0 }] });
  });

  test("with healing, whose states all lead to each other, is a gambler's ruin", async () => {
    const ruin = rules(DUEL, "rule Drain:\n  after Strike if outcome is Hit: add 1 to actor's Life");
    const found = await fightOdds(ruin, { sides: [["Most = 20"], ["Most = 20"]] });
    expect(found.method).toBe("exact");
    // Side 1's Life, with a quarter added when it is to strike and taken off when not, neither gains nor loses on
    // average. It ends at 39.75 after a win and 0.25 after a loss.
    expect(chancesOf(found)["side 1"]).toBeCloseTo((20.25 - 0.25) / (39.75 - 0.25), 10);
  });

  test("is sampled past its budget, with an interval that holds the truth", async () => {
    const found = await fightOdds(duel, { encounter: "Bout", budget: 3, seed: "1" });
    expect(found).toMatchObject({ method: "sampled", runs: 20_000, seed: "1", unresolved: 0 });
    expect(found.outcomes[0].interval[0]).toBeLessThan(2 / 3);
    expect(found.outcomes[0].interval[1]).toBeGreaterThan(2 / 3);
  });

  test("reports progress, and can be stopped", async () => {
    const stop = new AbortController();
    const seen = [];
    const onProgress = (done, total) => seen.push([done, total]) === 2 && stop.abort();
    await expect(
      fightOdds(duel, { encounter: "Bout", runs: 1e8 }, { onProgress, signal: stop.signal }),
    ).rejects.toThrow(/abort/);
    expect(seen).toEqual([
      [1, 10_000],
      [2, 10_000],
    ]);
  });
});

test("Wilson's interval is that of the textbooks", () => {
  // Newcombe (1998), example 1: 81 of 263.
  expect(sampledChance(81, 263).interval).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
});

test("what sampling keeps stays bounded, though no two runs are alike", () => {
  const plain = rules();
  const evaluator = new Evaluator(
    { graph: plain.graph, scene: rollScene(plain, { what: "1d1000000" }).scene, ending: "result" },
    { budget: 0, runs: 1, seed: "1", tolerance: 1e-9 },
  );
  for (let run = 0; run < 190_000; run++) evaluator.run(run);
  expect(evaluator.recorder.paths + evaluator.recorder.program.stats.store.size).toBeLessThan(100_000);
});

describe("balance", () => {
  const shift = (aim) => expect.closeTo(winning(aim / 6, 1 / 2) - 2 / 3, 12);

  test("ranks, gives equals one rank, and says what does nothing", async () => {
    const found = await balance(duel);
    expect(found.ranking.map(({ rank, names, shift: moved }) => [rank, ...names, moved])).toEqual([
      [1, "Deadly", shift(6)],
      [2, "Keen", shift(4)],
      [2, "Sharp", shift(4)],
      [4, "Clumsy", shift(2)],
    ]);
    expect(found.idle).toMatchObject([
      { name: "Desperate", reason: "nothing in these encounters" },
      { name: "Basking", reason: "nothing in a fight" },
    ]);
    expect(found.pairs.find(({ names }) => String(names) === "Keen,Sharp")).toMatchObject({ shift: shift(5) });
  });

  test("speaks of a figure that is capped in one of its encounters", async () => {
    const text = "extends tiny-dungeon\ncreature Giant: Hit Points = 99\nencounter Climb: Brun vs Giant\n";
    const request = { kind: "heritage", encounters: ["Climb"], runs: 10 };
    const { warnings } = await balance(loadRules([{ name: "mine", text }]), request);
    expect(warnings.map(({ message }) => message)).toEqual([expect.stringMatching(/^Giant's Hit Points .* not 99/)]);
  });

  test("places a new one among them", async () => {
    const { placed } = await balance(rules(DUEL, "trait Mine: add 2 to Aim"), { pairs: 0 });
    expect(placed).toEqual([{ name: "Mine", place: "between Deadly and Keen" }]);
  });

  test("ranks any kind, and refuses one that there is not", async () => {
    expect((await balance(duel, { kind: "Races" })).ranking.map(({ names }) => names[0])).toEqual(["Elf", "Orc"]);
    expect(await refusal(balance(duel, { kind: "class" }))).toBe("unknown-name");
  });

  test("does not rank differences that sampling cannot tell", async () => {
    const close = rules(DUEL, "trait Nearly:\n  add 1 to Aim\n  before Strike by me:\n    if 1d40 = 1: add 1 to Needs");
    const ranks = async (runs) =>
      (await balance(close, { runs, seed: "1", pairs: 0 })).ranking
        .filter(({ names }) => ["Nearly", "Keen"].includes(names[0]))
        .map(({ rank }) => rank);
    expect(await ranks(300)).toEqual([2, 2]);
    expect(await ranks(undefined)).toEqual([2, 3]);
  });

  test("a name that a spreadsheet would run is exported as text, and a negative number as a number", async () => {
    const csv = csvOf(balanceTable(await balance(rules(DUEL, "trait [=1+1]: subtract 2 from Aim"), { pairs: 0 })));
    expect(csv).toMatch(/^5,"'=1\+1",,-0\.38/m);
  });
});

describe("sweep", () => {
  test("runs every member of a family, and picks an even spread", async () => {
    const found = await sweep(duel, { sides: [["Ada", "Aim = 6"], ["Brood"]], each: true, pick: 3 });
    expect([found.varied, found.fights, found.rows.length]).toEqual([
      ["Aim", "Most", "race"],
      ["Ada vs Brood", "Aim = 6 vs Brood"],
      18,
    ]);
    for (const {
      values: [aim, most, race],
      chances,
    } of found.rows)
      expect(chances).toEqual(
        [1 / 2, 1].map((p) => ({
          chance: expect.closeTo(winning(p, (aim + (race === "Elf" ? 1 : -1)) / 6, most), 12),
        })),
      );
    const means = found.rows.map(({ mean }) => mean);
    const best = Math.max(...means);
    const worst = Math.min(...means);
    const middle = means.toSorted((a, b) => Math.abs(a - (best + worst) / 2) - Math.abs(b - (best + worst) / 2))[0];
    expect(found.picked.map(({ mean }) => mean)).toEqual([best, middle, worst]);
  });

  test("each member comes out as it does when fought alone", async () => {
    const game = rules("drnd");
    const { rows, varied } = await sweep(game, {
      sides: [["Wizard"], ["Monster, Attack Dice = 3, Defense Dice = 2, Accuracy = 4, Rating Face = 5"]],
    });
    for (const { values, mean } of rows.filter((_, index) => index % 13 === 0)) {
      const monster = `Monster, Attack Dice = 3, Defense Dice = 2, Accuracy = 4, Rating Face = 5, ${varied.map((name, at) => `${name} = ${values[at]}`).join(", ")}`;
      expect(mean).toBeCloseTo(chancesOf(await fightOdds(game, { sides: [["Wizard"], [monster]] }))["side 1"], 12);
    }
    expect(rows).toHaveLength(54);
  });

  test("tells a stalemate from a defeat", async () => {
    const { rows } = await sweep(duel, { sides: [["Aim = 0"], ["Aim = 0 to 1"]] });
    expect(rows.map(({ mean, stalemate }) => [mean, stalemate])).toEqual([
      [0, 1],
      [0, 0],
    ]);
  });

  test("finds how many leave a chance", async () => {
    const { rows, aimed } = await sweep(duel, { sides: [["Ada"], ["1 to 3 Imp"]], aim: 0.15 });
    // Against two: a hit, then the survivor's miss, leaves a duel; or all three miss.
    expect(rows[1].mean).toBeCloseTo(((1 / 4) * (2 / 3)) / (1 - 1 / 8), 12);
    expect(aimed.row.values).toEqual([2]);
  });

  test("takes ranges of stats and options together", async () => {
    const { rows } = await sweep(duel, { sides: [["Ada, Aim = 1 to 2"], ["Imp"]], options: ["Sturdy = no to yes"] });
    expect(rows.map(({ values, mean }) => [...values, mean])).toEqual(
      [1, 2].flatMap((aim) =>
        [1, 2].map((life) => [aim, life === 2, expect.closeTo(winning(aim / 6, 1 / 2, life, life), 12)]),
      ),
    );
  });

  test.each([
    [[["Ada"], ["Imp"]], "nothing-to-sweep"],
    [[["Brood"], ["Brood"]], "two-families"],
    [[["Aim = 1 to 2000000000"], ["Imp"]], "limit-ranges"],
    [[["Ada"], ["1 to 3 Impp"]], "unknown-name"],
  ])("refuses %j", async (sides, code) => {
    expect(await refusal(sweep(duel, { sides }))).toBe(code);
  });
});
