// How far a searched tactic is from best play, in fights that are small enough to solve as well.
import { fightOdds, loadRules } from "../dist/library/index.js";
import { row } from "./timing.mjs";

const GOAL = 0.02;
const seed = "1";

// Each party meets the foes against which its chance as written is nearest a half, so no result picks a fight.
const GAMES = {
  "tiny-dungeon": {
    parties: [
      ["Recruit, Shield Bearer, Shield"],
      ["Veteran, Berserker"],
      ["Recruit, Bow, Proficient for Ranged, Quick Shot, Marksman, Lucky"],
      ["Brun"],
      ["Pip, Potion"],
      ["Recruit, Max Hit Points = 2, Healer", "Recruit, Max Hit Points = 3, Defender"],
    ],
    foes: [["Ogre"], ["Troll"], ["Wolf", "Bandit"], ["Wolf", "Wolf"], ["Ogre", "Bandit"]],
  },
  d2: {
    parties: [
      ["Pyromancer"],
      ["Bede"],
      ["Ash"],
      ["Hilde, Heal Spell = 3, Max Spell Points = 2"],
      ["Pyromancer", "Warden"],
      ["Ash", "Hilde"],
    ],
    foes: [["Warden"], ["Storm Imp"], ["Cave Bear"], ["Kobold", "Kobold"], ["Kobold", "Storm Imp"]],
  },
  notequest: {
    parties: [
      ["Isolde"],
      ["Tam, Uses for Cold Ray = 1"],
      ["Delver, Uses for Heal = 2"],
      ["Delver, Uses for Fireball = 1, Uses for Lightning = 1"],
      ["Delver, Bracers, Uses for Cold Ray = 2"],
      ["Delver, Max Hit Points = -10, Uses for Heal = 1", "Delver, Max Hit Points = -12, Uses for Lightning = 1"],
    ],
    foes: [
      ["Minotaur"],
      ["Gargoyle"],
      ["Orc", "Ghoul"],
      ["Minotaur", "Giant Rat"],
      ["Minotaur", "Orc"],
      ["Gargoyle", "Orc"],
    ],
  },
  drnd: {
    parties: [
      ["Hrolf, Fate Points = 2"],
      ["Dagna, Fate Points = 2"],
      ["Lirael, Fate Points = 2"],
      ["Morwen, Fate Points = 2"],
      ["Lirael, Fate Points = 0, Elixirs = 2"],
      ["Hrolf, Fate Points = 1, Elixirs = 1"],
    ],
    foes: [["Ogre"], ["Wraith"], ["Giant Spider", "Giant Spider"], ["Ogre", "Goblin"], ["Wraith", "Goblin"]],
  },
};

/** What best play makes as high as it can: a draw or a stalemate is half a win. */
const scoreOf = ({ outcomes }) =>
  outcomes.reduce(
    (sum, { value, chance }) => sum + chance * (value === "side 1" ? 1 : value === "side 2" ? 0 : 0.5),
    0,
  );
const percent = (score) => `${(100 * score).toFixed(1)}%`;

async function evenFight(rules, party, foes) {
  const fights = [];
  for (const some of foes) {
    const sides = [party, some];
    fights.push({ sides, lean: Math.abs(scoreOf(await fightOdds(rules, { sides, runs: 500, seed })) - 0.5) });
  }
  return fights.sort((a, b) => a.lean - b.lean)[0].sides;
}

async function exactScore(rules, sides) {
  const answer = await fightOdds(rules, { sides, budget: 4_000_000 });
  if (answer.method === "sampled") throw new Error(`${sides.flat().join("; ")} was not solved.`);
  return scoreOf(answer);
}

/** Undefined if the fight cannot be solved as a game. */
async function gapsIn(game, rules, sides) {
  const solved = await fightOdds(rules, { sides, best: 1, seed });
  if (solved.play.how !== "solved") return undefined;
  // Giving `runs` makes it search. The tactics are then compiled from their text, as a user's would be.
  const { play, creatures } = await fightOdds(rules, { sides, best: 1, runs: 1, seed });
  const text = play.tactics.map((tactic) => tactic.text).join("\n");
  const party = sides[0].map((who, at) =>
    [
      who,
      ...play.tactics.filter((tactic) => tactic.creatures.includes(creatures[at].name)).map(({ name }) => name),
    ].join(", "),
  );
  return {
    best: scoreOf(solved),
    written: await exactScore(rules, sides),
    searched: await exactScore(loadRules(game, { name: "found.rules", text }), [party, sides[1]]),
  };
}

export async function tactics() {
  const found = [];
  for (const [game, { parties, foes }] of Object.entries(GAMES)) {
    const rules = loadRules(game);
    for (const party of parties) {
      const sides = await evenFight(rules, party, foes);
      const scores = await gapsIn(game, rules, sides);
      if (scores) found.push(scores);
      console.log(`${game}: ${sides.map((side) => side.join(" + ")).join(" vs ")}`);
      const figures = Object.entries(scores ?? {}).map(([name, score]) => `${name} ${percent(score)}`);
      console.log(`  ${figures.join(", ") || "too large to solve, and not counted"}`);
    }
  }
  for (const play of ["written", "searched"]) {
    const gaps = found.map((scores) => scores.best - scores[play]);
    const mean = gaps.reduce((sum, gap) => sum + gap, 0) / gaps.length;
    row(
      `Tactics as ${play}, within 2 points of best`,
      `${gaps.filter((gap) => gap <= GOAL).length} of ${gaps.length}; ${(100 * mean).toFixed(1)} points short on average, and at most ${(100 * Math.max(...gaps)).toFixed(1)}`,
    );
  }
}
