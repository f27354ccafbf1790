import { createToken, Lexer, type TokenType } from "chevrotain";

const words = <const T extends readonly string[]>(...list: T): T => list;

// prettier-ignore
export const DECLARATION_WORDS = words(
  "ruleset", "extends", "option", "stat", "track", "threshold", "kind", "tag", "test", "action", "table", "event",
  "rule", "tactic", "creature", "encounter", "example", "die", "replace", "change", "remove", "rename",
);

// prettier-ignore
export const LINE_WORDS = words(
  "text", "value", "roll", "outcome", "target", "cost", "require", "once", "twice", "before", "after", "instead", "try",
  "answer", "set", "add", "subtract", "multiply", "divide", "limit", "untag", "give", "take", "do", "pick", "then",
  "let", "say", "if", "otherwise", "on", "may", "choose", "for", "repeat", "order", "break", "reroll", "explode",
  "prevent", "stop", "summon", "given", "against", "dice", "expect",
);

// prettier-ignore
const OTHER_WORDS = words(
  "a", "actor", "ally", "alone", "and", "anyone", "at", "becomes", "by", "cannot", "chance", "down", "each", "ends",
  "enemy", "first", "from", "has", "highest", "is", "it", "its", "least", "less", "lowest", "me", "mean", "more",
  "most", "my", "next", "no", "none", "not", "of", "one", "or", "per", "place", "preferring", "random", "rated",
  "refills", "rolling", "rounded", "shared", "showing", "side", "starts", "ties", "time", "times", "to", "untied",
  "until", "up", "vs", "where", "with", "yes",
);

export type Keyword = (typeof DECLARATION_WORDS | typeof LINE_WORDS | typeof OTHER_WORDS)[number];

/** Other spellings, so that a line can be grammatical: "I am", "an element", "count(allies)". */
// prettier-ignore
const SYNONYMS: readonly (readonly [string, Keyword])[] = [
  ["an", "a"], ["am", "is"], ["are", "is"], ["have", "has"], ["become", "becomes"], ["allies", "ally"],
  ["enemies", "enemy"], ["everyone", "anyone"], ["creatures", "anyone"], ["nobody", "none"], ["versus", "vs"],
];

const ALL_WORDS: readonly Keyword[] = [...DECLARATION_WORDS, ...LINE_WORDS, ...OTHER_WORDS];

/** One token type for each keyword. The lexer matches any lower-case word, and `lex` then looks it up in `KEYWORDS`. */
export const K = Object.fromEntries(
  ALL_WORDS.map((word) => [
    word,
    createToken({ name: `${word.toUpperCase()}_`, label: `\`${word}\``, pattern: Lexer.NA }),
  ]),
) as Record<Keyword, TokenType>;

export const KEYWORDS: ReadonlyMap<string, TokenType> = new Map([
  ...ALL_WORDS.map((word) => [word, K[word]] as const),
  ...SYNONYMS.map(([spelling, word]) => [spelling, K[word]] as const),
]);

/** The built-in functions. They are special only before a bracket, so they stay free for names and kinds. */
// prettier-ignore
export const READINGS = words(
  "count", "any", "all", "sum", "highest", "lowest", "matches", "pairs", "max", "min", "matched", "unmatched", "remainder",
);
export type ReadingWord = (typeof READINGS)[number];

/**
 * Words that came after the first release. They are lexed as plain words, and read as keywords only where no kind could
 * stand, so a file that has a kind of that name keeps its meaning.
 */
// prettier-ignore
export const SOFT_WORDS = words(
  "additions", "as", "card", "cards", "deck", "defeat", "defeats", "different", "discard", "discards", "draw", "fight",
  "foe", "foes", "gain", "gains", "hand", "hero", "heroes", "in", "into", "lasts", "lose", "loses", "needs", "party",
  "permission", "run", "runs", "sets", "several", "shuffle", "standard", "while", "without", "wound", "wounds",
);
export type SoftWord = (typeof SOFT_WORDS)[number];

/** The words for side 1 and for everyone else. */
export const TEAM_WORDS: ReadonlyMap<string, "hero" | "foe"> = new Map([
  ["hero", "hero"],
  ["heroes", "hero"],
  ["party", "hero"],
  ["foe", "foe"],
  ["foes", "foe"],
]);
