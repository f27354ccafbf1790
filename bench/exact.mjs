// Exact odds beside Icepool.
import { spawnSync } from "node:child_process";
import { fightOdds, loadRules, odds } from "../dist/library/index.js";
import { agree, median, repeated, row, shown } from "./timing.mjs";

const PYTHON = process.env.ICEPOOL_PYTHON;
const DICE = ["100d6", "50d10kh25", "100d20kh50", "10d10!!kh5", "matches(30d10)", "pairs(10d6 > 10d6)"];

function icepool(name) {
  const runs = [1, 2, 3].map(() => {
    const ran = spawnSync(PYTHON, ["bench/icepool_rows.py", name], { encoding: "utf8" });
    if (ran.status !== 0) throw new Error(`${PYTHON} could not run Icepool: ${ran.stderr ?? ran.error}`);
    return JSON.parse(ran.stdout);
  });
  return { ...runs[0], ms: median(runs.map(({ ms }) => ms)) };
}

/** Returns how many times as fast we are, if the peer is there. */
async function beside(label, name, work) {
  const ours = await repeated(work);
  const own = `${shown(ours.ms)} (first call ${shown(ours.first)})`;
  if (!PYTHON) return row(label, `${own}; Icepool was not measured: set ICEPOOL_PYTHON`);
  const theirs = icepool(name);
  const values = new Set([...Object.keys(ours.result), ...Object.keys(theirs.chances)]);
  agree(
    label,
    [...values].every((value) => Math.abs((ours.result[value] ?? 0) - (theirs.chances[value] ?? 0)) < 2e-9),
  );
  row(
    label,
    `${(theirs.ms / ours.ms).toFixed(1)} times as fast as Icepool ${theirs.version}: ${own} against ${shown(theirs.ms)}`,
  );
  return theirs.ms / ours.ms;
}

export async function exact() {
  const plain = loadRules();
  const game = loadRules("tiny-dungeon");
  const ratios = [];
  const chances = (what) =>
    Object.fromEntries(odds(plain, { what }).outcomes.map(({ value, chance }) => [value, chance]));
  for (const what of DICE) ratios.push(await beside(what, what, () => chances(what)));
  if (PYTHON)
    row("  geometric mean", `${(ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(1)} times as fast`);
  await beside("A duel at 15 Hit Points each", "duel", async () => {
    const { method, outcomes } = await fightOdds(game, {
      sides: [["Recruit, Max Hit Points = 15"], ["Ogre, Max Hit Points = 15"]],
    });
    agree("The duel's method", method === "exact");
    return { 1: outcomes[0].chance, 0: outcomes[1].chance };
  });
}
