// The handout: only what this table plays differently from the published game.
import type { RulebookEntry } from "../editor/index.ts";
import { indexGraph, withOptionFolded } from "../graph/index.ts";
import { append, byName, known, listed } from "../util/index.ts";
import type { Article, BookLine, BookRequest, BookSection } from "./book.ts";
import { type ComparedEntry, entriesOf, fullText, plain, type RulebookDiff, removedSection } from "./diff.ts";
import { movedOdds } from "./odds.ts";

const MOST_NAMED = 6;

const unmarked = (line: BookLine): BookLine => ({ ...line, isHouse: false });

/** The lines of the first rules that the second lack, each with the name of what it belongs to. */
function linesOnlyIn(entries: readonly RulebookEntry[], other: readonly RulebookEntry[], option: string): BookLine[] {
  const others = byName(other);
  return entries.flatMap(({ name, word, passages }) => {
    if (name === option || word === "tactic" || word === "encounter") return [];
    const shared = new Set(others.get(name)?.passages.map(fullText));
    return passages
      .filter((line) => !shared.has(fullText(line)))
      .map((line) => ({ ...plain(line), text: word === "rule" ? line.text : `${name}: ${line.text}` }));
  });
}

/** An option says little by itself, so the lines that read it go with it: for a switch, those that it turns on or off. */
function optionArticle({ entry: { name }, article }: ComparedEntry, { graph }: RulebookDiff): Article {
  const { base } = known(indexGraph(graph).stats.get(name));
  const now = entriesOf(withOptionFolded(graph, name, base));
  if (base.op !== "flag") {
    const title = `${name} is ${base.op === "number" ? base.value : base.op === "feature" ? base.name : "changed"}`;
    return { ...article, title, lines: linesOnlyIn(entriesOf(graph), now, name), dropped: [] };
  }
  const otherwise = entriesOf(withOptionFolded(graph, name, { op: "flag", value: !base.value }));
  return {
    ...article,
    title: `${name} is ${base.value ? "on" : "off"}`,
    text: article.text && !base.value ? `With it on: ${article.text}` : article.text,
    lines: linesOnlyIn(now, otherwise, name),
    dropped: linesOnlyIn(otherwise, now, name),
  };
}

/** A change to a test or a kind shows in all that inherit it, which are then listed together. */
function changedArticles(all: readonly ComparedEntry[]): Article[] {
  const alike = new Map<string, Article[]>();
  for (const { article, before } of all) {
    const text = article.text === before?.text ? undefined : article.text;
    const change = {
      text,
      lines: article.lines.filter(({ isHouse }) => isHouse).map(unmarked),
      dropped: article.dropped,
    };
    append(alike, JSON.stringify(change), { ...article, ...change });
  }
  return [...alike.values()].flatMap(([first, ...others]) => {
    const title = listed(
      [first, ...others].map((one) => one?.title ?? ""),
      "and",
      MOST_NAMED,
    );
    return first ? [{ ...first, title, word: others.length > 0 ? undefined : first.word }] : [];
  });
}

export function handoutSections(diff: RulebookDiff, request: BookRequest): BookSection[] {
  const marked = (mark: Article["mark"]): ComparedEntry[] =>
    diff.current.filter(({ article }) => article.mark === mark);
  const isOption = ({ entry }: ComparedEntry): boolean => entry.word === "option";
  const sections: BookSection[] = [
    {
      title: "Options",
      articles: marked("changed")
        .filter(isOption)
        .map((one) => optionArticle(one, diff)),
    },
    { title: "Changed", articles: changedArticles(marked("changed").filter((one) => !isOption(one))) },
    { title: "New", articles: marked("new").map(({ article }) => article) },
    removedSection(diff),
  ]
    .filter(({ articles }) => articles.length > 0)
    .map(({ title, articles }) => ({ title, articles: articles.map((one) => ({ ...one, mark: undefined })) }));
  if (sections.length === 0)
    return [{ title: "Nothing", text: "This table plays the game as it is written.", articles: [] }];
  const table = movedOdds(request);
  return table ? [...sections, { title: "How the odds move", articles: [{ title: "", lines: [], table }] }] : sections;
}
