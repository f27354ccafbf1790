// Renders a book as Markdown, with all of its text escaped.
import { escapeMarkdown as escaped } from "../editor/index.ts";
import { printable } from "../util/index.ts";
import { type Article, type Book, type BookLine, type BookTable, MARKS } from "./book.ts";

const HOUSE = ` **(${MARKS.new})**`;

const listOf = (lines: readonly BookLine[], depth = 0, lead = ""): string[] =>
  lines.flatMap(({ text, under = [], isHouse }) => [
    `${"  ".repeat(depth)}- ${lead}${escaped(text)}${isHouse ? HOUSE : ""}`,
    ...listOf(under, depth + 1),
  ]);

function tableOf({ head, rows }: BookTable): string {
  const row = (cells: string[], end = ""): string => `| ${cells.map(escaped).join(" | ")}${end} |`;
  const rule = `|${" --- |".repeat(head.length)}`;
  return [row(head), rule, ...rows.map(({ cells, isHouse }) => row(cells, isHouse ? HOUSE : ""))].join("\n");
}

function blocksOf({
  title,
  word,
  mark,
  text,
  figures = [],
  lines,
  dropped = [],
  table,
}: Article): (string | undefined)[] {
  const asides = [word, mark && MARKS[mark]].filter((one) => one !== undefined);
  return [
    title && `### ${escaped(title)}${asides.length > 0 ? ` (${escaped(asides.join(", "))})` : ""}`,
    text?.trim() && `_${escaped(text.trim())}_`,
    figures.map(([name, value]) => `${escaped(name)} **${escaped(value)}**`).join(" · "),
    [...listOf(lines), ...listOf(dropped, 0, "_No longer:_ ")].join("\n"),
    table && tableOf(table),
    table?.note && escaped(table.note),
  ];
}

export function markdownOf({ title, subtitle, sections }: Book): string {
  const blocks = sections.flatMap((section) => [
    `## ${escaped(section.title)}`,
    section.text && escaped(section.text.trim()),
    ...section.articles.flatMap(blocksOf),
  ]);
  return printable(`${[`# ${escaped(title)}`, escaped(subtitle), ...blocks].filter(Boolean).join("\n\n")}\n`);
}
