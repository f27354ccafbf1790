import { newGame, type Source, switchedOff } from "../engine/page.ts";

/** A bundled game, with the roll and the sweep that the views open with. */
export interface BundledGame {
  name: string;
  title: string;
  roll: { what: string; by: string; on: string };
  /** Two sides, of which one has a range. */
  sweep: [string, string];
  /** What is hard enough for one new character to tell the strongest builds apart. */
  rivals: string;
  /** A house rule to start from. */
  sample: string;
}

export const GAMES: readonly [BundledGame, ...BundledGame[]] = [
  {
    name: "tiny-dungeon",
    title: "Tiny Dungeon",
    roll: { what: "Attack", by: "Brun", on: "Ogre" },
    sweep: ["Brun\nMira", "1 to 8 Bandit"],
    rivals: "Troll\nOgre",
    sample:
      'rule Fighting Chance:\n  text "With Disadvantage, a 4 still hits."\n  before Attack if Disadvantage:\n    limit Needs to at most 4',
  },
  {
    name: "d2",
    title: "The D2 System",
    roll: { what: "Cast", by: "Pyromancer", on: "Warden" },
    sweep: ["Hilde\nAsh", "1 to 8 Kobold"],
    rivals: "Cave Bear\nStorm Imp",
    sample: "rule Every Hit Hurts:\n  before Damage: limit Amount to at least 1",
  },
  {
    name: "notequest",
    title: "NoteQuest",
    roll: { what: "Attack", by: "Tam", on: "Gargoyle" },
    sweep: ["Delver", "1 to 6 Orc"],
    rivals: "Old Barrow",
    sample: "rule Last Stand:\n  before Blow if actor is Hero and actor's Hit Points <= 5:\n    add 2 to Bonus",
  },
  {
    name: "notequest-evolved",
    title: "NoteQuest Evolved",
    roll: { what: "Attack", by: "Delver", on: "Brute" },
    sweep: ["Delver", "1 to 6 Orc"],
    rivals: "Old Barrow",
    sample: "rule Outnumbered:\n  before Attack if count(actor's enemies) > 2: tag Difficult",
  },
  {
    name: "drnd",
    title: "DR&D",
    roll: { what: "Attack", by: "Hrolf", on: "Ogre" },
    sweep: ["Hrolf", "Ogre, Max Life Points = 1 to 10"],
    rivals: "Ogre\nWraith",
    sample: "rule Caught Off Guard:\n  before Attack if Free Attack: add 1 to Pool",
  },
];

export const findGame = (name: string): BundledGame | undefined => GAMES.find((game) => game.name === name);

const SAMPLE_NOTE = "# A sample, until you keep it or rewrite it.\n";
const SAMPLE_HINT = "# Change that last 4 to a 3, and watch the odds move.\n";

export const emptyHouseText = (game: string, title = "My house rules"): string =>
  `ruleset "${title}"\nextends ${game}\n\n# What you write here is laid over the game.\n`;

/** Only the first game's sample is on. The others are switched off, so that those games play as written. */
export function houseTextOf(name: string): string {
  const game = findGame(name);
  if (!game) return emptyHouseText(name);
  if (game === GAMES[0]) return emptyHouseText(name).replace(/#.*\n/, `${SAMPLE_NOTE}${game.sample}\n\n${SAMPLE_HINT}`);
  return `${emptyHouseText(name)}# A sample, which you can switch on under House rules:\n\n${switchedOff(game.sample)}\n`;
}

export const SAMPLE_NAME = "Fighting Chance";
const ALTERS_SAMPLE = new RegExp(`^(?:change|replace|remove|rename) .*${SAMPLE_NAME}`, "im");

/**
 * Where a file has the sample with its note. Its numbers are there to be played with. Any other edit, or a line that
 * alters it, makes it the user's own rule.
 */
function sampleIn(text: string): { start: number; end: number } | undefined {
  const start = text.indexOf(SAMPLE_NOTE);
  if (start < 0 || ALTERS_SAMPLE.test(text)) return undefined;
  const rule = /^.*(?:\n(?:\s*#.*\n)*\s*[ \t]\S.*)*/.exec(text.slice(start + SAMPLE_NOTE.length))?.[0] ?? "";
  const shapeOf = (lines: string): string => lines.replace(/\d+/g, "0").trimEnd();
  return shapeOf(rule) === shapeOf(GAMES[0].sample)
    ? { start, end: start + SAMPLE_NOTE.length + rule.length }
    : undefined;
}

export const hasSample = ({ text }: Source): boolean => sampleIn(text) !== undefined;
export const withSampleKept = (text: string): string => text.replace(SAMPLE_NOTE, "");

export function withSampleDeleted(text: string): string {
  const { start = 0, end = 0 } = sampleIn(text) ?? {};
  return (text.slice(0, start) + text.slice(end).replace(/^\n+/, "")).replace(SAMPLE_HINT, "");
}

/** The files as they reach the table or a handout. The sample is blanked, so every other line keeps its place. */
export const withoutSample = (files: readonly Source[]): Source[] =>
  files.map((file) => {
    const { name, text } = file;
    const found = sampleIn(text);
    if (!found || files.some((other) => ALTERS_SAMPLE.test(other.text))) return file;
    return {
      name,
      text: text.slice(0, found.start) + text.slice(found.start, found.end).replace(/./g, " ") + text.slice(found.end),
    };
  });

export const NEW_GAME = newGame("My game");
