// Play, sampling and exact odds must mean the same, whatever the rules.
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Evaluator, seedOfRun } from "../../src/analysis/evaluator.ts";
import { fightOdds } from "../../src/analysis/fight-odds.ts";
import { odds } from "../../src/analysis/odds.ts";
import { compile } from "../../src/check/compile.ts";
import { fightScene, rollScene } from "../../src/check/index.ts";
import { linkProgram } from "../../src/codegen/program.ts";
import { Playthrough, verdictName } from "../../src/play/playthrough.ts";
import { fight } from "../../src/play/results.ts";
import { BUNDLED, shelfOf } from "../../src/rules/bundled.ts";
import { chancesOf, rules, sourcesOf } from "../helpers.ts";
import { invented } from "../invented.ts";
import { asFractions, everyWay, totalOf } from "./brute.ts";

const LONG = process.env.npm_lifecycle_event === "fuzz";
const RUNS = LONG ? Number(process.env.FUZZ_RUNS ?? 20_000) / 10 : 120;
const SEED = LONG ? Number(process.env.FUZZ_SEED ?? Date.now() % 1e9) : 1;
vi.setConfig({ testTimeout: LONG ? 0 : 120_000 });
const PLAN = { budget: 0, runs: 1, seed: "s", tolerance: 1e-9 };

function orFault(work) {
  try {
    return work();
  } catch (error) {
    if (!error.diagnostics) throw error;
    return "a fault";
  }
}

/** Says how many of the invented rulesets `check` could make use of. */
function overInvented(check) {
  let used = 0;
  const property = fc.property(invented, (text) => {
    const { ruleset } = compile(sourcesOf(text), shelfOf());
    if (ruleset && check(ruleset) !== false) used++;
  });
  fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  return used;
}

function runText(evaluator, run) {
  const { verdict, out } = evaluator.run(run);
  return `${verdictName(verdict)}:${out.map(Number).join("")} in round ${evaluator.rounds}`;
}

/** How some runs end when sampled and when played with an explanation, as far as the first that has no end. */
function endings(ruleset, encounter, runs) {
  const trial = orFault(
    () =>
      new Evaluator({ graph: ruleset.graph, scene: fightScene(ruleset, { encounter }).scene, ending: "falls" }, PLAN),
  );
  const [sampled, played] = [[], []];
  for (let run = 0; run < runs && played.every((ending) => /round \d+$/.test(ending)); run++) {
    const ending = trial === "a fault" ? trial : orFault(() => runText(trial, run));
    const told = orFault(() => fight(ruleset, { encounter, seed: seedOfRun("s", run) }));
    const fallen = told.creatures?.slice(0, trial.recorder.first.creatures).map(({ out }) => Number(out));
    const cutOff = fallen && told.ending !== "finished";
    sampled.push(cutOff ? ending.replace(/^(?:stalemate|a fault).*/, "no end") : ending);
    played.push(cutOff ? "no end" : fallen ? `${told.result}:${fallen.join("")} in round ${told.rounds}` : told);
  }
  return { sampled, played };
}

const FIGHTS = BUNDLED.filter(({ folder }) => !folder || folder === "house-rules").flatMap(({ name, folder }) =>
  rules(name)
    .graph.encounters.toReversed()
    .slice(0, folder ? 1 : 5)
    .map((encounter) => [name, encounter.name]),
);

test.each(FIGHTS)("%s: a sampled run of %s ends as the explained fight with its seed does", (name, encounter) => {
  const { sampled, played } = endings(rules(name), encounter, 8);
  expect(sampled).toEqual(played);
});

test("invented rules: a sampled run ends as the explained fight with its seed does", () => {
  const used = overInvented((ruleset) => {
    const { sampled, played } = endings(ruleset, "Bout", 4);
    expect(sampled).toEqual(played);
  });
  expect(used).toBeGreaterThan(RUNS / 4);
});

/** How each run ends, as far as the first that is a fault or has no end. */
function runsOf(trial, runs) {
  const ends = [];
  for (const run of runs) {
    ends.push(orFault(() => runText(trial, run)).replace(/^stalemate.*/, "a fault"));
    if (ends.at(-1) === "a fault") break;
  }
  return ends;
}
const counting = (from, length) => Array.from({ length }, (_, index) => from + index);

test("invented rules: after thousands of runs, each still ends as it would have at first", () => {
  const used = overInvented((ruleset) => {
    const { scene } = fightScene(ruleset, { sides: [["Hero"], ["Imp"]] });
    const [worn, fresh] = [0, 1].map(() =>
      orFault(() => new Evaluator({ graph: ruleset.graph, scene, ending: "falls" }, PLAN)),
    );
    if (worn === "a fault" || runsOf(worn, counting(0, 50)).includes("a fault") || worn.recorder.paths > 1500)
      return false;
    if (runsOf(worn, counting(50, 2500)).includes("a fault")) return false;
    return expect(runsOf(worn, counting(2400, 200))).toEqual(runsOf(fresh, counting(2400, 200)));
  });
  expect(used).toBeGreaterThan(RUNS / 8);
});

/** Each way of holding features, sampled from one recording and from one of its own. */
function sharedAndAlone(graph, scene, holdings, runs) {
  const shared = new Evaluator({ graph, scene, ending: "falls", featureSets: holdings }, PLAN);
  const alone = (features) => {
    const cast = scene.cast.map((one, index) => ({ ...one, build: { ...one.build, features: features[index] } }));
    return new Evaluator({ graph, scene: { ...scene, cast }, ending: "falls" }, PLAN);
  };
  const twice = [...holdings, ...holdings];
  return [
    twice.map((features, index) => (shared.setOpening({ features }), runsOf(shared, counting(index * runs, runs)))),
    twice.map((features, index) => runsOf(alone(features), counting(index * runs, runs))),
  ];
}

test("invented rules: versions of a fight that share a recording end as each does alone", () => {
  const holdings = [
    [["Mine"], ["Pike"], ["Mine"]],
    [[], ["Pike"], []],
    [["Slow"], ["Mine"], []],
    [["Mine", "Pike"], [], ["Slow"]],
  ];
  const used = overInvented((ruleset) => {
    const found = orFault(() =>
      sharedAndAlone(ruleset.graph, fightScene(ruleset, { encounter: "Bout" }).scene, holdings, 5),
    );
    if (found === "a fault") return false;
    return expect(found[0]).toEqual(found[1]);
  });
  expect(used).toBeGreaterThan(RUNS / 4);
});

test.each(["tiny-dungeon", "notequest-evolved", "drnd"])(
  "%s: a fight with each feature in turn ends alike from one recording and from many",
  (name) => {
    const { graph } = rules(name);
    const { scene } = fightScene(rules(name), { encounter: graph.encounters[1].name });
    const single = new Set(graph.kinds.filter((kind) => kind.single).map((kind) => kind.name));
    const given = graph.features.filter(
      ({ kind, hooks, threshold }) => kind !== "rule" && !single.has(kind) && !threshold && hooks.length > 0,
    );
    const holdings = given.map((feature) =>
      scene.cast.map(({ side, build }) => (side === 1 ? [...build.features, feature.name] : build.features)),
    );
    const [shared, alone] = sharedAndAlone(graph, scene, holdings, 4);
    expect(new Set(alone.flat()).size).toBeGreaterThan(2);
    expect(shared).toEqual(alone);
  },
);

test("invented rules: exact odds are those of playing every way", () => {
  const request = { what: "Attack", by: "Hero", on: "Hero", of: "100 * my Life + 10 * target's Life + Doom + my Luck" };
  const used = overInvented((ruleset) => {
    const program = linkProgram(ruleset.graph, rollScene(ruleset, request).scene);
    const play = (source) =>
      ((game) => (game.play(), game.reports[0].value))(new Playthrough(program, source, { explained: false }));
    const expected = orFault(() => everyWay(play, { mostDice: 8, mostPlays: 2000 }));
    if (!expected || (expected !== "a fault" && !totalOf(expected).equals(1))) return false;
    const found = orFault(() =>
      Object.fromEntries(
        odds(ruleset, { ...request, budget: 20_000, seed: "1" }).outcomes.map(({ value, fraction }) => [
          value,
          fraction,
        ]),
      ),
    );
    return expect(found).toEqual(expected === "a fault" ? expected : asFractions(expected));
  });
  expect(used).toBeGreaterThan(RUNS / 4);
});

test("invented rules: a fight's exact chances add up to 1, and sampling agrees with them", () => {
  const used = overInvented((ruleset) => {
    const subject = {
      graph: ruleset.graph,
      scene: fightScene(ruleset, { sides: [["Hero"], ["Imp"]] }).scene,
      ending: "verdict",
    };
    let solver;
    const solution = orFault(() => (solver = new Evaluator(subject, { ...PLAN, budget: 5000 })).solve());
    if (!solution?.ends || solution.unresolved > 0) return false;
    const endless = solution.endless.reduce((sum, { chance }) => sum + chance, 0);
    expect([...solution.ends.values()].reduce((sum, chance) => sum + chance, endless)).toBeCloseTo(1, 11);
    const [trial, runs, chance] = [
      new Evaluator(subject, PLAN),
      endless > 0 ? 3 : 400,
      solver.chancesIn(solution).get(1) ?? 0,
    ];
    const wins = Array.from({ length: runs }, (_, run) => trial.run(run)).filter((ending) => ending === 1).length;
    return expect(Math.abs(wins - runs * chance)).toBeLessThan(
      4.5 * Math.sqrt(runs * chance * (1 - chance) + 1e-9) + 1,
    );
  });
  expect(used).toBeGreaterThan(RUNS / 4);
});

test.each([
  ["tiny-dungeon", "Ogre Bridge"],
  ["d2", "Sparring Match"],
  ["notequest-evolved", "Labyrinth"],
  ["drnd", "Ogre Den"],
])("%s: %s comes out the same solved and sampled", async (game, encounter) => {
  const [exact, sampled] = [
    await fightOdds(rules(game), { encounter }),
    await fightOdds(rules(game), { encounter, runs: 10_000, seed: "1" }),
  ];
  expect([exact.method, sampled.method]).toEqual(["exact", "sampled"]);
  const near = (a, b) => expect(Math.abs(a - b)).toBeLessThan(0.02);
  near(chancesOf(exact)["side 1"], chancesOf(sampled)["side 1"]);
  exact.creatures.forEach(({ falls }, index) => near(falls.chance, sampled.creatures[index].falls.chance));
  exact.rounds.chances.forEach((chance, round) => near(chance, sampled.rounds.chances[round] ?? 0));
});
