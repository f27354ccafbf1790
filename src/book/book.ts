// The document model of a book, before it is rendered as HTML or Markdown. Every string in it is plain text.
import type { Ruleset } from "../check/index.ts";
import type { Roster } from "../data/index.ts";

export interface BookLine {
  text: string;
  under?: BookLine[];
  /** The line is a house rule's: the published game does not have it. */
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
  /** Lines of the published game that this table's rules no longer have. */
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
  /** `ruleset` is the game with this table's house rules, and `game` is the same without them. */
  ruleset: Ruleset;
  game: Ruleset;
  /** Each is written `Name = value`. */
  options?: readonly string[];
  /**
   * What to make cards of: kinds, or `creatures`. The default is the roster, or else the game's traits and creatures.
   */
  of?: readonly string[];
  roster?: Readonly<Roster["creatures"]>;
}

export const MARKS = { new: "house rule", changed: "changed" } as const;
