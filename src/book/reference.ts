// The reference: the whole game, with its house rules in their places.
import { capitalised, pluralOf } from "../editor/index.ts";
import { formulasIn, type Graph, type Happening, indexGraph, isGenerated } from "../graph/index.ts";
import { listed } from "../util/index.ts";
import type { Article, BookLine, BookRequest, BookSection } from "./book.ts";
import { type RulebookDiff, removedSection } from "./diff.ts";
import { printedOdds } from "./odds.ts";

const flattened = ({ text, under = [] }: BookLine): string => [text, ...under.map(flattened)].join(" ");

/** Turns the `On 1 to 3:` lines of a `table` into a printed table, unless other lines follow them. */
function withRowsAsTable(article: Article): Article {
  const rowOf = (line: BookLine): RegExpExecArray | null => /^(?:On (.+?)|(Otherwise)): (.*)$/s.exec(flattened(line));
  const first = article.lines.findIndex(rowOf);
  const rows = article.lines.slice(first).map((line) => {
    const [, total, otherwise, result] = rowOf(line) ?? [];
    return {
      cells: result === undefined ? [] : [total ?? otherwise ?? "", capitalised(result)],
      isHouse: line.isHouse,
    };
  });
  if (first < 0 || rows.some(({ cells }) => cells.length === 0)) return article;
  return { ...article, lines: article.lines.slice(0, first), table: { head: ["Roll", "Result"], rows } };
}

function withOdds(article: Article, happening: Happening, request: BookRequest): Article {
  if (happening.sort === "table") return withRowsAsTable(article);
  const { table, lines } = printedOdds(happening, request);
  return { ...article, table, lines: [...article.lines, ...lines] };
}

/** An option has no effect of its own, so its article names the rules that read it. */
function withReaders(article: Article, graph: Graph): Article {
  const readers = [...graph.features, ...graph.happenings, ...graph.stats]
    .filter((one) => formulasIn(one).some((part) => part.op === "stat" && part.name === article.title))
    .map(({ name }) => name);
  const lines = readers.length > 0 ? [{ text: `See ${listed(readers, "and")}.` }] : [];
  return { ...article, lines: [...article.lines, ...lines] };
}

const SECTIONS_BEFORE_KINDS = [
  "option",
  "test",
  "action",
  "rule",
  "event",
  "table",
  "threshold",
  "stat",
  "track",
  "die",
  "deck",
  "hand",
];
const SECTIONS_AFTER_KINDS = ["creature", "encounter", "adventure", "tactic"];

export function referenceSections(diff: RulebookDiff, request: BookRequest): BookSection[] {
  const { graph, current } = diff;
  const words = [...SECTIONS_BEFORE_KINDS, ...graph.kinds.map(({ name }) => name), ...SECTIONS_AFTER_KINDS];
  const sections = [...new Set(words)].map((word): BookSection => {
    const kind = graph.kinds.find(({ name }) => name === word);
    const articles = current
      .filter(({ entry }) => entry.word === word)
      .map(({ entry, article }) => {
        const happening = word === "encounter" ? undefined : indexGraph(graph).happenings.get(entry.name);
        return {
          ...(happening
            ? withOdds(article, happening, request)
            : word === "option"
              ? withReaders(article, graph)
              : article),
          word: undefined,
          dropped: undefined,
        };
      });
    const text = [
      kind?.text,
      kind?.single && "A creature has one at a time.",
      graph.stats.some((stat) => stat.per === word && isGenerated(stat)) && "A creature may have several of each.",
    ]
      .filter(Boolean)
      .join(" ");
    return { title: word === "die" ? "Dice" : capitalised(pluralOf(word)), text, articles };
  });
  return [...sections, removedSection(diff)].filter(({ articles }) => articles.length > 0);
}
