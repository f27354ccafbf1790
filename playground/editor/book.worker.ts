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
import { rulesetToPlay, serve } from "../workers/serve.ts";

export interface PrintRequest extends Pick<BookRequest, "layout" | "options" | "of"> {
  sources: Source[];
  game: Source[];
  characters: Sheet[];
}

export interface PrintedBook {
  html: string;
  markdown: string;
  decks: string[];
}

const api = {
  print({ sources, game, characters, ...request }: PrintRequest): PrintedBook {
    const ruleset = rulesetToPlay(sources);
    const roster = readSheets(characters, ruleset).creatures;
    const book = bookOf({ ...request, ruleset, game: rulesetToPlay(game), roster });
    return { html: htmlOf(book), markdown: markdownOf(book), decks: decksOf(ruleset.graph) };
  },
};

export type BookApi = typeof api;
serve(api);
