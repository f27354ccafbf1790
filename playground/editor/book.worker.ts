import type { BookRequest } from "../../src/book/book.ts";
import { decksOf } from "../../src/book/cards.ts";
import { bookOf } from "../../src/book/compose.ts";
import { htmlOf } from "../../src/book/html.ts";
import { markdownOf } from "../../src/book/markdown.ts";
import type { Sheet } from "../../src/data/formats/formats.ts";
import { readSheets } from "../../src/data/rosters/rosters.ts";
import type { Source } from "../../src/syntax/source.ts";
import { rulesetOf, serve } from "../workers/serve.ts";

export interface Order extends Pick<BookRequest, "layout" | "options" | "of"> {
  sources: Source[];
  game: Source[];
  characters: Sheet[];
}

export interface Printed {
  html: string;
  markdown: string;
  decks: string[];
}

const printer = {
  print({ sources, game, characters, ...request }: Order): Printed {
    const ruleset = rulesetOf(sources);
    const roster = readSheets(characters, ruleset).creatures;
    const book = bookOf({ ...request, ruleset, game: rulesetOf(game), roster });
    return { html: htmlOf(book), markdown: markdownOf(book), decks: decksOf(ruleset.graph) };
  },
};

export type Printer = typeof printer;
serve(printer);
