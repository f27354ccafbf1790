// The headings under which the terminal and the page list a catalogue.
import { append } from "../../util/index.ts";
import { capitalised, pluralOf } from "../english/voice.ts";
import type { Touch } from "./catalogue.ts";
import type { UseVerb } from "./uses.ts";

const HEADINGS: Record<UseVerb, string> = {
  hooks: "Rules that watch for it",
  inherits: "Built on it",
  starts: "Started by",
  changes: "Changed by",
  gives: "Given by",
  takes: "Taken away by",
  has: "Part of",
  reads: "Read by",
};

export const groupHeading = (word: string): string => (word === "die" ? "Dice" : capitalised(pluralOf(word)));

export function touchesByHeading(touches: readonly Touch[]): [string, Touch[]][] {
  const groups = new Map<string, Touch[]>();
  for (const touch of touches)
    append(groups, touch.through ? `Rules that watch for any ${touch.through}` : HEADINGS[touch.how], touch);
  return [...groups];
}
