// Compares a table's rules with the published game by reading both back in English. Whatever reads differently is
// marked, whether it comes from a house rule, an option, or an edited copy of the game.
import { checkOptions, type Ruleset, titleIn } from "../check/index.ts";
import {
  creatureEntry,
  dieEntry,
  encounterEntry,
  featureEntry,
  happeningEntry,
  type RulebookEntry,
  statEntry,
} from "../editor/index.ts";
import { type Graph, type Happening, indexGraph, isGenerated, OUT, OWN_KIND } from "../graph/index.ts";
import { article } from "../util/index.ts";
import type { Article, BookLine, BookRequest, BookSection } from "./book.ts";

export interface ComparedEntry {
  entry: RulebookEntry;
  article: Article;
  /** The same entry in the published game, perhaps under another name. */
  before?: RulebookEntry;
}

/** A happening's entry without the passages that it inherits, since its parent is in the same book. */
function entryWithoutInherited(happening: Happening, graph: Graph): RulebookEntry {
  const entry = happeningEntry(happening, graph);
  const parent = indexGraph(graph).happenings.get(happening.lineage[1] ?? "");
  if (!parent) return entry;
  const asHeir = (line: BookLine): string => fullText(line).replaceAll(`he ${parent.name} `, `he ${happening.name} `);
  const inherited = new Set(happeningEntry(parent, graph).passages.map(asHeir));
  // The first passage lists what it counts as.
  const own = entry.passages.slice(1).filter((line) => !inherited.has(fullText(line)));
  const text = `It works as ${article(parent.name)} does${own.length > 0 ? ", with these differences" : ""}.`;
  return { ...entry, passages: [{ text, span: entry.span }, ...own] };
}

export function entriesOf(graph: Graph): RulebookEntry[] {
  return [
    ...graph.stats.flatMap((stat) => (isGenerated(stat) ? [] : [statEntry(stat, graph)])),
    ...graph.happenings.flatMap((one) => (one.removed || one.becoming ? [] : [entryWithoutInherited(one, graph)])),
    ...graph.features.flatMap((one) =>
      one.removed || one.name === OUT || one.kind === OWN_KIND ? [] : [featureEntry(one, graph)],
    ),
    ...graph.dice.map((die) => dieEntry(die, graph)),
    ...graph.creatures.map((one) => creatureEntry(one, graph)),
    ...graph.encounters.map(encounterEntry),
  ];
}

/** The graph as it would be had the table's options been written into it. */
function withOptions(ruleset: Ruleset, options: readonly string[]): Graph {
  const chosen = new Map(checkOptions(ruleset, options).map(({ name, value }) => [name, value]));
  const stats = ruleset.graph.stats.map((stat) => ({ ...stat, base: chosen.get(stat.name) ?? stat.base }));
  return { ...ruleset.graph, stats };
}

export const fullText = ({ text, under = [] }: BookLine): string => [text, ...under.map(fullText)].join("\n");

export const plain = ({ text, under }: BookLine): BookLine => ({ text, ...(under ? { under: under.map(plain) } : {}) });

const itemsOf = ({ text }: BookLine): string[] => text.replace(/\.$/, "").split(", ");

/** A creature's line is a list of features and figures, so only the items that have gone count as dropped. */
function droppedItems(gone: readonly BookLine[], now: readonly BookLine[]): BookLine[] {
  const kept = now.flatMap(itemsOf);
  return gone.flatMap((line) => {
    const lost = itemsOf(line).filter((item) => !kept.includes(item));
    return lost.length > 0 ? [{ ...line, text: `${lost.join(", ")}.` }] : [];
  });
}

function articleOf(entry: RulebookEntry, before: RulebookEntry | undefined): Article {
  const { name: title, word, text, passages } = entry;
  if (!before) return { title, word, text, mark: "new", lines: passages.map(plain) };
  const old = new Set(before.passages.map(fullText));
  const now = new Set(passages.map(fullText));
  const lines = [
    ...(before.name === title ? [] : [{ text: `The game calls it ${before.name}.`, isHouse: true }]),
    ...passages.map((line) => ({ ...plain(line), isHouse: !old.has(fullText(line)) })),
  ];
  const gone = before.passages.filter((line) => !now.has(fullText(line))).map(plain);
  const dropped = word === "creature" ? droppedItems(gone, passages) : gone;
  const isChanged = dropped.length > 0 || text !== before.text || lines.some(({ isHouse }) => isHouse);
  return { title, word, text, lines, dropped, mark: isChanged ? "changed" : undefined };
}

export interface RulebookDiff {
  graph: Graph;
  current: ComparedEntry[];
  removed: RulebookEntry[];
}

export function diffRulebooks({ ruleset, game, options = [] }: BookRequest): RulebookDiff {
  const graph = withOptions(ruleset, options);
  const entryKey = (word: string, name: string): string =>
    word === "encounter" ? `encounter ${name}` : `name ${ruleset.checker.symbols.lookup(name)?.name ?? name}`;
  const published = new Map(entriesOf(game.graph).map((entry) => [entryKey(entry.word, entry.name), entry]));
  const current = entriesOf(graph).map((entry) => {
    const before = published.get(entryKey(entry.word, entry.name));
    published.delete(entryKey(entry.word, entry.name));
    return { entry, before, article: articleOf(entry, before) };
  });
  return { graph, current, removed: [...published.values()] };
}

/** The titles of the files that lie over the game. */
export function houseRulesIn({ ruleset, game }: BookRequest): string[] {
  return ruleset.graph.sources
    .filter(({ name }) => !game.graph.sources.some((source) => source.name === name))
    .map((source) => titleIn(source) ?? source.name.replace(/^.*[\\/]|\.rules$/g, ""));
}

export const removedSection = ({ removed }: RulebookDiff): BookSection => ({
  title: "Not used",
  articles: removed.map(({ name, word }) => ({ title: name, word, lines: [] })),
});
