// Sampling beside hand-written loops and a dice library.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import seedrandom from "seedrandom";
import { fightOdds, loadRules, odds } from "../dist/library/index.js";
import { d6Of, DUEL, duel, PARTY, party } from "./by-hand.mjs";
import { agree, command, repeated, row, shown, timed } from "./timing.mjs";

const each = (ms, runs) => `${Number(((1000 * ms) / runs).toPrecision(2))} µs`;

function winsOf(loop, runs) {
  const d6 = d6Of(seedrandom.tychei("1"));
  let wins = 0;
  for (let run = 0; run < runs; run++) if (loop(d6)) wins++;
  return wins;
}

async function besideLoop(label, sides, loop, runs) {
  const game = loadRules("tiny-dungeon");
  const ours = await repeated(() => fightOdds(game, { sides, runs, seed: "1" }), 3);
  const theirs = await repeated(() => winsOf(loop, runs), 3);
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

/** The processor time of a whole command on all cores, which counts every worker's start and recording. */
export async function workers() {
  const runs = 1_000_000;
  for (const [label, [first, second], loop] of [
    ["A million duels", DUEL, duel],
    ["A million of four against six", PARTY, party],
  ]) {
    const words = [
      "fight",
      ...first,
      "vs",
      ...second,
      "-r",
      "tiny-dungeon",
      "--odds",
      "--runs",
      String(runs),
      "--seed",
      "1",
    ];
    const ours = command(words, { times: 1 });
    const theirs = await timed(() => winsOf(loop, runs));
    row(
      label,
      `${(ours.processor / theirs.ms).toFixed(1)} times a hand-written loop's processor time: ${shown(ours.processor)} against ${shown(theirs.ms)}; done in ${shown(ours.ms)}; ${ours.mb.toFixed(0)} MB`,
    );
  }
}
