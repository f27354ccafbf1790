import fc from "fast-check";
import { expect, test } from "vitest";
import { fightScene } from "../../src/check/index.ts";
import { linkProgram } from "../../src/codegen/program.ts";
import { rollDice } from "../../src/dice/rolling.ts";
import { seededDice } from "../../src/dice/sources.ts";
import { clearDeadRegisters } from "../../src/odds/trace/liveness.ts";
import { Playthrough } from "../../src/play/playthrough.ts";
import { rules } from "../helpers.ts";

const FIGHTS = ["tiny-dungeon", "d2", "notequest-evolved", "drnd"].flatMap((game) => {
  const ruleset = rules(game);
  return ruleset.graph.encounters.map(({ name }) => ({
    name,
    graph: ruleset.graph,
    scene: fightScene(ruleset, { encounter: name }).scene,
  }));
});
function always(check) {
  const property = fc.property(fc.nat(FIGHTS.length - 1), fc.nat(), (index, seed) => {
    check(FIGHTS[index], String(seed));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
}

function worldAfter({ graph, scene }, seed, explained) {
  const game = new Playthrough(linkProgram(graph, scene), seededDice(seed), { explained });
  game.play();
  return [...game.machine.world];
}

/** Plays with every question put to a person, who takes what the tactic suggests. `between` sees each pause. */
function playByHand({ graph, scene }, seed, between) {
  const program = linkProgram(graph, scene);
  const dice = seededDice(seed);
  let machine = program.start();
  for (;;) {
    machine.asks = (question) => question !== "Which action?";
    const paused = machine.run();
    if (paused.kind === "done") return [...machine.world];
    machine = between(machine, program);
    machine.asks = (question) => question !== "Which action?";
    const request = machine.run();
    if (request.kind === "roll") request.accept(rollDice(request.dice, dice));
    else if (request.kind === "choice") request.choose(request.suggested);
    else request.proceed();
  }
}

test("explaining changes nothing", () => {
  always((fight, seed) => expect(worldAfter(fight, seed, true)).toEqual(worldAfter(fight, seed, false)));
});

test("saving at every pause, and resuming in a new machine, changes nothing", () => {
  const moved = (machine, program) => {
    const fresh = program.start();
    fresh.load(Int32Array.from(JSON.parse(JSON.stringify([...machine.save()]))));
    return fresh;
  };
  always((fight, seed) => expect(playByHand(fight, seed, moved)).toEqual(worldAfter(fight, seed, false)));
});

test("clearing dead registers at every pause changes nothing", () => {
  const cleared = (machine) => (clearDeadRegisters(machine), machine);
  always((fight, seed) => expect(playByHand(fight, seed, cleared)).toEqual(worldAfter(fight, seed, false)));
});

test("a graph that has been through JSON plays the same", () => {
  always((fight, seed) =>
    expect(worldAfter(JSON.parse(JSON.stringify(fight)), seed, true)).toEqual(worldAfter(fight, seed, true)),
  );
});

test("a person is offered the legal actions, with the tactic's pick suggested", () => {
  const ruleset = rules("tiny-dungeon");
  const machine = linkProgram(
    ruleset.graph,
    fightScene(ruleset, { sides: [["Recruit"], ["Ogre", "Bandit"]] }).scene,
  ).start();
  machine.asks = (_, who) => who === 1;
  const dice = seededDice("1");
  let request = machine.run();
  for (; request.kind !== "choice"; request = machine.run()) {
    if (request.kind === "roll") request.accept(rollDice(request.dice, dice));
    else request.proceed();
  }
  expect(request.options).toEqual(
    expect.arrayContaining(["Attack on Ogre", "Attack on Bandit", "Focus", "Evade", "Pass"]),
  );
  expect(request.options).not.toContain("Load");
  expect(request.options[request.suggested]).toBe("Attack on Bandit");
});
