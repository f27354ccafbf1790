// Exact odds beside Icepool. Each question is asked once: in turn with the others of its group, and then alone in a
// process of its own, where the time includes compiling the JavaScript of the whole engine.
import { spawnSync } from "node:child_process";
import { agree, firstCall, firstCalls, median, row, shown, timesAsFast } from "./timing.mjs";

const PYTHON = process.env.ICEPOOL_PYTHON;
const DICE = ["100d6", "50d10kh25", "100d20kh50", "10d10!!kh5", "matches(30d10)", "pairs(10d6 > 10d6)"];
const FLUSH = ["Clubs", "Diamonds", "Hearts", "Spades"].map((suit) => `all(dice showing ${suit})`).join(" or ");

/** By the name of its row in icepool_rows.py: the cookbook's file, and the request. */
const POSTED = {
  "Good dice less bad, 6 against 6": ["pool-questions", { what: "Gamble", of: "Result" }],
  "Good dice less bad, 11 against 11": ["pool-questions", { what: "Gamble", with: "Size = 11", of: "Result" }],
  "The best set or run of 10d10": ["pool-questions", { what: "Best Group", of: "Result" }],
  "The best two of eight mixed dice": ["pool-questions", { what: "Best Two", of: "Result" }],
  "Six scores nowhere lower than six": ["pool-questions", { what: "Rivals", of: "outcome is Nowhere Lower" }],
  "A recipe from 35 of 139 cards": ["card-questions", { what: "Recipe", of: "outcome is Made" }],
  "A pair in five cards": ["card-questions", { what: "Poker Hand", of: "matches(dice) >= 2" }],
  "Five cards of one suit": ["card-questions", { what: "Poker Hand", of: FLUSH }],
  "Five alike at best play": ["pool-questions", { what: "Five Alike", of: "matches(dice) = 5", best: true }],
  "A d10 that rerolls and explodes": ["pool-questions", { what: "Lucky Die" }],
  "Hits of 3d20 at +5 each": ["pool-questions", { what: "Volley", of: "Hits" }],
};

function icepool(name) {
  const runs = [1, 2, 3].map(() => {
    const ran = spawnSync(PYTHON, ["bench/icepool_rows.py", name], { encoding: "utf8" });
    if (ran.status !== 0) throw new Error(`${PYTHON} could not run Icepool: ${ran.stderr ?? ran.error}`);
    return JSON.parse(ran.stdout);
  });
  return { ...runs[0], ms: median(runs.map(({ ms }) => ms)) };
}

const geometricMean = (ratios) => (ratios.reduce((a, b) => a * b) ** (1 / ratios.length)).toFixed(1);

/** `jobs` are by the names of their rows in icepool_rows.py. */
function besideIcepool(jobs, valueOf = Number) {
  const inTurn = firstCalls(Object.values(jobs));
  const ratios = Object.entries(jobs).flatMap(([name, job], at) => {
    const ours = inTurn[at];
    const alone = firstCall(job, 3);
    agree(`${name}, its method`, ours.answer.method !== "sampled");
    if (!PYTHON) return (row(name, `${shown(ours.ms)}, alone ${shown(alone.ms)}; for Icepool, set ICEPOOL_PYTHON`), []);
    const theirs = icepool(name);
    const chances = Object.fromEntries(ours.answer.outcomes.map(({ value, chance }) => [valueOf(value), chance]));
    const values = [...Object.keys(chances), ...Object.keys(theirs.chances)];
    agree(
      name,
      values.every((value) => Math.abs((chances[value] ?? 0) - (theirs.chances[value] ?? 0)) < 2e-9),
    );
    row(name, `${timesAsFast(ours, theirs, `Icepool ${theirs.version}`)}; alone ${shown(alone.ms)}`);
    return [{ inTurn: theirs.ms / ours.ms, alone: theirs.ms / alone.ms }];
  });
  if (ratios.length > 1)
    row(
      "  geometric mean",
      `${geometricMean(ratios.map((one) => one.inTurn))} times as fast; alone ${geometricMean(ratios.map((one) => one.alone))}`,
    );
}

export function exact() {
  besideIcepool(
    Object.fromEntries(DICE.map((what) => [what, { rules: "tiny-dungeon", call: "odds", request: { what } }])),
  );
  const request = { sides: [["Recruit, Max Hit Points = 15"], ["Ogre, Max Hit Points = 15"]] };
  besideIcepool({ "A duel at 15 Hit Points each": { rules: "tiny-dungeon", call: "fightOdds", request } }, (value) =>
    Number(value === "side 1"),
  );
}

export function posted() {
  besideIcepool(
    Object.fromEntries(
      Object.entries(POSTED).map(([name, [rules, request]]) => [name, { rules, call: "odds", request }]),
    ),
  );
}
