// The lexer's tokens in their own order, with the colours that the playground gives them.
import { KEYWORDS } from "../../grammar/keywords.ts";
import { Comment, SOURCES, VOCABULARY, Word } from "../../grammar/tokens.ts";
import { COLOURS, NEWER_KEYWORDS, PASTED_ROW } from "../../src/editor/service/highlight.ts";

const SCOPES = {
  keyword: "keyword.control",
  kind: "storage.type",
  name: "variable.other",
  dice: "constant.other.dice",
  number: "constant.numeric",
  string: "string.quoted.double",
  comment: "comment.line.number-sign",
  sign: "keyword.operator",
};

/** The lexer takes these only after certain tokens. TextMate can only look at the characters before. */
const AFTER = {
  Path: String.raw`(?<=^extends[ \t])[ \t]*`,
  Notation: String.raw`(?:(?<=[\d%F!)}<>=≥≤]|!o|!p|kh|kl|dh|dl)|(?<=\p{L})(?=!))`,
  Actions: String.raw`(?<=\bpick )`,
};

const rule = (colour, source) => ({
  name: `${SCOPES[colour]}.houserule`,
  // Oniguruma spells a code point differently.
  match: source.replace(/\\u([\da-f]{4})/g, String.raw`\x{$1}`),
});

export function textMate() {
  const tokens = VOCABULARY.filter(({ name }) => SOURCES.has(name) && !["Space", "Stray"].includes(name));
  const patterns = tokens.flatMap((token) => {
    const [colour, source] = [token === Comment ? "comment" : (COLOURS.get(token) ?? "sign"), SOURCES.get(token.name)];
    const own = rule(colour, `${AFTER[token.name] ?? ""}(?:${source})`);
    if (token.name === "Whole") return [rule("dice", `${source}(?=${SOURCES.get("Die")})`), own];
    const keywords = String.raw`(?:${[...KEYWORDS.keys(), ...NEWER_KEYWORDS].join("|")})(?![\p{L}\p{M}\p{N}_]|-\p{L})`;
    return token === Word ? [rule("keyword", keywords), own] : [own];
  });
  return {
    name: "Houserule",
    scopeName: "source.houserule",
    fileTypes: ["rules"],
    patterns: [rule("string", PASTED_ROW), ...patterns],
  };
}
