// What a project keeps of play. These types are part of the project format, so run `npm run schemas` after a change.

/** A fight that is set up. A share link carries it. */
export interface SavedScene {
  /** The game that it was set up for. */
  game?: string;
  /** Who is on each side, as `houserule fight` takes them. */
  sides: string[][];
  seed?: string;
}

/** The game in progress: a `houserule-game`, which is checked when the table opens it, so that it cannot spoil a project. */
export type SavedPlay = Record<string, unknown>;
