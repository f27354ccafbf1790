// The stored formats. `npm run schemas` writes their JSON Schemas from these types.
import type { Graph } from "../graph/graph.ts";

export const VERSIONS = { character: 1, roster: 1, graph: 1 } as const;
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

export interface GraphFile extends Graph {
  format: "houserule-graph";
  version: 1;
}
