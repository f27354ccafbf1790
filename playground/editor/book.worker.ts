import {
  bookOf,
  type BookRequest,
  decksOf,
  htmlOf,
  markdownOf,
  readSheets,
  type Sheet,
  type Source,
} from "../engine/book.ts";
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
