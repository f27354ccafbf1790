import { readFileSync } from "node:fs";
import seedrandom from "seedrandom";

/** A file as a release stored it. None of them may ever be edited or made again: a new format gets a new one. */
export const frozen = (name) => ({ name, text: readFileSync(new URL(`frozen/${name}`, import.meta.url), "utf8") });

/** What a seed is promised to roll, with none of our code: Tyche-i, drawn again when past the last whole multiple. */
export function dieFor(seed) {
  const generator = seedrandom.tychei(seed);
  return (sides) => {
    const fair = Math.floor(2 ** 32 / sides) * sides;
    let draw;
    do draw = generator.int32() >>> 0;
    while (draw >= fair);
    return (draw % sides) + 1;
  };
}

/** The Knight against the Thief of duel.rules, by hand. */
export function duel(seed, mostRounds = Infinity) {
  const die = dieFor(seed);
  const dice = [];
  const roll = (sides) => {
    dice.push(die(sides));
    return dice.at(-1);
  };
  const struck = (health, skill) => (roll(20) + skill >= 12 ? Math.max(0, health - roll(4)) : health);
  let knight = 9;
  let thief = 9;
  let rounds = 0;
  while (knight > 0 && thief > 0 && rounds < mostRounds) {
    rounds++;
    thief = struck(thief, 3);
    if (thief > 0) knight = struck(knight, 1);
  }
  return { dice, rounds, health: { Knight: knight, Thief: thief } };
}
