// The handout: only what this table plays differently from the published game.
import { append, listed } from "../util/index.ts";
import type { Article, BookLine, BookRequest, BookSection } from "./book.ts";
import { type ComparedEntry, type RulebookDiff, removedSection } from "./diff.ts";
import { movedOdds } from "./odds.ts";

const MOST_NAMED = 6;

const unmarked = (line: BookLine): BookLine => ({ ...line, isHouse: false });

/** An option says little by itself, so the rules that it has switched on or off go with it. */
function optionArticle({ entry, article }: ComparedEntry, { current }: RulebookDiff): Article {
  const readsOption = ({ text }: BookLine): boolean => text.includes(`the option ${entry.name} is `);
  const state = /^It is (\S+?)[,.]/.exec(entry.passages[0]?.text ?? "")?.[1] ?? "changed";
  const rules = current.flatMap((one) => (one.entry.word === "rule" ? one.article.lines.filter(readsOption) : []));
  const applying = rules.filter(({ text }) => text.includes(`the option ${entry.name} is ${state}`));
  const reworded = applying.map((line) => ({
    ...unmarked(line),
    text: line.text
      .replace(`the option ${entry.name} is ${state} and `, "")
      .replace(`, if the option ${entry.name} is ${state}:`, ":"),
  }));
  return { ...article, title: `${entry.name} is ${state}`, lines: reworded, dropped: [] };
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
