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

const MEANINGS: Partial<Record<string, string>> = {
  test: "rolls that end in an outcome",
  action: "what a creature can do in its turn",
  event: "what happens without being chosen",
  table: "rolls with a row for each total",
  rule: "they apply to everyone",
  option: "switches for the table",
  stat: "figures that features change for as long as they are held",
  track: "figures that go up and down in play",
  threshold: "held while a condition holds",
  tag: "labels on a roll",
  deck: "cards to draw from",
  hand: "cards that are kept",
  encounter: "two sides for a fight",
  adventure: "fights and events, one after another",
  tactic: "how automatic play chooses",
  kind: "the sorts of feature that a creature can have",
};

/** What the things that one word declares are, where the word is the language's own. */
export const groupMeaning = (word: string): string | undefined => MEANINGS[word];

export const groupHeading = (word: string): string => (word === "die" ? "Dice" : capitalised(pluralOf(word)));

export function touchesByHeading(touches: readonly Touch[]): [string, Touch[]][] {
  const groups = new Map<string, Touch[]>();
  for (const touch of touches)
    append(groups, touch.through ? `Rules that watch for any ${touch.through}` : HEADINGS[touch.how], touch);
  return [...groups];
}
