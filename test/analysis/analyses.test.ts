import { describe, expect, test } from "vitest";
import { balance } from "../../src/analysis/balance.ts";
import { compare } from "../../src/analysis/compare.ts";
import { compareRolls } from "../../src/analysis/compare-rolls.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { sampledChance } from "../../src/analysis/statistics.ts";
import { sweep } from "../../src/analysis/sweep.ts";
import { balanceTable, csvOf } from "../../src/analysis/tables.ts";
import { Trial } from "../../src/analysis/trial.ts";
import { rollScene } from "../../src/check/scenes.ts";
import { chancesOf, rules } from "../helpers.ts";

// Each strikes in turn, side 1 first, and hits on a d6 that shows Aim or less. One hit for each point of Life.
const DUEL = `extends fights
kind trait
kind race, one at a time
option Sturdy: no
tag Sunny
stat Aim: 3
stat Most: 2 if Sturdy otherwise 1
track Life: starts at Most, at least 0
threshold Down if Life = 0: give Out
action Strike:
  target enemy
  value Needs: my Aim
  roll 1d6
  outcome Hit: dice <= Needs
  outcome Miss: otherwise
  on Hit: subtract 1 from target's Life
trait Keen: add 1 to Aim
trait Sharp: add 1 to Aim
trait Deadly: add 3 to Aim
trait Clumsy: subtract 1 from Aim
trait Basking:
  before Strike by me if Sunny: add 1 to Needs
trait Desperate:
  before Strike by me if my Life > 5: add 1 to Needs
race Elf: add 1 to Aim
race Orc: subtract 1 from Aim
tactic Default:
  try Strike
tactic Shy:
  try Strike if no
creature Ada: Aim = 3
creature Imp: Aim = 3
creature Brood:
  choose Aim from 1 to 5
  choose Most from 1 to 2
  choose Race from races
  require Aim < 6
encounter Bout: Ada vs Imp
example "Ada hits on a 3":
  dice 3
  do Strike by Ada on Imp
  expect outcome is Hit
`;
const duel = rules(DUEL);

/** The first to strike wins with this chance, where each needs `mine` and `theirs` hits. */
function winning(p, q, mine = 1, theirs = 1) {
  if (mine === 0 || theirs === 0) return Number(mine === 0);
  const afterHit = mine === 1 ? 1 : q * winning(p, q, mine - 1, theirs - 1) + (1 - q) * winning(p, q, mine - 1, theirs);
  return (p * afterHit + (1 - p) * q * winning(p, q, mine, theirs - 1)) / (1 - (1 - p) * (1 - q));
}
const refusal = (promise) =>
  promise.then(
    () => "nothing",
    (error) => error.diagnostics[0].code,
  );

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
    const [stop, seen] = [new AbortController(), []];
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
  const trial = new Trial(
    { graph: plain.graph, scene: rollScene(plain, { what: "1d1000000" }).scene, ending: "result" },
    { budget: 0, runs: 1, seed: "1", tolerance: 1e-9 },
  );
  for (let run = 0; run < 190_000; run++) trial.run(run);
  expect(trial.recorder.paths + trial.recorder.program.sheets.store.size).toBeLessThan(100_000);
});

describe("compare", () => {
  test("finds unprompted what the gentler Disadvantage changes", () => {
    const { rolls } = compareRolls({ ruleset: rules("tiny-dungeon") }, { ruleset: rules("gentle-disadvantage") });
    expect(rolls[0]).toMatchObject({
      name: "Test",
      circumstances: ["with Advantage and Disadvantage"],
      measure: "Success",
      before: expect.closeTo(1 / 3, 12),
      after: expect.closeTo(5 / 9, 12),
      method: "exact",
    });
    expect(rolls[0].also).toContain("Attack");
  });

  test("gives rolls, encounters and examples for a house rule", async () => {
    const found = await compare(
      { ruleset: duel },
      { ruleset: rules(DUEL, "rule Gloom:\n  before Strike if not Sunny: subtract 1 from Needs") },
    );
    expect(
      found.rolls.map(({ circumstances, measure, before, after }) => [circumstances, measure, before, after]),
    ).toEqual([
      [[], "Hit", 1 / 2, expect.closeTo(1 / 3, 12)],
      [[], "target's Life", -1 / 2, expect.closeTo(-1 / 3, 12)],
    ]);
    expect(found.encounters).toMatchObject([
      { name: "Bout", before: expect.closeTo(2 / 3, 12), after: expect.closeTo(winning(1 / 3, 1 / 3), 12) },
    ]);
    expect(found.examples).toMatchObject([
      { name: "Ada hits on a 3", before: "It passes.", after: "the outcome is Miss." },
    ]);
    expect(found.added).toEqual(["rule Gloom"]);
  });

  test("finds a new trait that needs a tag", () => {
    const { rolls } = compareRolls(
      { ruleset: duel },
      { ruleset: rules(DUEL, "trait Shade:\n  before Strike on me if Sunny: set Needs to 1") },
    );
    expect(rolls[0]).toMatchObject({
      circumstances: ["target has Shade", "with Sunny"],
      before: 1 / 2,
      after: expect.closeTo(1 / 6, 12),
    });
  });

  const moved = (game, rule) =>
    compareRolls({ ruleset: rules(game) }, { ruleset: rules(game, rule) }).rolls.map((one) => [
      `${one.name} (${one.circumstances.join(", ")}): ${one.measure}`,
      ...[one.before, one.after].map((figure) => Math.round(figure * 6e6) / 1e6),
    ]);
  const HARDY = DUEL.replace("stat Most: 2 if Sturdy otherwise 1", "stat Most: 9");

  // Figures are in sixths.
  test.each([
    ["rule Mine:\n  before Strike if target's Life <= 3: set Needs to 5", "target's Life at 3"],
    ["rule Mine:\n  before Strike if 4 > actor's Life: set Needs to 5", "actor's Life at 3"],
    ["rule Mine:\n  before Strike if actor's Aim > 3: set Needs to 6", "actor's Aim at 4", 4, 6],
    ["trait Mine:\n  before Strike by me if my Life < my Most: set Needs to 5", "actor has Mine, actor's Life at 1"],
    ["threshold Hurt if Life < 5:\n  before Strike on me: set Needs to 5", "target's Life at 4"],
    ["track Fury: starts at 0\nrule Mine:\n  before Strike if actor's Fury >= 2: set Needs to 5", "actor's Fury at 2"],
  ])("finds a rule that waits for a number: %s", (rule, when, before = 3, after = 5) => {
    expect(moved(HARDY, rule)).toEqual([
      [`Strike (${when}): Hit`, before, after],
      [`Strike (${when}): target's Life`, -before, -after],
    ]);
  });

  test("starts a roll from the threshold that sets it off, or that its target must have crossed", () => {
    const game = `${HARDY}test Rally:\n  value Needs: 2\n  roll 1d6\n  outcome Up: dice <= Needs\n  outcome Still: otherwise
  on Up: set my Life to 1
change threshold Down:\n  before Turn by me: do Rally
action Lift:\n  target ally where Down, even if Out\n  value Gain: 1\n  set target's Life to Gain\n`;
    expect(moved(game, "rule Hope:\n  before Rally: set Needs to 4\n  before Lift: set Gain to 2")).toEqual([
      ["Rally (): Up", 2, 4],
      ["Lift (): target's Life", 6, 12],
      ["Rally (): actor's Life", 2, 4],
    ]);
  });

  test("finds healing, an event, and a rule that watches an ally", () => {
    const game = `${HARDY.replace("at least 0", "from 0 to Most")}event Rest:\n  value Gain: 1\n  add Gain to my Life\n`;
    expect(moved(game, "rule Soft Beds:\n  before Rest: add 2 to Gain")).toEqual([
      ["Rest (actor's Life at 1): actor's Life", 6, 18],
    ]);
    expect(moved(game, "trait Guard:\n  before Strike on ally: set target to me")).toEqual([
      ["Strike (target's ally has Guard): target's Life", -3, 0],
      ["Strike (target's ally has Guard): ally's Life", 0, -3],
    ]);
  });

  test("tries a lasting change on those who have its kind, and says when it takes another's place", async () => {
    const game = HARDY.replace("creature Ada: Aim = 3", "creature Ada: Elf");
    const rule = "race Troll: subtract 1 from Aim";
    expect(moved(game, rule)).toEqual([
      ["Strike (by Ada, on Imp, actor swaps its race for Troll): Hit", 4, 2],
      ["Strike (by Ada, on Imp, actor swaps its race for Troll): target's Life", -4, -2],
    ]);
    const { encounters } = await compare({ ruleset: rules(game) }, { ruleset: rules(game, rule) });
    expect(encounters.map(({ circumstances }) => circumstances)).toEqual([["side 1 swaps its race for Troll"]]);
  });

  test("solves an attack of DR&D between its own creatures", () => {
    const mine = rules("drnd", "rule Heavy Blows:\n  before Wound if Amount > 0: add 1 to Amount");
    const { rolls, skipped } = compareRolls({ ruleset: rules("drnd") }, { ruleset: mine });
    expect(skipped).toEqual([]);
    expect(rolls.map(({ name, circumstances }) => [name, ...circumstances].join())).toContain(
      "Attack,by Hrolf,on Ogre",
    );
  });

  test("holds two games against each other with their own creatures, by the measures that both have", () => {
    const { rolls } = compareRolls({ ruleset: rules("tiny-dungeon") }, { ruleset: rules("notequest") });
    // Three dice of which one must show 5 or 6, for 1; against a d6.
    expect(rolls).toMatchObject([
      {
        name: "Attack",
        circumstances: ["by Brun then Delver", "on Ogre then Orc"],
        measure: "target's Hit Points",
        before: expect.closeTo(-19 / 27, 12),
        after: expect.closeTo(-3.5, 12),
      },
    ]);
  });

  test("says that a rule is for the wounded, though a blank creature always seems so", () => {
    const found = moved("tiny-dungeon", "trait Mine:\n  before Attack by me if my Hit Points <= 2: tag Advantage");
    expect(found.filter(([row]) => !row.includes("actor's Hit Points at 2"))).toEqual([]);
    expect(found.find(([row]) => /^Attack.*Success/.test(row)).slice(1)).toEqual([3.333333, 4.222222]);
  });

  test("says that no tactic uses a new action, as does a ranking", async () => {
    const mine = rules(DUEL, "trait Fiery:\n  action Scorch is a Strike");
    const advice = "No tactic uses Scorch. To have it used in fights, add `try Scorch` to Fiery";
    expect((await compare({ ruleset: duel }, { ruleset: mine })).skipped).toEqual([`${advice}.`]);
    expect((await balance(mine, { pairs: 0 })).placed).toEqual([
      { name: "Fiery", place: `it does nothing in a fight. ${advice}` },
    ]);
  });

  test("a ranking places what is new in every house rule", async () => {
    const { placed } = await balance(rules(DUEL, "trait One: add 2 to Aim", "trait Two: subtract 2 from Aim"), {
      pairs: 0,
    });
    expect(placed.map(({ name }) => name)).toEqual(["One", "Two"]);
  });

  test("turns to a creature that is in no encounter, if no other shows the change", () => {
    const rule =
      "condition Burning\nrule Mine:\n  after Cast if Element is Fire and outcome is Success: give Burning to target";
    expect(moved("d2", rule)).toEqual([["Cast (by Pyromancer, on Warden): target gains Burning", 0, 3]]);
  });

  test("does not give heroes what a changed monster has, and says that no fight shows it", async () => {
    const game = `${DUEL}creature Rat: Aim = 1\n`;
    const mine = rules(game, "trait Rabid: add 1 to Aim\nchange creature Rat: Rabid");
    const { encounters, skipped } = await compare({ ruleset: rules(game) }, { ruleset: mine });
    expect(encounters.flatMap(({ circumstances }) => circumstances)).toEqual([]);
    expect(skipped).toEqual([expect.stringContaining("No encounter has Rat")]);
  });

  test("says what a new action does", () => {
    expect(moved(HARDY, "action Lunge is a Strike:\n  on Hit: subtract 2 from target's Life")).toEqual([
      ["Lunge (by Ada, on Imp, new): Hit", 0, 3],
      ["Lunge (by Ada, on Imp, new): target's Life", 0, -6],
    ]);
  });

  test("gives a new trait to side 1, but not a condition that it brings", async () => {
    const mine = rules(
      DUEL,
      "kind state\nstate Shaken: subtract 1 from Aim\ntrait Grim:\n  before Strike by me: give Shaken to target",
    );
    expect((await compare({ ruleset: duel }, { ruleset: mine })).encounters).toMatchObject([
      {
        circumstances: ["side 1 has Grim"],
        before: expect.closeTo(2 / 3, 12),
        after: expect.closeTo(winning(1 / 2, 1 / 3), 12),
      },
    ]);
    expect((await balance(mine, { pairs: 0 })).placed).toMatchObject([{ name: "Grim" }]);
  });

  test("does not take a missing target for a ban", () => {
    const game = `${DUEL}test Brace:\n  roll 1d6\n`;
    const mine = rules(game, "rule Thorns:\n  after Brace: subtract 1 from target's Life");
    expect(
      compareRolls({ ruleset: rules(game) }, { ruleset: mine }).rolls.filter(({ measure }) => measure === "is allowed"),
    ).toEqual([]);
  });

  test("takes options and tactics", async () => {
    const after = async (variant) =>
      (await compare({ ruleset: duel }, { ruleset: duel, ...variant })).encounters[0].after;
    expect(await after({ options: ["Sturdy"] })).toBeCloseTo(winning(1 / 2, 1 / 2, 2, 2), 12);
    const meek = rules(DUEL.replace("tactic Default:\n  try Strike", "tactic Default:\n  try Strike if I am not Shy"));
    expect((await compare({ ruleset: meek }, { ruleset: meek, tactic: "shy" })).encounters[0].after).toBe(0);
    expect(await refusal(after({ tactic: "Bold" }))).toBe("unknown-name");
  });

  test("finds nothing where only the wording and the order differ", async () => {
    const found = await compare(
      { ruleset: duel },
      { ruleset: rules(`# A note\n\n${DUEL.replace("kind trait\n", "")}kind trait\n`) },
    );
    expect([found.rolls, found.examples, found.added, found.removed]).toEqual([[], [], [], []]);
  });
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
    expect(found.idle).toEqual([
      { name: "Desperate", reason: "nothing in these encounters" },
      { name: "Basking", reason: "nothing in a fight" },
    ]);
    expect(found.pairs.find(({ names }) => String(names) === "Keen,Sharp")).toMatchObject({ shift: shift(5) });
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
    const [best, worst] = [Math.max(...means), Math.min(...means)];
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
