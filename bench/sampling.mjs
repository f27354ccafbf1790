// Sampling beside hand-written loops and a dice library.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import seedrandom from "seedrandom";
import { fightOdds, loadRules, odds } from "../dist/library/index.js";
import { d6Of, DUEL, duel, PARTY, party } from "./by-hand.mjs";
import { agree, command, repeated, row, shown } from "./timing.mjs";

const each = (ms, runs) => `${Number(((1000 * ms) / runs).toPrecision(2))} µs`;

async function besideLoop(label, sides, loop, runs) {
  const game = loadRules("tiny-dungeon");
  const ours = await repeated(() => fightOdds(game, { sides, runs, seed: "1" }), 3);
  const theirs = await repeated(() => {
    const d6 = d6Of(seedrandom.tychei("1"));
    let wins = 0;
    for (let run = 0; run < runs; run++) if (loop(d6)) wins++;
    return wins;
  }, 3);
  // Given the seed of each run, the loop must win the very same number of times.
  let wins = 0;
  for (let run = 1; run <= runs; run++) if (loop(d6Of(seedrandom.tychei(`1/${run}`)))) wins++;
  agree(label, wins / runs === ours.result.outcomes[0].chance);
  row(
    label,
    `${(ours.ms / theirs.ms).toFixed(1)} times a hand-written loop's time: ${each(ours.ms, runs)} a fight against ${each(theirs.ms, runs)}`,
  );
}

async function besideRoller(runs) {
  const plain = loadRules();
  const ours = await repeated(() => odds(plain, { what: "4d6kh3", runs, seed: "1" }).mean, 3);
  const parsed = new DiceRoll("4d6kh3");
  const theirs = await repeated(() => {
    let sum = 0;
    for (let run = 0; run < runs / 10; run++) sum += (parsed.roll(), parsed.total);
    return sum / (runs / 10);
  }, 3);
  agree("4d6kh3", Math.abs(ours.result - theirs.result) < 0.1);
  row(
    "Rolling 4d6kh3",
    `${((10 * theirs.ms) / ours.ms).toFixed(1)} times as fast as rpg-dice-roller: ${each(ours.ms, runs)} against ${each(theirs.ms, runs / 10)}`,
  );
}

export async function sampling() {
  await besideLoop("Sampling a duel", DUEL, duel, 500_000);
  await besideLoop("Sampling four heroes against six", PARTY, party, 200_000);
  await besideRoller(500_000);
}

export function workers() {
  const fight = ["fight", "Wolf Pack", "-r", "tiny-dungeon", "--odds", "--runs", "1000000", "--seed", "1", "--json"];
  const one = command([...fight, "--workers", "1"]);
  const two = command([...fight, "--workers", "2"]);
  agree("Two workers", one.output === two.output);
  row(
    "Two workers against one",
    `${(one.ms / two.ms).toFixed(2)} times as fast: ${shown(two.ms)} against ${shown(one.ms)}`,
  );
}
