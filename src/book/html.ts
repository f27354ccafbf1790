// Renders a book as one self-contained HTML page, whose content security policy lets nothing run or load.
import { printable } from "../util/index.ts";
import { type Article, type Book, type BookLine, type BookTable, MARKS, type BookSection } from "./book.ts";
import { cardFit, handoutPoints } from "./fit.ts";
import STYLE from "./print.css?raw";

/** Markup, as opposed to text. Only `element` makes it, so any string that reaches the page has been escaped. */
interface Markup {
  html: string;
}
type Content = Markup | string | false | undefined | Content[];

const escaped = (text: string): string => printable(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const htmlIn = (content: Content): string =>
  Array.isArray(content)
    ? content.map(htmlIn).join("")
    : typeof content === "string"
      ? escaped(content)
      : content
        ? content.html
        : "";

function element(name: string, attributes: Record<string, string | false | undefined>, ...content: Content[]): Markup {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escaped(value)}"` : ""));
  const gap = ["section", "article", "li", "tr"].includes(name) ? "\n" : "";
  return { html: `<${name}${written.join("")}>${htmlIn(content)}</${name}>${gap}` };
}

const houseMark = (isHouse: boolean | undefined): Record<string, string | undefined> =>
  isHouse ? { class: "house", title: MARKS.new } : {};

const listOf = (lines: readonly BookLine[], lead?: Markup): Content =>
  lines.length > 0 &&
  element(
    "ul",
    { class: lead && "dropped" },
    lines.map(({ text, under = [], isHouse }) => element("li", houseMark(isHouse), lead, text, listOf(under))),
  );

const tableOf = ({ head, rows, note }: BookTable): Content => [
  element(
    "table",
    { class: note !== undefined && "figures" },
    element(
      "tr",
      {},
      head.map((cell) => element("th", { scope: "col" }, cell)),
    ),
    rows.map(({ cells, isHouse }) =>
      element(
        "tr",
        houseMark(isHouse),
        cells.map((cell) => element("td", {}, cell)),
      ),
    ),
  ),
  note !== undefined && element("p", { class: "note" }, note),
];

function articleOf(article: Article, cardOf?: string): Markup {
  const { title, word, mark, text, figures = [], lines, dropped = [], table } = article;
  const card = cardOf === undefined ? undefined : cardFit(article);
  return element(
    "article",
    { class: card?.isWide && "wide", style: card && `font-size: ${card.points}pt` },
    title &&
      element(
        "h3",
        {},
        title,
        word && [" ", element("small", {}, word)],
        mark && [" ", element("mark", {}, MARKS[mark])],
      ),
    text && element("p", { class: "text" }, text),
    figures.length > 0 &&
      element(
        "dl",
        {},
        figures.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))),
      ),
    listOf(lines),
    listOf(dropped, element("em", {}, "No longer: ")),
    table && tableOf(table),
    cardOf && element("footer", {}, cardOf),
  );
}

const sectionOf = ({ title, text, articles }: BookSection, index: number): Markup =>
  element(
    "section",
    { id: `part-${index + 1}` },
    element("h2", {}, title),
    text && element("p", {}, text),
    articles.map((one) => articleOf(one)),
  );

export function htmlOf({ layout, title, subtitle, sections }: Book): string {
  const contents = sections.map((section, index) => [element("a", { href: `#part-${index + 1}` }, section.title), " "]);
  const body =
    layout === "cards"
      ? element(
          "main",
          {},
          sections.flatMap(({ articles }) => articles.map((one) => articleOf(one, title))),
        )
      : [
          element(
            "header",
            {},
            element("h1", {}, title),
            element("p", {}, subtitle),
            layout === "reference" && element("nav", {}, contents),
          ),
          element("main", {}, sections.map(sectionOf)),
        ];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${element("title", {}, `${title}: ${subtitle}`).html}
<style>
${STYLE}</style>
${element("body", { class: layout, style: layout === "handout" && `font-size: ${handoutPoints(sections)}pt` }, body).html}
</html>
`;
}
