// What is printed, before it is HTML or Markdown. Every string in it is plain text.
import type { Ruleset } from "../check/index.ts";
import type { Roster } from "../data/index.ts";

export interface BookLine {
  text: string;
  under?: BookLine[];
  /** The game as published does not say this. */
  isHouse?: boolean;
}

export interface BookTable {
  head: string[];
  rows: { cells: string[]; isHouse?: boolean }[];
  note?: string;
}

export interface Article {
  title: string;
  /** Such as `trait`. */
  word?: string;
  mark?: "new" | "changed";
  /** The author's own words. */
  text?: string;
  figures?: [name: string, value: string][];
  lines: BookLine[];
  /** What the game as published says, and this table does not. */
  dropped?: BookLine[];
  table?: BookTable;
}

export interface BookSection {
  title: string;
  text?: string;
  articles: Article[];
}

export type BookLayout = "reference" | "handout" | "cards";

export interface Book {
  layout: BookLayout;
  title: string;
  subtitle: string;
  sections: BookSection[];
}

export interface BookRequest {
  layout: BookLayout;
  /** As this table plays it, and as it was published. */
  ruleset: Ruleset;
  game: Ruleset;
  /** Each is written `Name = value`. */
  options?: readonly string[];
  /** For cards: kinds, and `creatures`. Without any, the roster, or else the game's traits and creatures. */
  of?: readonly string[];
  roster?: Readonly<Roster["creatures"]>;
}

export const MARKS = { new: "house rule", changed: "changed" } as const;
