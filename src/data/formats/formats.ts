// The stored formats. `npm run schemas` writes their JSON Schemas from these types.
import type { SavedPlay, SavedScene } from "./scenes.ts";

export const VERSIONS = { character: 1, roster: 1, graph: 1, project: 1, game: 2 } as const;
export type Format = keyof typeof VERSIONS;

/** A character or a monster, by the names of its ruleset. */
export interface Sheet {
  /** @minLength 1 */
  name: string;
  /** One of the ruleset's creatures to start from. */
  from?: string;
  features?: string[];
  /** Stats and tracks, such as "Speed" or "Mastered for Spear". A string is dice, a feature's name, or text. */
  values?: Record<string, number | boolean | string>;
  notes?: string;
}

interface Stored {
  $schema?: string;
  /** The title of the rules that it was saved under. It is only a label. */
  ruleset?: string;
}

export interface CharacterFile extends Stored, Sheet {
  format: "houserule-character";
  version: 1;
}

export interface RosterFile extends Stored {
  format: "houserule-roster";
  version: 1;
  creatures: Sheet[];
}

/** Only `sources` is read. Every other field is a cache of what they compile to, and may change in any release. */
export interface GraphFile {
  format: "houserule-graph";
  version: 1;
  /** The text of each rules file, base game first. */
  sources: { name: string; text: string; [cached: string]: unknown }[];
  [cached: string]: unknown;
}

/** How one game is played at this table. */
export interface Setup {
  game: string;
  /** The ticked house rules. Each is laid over those before it. */
  houseRules: string[];
  options: Record<string, number | boolean>;
  /** The encounter that is set up for this game. */
  scene?: SavedScene;
}

export interface Character extends Sheet {
  /** The game that it was made for. */
  game?: string;
}

export interface RulesFile {
  /** @minLength 1 */
  name: string;
  text: string;
}

/** Everything that the playground keeps. */
export interface Project {
  name: string;
  game: string;
  /** Its own rules files. One with the name of a bundled ruleset is an edited copy, and stands in for it. */
  files: RulesFile[];
  setups: Setup[];
  characters: Character[];
  /** The encounter of a share link. It serves its game until that game's setup has one. */
  scene?: SavedScene;
  play?: SavedPlay;
}

export interface ProjectFile extends Project {
  $schema?: string;
  format: "houserule-project";
  version: 1;
}
