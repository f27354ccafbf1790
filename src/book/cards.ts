// Cards to cut out: one for each feature of a kind, or for each creature.
import { RequestChecker } from "../check/index.ts";
import { plainText } from "../codegen/index.ts";
import type { Sheet } from "../data/index.ts";
import { capitalised, kindsFor, pluralOf, type RulebookEntry } from "../editor/index.ts";
import { type Build, type Feature, type Graph, indexGraph } from "../graph/index.ts";
import { fail } from "../syntax/index.ts";
import { sheetFormOf, type SheetFigure, sheetOf } from "../table/index.ts";
import { known, LIMITS, withCommas } from "../util/index.ts";
import type { Article, BookLine, BookRequest, BookSection } from "./book.ts";
import type { RulebookDiff } from "./diff.ts";

const CREATURES = "creatures";

/** The decks that these rules can fill: `creatures`, and each kind that has a feature. */
export const decksOf = ({ kinds, features, creatures }: Graph): string[] => [
  ...(creatures.length > 0 ? [CREATURES] : []),
  ...kinds.flatMap(({ name }) => (features.some((one) => one.kind === name && !one.removed) ? [name] : [])),
];

/** A card is all that a player has in hand, so the actions that a feature brings are spelled out on it. */
function featureCards(kind: string, { graph, current }: RulebookDiff): Article[] {
  const actionFrom = (feature: string, { text }: BookLine): Article | undefined =>
    current.find(
      ({ entry }) =>
        indexGraph(graph).happenings.get(entry.name)?.within === feature &&
        text === `You have the ${entry.word} ${entry.name}.`,
    )?.article;
  return current
    .filter(({ entry }) => entry.word === kind)
    .map(({ article }) => {
      const lines = article.lines.map((line) => {
        const inner = actionFrom(article.title, line);
        const under = inner && [
          ...(inner.text ? [{ text: inner.text }] : []),
          ...inner.lines.filter(({ text }) => text !== `It comes with ${article.title}.`),
        ];
        return inner ? { ...line, text: `${inner.title} (${inner.word}):`, under } : line;
      });
      return { ...article, lines, dropped: undefined };
    });
}

/** A feature's hooks, or else its text. Its modifiers are left out, since the card's figures include them. */
function featureLine({ name, hooks, text }: Feature, entry: RulebookEntry | undefined): BookLine | undefined {
  const rules = entry?.passages.filter((passage) => hooks.some(({ span }) => span === passage.span)) ?? [];
  const [only, second] = rules;
  if (!only) return text === undefined ? undefined : { text: `${name}: ${text}` };
  return second ? { text: `${name}:`, under: rules } : { text: `${name}: ${only.text}`, under: only.under };
}

/** Every card shows the figures that any of the deck sets, and those that its own features change. */
function creatureCards(
  all: readonly (Pick<RulebookEntry, "name" | "text"> & { build: Build; sheet?: Sheet; count?: number })[],
  diff: RulebookDiff,
  { ruleset }: BookRequest,
): Article[] {
  const { graph } = ruleset;
  const sheetFigures = (name: string, build: Build, sheet?: Sheet): SheetFigure[] =>
    sheetFormOf(ruleset, sheet ?? sheetOf(ruleset, name, build, ruleset.checker.sources)).figures.flatMap(
      ({ figures }) => figures,
    );
  const blank = new Map(sheetFigures("Blank", { features: [], values: [] }).map(({ field, value }) => [field, value]));
  const set = new Set(
    all.flatMap(({ build }) => build.values.flatMap(({ stat, index }) => (index === undefined ? [stat] : []))),
  );
  const entries = new Map(diff.current.map(({ entry }) => [entry.name, entry]));
  return all.map(({ name, text, build, sheet, count = 1 }) => {
    const isOwn = (field: string): boolean =>
      build.values.some(
        ({ stat, index }) => field === (index === undefined ? stat : `${stat} for ${index}`) || field === index,
      );
    const modified = new Set(
      build.features.flatMap(
        (one) =>
          indexGraph(graph)
            .features.get(one)
            ?.modifiers.map(({ stat }) => stat) ?? [],
      ),
    );
    const figures = sheetFigures(name, build, sheet).filter(({ field, value }) => {
      const isChanged = value !== blank.get(field);
      const isRated = !indexGraph(graph).stats.has(field);
      return (
        value !== null &&
        (isOwn(field) ||
          (set.has(field) && typeof value !== "boolean") ||
          (isChanged && (modified.has(field) || isRated)))
      );
    });
    const held = new Set(build.features.flatMap((one) => indexGraph(graph).features.get(one) ?? []));
    for (const { gives } of held)
      for (const gift of gives) if (!gift.condition) held.add(known(indexGraph(graph).features.get(gift.feature)));
    const shownFeatures = [...held].filter((one) => build.features.includes(one.name) || one.hooks.length > 0);
    const featureLines = shownFeatures.map((feature) => featureLine(feature, entries.get(feature.name)));
    const bare = shownFeatures
      .filter((one, at) => !featureLines[at] && one.name !== name)
      .map((feature) => feature.name);
    const lines = [
      ...(bare.length > 0 ? [{ text: bare.join(", ") }] : []),
      ...featureLines.filter((line) => line !== undefined),
    ];
    const shown = figures.map(({ field, value }): [string, string] => [field, plainText(value)]);
    if (count !== 1) shown.unshift(["Count", String(count)]);
    return { title: name, text: text ?? sheet?.notes, figures: shown, lines };
  });
}

function deckNamed(asked: string, { ruleset }: BookRequest): string {
  const requestChecker = new RequestChecker(ruleset);
  const written = asked.trim().toLowerCase();
  const deck =
    /^(?:creature|monster)s?$/.test(written) && !requestChecker.checker.symbols.kind(written)
      ? CREATURES
      : requestChecker.checker.symbols.kind(written)?.name;
  if (deck === undefined)
    requestChecker.report.unknown(requestChecker.name("--of", asked), "kind", () => decksOf(ruleset.graph));
  requestChecker.warnings();
  return deck ?? written;
}

export function cardSections(diff: RulebookDiff, request: BookRequest): BookSection[] {
  const { of = [], roster = [], ruleset } = request;
  if (roster.length > LIMITS.creatures * 2)
    fail({
      code: "limit-cards",
      message: `That is more cards than the limit of ${withCommas(LIMITS.creatures * 2)}.`,
      hint: "Split the roster, or thin it out with `sweep --pick`.",
    });
  const defaultDecks = roster.length > 0 ? [] : [...kindsFor(ruleset.graph, "trait").slice(0, 1), CREATURES];
  const decks = [...new Set(of.length > 0 ? of.map((asked) => deckNamed(asked, request)) : defaultDecks)];
  const nonFamilies = ruleset.graph.creatures.filter(({ choices }) => choices.length === 0);
  const sections = [
    ...decks.map((deck) => ({
      title: capitalised(pluralOf(deck)),
      articles: deck === CREATURES ? creatureCards(nonFamilies, diff, request) : featureCards(deck, diff),
    })),
    { title: "Roster", articles: creatureCards(roster, diff, request) },
  ].filter(({ articles }) => articles.length > 0);
  return sections.length > 0
    ? sections
    : fail({
        code: "no-cards",
        message: "These rules have nothing to put on cards.",
        hint: "Name a game, a kind with --of, or a roster.",
      });
}
