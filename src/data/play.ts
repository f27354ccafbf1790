// What a project keeps of play. These types are part of the project format, so run `npm run schemas` after a change.

/** A fight that is set up. A share link carries it. */
export interface SavedScene {
  /** Who is on each side, as `houserule fight` takes them. */
  sides: string[][];
  seed?: string;
}

/** The game in progress. */
export type SavedPlay = Record<string, unknown>;
