// Printable rules: a reference, a handout of the house rules, or cards, as HTML or Markdown.
export type { BookLayout, BookRequest } from "./book.ts";
export { decksOf } from "./cards.ts";
export { bookOf } from "./compose.ts";
export { htmlOf } from "./html.ts";
export { markdownOf } from "./markdown.ts";
