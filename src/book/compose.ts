import { listed } from "../util/index.ts";
import type { Book, BookRequest } from "./book.ts";
import { cardsOf } from "./cards.ts";
import { editionsOf, houseRulesIn } from "./diff.ts";
import { handoutOf } from "./handout.ts";
import { referenceOf } from "./reference.ts";

export function bookOf(request: BookRequest): Book {
  const { layout, game } = request;
  const editions = editionsOf(request);
  const sections = { reference: referenceOf, handout: handoutOf, cards: cardsOf }[layout](editions, request);
  const differs = editions.removed.length > 0 || editions.current.some(({ article }) => article.mark);
  const houseRules = houseRulesIn(request);
  const from = houseRules.length > 0 ? `: ${listed(houseRules, "and", Infinity)}` : "";
  const subtitles = {
    reference: differs ? `With this table's house rules marked${from}` : "The rules as written",
    handout: `What this table plays differently${from}`,
    cards: "Cards",
  };
  return { layout, title: game.graph.title, subtitle: subtitles[layout], sections };
}
