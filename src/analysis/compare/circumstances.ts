// The circumstances in which a roll is compared: who does it to whom, with which feature, stat level and tags.
import { type Graph, tagsReadIn } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Pairing } from "./pairings.ts";
import type { Participant, StatLevel } from "./stat-levels.ts";

/** A pairing, perhaps with one feature given to somebody. */
export interface PairingWithFeature extends Pairing {
  /**
   * `role` says who is given the feature. With `ally` it goes instead to a copy of that creature on the same side.
   * `swaps` is the kind of feature that the holder gives up for it.
   */
  holder?: { feature: string; role: Participant; ally?: boolean; swaps?: string };
  /** Further features that the holder's rule asks after, such as Hidden, and who is given each. */
  conditions?: { feature: string; role: Participant }[];
}

export interface Circumstance extends PairingWithFeature {
  level?: StatLevel;
  tags: string[];
}

/** The phrases that describe a circumstance, such as `by Troll` and `with Advantage`. */
export const phrasesFor = ({ by, on, earlier, holder, conditions = [], level, tags }: Circumstance): string[] =>
  [
    by && `by ${earlier ? `${earlier.by} then ` : ""}${by}`,
    on && `on ${earlier ? `${earlier.on} then ` : ""}${on}`,
    holder && `${holder.role}${holder.ally ? "'s ally" : ""} ${holdingText(holder.feature, holder.swaps)}`,
    ...conditions.map(({ feature, role }) => `${role} has ${feature}`),
    level && `${level.role}'s ${level.stat} at ${level.value}`,
    tags.length > 0 && `with ${listed(tags, "and")}`,
  ].filter((words) => typeof words === "string");

export const holdingText = (feature: string, swaps?: string): string =>
  swaps === undefined ? `has ${feature}` : `swaps its ${swaps} for ${feature}`;

/** The tags that some parts of a graph read, in the order in which the rules declare them. */
export function tagsRead(parts: unknown, graphs: readonly Graph[]): string[] {
  const read = new Set(tagsReadIn(parts));
  return [...new Set(graphs.flatMap(({ tags }) => tags))].filter((tag) => read.has(tag));
}
