// Work that is skipped as unable to matter, against doing it in full.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { balance } from "../../src/analysis/balance/balance.ts";
import { compare } from "../../src/analysis/compare/compare.ts";
import { Evaluator } from "../../src/analysis/evaluator.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { odds } from "../../src/analysis/odds.ts";
import { withFeatures } from "../../src/analysis/paired.ts";
import { rosterOfSweep, sweep } from "../../src/analysis/sweep/sweep.ts";
import { compile } from "../../src/check/compile.ts";
import { fightScene, rollScene } from "../../src/check/index.ts";
import { readSheets } from "../../src/data/rosters/rosters.ts";
import { Slice } from "../../src/graph/slice.ts";
import { shelfOf } from "../../src/rules/bundled.ts";
import { rules, sourcesOf } from "../helpers.ts";
import { invented } from "../invented.ts";
import { everyMutant, GAME, mutants } from "./mutants.ts";

const LONG = process.env.npm_lifecycle_event === "fuzz";
const SCALE = LONG ? Number(process.env.FUZZ_RUNS ?? 20_000) / 1000 : 1;
const seed = LONG ? Number(process.env.FUZZ_SEED ?? Date.now() % 1e9) : 1;
const sample = (arbitrary, count) => fc.sample(arbitrary, { seed, numRuns: Math.ceil(count * SCALE) });
const timeout = LONG ? 0 : undefined;

const game = rules(GAME);
const compiled = (texts) => texts.flatMap((text) => compile(sourcesOf(text), shelfOf()).ruleset ?? []);
const PLAN = { budget: 20_000, runs: 1, seed: "s", tolerance: 1e-9 };
const rounded = (figure) => Number(figure.toFixed(10));

/** Every ending with its chance, with nothing skipped. */
function inFull({ graph, scene }, ending = "falls") {
  try {
    const evaluator = new Evaluator({ graph, scene, ending }, PLAN);
    const solution = evaluator.solve();
    if (!solution) return "too large";
    const chances = [...evaluator.chancesIn(solution)];
    return Object.fromEntries(chances.map(([ending, chance]) => [JSON.stringify(ending), rounded(chance)]));
  } catch (error) {
    if (!error.diagnostics) throw error;
    return "a fault";
  }
}

const fightOf = (ruleset, encounter) => ({ graph: ruleset.graph, scene: fightScene(ruleset, { encounter }).scene });
const ROLLS = [
  { what: "Strike", by: "Ada, Burning", on: "Bo", of: "target's Life" },
  { what: "Bash", by: "Cy", on: "Ada" },
  { what: "Woo", by: "Di" },
];
const scenesOf = (ruleset) => [
  ...["First", "Second", "Third"].map((encounter) => [fightOf(ruleset, encounter), "falls"]),
  ...ROLLS.map((request) => [{ graph: ruleset.graph, scene: rollScene(ruleset, request).scene }, "result"]),
];
const sliceOf = ({ graph, scene }) => new Slice(graph, scene);

test("scenes with equal slices have equal odds", { timeout }, () => {
  const before = scenesOf(game).map(([version, ending]) => ({
    slice: sliceOf(version),
    ends: inFull(version, ending),
  }));
  const texts = [
    ...everyMutant("word", 130),
    ...everyMutant("swap two neighbours", 56),
    ...everyMutant("swap the bodies of two traits", 18),
    ...everyMutant("swap two lines", 14),
    ...sample(mutants, 50),
  ];
  let skipped = 0;
  for (const mutant of compiled(texts))
    scenesOf(mutant).forEach(([version, ending], at) => {
      if (sliceOf(version).differences(before[at].slice).length > 0) return;
      skipped++;
      expect(inFull(version, ending), mutant.graph.sources.at(-1).text).toEqual(before[at].ends);
    });
  expect(skipped).toBeGreaterThan(500);
});

const KNACKS = "knack Feint: Edge = 1\nknack Lunge\n";
const tries = (first, second) => `  try ${first}\n  try ${second}\n`;
const tactics = (one, other) =>
  `trait One:\n${one}trait Other:\n${other}replace creature Cy: One\nreplace creature Ada: Other\n`;
const hooks = (first, second) => `trait One:\n  ${first}\n  ${second}\nreplace creature Cy: One\n`;
const NEEDS = [1, 4].map((needs) => `before Strike by me: set Needs to ${needs}`);
/** Strike and Bash share one use a turn, so only the first that a creature tries is done. */
const LIMITED = GAME.replace("action Strike:\n", "action Strike:\n  once per Turn\n");

// In each pair of games the scene runs the very same nodes, so only a fact about several nodes tells the slices apart.
test.each([
  ["the order of a kind's members", "First", GAME, GAME.replace(KNACKS, "knack Lunge\nknack Feint: Edge = 1\n")],
  ["a kind's members", "First", GAME, GAME.replace(KNACKS, `knack Dodge\n${KNACKS}`)],
  ["the order of a feature's hooks", "Second", GAME + hooks(...NEEDS), GAME + hooks(...NEEDS.toReversed())],
  [
    "who has which order of the same lines",
    "Second",
    LIMITED + tactics(tries("Bash", "Strike"), tries("Strike", "Bash")),
    LIMITED + tactics(tries("Strike", "Bash"), tries("Bash", "Strike")),
  ],
  [
    "whether two actions share a count of uses",
    "Second",
    LIMITED,
    LIMITED.replace("action Bash is a Strike:\n", "action Bash is a Strike:\n  once per Turn\n"),
  ],
])("a slice tells %s", (_, encounter, first, second) => {
  const before = fightOf(rules(first), encounter);
  const after = fightOf(rules(second), encounter);
  expect(inFull(after)).not.toEqual(inFull(before));
  const differences = sliceOf(before).differences(sliceOf(after));
  expect(differences).not.toEqual([]);
  expect(differences.filter(({ node }) => node)).toEqual([]);
});

test("a feature outside a slice changes no odds", { timeout }, () => {
  const fights = [
    ...compiled([GAME, ...sample(mutants, 12)]).flatMap((ruleset) =>
      ["First", "Second", "Third"].map((name) => fightOf(ruleset, name)),
    ),
    ...compiled(sample(invented, 40)).map((ruleset) => fightOf(ruleset, "Bout")),
  ];
  let skipped = 0;
  for (const fight of fights)
    for (const { name } of fight.graph.features.filter(({ kind }) => kind === "trait")) {
      const given = withFeatures(fight, [name]);
      if (sliceOf(given).features.has(name)) continue;
      skipped++;
      expect(inFull(given), `${name} in\n${fight.graph.sources.at(-1).text}`).toEqual(
        inFull(withFeatures(fight, [name], false)),
      );
    }
  expect(skipped).toBeGreaterThan(100);
});

const winsOf = async (ruleset, request) => rounded((await fightOdds(ruleset, request)).outcomes[0].chance);
const EFFORTS = [{}, { runs: 60, seed: "7" }];

test.each(EFFORTS)("each fight of a comparison is that fight by itself, with %j", { timeout }, async (effort) => {
  for (const mutant of compiled(sample(mutants, 6))) {
    const { encounters } = await compare({ ruleset: game }, { ruleset: mutant }, effort);
    for (const { name, before, after } of encounters.filter(({ circumstances }) => circumstances.length === 0)) {
      const request = { encounter: name, ...effort };
      expect([rounded(before), rounded(after)]).toEqual([await winsOf(game, request), await winsOf(mutant, request)]);
    }
  }
});

test.each(EFFORTS)("each row of a ranking is that fight by itself, with %j", { timeout }, async (effort) => {
  const bare = "\ncreature Zed: Most = (3 if Big otherwise 2)\nencounter Bare: Zed vs Zed\n";
  for (const ruleset of compiled([GAME, ...sample(mutants, 2)].map((text) => text + bare))) {
    const request = { kind: "trait", encounters: ["Bare"], pairs: 3, asWritten: true, ...effort };
    const { ranking, pairs, idle } = await balance(ruleset, request);
    const winsWith = (names) => winsOf(ruleset, { sides: [[["Zed", ...names].join(", ")], ["Zed"]], ...effort });
    const plain = [...ranking, ...pairs].filter(({ given, encounters }) => !given && !encounters[0].level);
    for (const { names, encounters } of plain) expect(rounded(encounters[0].after)).toBe(await winsWith(names));
    for (const { name } of idle) expect(await winsWith([name])).toBe(await winsWith([]));
    expect(plain.length).toBeGreaterThan(3);
  }
});

describe("a sweep", () => {
  const FAMILIES = `
kind perk
perk Hardy: add 1 to Most
perk Sharp: add 1 to Aim
perk Dull
stat Claw: 1d2
trait Clawed:
  before Strike by me: set Needs to my Claw
creature Fixed:
  Hardy
  choose Perk from perks
creature Twice:
  choose One from perks
  choose Another from perks
  require I have Hardy
creature Brood:
  Clawed, High
  choose Claw from 1 to 3
  choose Life from 1 to 2
  choose Pose from stances
creature [Brood 2]: Most = 1
creature Stout:
  choose Most from 1 to 3
  require Life >= 2
`;
  const base = rules(GAME + FAMILIES);
  const SWEEPS = [
    [["Fixed"], ["Bo"]],
    [["Twice"], ["Bo"]],
    [["Ada"], ["Brood, Tough", "[Brood 2]"]],
    [["Ghost, Aim = 1 to 2"], ["Stout, Bite = 1 to 2"]],
  ];

  test.each(EFFORTS)(
    "gives each row as that fight by itself, through the saved roster, with %j",
    { timeout },
    async (effort) => {
      for (const ruleset of [base, ...compiled(sample(mutants, 1).map((text) => text + FAMILIES))])
        for (const sides of SWEEPS) {
          const swept = await sweep(ruleset, { sides, ...effort });
          const sheets = rosterOfSweep(ruleset, { sides }, swept);
          for (const [at, { values, mean }] of swept.rows.entries()) {
            const roster = readSheets([{ ...sheets[at], name: "Member" }], ruleset).creatures;
            const alone = sides.map((side) =>
              side.map((text) => (text.startsWith(swept.family) ? "Member" : text.replace("1 to 2", values[0]))),
            );
            expect(rounded(mean), `${sides.join(" vs ")}: ${values.join()}`).toBe(
              await winsOf(ruleset, { sides: alone, roster, ...effort }),
            );
          }
        }
    },
  );

  test("keeps a family's fixed features, and filters by what each member has", async () => {
    const rowsOf = async (family) => (await sweep(base, { sides: [[family], ["Bo"]] })).rows;
    const dull = (await rowsOf("Fixed")).find(({ values }) => values[0] === "Dull");
    expect(rounded(dull.mean)).toBe(await winsOf(base, { sides: [["Hardy"], ["Bo"]] }));
    expect((await rowsOf("Twice")).map(({ values }) => values.join())).toEqual([
      "Hardy,Hardy",
      "Hardy,Sharp",
      "Hardy,Dull",
      "Sharp,Hardy",
      "Dull,Hardy",
    ]);
    expect((await rowsOf("Stout")).map(({ values }) => values[0])).toEqual([2, 3]);
  });

  test.each([
    ["tiny-dungeon", "Veteran", "Ogre, Hit Points = 4 to 8", "out-of-bounds", /Max Hit Points/],
    ["tiny-dungeon", "Recruit, Goblin, Max Hit Points = 4 to 5", "Ogre", "out-of-bounds", /Goblin sets it/],
    ["d2", "Warden, Level = 1 to 3", "Kobold", "no-effect", /No rule of this fight reads Level/],
  ])("in %s, says what became of %s vs %s", async (name, first, second, code, words) => {
    const [warning] = (await sweep(rules(name), { sides: [[first], [second]] })).warnings;
    expect(warning.code).toBe(code);
    expect(warning.message + warning.hint).toMatch(words);
  });

  test("has no warning where its figures count", async () => {
    expect((await sweep(base, { sides: [["Ada"], ["Ghost, Most = 1 to 2"]] })).warnings).toEqual([]);
  });
});

test("a roll changes with the faces of its die, and a fight with the creature that it summons", async () => {
  const { rolls } = await compare({ ruleset: game }, { ruleset: rules(GAME, "replace die Unused: 2, 2") });
  expect(rolls).toMatchObject([{ name: "Woo", measure: "Won", before: 0.5, after: 1 }]);
  const strong = rules(GAME, "change creature Imp: Aim = 3");
  const { encounters } = await compare({ ruleset: game }, { ruleset: strong });
  const third = encounters.find(({ name }) => name === "Third");
  expect(third.after).toBeGreaterThan(third.before);
  expect(rounded(third.after)).toBe(await winsOf(strong, { encounter: "Third" }));
});

test("a trait that only answers a question, or that only a formula reads, is ranked", async () => {
  const ruleset = rules(
    GAME,
    "replace creature Ada: Most = (3 if Big otherwise 2)\nrule Pride:\n  before Strike if actor's Fame > 0: add 1 to Needs",
  );
  const { ranking } = await balance(ruleset, { kind: "trait", encounters: ["First"], pairs: 0, asWritten: true });
  const shiftOf = (name) => ranking.find(({ names }) => names[0] === name)?.shift;
  expect(shiftOf("Big")).toBeGreaterThan(0);
  expect(shiftOf("Modest")).toBeLessThan(0);
});

describe("two games", () => {
  test("are compared by harm and rounds where their tracks differ", async () => {
    const tiny = rules("tiny-dungeon");
    const drnd = rules("drnd");
    const { rolls, encounters } = await compare({ ruleset: tiny }, { ruleset: drnd });
    const lives = odds(drnd, {
      what: "Attack",
      by: "Hrolf",
      on: "Ogre",
      of: "target's Max Life Points - target's Life Points",
    });
    // Three dice, of which one must show 5 or 6, for 1.
    expect(rolls[0]).toMatchObject({
      measure: "harm to the target",
      before: expect.closeTo(19 / 27, 12),
      after: expect.closeTo(lives.mean, 9),
    });
    const duel = await fightOdds(drnd, { sides: [["Hrolf"], ["Ogre"]] });
    expect(rolls.at(-1)).toMatchObject({ measure: "rounds", after: expect.closeTo(duel.rounds.mean, 9) });
    expect(encounters).toMatchObject([{ after: expect.closeTo(duel.outcomes[0].chance, 9) }]);
  });

  test("cannot be compared by an outcome that one lacks", async () => {
    const { rolls, skipped } = await compare(
      { ruleset: rules("notequest") },
      { ruleset: rules("notequest-evolved") },
      { runs: 20 },
    );
    const outcomes = rules("notequest-evolved")
      .graph.happenings.find(({ name }) => name === "Attack")
      .outcomes.map(({ name }) => name);
    expect(rolls.filter(({ name, measure }) => name === "Attack" && outcomes.includes(measure))).toEqual([]);
    expect(skipped).toContainEqual(expect.stringMatching(/Attack.* cannot be compared by/));
  });
});
