// What must change nothing: a swap to the same rules, a save and a resume, a move and its undo.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fight } from "../../src/play/results.ts";
import { Table } from "../../src/table/table.ts";
import { logEntries } from "../../src/table/view/log.ts";
import { rules } from "../helpers.ts";

const ODD_TURNS = `extends tiny-dungeon
action Taunt:
  say "{actor} jeers."
change action Focus:
  twice per Fight
rule Bleeding:
  before Turn if actor's Hit Points > 0 and actor is Adventurer: subtract 1 from actor's Hit Points
rule Second Wind:
  after Turn if actor is Adventurer, once per Fight: do Turn
replace event Turn:
  pick an action
  pick actions until Decided
replace event Round:
  order by highest 1d3
  break ties by highest 1d2, until untied
  repeat 2 times:
    for each creature even if Out, until Decided: do Turn by it
`;

const CHANGES = `extends tiny-dungeon
rule Watching:
  before hero loses Hit Points, once per Round:
    may "Shrug it off": subtract 1d2 - 1 from Amount
  after foe loses Hit Points: do Save by actor
  after hero defeats foe: add 1d2 to actor's Hit Points
`;

const LASTING = `extends tiny-dungeon
condition Pinned: add 1 to Max Actions
rule Late:
  before Attack if round >= 2: add 1 to Harm
  after Hit by hero: give Pinned to target while actor's Hit Points > 4
`;

const FIGHTS: [string, string[], object][] = [
  ["Tiny Dungeon", ["tiny-dungeon"], { encounter: "Wolf Pack" }],
  [
    "Tiny Dungeon, with questions",
    ["tiny-dungeon"],
    {
      sides: [
        ["Brun, Lucky", "Odile"],
        ["Troll", "Bandit"],
      ],
      options: ["Zones = yes"],
    },
  ],
  ["interleaved turns", ["interleaved-turns"], { encounter: "Wolf Pack" }],
  ["odd turns", [ODD_TURNS], { sides: [["Brun", "Pip"], ["2 Bandit"]] }],
  ["hooks on changes", [CHANGES], { sides: [["Brun"], ["2 Bandit"]] }],
  ["the round, and a gift that lasts while", [LASTING], { sides: [["Brun"], ["Ogre"]] }],
  ["D2", ["d2"], { encounter: "Bear Cave" }],
  [
    "NoteQuest",
    ["notequest"],
    {
      sides: [
        ["Tam", "Isolde"],
        ["Orc, Horde", "Ghoul, Paralyze", "Skeleton"],
      ],
    },
  ],
  ["NoteQuest Evolved", ["notequest-evolved"], { encounter: "Crypt" }],
  ["DR&D", ["drnd"], { encounter: "Spider Nest" }],
  ["cards for initiative", ["card-initiative"], { sides: [["2 Fencer"], ["Fencer"]] }],
  ["a deck each", ["modifier-deck"], { sides: [["Brute"], ["Brute"]] }],
];
const RUNS = Number(process.env.TABLE_RUNS ?? 3);

/** Any legal move, picked by a number. */
function moveFor(prompt, number) {
  if (prompt.kind === "question") return { do: "answer", answer: prompt.options[number % prompt.options.length] };
  if (prompt.cards) return { do: "roll", cards: [prompt.cards.left[number % prompt.cards.left.length]] };
  if (prompt.kind === "dice")
    return {
      do: "roll",
      faces: number % 2 ? undefined : prompt.dice.map(({ sides }, at) => 1 + ((number >> (at + 1)) % sides)),
    };
  if (number % 3 === 0) return { do: "step" };
  const acts = prompt.actions
    .filter(({ refusal }) => !refusal)
    .flatMap(({ name, targets }) =>
      (targets.length > 0 ? targets : [undefined]).map((target) => ({ do: "act", action: name, target })),
    );
  return [...acts, { do: "pass" }][(number >> 2) % (acts.length + 1)];
}

/** `meddle` is given the table before each move, and returns the one to go on with. */
function playOut(ruleset, setup, numbers, meddle = (table) => table) {
  let table = Table.start(ruleset, setup);
  const seen = [];
  for (const number of numbers) {
    table = meddle(table);
    const { log: _log, moves: _moves, scenes: _scenes, ...view } = table.view();
    seen.push(view);
    if (view.prompt.kind === "rest") break;
    table.play(moveFor(view.prompt, number));
  }
  if (table.view().prompt.kind !== "rest") table.play({ do: "finish" });
  return { seen, now: table.save().now, log: table.view().log.filter(({ sort }) => sort !== "swap") };
}

const games = (moves) =>
  fc.record({
    seed: fc.nat().map(String),
    realDice: fc.boolean(),
    automatic: fc.constantFrom([], [], [2]),
    numbers: fc.array(fc.noBias(fc.nat()), { minLength: moves, maxLength: moves }),
  });
const check = (arbitrary, numRuns, predicate) =>
  fc.assert(fc.property(fc.noBias(arbitrary), predicate), { numRuns, seed: 1, endOnFailure: true });

describe.each(FIGHTS)("%s", (_name, files, lineup) => {
  const ruleset = rules(...files);
  const twin = rules(...files);

  test("finishing at once is `fight` with that seed", () =>
    check(fc.nat().map(String), 2 * RUNS, (seed) => {
      const fought = fight(ruleset, { ...lineup, seed });
      const table = Table.start(ruleset, { ...lineup, seed });
      if (table.view().prompt.kind !== "rest") table.play({ do: "finish" });
      const { log, round, prompt } = table.view();
      expect(log).toEqual(logEntries(fought.explanation, { rules: ruleset }));
      expect([prompt.result, round]).toEqual([fought.result, fought.rounds]);
    }));

  test("a swap to the same rules before any action changes nothing", () =>
    check(games(25), RUNS, ({ numbers, ...rest }) => {
      const swap = (table) => {
        expect(table.view().atRest ? table.swap(twin) : []).toEqual([]);
        return table;
      };
      const setup = { ...lineup, ...rest };
      expect(playOut(ruleset, setup, numbers, swap)).toEqual(playOut(ruleset, setup, numbers));
    }));

  test("saving and resuming at any pause changes nothing", () =>
    check(games(8), Math.ceil(RUNS / 3), ({ numbers, ...rest }) => {
      const reopen = (table) => {
        const resumed = Table.resume(JSON.stringify(table.save()));
        expect(resumed.notices).toEqual([]);
        return resumed;
      };
      const setup = { ...lineup, ...rest };
      expect(playOut(ruleset, setup, numbers, reopen)).toEqual(playOut(ruleset, setup, numbers));
    }));

  test("a move and its undo change nothing", () =>
    check(games(15), Math.ceil(RUNS / 2), ({ numbers, ...rest }) => {
      const dither = (table) => {
        if (table.view().prompt.kind === "rest") return table;
        table.play({ do: "step" });
        table.undo();
        return table;
      };
      const setup = { ...lineup, ...rest };
      expect(playOut(ruleset, setup, numbers, dither)).toEqual(playOut(ruleset, setup, numbers));
    }));
});
