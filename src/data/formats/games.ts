// The parts of a saved game. Everything in them goes by name, so that they outlast any change to the interpreter.
import type { Sheet } from "./formats.ts";

/** What a track holds. A string is dice, cards, text, or the name of a feature or a creature; null is none. */
export type TrackValue = number | boolean | string | null;

export interface TableSettings {
  /** Every roll waits for dice from a real table. */
  realDice: boolean;
  /** The sides, counted from 1, that their tactics play. */
  automatic: number[];
  /** The sides that follow the hints rather than their tactics, whenever they play themselves. */
  playsWell?: number[];
}

/** Creatures of the rules, written as in a side (`2 Wolf`), or a character's sheet. */
export type Newcomer = string | Sheet;

/** Something that a player or the GM does at the table. */
export type Move =
  | { do: "act"; action: string; target?: string }
  | { do: "pass" }
  | { do: "answer"; answer: string }
  /** A draw takes the names of `cards`. With neither, the seed rolls or draws what is missing. */
  | { do: "roll"; faces?: number[]; cards?: string[] }
  /** The tactics and the seed play up to the next choice of action, or to the end of the fight, or else of the adventure. */
  | { do: "step" | "finish" }
  | { do: "start fight" }
  /** Starts the stage that an adventure is waiting before. */
  | { do: "go on" }
  /**
   * The party, which is side 1, goes on as it stands, and everyone else leaves. It meets `foes`, a list for each further
   * side, or else the encounter or adventure of the rules that has this `name`.
   */
  | { do: "encounter"; name?: string; foes?: Newcomer[][]; fight?: boolean }
  /** The party rests. Each of `events` is such as "Day" or "Sleep with Hours = 3". */
  | { do: "rest"; events: string[] }
  | { do: "join"; side: number; who: Newcomer[] }
  | { do: "leave"; creature: string }
  /** The creature gets another sheet, and keeps its name and all that play has done to it. */
  | { do: "sheet"; creature: string; sheet: Sheet }
  /** Dice, or a test, action, table or event. `with` holds tags and values, such as "Advantage, Pool = 3". */
  | { do: "test"; what: string; by?: string; on?: string; with?: string }
  /** A track that the whole table shares has no creature. */
  | { do: "set"; creature?: string; track: string; value: TrackValue }
  | { do: "give" | "take"; creature: string; feature: string }
  | ({ do: "settings" } & Partial<TableSettings>);

export interface Holdings {
  /** By names such as "Hit Points" or "Uses for Heal". */
  tracks: Record<string, TrackValue>;
  /** How often each `once per` line has been used. */
  uses: Record<string, number>;
}

/** A feature ends at this edge of an event of `whose`, once that has started `starts` more times. */
export interface Timer {
  event: string;
  edge: "starts" | "ends";
  whose?: string;
  starts: number;
}

export interface CreatureSnapshot extends Holdings {
  sheet: Sheet;
  /**
   * @asType integer
   * @minimum 1
   * @maximum 500
   */
  side: number;
  /**
   * Its place in the turn order, which those who tie share.
   * @asType integer
   * @minimum 1
   * @maximum 500
   */
  place: number;
  /** How its features have come to differ from its sheet's. */
  gained: { feature: string; timer?: Timer }[];
  lost: string[];
}

/** Where in a round a creature is to pick an action. */
export interface Turn {
  creature: string;
  /** The events under way, outermost first. */
  within: string[];
  /** How often it has been here before in this round, and how often it has picked since it came. */
  visits: number;
  picks: number;
  /** Actions that cost nothing, which it has picked and so cannot again. */
  usedUp: string[];
}

export interface FightSnapshot {
  /**
   * @asType integer
   * @minimum 0
   */
  round: number;
  /** With neither a turn nor an end, the fight is about to start. */
  turn?: Turn;
  end?: { result: string; ending: "finished" | "endless" | "out of rounds" };
}

/** A game between two actions. */
export interface Snapshot {
  /** Each is written `Name = value`. */
  options: string[];
  settings: TableSettings;
  /** @minItems 1 */
  creatures: CreatureSnapshot[];
  shared: Holdings;
  fight?: FightSnapshot;
  /** The name of the encounter, if it has one. */
  encounter?: string;
  /** The adventure under way. Without a `stage`, which counts from 0, it is about to start. */
  adventure?: { name: string; stage?: number };
}

/** Rules are the positions of their files in the game's `files`, base game first. */
export interface SavedSwap {
  do: "swap";
  rules: number[];
  options: string[];
}

export interface GameFile {
  format: "houserule-game";
  version: 2;
  seed: string;
  /** The text of all the rules that it has been played under. */
  files: { name: string; text: string }[];
  rules: number[];
  start: Snapshot;
  moves: (Move | SavedSwap)[];
  /** Each option that a side took by playing well, in order. A replay reads them here, and does not search again. */
  wellPlayed: string[];
  /** Where the moves led. If they no longer lead there, play goes on from this. */
  now: Snapshot;
}

export type GameFileV1 = Omit<GameFile, "version" | "wellPlayed">;
