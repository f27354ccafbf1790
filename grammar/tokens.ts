import { createToken, type ITokenConfig, type IToken, Lexer, type TokenType } from "chevrotain";
import { K, KEYWORDS, READINGS } from "./keywords.ts";
import { INVISIBLE, INVISIBLES } from "./typesetting.ts";

export const BLANK = String.raw`[ \t\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]`;
const LETTERS = String.raw`[\p{L}\p{M}\p{N}_${INVISIBLE}]*`;
const WORD_TAIL = String.raw`${LETTERS}(?:[-\u2010\u2011]\p{L}${LETTERS})*`;
const WORD_END = String.raw`(?![\p{L}\p{M}\p{N}_])`;
const CAPITALISED = String.raw`(?!\p{Ll})\p{L}${WORD_TAIL}`;
const APOSTROPHE = "['’‘ʼ´`′]";
/** `x` takes no bare number, since `1d6x10` may mean times ten. */
const NOTATION = String.raw`kh|kl|dh|dl|cs|ro|rr|r|k|xo?(?!\d)|(?:(?<![)）])d|min|max|mi|ma)(?=\d)`;

/** Whether a token may start at `offset`, given the tokens before it. */
type ContextTest = (previous: IToken | undefined, offset: number, earlier?: IToken) => boolean;

/** The regular expression of each token that has one, from which the TextMate grammar is made. */
export const SOURCES = new Map<string, string>();

/** Chevrotain drops the `u` flag from a plain pattern, so each token matches through a function. */
function defineToken(
  name: string,
  label: string,
  source: string,
  config: Partial<ITokenConfig> = {},
  fitsContext?: ContextTest,
): TokenType {
  SOURCES.set(name, source);
  const regex = new RegExp(source, "uy");
  const pattern = (text: string, offset: number, tokens: IToken[]): RegExpExecArray | null => {
    if (fitsContext && !fitsContext(tokens.at(-1), offset, tokens.at(-2))) return null;
    regex.lastIndex = offset;
    return regex.exec(text);
  };
  return createToken({ name, label, pattern, line_breaks: false, ...config });
}

export const endOf = (token: IToken): number => token.startOffset + token.image.length;

const touchesDice: ContextTest = (previous, offset, earlier) =>
  previous !== undefined &&
  endOf(previous) === offset &&
  ([Die, Notation, Close, CloseBrace].includes(previous.tokenType) ||
    (previous.tokenType === Name && earlier?.image === "d"));

const Space = defineToken("Space", "a space", String.raw`[\s${INVISIBLE}]+`, { group: Lexer.SKIPPED });
export const Comment = defineToken("Comment", "a comment", String.raw`#[^\r\n]*`, { group: "comments" });
export const Text = defineToken(
  "Text",
  "text in quotes",
  String.raw`"(?:\\.|[^"\\\r\n])*"|["“”„«](?:\\.|[^"“”»\\\r\n])*["“”»]`,
);
export const OpenText = defineToken("OpenText", "text with no closing quote", String.raw`["“”„«][^\r\n]*`);
export const Path = defineToken(
  "Path",
  "the name of a ruleset",
  String.raw`[^\s#,](?:[^#,\r\n]*[^\s#,])?`,
  {},
  (previous) => previous?.image === "extends" && previous.startOffset === 0,
);
export const Notation = defineToken(
  "Notation",
  "dice notation",
  String.raw`(?:!!|!o|!p|!|(?:${NOTATION})(?=${NOTATION}|\P{L}|$))(?:>=|<=|[≥≤<>=])?\d*`,
  {},
  touchesDice,
);
export const Die = defineToken(
  "Die",
  "a die",
  String.raw`[dD](?:\d+|%)(?=${NOTATION}|\P{L}|$)|dF(?=${NOTATION}|\P{L}|$)|d(?=\(|\[|\p{Lu})`,
);
export const Decimal = defineToken("Decimal", "a decimal", String.raw`\d+\.\d+`);
export const Whole = defineToken("Whole", "a number", String.raw`\d+`);
export const Reading = defineToken(
  "Reading",
  "a reading",
  String.raw`(?:${READINGS.join("|")})(?=\()|(?:count|any|all|sum|matches|pairs|max|min)(?=${BLANK}+\()`,
);
export const Speaker = defineToken(
  "Speaker",
  "`I`",
  String.raw`[Ii](?=${BLANK}+(?:am|have|become|gain|lose|wound|defeat)${WORD_END})`,
);
export const EvenIfOut = defineToken(
  "EvenIfOut",
  "`even if Out`",
  String.raw`even${BLANK}+if${BLANK}+[Oo]ut${WORD_END}`,
);
export const Actions = defineToken(
  "Actions",
  "`actions`",
  `actions${WORD_END}`,
  {},
  (previous) => previous?.image === "pick",
);
export const Name = defineToken(
  "Name",
  "a name",
  String.raw`\[[^\[\]\r\n]+\]|${CAPITALISED}(?:${BLANK}+(?:(?:of|the)${BLANK}+){0,2}${CAPITALISED})*`,
);
export const Word = defineToken("Word", "a kind", String.raw`\p{Ll}${WORD_TAIL}`);
export const Possessive = defineToken(
  "Possessive",
  "`'s`",
  String.raw`${APOSTROPHE}[sS]${WORD_END}|(?<=s)${APOSTROPHE}`,
);
export const Unequal = defineToken("Unequal", "`!=`", "!=|<>|≠");
export const Compare = defineToken("Compare", "a comparison", ">=|<=|=>|=<|[≥≤<>]");
export const Equals = defineToken("Equals", "`=`", "==?");
export const Plus = defineToken("Plus", "`+`", String.raw`\+`);
export const Minus = defineToken("Minus", "`-`", "[-−–—\u2010\u2011]");
export const Times = defineToken("Times", "`*`", String.raw`[*×·]`);
export const Slash = defineToken("Slash", "`/`", "[/÷]");
export const Percent = defineToken("Percent", "`%`", "%");
export const Open = defineToken("Open", "`(`", String.raw`[(（]`);
export const Close = defineToken("Close", "`)`", String.raw`[)）]`);
export const OpenBrace = defineToken("OpenBrace", "`{`", String.raw`\{`);
export const CloseBrace = defineToken("CloseBrace", "`}`", String.raw`\}`);
export const Comma = defineToken("Comma", "a comma", "[,，、]");
export const Colon = defineToken("Colon", "a colon", "[:：]");
export const Stray = defineToken("Stray", "a stray sign", "[^]");

/** The first pattern that matches wins, so the order matters. `Stray` matches any character. */
// prettier-ignore
const PATTERNS: TokenType[] = [
  Space, Comment, Text, OpenText, Path, Notation, Die, Decimal, Whole, Reading, Speaker, EvenIfOut, Actions, Possessive, Name, Word, Unequal,
  Compare, Equals, Plus, Minus, Times, Slash, Percent, Open, Close, OpenBrace, CloseBrace, Comma, Colon, Stray,
];

export const VOCABULARY: TokenType[] = [...PATTERNS, ...Object.values(K)];

const lexer = new Lexer(PATTERNS, { positionTracking: "onlyOffset", safeMode: true, skipValidations: true });

export interface Lexed {
  tokens: IToken[];
  comments: IToken[];
}

/** Splits one line, which starts at `offset` in its file, into tokens. It never fails: see `Stray`. */
export function lex(line: string, offset: number): Lexed {
  const { tokens, groups } = lexer.tokenize(line);
  const comments = groups["comments"] ?? [];
  for (const token of comments) token.startOffset += offset;
  for (const token of tokens) {
    token.startOffset += offset;
    const keyword = token.tokenType === Word ? KEYWORDS.get(token.image.replace(INVISIBLES, "")) : undefined;
    if (keyword?.tokenTypeIdx === undefined) continue;
    token.tokenType = keyword;
    token.tokenTypeIdx = keyword.tokenTypeIdx;
  }
  return { tokens, comments };
}
