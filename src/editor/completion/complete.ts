// Gathers the completions at a cursor: the words that start a line, keywords from the grammar, and names from the
// checker.
import { K, KEYWORDS, type Line, entryListModeUnder, T } from "../../../grammar/index.ts";
import { parseCached } from "../../check/index.ts";
import { keyOf, type Source } from "../../syntax/index.ts";
import { append } from "../../util/index.ts";
import type { CursorPosition, SemanticModel } from "../service/semantic-model.ts";
import { grammarWalker, type GrammarPath, sampleOf } from "./paths.ts";
import { namesAt } from "./probe.ts";
import { type CursorContext, contextAt, viablePath } from "./context.ts";
import { expectsSoftWord, softWordsAt } from "./soft-words.ts";
import { starters } from "./starters.ts";
import { entitySuggestion, keyword, type Suggestion } from "./suggestion.ts";

export interface Completion extends Pick<Suggestion, "label" | "sort" | "detail"> {
  /** The offset from which `text` replaces what is typed, up to the cursor. */
  start: number;
  text: string;
}

const ORDER = "line part keyword kind tag feature stat happening other".split(" ");
/** Grammar rules whose keywords are left to `operandSuggestions`, which offers only those of a fitting type. */
const OPERANDS = ["possessor", "pronoun", "member", "literal", "negation", "reading"];
/** Keywords that the grammar allows after nearly any name, and that are seldom wanted there. */
const RARE = ["a", "for", "showing"];

const isKeyword = ({ part }: GrammarPath): boolean =>
  KEYWORDS.has(sampleOf(part)) || part.name === T.EvenIfOut.name || part.name === T.Actions.name;

/** Keyword sequences that the lexer also accepts in a spelling that reads better. */
const PREFERRED_SPELLINGS: Record<string, string> = { "a action": "an action", "me becomes": "I become" };

/**
 * Extends a keyword to whole phrases, while at most two keywords can follow: `at least`, `at most`, `one at a time`.
 */
function phrasesFrom(context: CursorContext, words: string, paths: GrammarPath[]): Suggestion[] {
  const next = grammarWalker()
    .advance(paths)
    .filter((path) => path?.part.name !== T.Word.name || !expectsSoftWord(path, context));
  const byWord = new Map<string, GrammarPath[]>();
  for (const path of next) if (path) append(byWord, isKeyword(path) ? sampleOf(path.part) : "", path);
  const mayEnd = next.includes(undefined) || next.some((path) => path?.part.name === T.Colon.name);
  if (!mayEnd && !byWord.has("") && byWord.size <= 2)
    return [...byWord].flatMap(([word, more]) => (word === "or" ? [] : phrasesFrom(context, `${words} ${word}`, more)));
  return viablePath(context, words, paths) ? [keyword(PREFERRED_SPELLINGS[words] ?? words, !mayEnd)] : [];
}

function keywordsAt(context: CursorContext): Suggestion[] {
  const byWord = new Map<string, GrammarPath[]>();
  const previous = context.tokens.at(-1)?.tokenType;
  for (const path of context.paths) {
    const word = sampleOf(path.part);
    const rule = path.rules.at(-1) ?? "";
    const isOperand =
      OPERANDS.includes(rule) && !(rule === "possessor" && path.rules.includes("whose")) && word !== "for";
    const isRare = RARE.includes(word) && ["reference", "comparison", "frequency", "watched"].includes(rule);
    if (isKeyword(path) && !isOperand && (!isRare || (word === "showing" && previous === K.dice)))
      append(byWord, word, path);
  }
  return [...byWord].flatMap(([word, paths]) => phrasesFrom(context, word, paths));
}

const innermost = (line: Line): Line[] => [line, ...(line.body[0] ? innermost(line.body[0]) : [])];

function suggestionsAt(model: SemanticModel, context: CursorContext): Suggestion[] {
  const { tokens, paths, source, start } = context;
  const kinds = (model.draft?.checker.symbols.all("kind") ?? []).map(entitySuggestion);
  const hasDeck = model.draft?.graph.stats.some(({ deck }) => deck) ?? false;
  const isDeck = tokens[0]?.image === "deck" && !kinds.some(({ label }) => label === "deck");
  // The grammar also reads `deck Pack:` as a feature of a kind of that name, with a line to follow.
  if (isDeck && tokens.some(({ tokenType }) => tokenType === T.Colon)) return softWordsAt(context, hasDeck);
  const heading =
    tokens.at(-1)?.tokenType === T.Colon && !isDeck
      ? grammarWalker().parse(context.before, context.listing)
      : undefined;
  if (tokens.length === 0 || (heading && heading.form !== "stat")) {
    const above = [...context.above, ...(heading ? innermost(heading) : [])];
    const parent = above.at(-1);
    const previous = (parent?.body ?? parseCached(source).lines).findLast(({ span }) => !heading && span.start < start);
    const declarations = parent
      ? []
      : kinds.map((kind) => ({ ...kind, sort: "line" as const, detail: `a new ${kind.label}`, needsMore: true }));
    const listed = parent && entryListModeUnder(parent) === "names" ? namesAt(model, context) : [];
    return [...declarations, ...starters(above, previous, hasDeck), ...listed];
  }
  const wantsKind = paths.some(
    (path) =>
      path.part.name === T.Word.name &&
      !path.rules.some((rule) => rule === "member" || rule === "kindDeclaration") &&
      !expectsSoftWord(path, context),
  );
  const startsDeclaration = paths.some(
    ({ rules }) => rules.at(-1) === "featureDeclaration" || rules.at(-1) === "declared",
  );
  return [
    ...(wantsKind ? kinds.map((kind) => ({ ...kind, needsMore: startsDeclaration })) : []),
    ...keywordsAt(context),
    ...softWordsAt(context, hasDeck),
    ...namesAt(model, context),
  ];
}

/** The columns at which the name being typed may start: its last word, and an earlier one in `Max Hit Po`. */
function startsOf(line: string, model: SemanticModel): number[] {
  const last = line.search(/(?:\[[^[\]]*|[\p{L}][\p{L}\p{M}\p{N}_-]*)?$/u);
  const names = model.sources.flatMap(
    ({ text }) => text.match(/\p{Lu}[\p{L}-]*(?: (?:of |the )*\p{Lu}[\p{L}-]*)+/gu) ?? [],
  );
  const keys = [...new Set(names), "I am", "I have", "I become", "I gain", "I lose", "I wound", "I defeat"].map(keyOf);
  const earlier = [...line.slice(0, last).matchAll(/(?<![\p{L}'’-])\p{L}/gu)].map(({ index }) => index).slice(-4);
  const longest = earlier.find((index) => keys.some((key) => key.startsWith(keyOf(line.slice(index)))));
  return longest === undefined ? [last] : [longest, last];
}

function baseCompletions(model: SemanticModel, source: Source, start: number): Completion[] {
  return model.resolver
    .names(source)
    .flatMap((label) =>
      label === source.name ? [] : [{ label, text: label, sort: "other", detail: "ruleset", start }],
    );
}

/** The completions, best first. The editor filters them by what has been typed of the last word. */
export function completionsAt(model: SemanticModel, { file, offset }: CursorPosition): Completion[] {
  const source = model.sources.find(({ name }) => name === file);
  if (!source) return [];
  const line = /[^\r\n\u2028\u2029]*$/.exec(source.text.slice(Math.max(0, offset - 1_000), offset))?.[0] ?? "";
  const lineStart = offset - line.length;
  const base = /^extends\s+(?=[^#]*$)/.exec(line);
  if (base) return baseCompletions(model, source, lineStart + base[0].length);
  const starts = startsOf(line, model);
  const completions = starts.flatMap((index) => {
    // No new word can start directly after a letter, a digit or an apostrophe.
    const context = /[\p{L}\p{N}'’]$/u.test(line.slice(0, index)) ? undefined : contextAt(source, lineStart + index);
    const typed = index === starts.at(-1) ? "" : keyOf(line.slice(index));
    const rank = ({ sort }: Suggestion): number => ORDER.indexOf(sort);
    return (context ? suggestionsAt(model, context) : [])
      .filter(({ label }) => keyOf(label).includes(typed))
      .toSorted((a, b) => rank(a) - rank(b))
      .map(({ needsMore, ...one }) => ({
        ...one,
        start: lineStart + index,
        text: needsMore ? `${one.label} ` : one.label,
      }));
  });
  return completions.filter((one, index) => completions.findIndex(({ label }) => label === one.label) === index);
}
