// Each cache of the solver and the sampler by itself, and every answer with each of them turned off.
import { describe, expect, test } from "vitest";
import { fightScene } from "../../src/check/index.ts";
import { linkProgram } from "../../src/codegen/program.ts";
import { plainDie, rollDice, seededDice } from "../../src/dice/index.ts";
import { ReadSet } from "../../src/odds/exact/read-set.ts";
import { ExactSolver, FLOATS, Recorder, Sampler } from "../../src/odds/index.ts";
import { CompiledTraces, LINKS } from "../../src/odds/sample/compiled-traces.ts";
import { Roller } from "../../src/odds/sample/roller.ts";
import { SlotValues } from "../../src/odds/sample/slot-values.ts";
import { StateCache } from "../../src/odds/sample/state-cache.ts";
import { Interner } from "../../src/odds/trace/interner.ts";
import { CACHES } from "../../src/odds/trace/recorder.ts";
import { DeltaEncoding } from "../../src/odds/trace/state-delta.ts";
import { TraceTree } from "../../src/odds/trace/trace-tree.ts";
import { winnerOf } from "../../src/play/index.ts";
import { rules } from "../helpers.ts";

const cells = (...values) => Int32Array.from(values);

function encodingOf(...baseline) {
  const encoding = new DeltaEncoding(cells(...baseline), baseline.length);
  baseline.forEach((_, cell) => encoding.markWritten(cell));
  return encoding;
}

test("the interner gives equal rows one id, through a rehash", () => {
  const interner = new Interner();
  const ids = () => Array.from({ length: 500 }, (_, row) => interner.idOf(row % 2, cells(row >> 1, 7), 2));
  expect(ids()).toEqual([...Array(500).keys()]);
  expect(ids()).toEqual([...Array(500).keys()]);
  expect([interner.headOf(9), ...interner.cellsOf(9)]).toEqual([1, 4, 7]);
});

test("a tree that took a cell to be constant is invalidated when the cell changes", () => {
  const encoding = new DeltaEncoding(cells(5, 6), 2);
  const [first, second] = [0, 1].map((id) => Object.assign(new TraceTree(id), { root: {} }));
  encoding.assumeConstant(0, first);
  encoding.assumeConstant(1, second);
  const world = cells(0, 0);
  encoding.decode(encoding.encode(cells(5, 9)), world);
  expect([...world]).toEqual([5, 9]);
  expect([first.root, second.root]).toEqual([{}, undefined]);
});

test("a read set finds a result for every state that meets its conditions, and for no other", () => {
  const reads = new ReadSet(encodingOf(0, 0, 0));
  reads.begin(cells(2, 5, 9));
  reads.read(0);
  reads.note({ slot: 1, baseline: 0, low: 1, high: 99, other: -1, otherBaseline: 0, exact: false });
  const tree = reads.file(undefined, "hit");
  const found = [cells(2, 1, 0), cells(2, 99, 4), cells(3, 5, 9), cells(2, 0, 9)].map((one) => ReadSet.find(tree, one));
  expect(found).toEqual(["hit", "hit", undefined, undefined]);
});

describe("compiled traces", () => {
  test("a fork on a value keeps its links when it widens", () => {
    const compiled = new CompiledTraces(encodingOf(0));
    const entry = compiled.allocate(1);
    compiled.code[compiled.forkOnValue(entry, 0, 1, 5)] = -55;
    compiled.code[compiled.forkOnValue(entry, 0, 1, 8)] = -88;
    const links = compiled.code[entry] + LINKS;
    expect([...compiled.code.subarray(links, links + 6)]).toEqual([0, -55, 0, 0, -88, 0]);
  });

  test("code that took a slot to be constant is dropped when a rule writes it", () => {
    const encoding = new DeltaEncoding(cells(0), 1);
    encoding.encode(cells(3));
    const compiled = new CompiledTraces(encoding);
    const code = compiled.specialisationsOf(new TraceTree(0), cells(3));
    compiled.assumesConstant(code, 0, 3);
    compiled.revise();
    expect(code.entry).toBeGreaterThan(0);
    encoding.markWritten(0);
    compiled.revise();
    expect([code.entry, code.constants]).toEqual([0, []]);
  });
});

test("the state cache merges equal stops, and restores their state", () => {
  const current = new SlotValues(encodingOf(6, 6));
  const cache = new StateCache(current, []);
  const stop = { tree: new TraceTree(0), roller: undefined, into: 0, steps: 3, state: -1, next: [] };
  const at = (...delta) => (current.load(cells(...delta)), cache.intern(stop));
  const hurt = at(6 ^ 4, 0);
  expect(at(0, 6 ^ 4)).not.toBe(hurt);
  expect(at(6 ^ 4, 0)).toBe(hurt);
  at(0, 0);
  cache.restore(hurt);
  expect([current.read(0), current.read(1)]).toEqual([4, 6]);
});

test("a roller draws as play does, and keeps one outcome for each of the 21 ways that 2d6 fall", () => {
  const dice = { die: plainDie(6), down: [], toRoll: 2, treatments: [] };
  const roller = new Roller(dice);
  const [sampled, played] = [seededDice("s"), seededDice("s")];
  const outcomes = Array.from({ length: 600 }, () => roller.throw(sampled));
  expect(outcomes.map(({ roll }) => roll)).toEqual(outcomes.map(() => rollDice(dice, played)));
  expect(new Set(outcomes).size).toBe(21);
});

function answersWithout(...without) {
  const ruleset = rules("tiny-dungeon");
  const { scene } = fightScene(ruleset, { sides: [["Recruit"], ["Bandit"]] });
  const program = linkProgram(ruleset.graph, scene, { automatic: true, unwatched: true });
  const recorder = new Recorder(program, { endOf: (_, machine) => winnerOf(program, machine), without });
  const sampler = new Sampler(recorder, () => -9);
  const runs = Array.from({ length: 2200 }, (_, run) => [sampler.run(seededDice(`s/${run}`)), sampler.rounds]);
  return { runs, chance: new ExactSolver(recorder, FLOATS).solve(1e6, 0).ends.get(1).toFixed(12) };
}

test.each(CACHES)("a fight is solved and sampled alike without the cache of %s", (cache) => {
  expect(answersWithout(cache)).toEqual(answersWithout());
});
