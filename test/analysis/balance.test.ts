// What makes a ranking fair. Expected figures come from `winning`, or from a fight or a roll asked for by itself.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { balance } from "../../src/analysis/balance/balance.ts";
import { coinText } from "../../src/analysis/balance/wording.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { JobRunner } from "../../src/analysis/workers/jobs.ts";
import { rules } from "../helpers.ts";
import { DUEL, duel, refusal, winning } from "./duel.ts";

const rank = (texts, request = {}, work = {}) => balance(rules(...texts), { pairs: 0, seed: "1", ...request }, work);
const rowOf = ({ ranking }, name) => ranking.find(({ names }) => names[0] === name);
const idleOf = ({ idle }, name) => idle.find((one) => one.name === name);
const close = (figure) => expect.closeTo(figure, 9);
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });
const BASE = winning(1 / 2, 1 / 2);

/** A longer duel in which a turn is one Action. */
const SLOG = `${DUEL.replace("action Strike:\n", "track Actions: starts at 1, refills each Turn\naction Strike:\n  cost 1 Actions\n")}
change creature Ada: Most = 3
change creature Imp: Most = 3
`;

const bodies = fc.oneof(
  fc.integer({ min: 1, max: 2 }).map((amount) => `add ${amount} to Most`),
  fc.integer({ min: 1, max: 3 }).map((life) => `before Strike by me if my Life <= ${life}: add 2 to Needs`),
  fc.integer({ min: 1, max: 3 }).map((life) => `before Strike on me if my Life >= ${life}: subtract 1 from Needs`),
);

describe("a copy ties with its original", () => {
  test.each(sample(fc.tuple(bodies, fc.constantFrom({}, { runs: 200 }, { asWritten: true })), 5))(
    "though a hero has the original: %s, %j",
    async (body, request) => {
      const game = `${SLOG}trait Old:\n  ${String(body)}\nchange creature Ada: Old, Keen`;
      const found = await rank([game, `trait New:\n  ${String(body)}`], request);
      expect({ ...rowOf(found, "New"), names: ["Old"] }).toEqual(rowOf(found, "Old"));
      expect(new Set(found.ranking.map(({ encounters }) => encounters[0].before)).size).toBe(1);
    },
  );

  test("among races too, and a new race moves none of the others", async () => {
    const found = await rank([DUEL, "race Sprite: add 1 to Aim"]);
    const own = await rank([DUEL], { kind: "race" });
    expect(rowOf(found, "Sprite").shift).toEqual(close(rowOf(own, "Elf").shift));
    expect(rowOf(found, "Orc").shift).toEqual(close(rowOf(own, "Orc").shift));
  });
});

describe("a feature that only adds a choice", () => {
  const effects = fc.constantFrom(
    "subtract 2 from Needs",
    "add 1 to Needs",
    "subtract 1 from my Life",
    "set Needs to 1",
  );
  const choices = fc.oneof(
    fc
      .tuple(effects, effects)
      .map(([first, second]) => `before Strike by me:\n    may "Dare":\n      ${first}\n      ${second}`),
    fc
      .constantFrom("", " if my Life > 1", " if my Life = 1")
      .map((when) => `action Pose:\n    cost 1 Actions\n  try Pose${when}`),
  );

  test.each(sample(fc.tuple(choices, fc.constantFrom(undefined, 150)), 8))(
    "is never below zero: %s, %s runs",
    async (body, runs) => {
      expect(
        rowOf(await rank([SLOG, `trait Mine:\n  ${String(body)}`], { runs, only: "Mine" }), "Mine").shift,
      ).toBeGreaterThanOrEqual(0);
    },
  );

  test("can be as written, where it is misused", async () => {
    const mine = 'trait Mine:\n  before Strike by me:\n    may "Dare": subtract 1 from Needs';
    expect(rowOf(await rank([DUEL, mine], { asWritten: true }), "Mine").shift).toEqual(
      close(winning(1 / 3, 1 / 2) - BASE),
    );
    expect(rowOf(await rank([DUEL, mine]), "Mine").shift).toEqual(close(0));
  });
});

describe("a feature is measured with what it needs, and its row says so", () => {
  const ARMED = `${DUEL}kind gear
gear Charm: add 1 to Aim
gear Hood
kind weapon, one at a time:
  stat Heft: 1
weapon Pin
weapon Maul: Heft = 3
stat Schooled per weapon: no
stat Lore: 0
rule Unschooled:
  before Strike if actor's weapon is not none and not actor's Schooled for actor's weapon: subtract 2 from Needs
change creature Ada: Pin, Schooled for Pin
`;
  test.each([
    ["I have Hood", ["Hood"]],
    ["my weapon's Heft > 2", ["Maul", "Schooled for Maul"]],
    ["my Lore >= 2", ["Lore = 2"]],
    ["target has Hood", ["opponents with Hood"]],
    ["my weapon = Pin", undefined],
  ])("if %s", async (condition, given) => {
    const row = rowOf(
      await rank([ARMED, `trait Mine:\n  before Strike by me if ${condition}: add 1 to Needs`]),
      "Mine",
    );
    expect([row.given, row.shift]).toEqual([given, close(winning(2 / 3, 1 / 2) - BASE)]);
  });

  test("or with the feature whose action it improves", async () => {
    const game = `${DUEL}trait Fencer:\n  action Lunge is a Strike\n  try Lunge`;
    const row = rowOf(
      await rank([game, "trait Mine:\n  before Lunge by me: add 1 to Needs"], { asWritten: true }),
      "Mine",
    );
    expect([row.given, row.shift > 0]).toEqual([["Fencer"], true]);
  });

  test("and gets no credit for what the gear does by itself", async () => {
    const game = `${ARMED}change creature Ada: Aim = 2`;
    const row = rowOf(await rank([game, "trait Mine: add 1 to Aim if I have Charm"]), "Mine");
    expect(row.encounters).toEqual([{ name: "Bout", before: close(BASE), after: close(winning(2 / 3, 1 / 2)) }]);
  });
});

test("a feature that needs setting up is played so", async () => {
  const game = `${SLOG}kind state\nstate Poised\naction Crouch:\n  cost 1 Actions\n  give Poised`;
  const mine = "trait Mine:\n  before Strike by me if I am Poised: add 3 to Needs";
  const row = rowOf(await rank([game, mine]), "Mine");
  // After one turn spent, the Imp strikes first and Ada never misses.
  expect(row.encounters[0].after).toEqual(close(1 - winning(1 / 2, 1, 3, 3)));
  expect([row.given, row.lines]).toEqual([undefined, [expect.stringMatching(/^Use Crouch if .*not Poised/)]]);
  expect(idleOf(await rank([game, mine], { asWritten: true }), "Mine").why).toMatch(
    /Ada is not Poised.*Crouch would set it up/,
  );
});

test("a rated kind is measured by one more rank", async () => {
  const game = `${DUEL}kind skill, rated by Rank:\n  stat Rank: 0\nskill Eye\nskill Song\nrule Sight: add Eye to Aim\nchange creature Ada: Aim = 2, Eye = 1`;
  const found = await rank([game], { kind: "skill" });
  expect([found.against, rowOf(found, "Eye").shift]).toEqual(["one rank less", close(winning(2 / 3, 1 / 2) - BASE)]);
  expect(found.idle.map(({ name }) => name)).toEqual(["Song"]);
});

describe("a monster's ability is given to monsters", () => {
  const game = `${DUEL}kind power\npower Fangs: add 3 to Aim\npower Hide: add 1 to Most\nchange creature Imp: Hide\nadventure Trip:\n  party: Ada\n  fight Imp`;
  test.each(["Bout", "Trip"])("in %s", async (encounter) => {
    const found = await rank([game], { kind: "power", encounters: [encounter], budget: 5_000 });
    expect([found.holders, rowOf(found, "Fangs").shift, rowOf(found, "Hide").shift]).toEqual([
      "foes",
      close(BASE - winning(1 / 2, 1)),
      close(BASE - winning(1 / 2, 1 / 2, 2, 1)),
    ]);
  });
});

describe("races", () => {
  test("are held against each other", async () => {
    const found = await rank([`${DUEL}change creature Ada: Elf`], { kind: "race" });
    const half = (winning(2 / 3, 1 / 2) - winning(1 / 3, 1 / 2)) / 2;
    expect(found.ranking.map(({ names, shift }) => [...names, shift])).toEqual([
      ["Elf", close(half)],
      ["Orc", close(-half)],
    ]);
  });

  test("say so if one has room for more than the rest", async () => {
    const limit =
      'race Human\nkind role\nrole Hero:\n  require count(my traits) <= (2 if I am Human otherwise 1), "Too many."';
    const { skipped } = await rank([`${DUEL}${limit}\nchange creature Ada: Hero, Basking`], { kind: "race" });
    expect(skipped).toEqual(["The build limits leave Human room for one more trait, which is not counted."]);
  });

  test("are each on a build that suits them", async () => {
    const game = `${DUEL}kind weapon, one at a time\nweapon Pin\nweapon Bow\nchange creature Ada: Pin`;
    const row = rowOf(await rank([game, "race Archer: add 2 to Aim if my weapon = Bow"]), "Archer");
    expect([row.given, row.encounters[0].after]).toEqual([["Bow"], close(winning(5 / 6, 1 / 2))]);
  });
});

describe("a fight that is won or lost anyway", () => {
  const more = "creature Giant: Aim = 6, Most = 9\nencounter Rout: Giant vs Imp\nencounter Doom: Ada vs Giant";
  test("does not water down the mean", async () => {
    const found = await rank([DUEL + more]);
    expect(found.ranking).toEqual((await rank([DUEL])).ranking);
    expect(found.skipped).toEqual(["Left out, as won anyway: Rout.", "Left out, as lost anyway: Doom."]);
  });

  test("is made even if it is the only one", async () => {
    const found = await rank([`${DUEL}change creature Ada: Most = 6`]);
    const { level, before } = rowOf(found, "Keen").encounters[0];
    expect(before).toEqual(close(winning(1 / 2, 1 / 2, 1 + level, 6)));
    expect(Math.abs(before - 0.5)).toBeLessThan(0.1);
  });
});

test("a feature that acts outside fights has its figure, and no effect names its cause", async () => {
  const found = await rank([
    DUEL,
    "trait Moody: add 1 to Aim if my Life = 7\ntrait Tall\nstat Pace: 1\ntrait Swift: add 2 to Pace",
  ]);
  expect(idleOf(found, "Basking")).toMatchObject({
    why: "Nothing in these encounters is tagged Sunny.",
    elsewhere: [
      { name: "Strike", circumstances: ["with Sunny"], measure: "Hit", before: close(1 / 2), after: close(2 / 3) },
    ],
  });
  expect(idleOf(found, "Swift")).toMatchObject({
    why: expect.stringContaining("reads Pace"),
    elsewhere: [{ before: 1, after: 3 }],
  });
  expect(idleOf(found, "Desperate").why).toMatch(/Ada's Life is 1.* 5/);
  expect(idleOf(found, "Moody").why).toMatch(/Ada's Life is 1.* 7/);
  expect(idleOf(found, "Tall").why).toMatch(/has no rules/);
});

test.each([
  ["a stat", SLOG, "add 2 to Most", 2, "about as good as 2 Life"],
  ["a loss", SLOG, "subtract 1 from Most", -1, "about as bad as losing 1 Life"],
  [
    "a plain number",
    SLOG.replace("starts at Most", "starts at 3"),
    "before Fight: add 1 to my Life",
    1,
    "about as good as 1 Life",
  ],
])("worth is given in the game's own coin, where that is %s", async (_, game, body, coins, text) => {
  const found = await rank([game, `trait Mine:\n  ${String(body)}`]);
  expect([rowOf(found, "Mine").coins, coinText(found, rowOf(found, "Mine"))]).toEqual([coins, text]);
});

test("each Tiny Dungeon trait has a figure, or a reason for having none", async () => {
  const found = await rank(["tiny-dungeon"], { encounters: ["Troll Cave"], asWritten: true, runs: 60 });
  expect(found.ranking.length + found.idle.length).toBe(40);
  expect(rowOf(found, "Barfighter").given).toEqual(["Bar Stool", "Proficient for Improvised"]);
  expect(idleOf(found, "Acrobat").elsewhere).toMatchObject([{ before: close(5 / 9), after: close(19 / 27) }]);
  expect(
    found.idle
      .filter(({ elsewhere }) => !elsewhere)
      .map(({ name, why }) => `${name}: ${why}`)
      .sort(),
  ).toEqual([
    "Beastspeaker: It has no rules, so what it does is up to the GM.",
    "Familiar: Call Familiar changes nothing that a rule reads.",
    "Martial Artist: It has no rules of its own, and only lifts a limit on builds.",
  ]);
});

describe("any measure", () => {
  const CLOCKS = `kind move
track Clock: 0
test Work:
  value Pool: 1
  roll (Pool)d6
  outcome Done: any(dice >= 5)
  outcome Botched: otherwise
  on Done: add 2 to my Clock
move Crafty:
  before Work by me: add 1 to Pool
move Hasty:
  after rolling Work by me:
    may "Again": reroll dice
`;
  test("a roll, by its first outcome and at its best", async () => {
    const shifts = async (request) =>
      (await rank([CLOCKS], { what: "Work", ...request })).ranking.map(({ names, shift }) => [...names, shift]);
    expect(await shifts({})).toEqual([
      ["Crafty", close(2 / 9)],
      ["Hasty", close(2 / 9)],
    ]);
    expect(await shifts({ of: "my Clock", asWritten: true })).toEqual([["Crafty", close(4 / 9)]]);
  });

  test("what is left at the end of a fight", async () => {
    const found = await rank([SLOG], { of: "Ada's Life" });
    const { of } = await fightOdds(rules(SLOG), { sides: [["Ada, Deadly"], ["Imp"]], of: "Ada's Life" });
    expect([found.unit, rowOf(found, "Deadly").encounters[0].after]).toEqual(["mean", close(of.mean)]);
  });

  test("an adventure", async () => {
    const game = `${DUEL}change creature Ada: Aim = 4\nadventure Trip:\n  party: Ada\n  fight Imp\n  fight Imp`;
    const { before, after } = rowOf(await rank([game], { encounters: ["Trip"], runs: 4_000 }), "Keen").encounters[0];
    expect([before, after]).toEqual(
      [winning(2 / 3, 1 / 2) ** 2, winning(5 / 6, 1 / 2) ** 2].map((chance) => expect.closeTo(chance, 1)),
    );
  });

  test("and refuses what is no measure, or belongs to no roll", async () => {
    expect(await refusal(rank([CLOCKS], { what: "Work", of: "outcome" }))).toBe("not-a-measure");
    expect(await refusal(balance(duel, { by: "Ada" }))).toBe("bad-field");
    expect(await refusal(balance(duel, { what: "Strike", encounters: ["Bout"] }))).toBe("bad-field");
  });
});

describe("tuning a number", () => {
  const mine = '# 9 lives\ntrait Mine:\n  text "Adds 7."\n  add 3 to Aim\nstat Other: 5';
  test("finds the value that matches a feature, or the middle", async () => {
    const [tuning, ...others] = (await rank([DUEL, mine], { match: "keen" })).tunings;
    expect([others, mine.slice(tuning.span.start - 4, tuning.span.end), tuning.best, tuning.isNear]).toEqual([
      [],
      "add 3",
      1,
      true,
    ]);
    for (const { value, shift } of tuning.values)
      expect(shift).toEqual(close(winning(Math.min(1, (3 + value) / 6), 1 / 2) - BASE));
    expect((await rank([DUEL, mine], { match: "middle" })).tunings).toMatchObject([
      { target: { name: "Keen", isMiddle: true }, best: 1 },
    ]);
  });

  test("says when no value comes near", async () => {
    expect((await rank([DUEL, mine], { match: "Clumsy" })).tunings).toMatchObject([{ best: 1, isNear: false }]);
  });

  test.each([
    [mine, "Kean", "unknown-name"],
    [mine, "Basking", "nothing-to-match"],
    ["trait Mine", "Keen", "nothing-to-match"],
  ])("refuses %j to match %s", async (text, match, code) => {
    expect(await refusal(rank([DUEL, text], { match }))).toBe(code);
  });
});

describe("work that is shared", () => {
  const poolOf = (size, log = []) =>
    Array.from({ length: size }, () => {
      const runner = new JobRunner();
      const graphs = new WeakMap();
      return async (job) => {
        log.push(job);
        // Each worker has its own copy of the graph, and so its own recordings.
        if (!graphs.has(job.graph)) graphs.set(job.graph, { ...job.graph });
        return runner.run({ ...job, graph: graphs.get(job.graph) });
      };
    });
  const mine = (amount) => `trait Mine:\n  before Strike by me:\n    may "Dare": add ${amount} to Needs`;

  test.each([{}, { runs: 200, pairs: 3 }])("gives one answer on any number of workers, with %j", async (request) => {
    expect(await rank([SLOG, mine(1)], request, { pool: poolOf(3) })).toEqual(await rank([SLOG, mine(1)], request));
  });

  test.each([
    ["the user's trait", mine(2), false],
    ["a rule of the game", `${mine(1)}\nrule Fog: subtract 1 from Aim`, true],
    ["one of the game's traits", `${mine(1)}\nchange trait Keen: add 1 to Most`, expect.any(Boolean)],
  ])("outlasts an edit to %s only where that cannot matter", async (_, edited, repeats) => {
    const memo = new Map();
    const log = [];
    await rank([SLOG, mine(1)], { runs: 200 }, { memo });
    const found = await rank([SLOG, edited], { runs: 200 }, { memo, pool: poolOf(1, log) });
    expect(found).toEqual(await rank([SLOG, edited], { runs: 200 }));
    expect(log.some(({ opening }) => opening?.features[0].includes("Deadly"))).toEqual(repeats);
  });
});
