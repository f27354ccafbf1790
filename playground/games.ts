/** A bundled game, its files from the base up, and a roll that shows it off. */
export interface Game {
  name: string;
  title: string;
  files: string[];
  roll: { what: string; by: string; on: string };
  /** A house rule to start from. It is commented out, so that the game plays as written until it is wanted. */
  sample: string;
}

export const GAMES: readonly [Game, ...Game[]] = [
  {
    name: "tiny-dungeon",
    title: "Tiny Dungeon",
    files: ["fights", "tiny-dungeon"],
    roll: { what: "Attack", by: "Brun", on: "Ogre" },
    sample: "rule Double Sixes:\n  after rolling Attack if count(dice = 6) >= 2:\n    add 1 to Harm",
  },
  {
    name: "d2",
    title: "The D2 System",
    files: ["fights", "d2"],
    roll: { what: "Cast", by: "Pyromancer", on: "Warden" },
    sample: "rule Every Hit Hurts:\n  before Damage: limit Amount to at least 1",
  },
  {
    name: "notequest",
    title: "NoteQuest",
    files: ["fights", "notequest"],
    roll: { what: "Attack", by: "Tam", on: "Gargoyle" },
    sample: "rule Last Stand:\n  before Blow if actor is Hero and actor's Hit Points <= 5:\n    add 2 to Bonus",
  },
  {
    name: "notequest-evolved",
    title: "NoteQuest Evolved",
    files: ["fights", "notequest", "notequest-evolved"],
    roll: { what: "Attack", by: "Delver", on: "Brute" },
    sample: "rule Outnumbered:\n  before Attack if count(actor's enemies) > 2: tag Difficult",
  },
  {
    name: "drnd",
    title: "DR&D",
    files: ["fights", "drnd"],
    roll: { what: "Attack", by: "Hrolf", on: "Ogre" },
    sample: "rule Caught Off Guard:\n  before Attack if Free Attack: add 1 to Pool",
  },
];

export const houseFileOf = ({ name }: Game): string => `my-${name}`;

export const houseTextOf = ({ name, sample }: Game): string =>
  `ruleset "My house rules"\nextends ${name}\n\n# What you write here is laid over the game. To try this one, delete each #.\n\n${sample.replace(/^/gm, "# ")}\n`;
