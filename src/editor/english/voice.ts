// The rules are read back to whoever holds them, so `me` is "you". A `Voice` is the context of that wording: what the
// actor, the target and each local are called. The rest of this file is English grammar.
import type { Formula, Graph, Happening } from "../../graph/index.ts";

export const YOU = "you";

export interface Voice {
  graph: Graph;
  /** The happening whose values and dice are in scope. */
  happening?: Happening;
  actor: string;
  target: string;
  /** The words for `me`, where that is not the reader. */
  me?: string;
  /** The words for the creature whose stats need no possessive, as on a character sheet. */
  sheetOf?: string;
  /** Words for the locals that the checker made up, or that stand for the member of a group. */
  locals: Map<string, string>;
}

export const voiceOf = (graph: Graph, more: Partial<Voice> = {}): Voice => ({
  graph,
  actor: "the actor",
  target: "the target",
  locals: new Map(),
  ...more,
});

export const withLocal = (voice: Voice, local: string, words: string): Voice => ({
  ...voice,
  locals: new Map(voice.locals).set(local, words),
});

/** A local's name as it was written. Empty if the checker made it up. */
export const writtenName = (local: string): string => local.replace(/#\d+$/, "");

const POSSESSIVES = new Map([
  [YOU, "your"],
  ["they", "their"],
  ["it", "its"],
]);
export const possessive = (noun: string): string => POSSESSIVES.get(noun) ?? `${noun}'s`;

/** "your Speed" and "the actor's weapon", but "the Range of the actor's weapon", which has no chain of apostrophes. */
export const ownedBy = (owner: string, name: string): string =>
  /'s |^the .+ of (?:the|your|their|its) /.test(owner) ? `the ${name} of ${owner}` : `${possessive(owner)} ${name}`;

/** A noun after a verb or a preposition. */
export const asObject = (noun: string): string => (noun === "they" ? "them" : noun);
export const reflexive = (noun: string): string => (noun === YOU ? "yourself" : asObject(noun));

export const isPlural = (name: string): boolean => /(?:[^su]s|\bdice)$/i.test(name.replace(/ (?:for|of) .*/, ""));

export const pluralOf = (noun: string): string =>
  isPlural(noun) ? noun : noun.replace(/([^aeiou])y$/, "$1ie").replace(/(?:s|x|ch|sh|^hero)$/, "$&e") + "s";

/** "you roll", "the target rolls" */
export const conjugated = (subject: string, verb: string): string =>
  `${subject} ${subject === YOU || subject === "they" ? verb : `${verb}s`}`;

export const capitalised = (text: string): string => text.replace(/^./u, (first) => first.toUpperCase());

export const sameFormula = (a: Formula | undefined, b: Formula | undefined): boolean =>
  JSON.stringify(a) === JSON.stringify(b);

/** "the Attack" */
export const whatHappens = ({ happening }: Voice): string =>
  happening && happening.becoming === undefined ? `the ${happening.name}` : "it";
