import { listed } from "../util/index.ts";
import type { Book, BookRequest } from "./book.ts";
import { cardSections } from "./cards.ts";
import { diffRulebooks, houseRulesIn } from "./diff.ts";
import { handoutSections } from "./handout.ts";
import { referenceSections } from "./reference.ts";

export function bookOf(request: BookRequest): Book {
  const { layout, game } = request;
  const diff = diffRulebooks(request);
  const sections = { reference: referenceSections, handout: handoutSections, cards: cardSections }[layout](
    diff,
    request,
  );
  const differs = diff.removed.length > 0 || diff.current.some(({ article }) => article.mark);
  const houseRules = houseRulesIn(request);
  const from = houseRules.length > 0 ? `: ${listed(houseRules, "and", Infinity)}` : "";
  const subtitles = {
    reference: differs ? `With this table's house rules marked${from}` : "The rules as written",
    handout: `What this table plays differently${from}`,
    cards: "Cards",
  };
  return { layout, title: game.graph.title, subtitle: subtitles[layout], sections };
}
