import { newGame } from "../engine/page.ts";

/** A bundled game, with the roll and the sweep that the views open with. */
export interface BundledGame {
  name: string;
  title: string;
  roll: { what: string; by: string; on: string };
  /** Two sides, of which one has a range. */
  sweep: [string, string];
  /** A house rule to start from. */
  sample: string;
}

export const GAMES: readonly [BundledGame, ...BundledGame[]] = [
  {
    name: "tiny-dungeon",
    title: "Tiny Dungeon",
    roll: { what: "Attack", by: "Brun", on: "Ogre" },
    sweep: ["Brun\nMira", "1 to 8 Bandit"],
    sample:
      'rule Fighting Chance:\n  text "With Disadvantage, a 4 still hits."\n  before Attack if Disadvantage:\n    limit Needs to at most 4',
  },
  {
    name: "d2",
    title: "The D2 System",
    roll: { what: "Cast", by: "Pyromancer", on: "Warden" },
    sweep: ["Hilde\nAsh", "1 to 8 Kobold"],
    sample: "rule Every Hit Hurts:\n  before Damage: limit Amount to at least 1",
  },
  {
    name: "notequest",
    title: "NoteQuest",
    roll: { what: "Attack", by: "Tam", on: "Gargoyle" },
    sweep: ["Delver", "1 to 6 Orc"],
    sample: "rule Last Stand:\n  before Blow if actor is Hero and actor's Hit Points <= 5:\n    add 2 to Bonus",
  },
  {
    name: "notequest-evolved",
    title: "NoteQuest Evolved",
    roll: { what: "Attack", by: "Delver", on: "Brute" },
    sweep: ["Delver", "1 to 6 Orc"],
    sample: "rule Outnumbered:\n  before Attack if count(actor's enemies) > 2: tag Difficult",
  },
  {
    name: "drnd",
    title: "DR&D",
    roll: { what: "Attack", by: "Hrolf", on: "Ogre" },
    sweep: ["Hrolf", "Ogre, Max Life Points = 1 to 10"],
    sample: "rule Caught Off Guard:\n  before Attack if Free Attack: add 1 to Pool",
  },
];

export const findGame = (name: string): BundledGame | undefined => GAMES.find((game) => game.name === name);

/** Only the first game's sample is in force. The others are commented out, so that those games play as written. */
export function houseTextOf(name: string, withSample = true): string {
  const head = `ruleset "My house rules"\nextends ${name}\n\n`;
  const game = findGame(name);
  if (!game || !withSample) return `${head}# What you write here is laid over the game.\n`;
  if (game === GAMES[0]) return `${head}${game.sample}\n\n# Change that last 4 to a 3, and watch the odds move.\n`;
  return `${head}# What you write here is laid over the game.\n# To try this one, delete each # below.\n\n${game.sample.replace(/^/gm, "# ")}\n`;
}

export const NEW_GAME = newGame("My game");
