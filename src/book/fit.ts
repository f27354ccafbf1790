// The page runs no script, so the size of type that fits is estimated here, for a wide typeface. Nothing is ever cut
// off: if the estimate is wrong, a card grows or a handout runs on.
import type { Article, BookLine, BookSection } from "./book.ts";

const MM_PER_POINT = 0.353;
/** In ems. */
const LETTER_WIDTH = 0.6;
const LINE_HEIGHT = 1.3;
const INDENT = 1.1;

/** An article's estimated height in millimetres, the unit of every length here but `points`. */
function heightOf({ text, figures = [], lines, dropped = [], table }: Article, width: number, points: number): number {
  const em = points * MM_PER_POINT;
  const rows = (words: string, depth: number): number =>
    Math.ceil((words.length * LETTER_WIDTH) / Math.max(8, width / em - depth * INDENT));
  const rowsOfList = (all: readonly BookLine[], depth: number): number =>
    all.reduce((sum, line) => sum + rows(line.text, depth) + rowsOfList(line.under ?? [], depth + 1), 0);
  const rowsOfTable = table
    ? 2.5 + table.rows.reduce((sum, { cells }) => sum + rows(cells.join("    "), 0) + 0.3, 0)
    : 0;
  return (
    (rows(text ?? "", 0) + figures.length * 1.25 + rowsOfList([...lines, ...dropped], 1) + rowsOfTable) *
    LINE_HEIGHT *
    em
  );
}

const CARD = { width: 55, height: 63, sizes: [11, 10, 9, 8, 7.5, 7, 6.5, 6] };

/** The largest type size that fits a card. An article too long for any size gets a card of double width. */
export function cardFit(article: Article): { points: number; isWide: boolean } {
  const titleRows = Math.ceil((article.title.length + (article.mark ? 14 : 6)) / 21);
  const fitting = (width: number): number | undefined =>
    CARD.sizes.find((points) => heightOf(article, width, points) <= CARD.height - (titleRows - 1) * 5.5);
  const points = fitting(CARD.width);
  return { points: points ?? fitting(CARD.width * 2 + 8) ?? 6, isWide: points === undefined };
}

/** Two columns under the title of a sheet of Letter, less what is lost by keeping each article in one piece. */
const SHEET = { width: 88, height: 2 * 205, sizes: [11, 10, 9, 8, 7.5, 7] };

export function handoutPoints(sections: readonly BookSection[]): number {
  const articles = sections.flatMap((section) => section.articles);
  const heightAt = (points: number): number =>
    sections.length * (3 + 2 * points * MM_PER_POINT) +
    articles.reduce((sum, one) => sum + 2.2 + 1.4 * points * MM_PER_POINT + heightOf(one, SHEET.width, points), 0);
  return SHEET.sizes.find((points) => heightAt(points) <= SHEET.height) ?? 8;
}
