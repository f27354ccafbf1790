// The circumstances in which two rulesets are held against each other: who does it to whom, with what, and how tagged.
import { type Graph, tagsReadIn } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import type { Pairing } from "./casts.ts";
import type { Participant, StatLevel } from "./levels.ts";

export interface Untagged extends Pairing {
  /** With `ally`, the feature is held by a third creature, like the one in that role and on its side. */
  holder?: { feature: string; role: Participant; ally?: boolean; swaps?: string };
}

export interface Circumstance extends Untagged {
  level?: StatLevel;
  tags: string[];
}

export const wordsFor = ({ by, on, earlier, holder, level, tags }: Circumstance): string[] =>
  [
    by && `by ${earlier ? `${earlier.by} then ` : ""}${by}`,
    on && `on ${earlier ? `${earlier.on} then ` : ""}${on}`,
    holder && `${holder.role}${holder.ally ? "'s ally" : ""} ${holdingText(holder.feature, holder.swaps)}`,
    level && `${level.role}'s ${level.stat} at ${level.value}`,
    tags.length > 0 && `with ${listed(tags, "and")}`,
  ].filter((words) => typeof words === "string");

export const holdingText = (feature: string, swaps?: string): string =>
  swaps === undefined ? `has ${feature}` : `swaps its ${swaps} for ${feature}`;

/** In the order in which the rules declare them. */
export function tagsRead(parts: unknown, graphs: readonly Graph[]): string[] {
  const read = new Set(tagsReadIn(parts));
  return [...new Set(graphs.flatMap(({ tags }) => tags))].filter((tag) => read.has(tag));
}
