import { createToken, type ITokenConfig, type IToken, Lexer, type TokenType } from "chevrotain";
import { K, KEYWORDS, READINGS } from "./keywords.ts";
import { INVISIBLE, INVISIBLES } from "./typesetting.ts";

export const BLANK = String.raw`[ \t\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]`;
const LETTERS = String.raw`[\p{L}\p{M}\p{N}_${INVISIBLE}]*`;
const WORD_TAIL = String.raw`${LETTERS}(?:[-\u2010\u2011]\p{L}${LETTERS})*`;
const WORD_END = String.raw`(?![\p{L}\p{M}\p{N}_])`;
const CAPITALISED = String.raw`(?!\p{Ll})\p{L}${WORD_TAIL}`;
const APOSTROPHE = "['’‘ʼ´`′]";
const NOTATION = "kh|kl|dh|dl|cs|ro|r|k";

type Follows = (previous: IToken | undefined, offset: number) => boolean;

/** The regular expression of each token that has one, from which the TextMate grammar is made. */
export const SOURCES = new Map<string, string>();

/** Chevrotain drops the `u` flag from a plain pattern, so these match through a function. */
function token(
  name: string,
  label: string,
  source: string,
  more: Partial<ITokenConfig> = {},
  follows?: Follows,
): TokenType {
  SOURCES.set(name, source);
  const regex = new RegExp(source, "uy");
  const pattern = (text: string, offset: number, tokens: IToken[]): RegExpExecArray | null => {
    if (follows && !follows(tokens.at(-1), offset)) return null;
    regex.lastIndex = offset;
    return regex.exec(text);
  };
  return createToken({ name, label, pattern, line_breaks: false, ...more });
}

export const endOf = (one: IToken): number => one.startOffset + one.image.length;

const touchesDice: Follows = (previous, offset) =>
  previous !== undefined && endOf(previous) === offset && [Die, Notation, Close].includes(previous.tokenType);

const Space = token("Space", "a space", String.raw`[\s${INVISIBLE}]+`, { group: Lexer.SKIPPED });
export const Comment = token("Comment", "a comment", String.raw`#[^\r\n]*`, { group: "comments" });
export const Text = token(
  "Text",
  "text in quotes",
  String.raw`"(?:\\.|[^"\\\r\n])*"|["“”„«](?:\\.|[^"“”»\\\r\n])*["“”»]`,
);
export const OpenText = token("OpenText", "text with no closing quote", String.raw`["“”„«][^\r\n]*`);
export const Path = token(
  "Path",
  "the name of a ruleset",
  String.raw`[^\s#,](?:[^#,\r\n]*[^\s#,])?`,
  {},
  (previous) => previous?.image === "extends" && previous.startOffset === 0,
);
export const Notation = token(
  "Notation",
  "dice notation",
  String.raw`(?:!!|!o|!|(?:${NOTATION})(?=${NOTATION}|\P{L}|$))(?:>=|<=|[≥≤<>=])?\d*`,
  {},
  touchesDice,
);
export const Die = token(
  "Die",
  "a die",
  String.raw`[dD](?:\d+|%)(?=${NOTATION}|\P{L}|$)|dF(?=${NOTATION}|\P{L}|$)|d(?=\(|\[|\p{Lu})`,
);
export const Decimal = token("Decimal", "a decimal", String.raw`\d+\.\d+`);
export const Whole = token("Whole", "a number", String.raw`\d+`);
export const Reading = token(
  "Reading",
  "a reading",
  String.raw`(?:${READINGS.join("|")})(?=\()|(?:count|any|all|sum|matches|pairs|max|min)(?=${BLANK}+\()`,
);
export const Speaker = token("Speaker", "`I`", String.raw`[Ii](?=${BLANK}+(?:am|have|become)${WORD_END})`);
export const EvenIfOut = token("EvenIfOut", "`even if Out`", String.raw`even${BLANK}+if${BLANK}+[Oo]ut${WORD_END}`);
export const Actions = token(
  "Actions",
  "`actions`",
  `actions${WORD_END}`,
  {},
  (previous) => previous?.image === "pick",
);
export const Name = token(
  "Name",
  "a name",
  String.raw`\[[^\[\]\r\n]+\]|${CAPITALISED}(?:${BLANK}+(?:(?:of|the)${BLANK}+){0,2}${CAPITALISED})*`,
);
export const Word = token("Word", "a kind", String.raw`\p{Ll}${WORD_TAIL}`);
export const Possessive = token("Possessive", "`'s`", String.raw`${APOSTROPHE}[sS]${WORD_END}|(?<=s)${APOSTROPHE}`);
export const Unequal = token("Unequal", "`!=`", "!=|<>|≠");
export const Compare = token("Compare", "a comparison", ">=|<=|=>|=<|[≥≤<>]");
export const Equals = token("Equals", "`=`", "==?");
export const Plus = token("Plus", "`+`", String.raw`\+`);
export const Minus = token("Minus", "`-`", "[-−–—\u2010\u2011]");
export const Times = token("Times", "`*`", String.raw`[*×·]`);
export const Slash = token("Slash", "`/`", "[/÷]");
export const Percent = token("Percent", "`%`", "%");
export const Open = token("Open", "`(`", String.raw`[(（]`);
export const Close = token("Close", "`)`", String.raw`[)）]`);
export const Comma = token("Comma", "a comma", "[,，、]");
export const Colon = token("Colon", "a colon", "[:：]");
export const Stray = token("Stray", "a stray sign", "[^]");

// prettier-ignore
const PATTERNS: TokenType[] = [
  Space, Comment, Text, OpenText, Path, Notation, Die, Decimal, Whole, Reading, Speaker, EvenIfOut, Actions, Possessive, Name, Word, Unequal,
  Compare, Equals, Plus, Minus, Times, Slash, Percent, Open, Close, Comma, Colon, Stray,
];

export const VOCABULARY: TokenType[] = [...PATTERNS, ...Object.values(K)];

const lexer = new Lexer(PATTERNS, { positionTracking: "onlyOffset", safeMode: true, skipValidations: true });

export interface Lexed {
  tokens: IToken[];
  comments: IToken[];
}

/** Reads one line, which starts at `offset` in its file. Every character becomes part of some token. */
export function lex(line: string, offset: number): Lexed {
  const { tokens, groups } = lexer.tokenize(line);
  const comments = groups["comments"] ?? [];
  for (const one of comments) one.startOffset += offset;
  for (const one of tokens) {
    one.startOffset += offset;
    const keyword = one.tokenType === Word ? KEYWORDS.get(one.image.replace(INVISIBLES, "")) : undefined;
    if (keyword?.tokenTypeIdx === undefined) continue;
    one.tokenType = keyword;
    one.tokenTypeIdx = keyword.tokenTypeIdx;
  }
  return { tokens, comments };
}
