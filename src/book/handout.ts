// The handout: only what this table plays differently from the published game.
import { capitalised } from "../editor/index.ts";
import { append, listed } from "../util/index.ts";
import type { Article, BookLine, BookRequest, BookSection } from "./book.ts";
import { type ComparedEntry, fullText, type RulebookDiff, removedSection } from "./diff.ts";
import { movedOdds } from "./odds.ts";

const MOST_NAMED = 6;

const unmarked = (line: BookLine): BookLine => ({ ...line, isHouse: false });

const reworded = ({ text, under }: BookLine, reword: (text: string) => string): BookLine => ({
  text: capitalised(reword(text)),
  ...(under && { under: under.map((line) => reworded(line, reword)) }),
});

/** A sentence without a condition that is known to hold. */
const assuming =
  (condition: string) =>
  (text: string): string =>
    text
      .replace(`${condition} and `, "")
      .replace(` and ${condition}`, "")
      .replace(`If ${condition}: `, "")
      .replace(`, if ${condition}:`, ":")
      .replace(` while ${condition}.`, ".")
      .replace(` only if ${condition}.`, ".");

/** An option says little by itself, so the lines that it switches on or off go with it. */
function optionArticle({ entry, article }: ComparedEntry, { current }: RulebookDiff): Article {
  const state = /^It is (\S+?)[,.]/.exec(entry.passages[0]?.text ?? "")?.[1] ?? "changed";
  const holds = state === "on" || state === "off" ? `the option ${entry.name} is ${state}` : entry.name;
  const fails = `the option ${entry.name} is ${state === "on" ? "off" : "on"}`;
  const lines: BookLine[] = [];
  const dropped: BookLine[] = [];
  for (const {
    entry: reader,
    article: { lines: all },
  } of current.filter((one) => one.entry !== entry && one.entry.word !== "tactic"))
    for (const line of all.filter((one) => fullText(one).includes(holds) || fullText(one).includes(fails))) {
      const narrowed = reworded(line, (text) => text.replace(`${fails} or `, "").replace(` or ${fails}`, ""));
      const isDropped = narrowed.text.includes(fails) && !narrowed.text.includes("otherwise");
      const settled = holds === entry.name ? narrowed : reworded(narrowed, assuming(isDropped ? fails : holds));
      (isDropped ? dropped : lines).push(
        reader.word === "rule" ? settled : { ...settled, text: `${reader.name}: ${settled.text}` },
      );
    }
  const text = article.text && state === "off" ? `With it on: ${article.text}` : article.text;
  return { ...article, title: `${entry.name} is ${state}`, text, lines, dropped };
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
