// Error recovery for wrong capitals. Keywords are lower case and names are capitalised, but people write `Trait Bully:`
// and `my hit points`. A line that fails to parse is tried again with the case of a word near the failure changed. The
// search is greedy: it keeps the edit with which the parser gets furthest, and stops when no edit helps.
import { EOF, type IToken } from "chevrotain";
import { K, KEYWORDS, LineGrammar, type Locate, READINGS, T } from "../../grammar/index.ts";
import type { LogicalLine } from "./layout.ts";
import { isInTitle, isTitle, titleCased } from "./titles.ts";

export type GrammarRule<Result> = (grammar: LineGrammar) => Result;

/** `at` is the index of the token at which parsing failed. `expected` is empty if the rule was complete by then. */
export interface ParseFailure {
  tokens: IToken[];
  at: number;
  expected: string;
}

export type ParseAttempt<Result> = { text: string; tokens: IToken[] } & (
  { result: Result } | { failure: ParseFailure }
);

/** Keywords that games also use as names. */
// prettier-ignore
const NOUN_KEYWORDS = new Set([
  "test", "action", "table", "event", "rule", "value", "track", "stat", "cost", "dice", "die", "roll", "option", "kind",
  "time", "order", "target", "threshold", "chance", "limit", "tactic", "encounter", "break", "summon", "first", "down",
]);
const MAX_RETRIES = 12;

let grammar: LineGrammar | undefined;

function parse<Result>(
  text: string,
  tokens: IToken[],
  rule: GrammarRule<Result>,
  locate: Locate,
): ParseAttempt<Result> {
  grammar ??= new LineGrammar({ validate: false });
  grammar.input = tokens;
  grammar.locate = locate;
  const result = rule(grammar);
  const [error] = grammar.errors;
  if (!error) return { text, tokens, result };
  const at = error.token.tokenType === EOF ? tokens.length : tokens.indexOf(error.token);
  return { text, tokens, failure: { tokens, at, expected: error.message } };
}

/** The offset that an attempt reached. Running out of tokens beats any offset, and success beats that. */
const progressOf = <Result>(attempt: ParseAttempt<Result>): number =>
  "failure" in attempt
    ? (attempt.failure.tokens[attempt.failure.at]?.startOffset ?? Number.MAX_SAFE_INTEGER)
    : Infinity;

/** Overwrites text at an offset in the file. An edit keeps the line's length, so spans stay valid. */
type TokenEdit = [offset: number, text: string];

const capitalised = ({ startOffset, image }: IToken): TokenEdit => [startOffset, image.charAt(0).toUpperCase()];
const couldBeName = (token?: IToken): token is IToken =>
  token?.tokenType === T.Word || NOUN_KEYWORDS.has(token?.image ?? "");
const isKeyword = (word: string): boolean =>
  KEYWORDS.has(word) || [...READINGS, "actions"].some((other) => other === word);

/**
 * Ways to lower the words of a name that could be keywords. If the name leads a declaration, its first word could be a
 * kind.
 */
function lowerCaseEdits(token: IToken | undefined, leads: boolean): TokenEdit[][] {
  if (token?.tokenType !== T.Name) return [];
  const words = [...token.image.matchAll(/[\p{L}-]+/gu)];
  const edits = words
    .filter(([word], index) => isKeyword(word.toLowerCase()) || (leads && index === 0 && words.length > 1))
    .map((word): TokenEdit => [token.startOffset + word.index, word[0].toLowerCase()]);
  return [...edits.map((edit) => [edit]), ...(edits.length > 1 ? [edits.slice(0, 2), edits] : [])];
}

/** The candidate repairs for a failure. Each is a list of edits to make together. */
function caseEditsFor({ tokens, at }: ParseFailure): TokenEdit[][] {
  const before = tokens[at - 1];
  const current = tokens[at];
  const after = tokens[at + 1];
  const leads = (index: number): boolean =>
    index === 0 || /^(?:replace|change|remove|rename)$/.test(tokens[index - 1]?.image ?? "");
  const candidates = [...lowerCaseEdits(current, leads(at)), ...lowerCaseEdits(before, leads(at - 1))];
  const previous = at > 1 || !leads(at - 1) ? (couldBeName(before) ? [capitalised(before)] : []) : [];
  if (couldBeName(current)) candidates.push([capitalised(current)], [...previous, capitalised(current)]);
  if (/^(?:of|the)$/.test(current?.image ?? "") && couldBeName(after))
    candidates.push([...previous, capitalised(after)]);
  if (current?.tokenType === K.a && before?.tokenType === T.Name && after?.tokenType === T.Name)
    candidates.push([capitalised(current)]);
  if (current && isInTitle(tokens, at)) candidates.push([capitalised(current)]);
  if (current?.tokenType === T.Name && previous.length > 0) candidates.push(previous);
  if (at === 1 && couldBeName(before))
    candidates.push([capitalised(before), ...(couldBeName(current) ? [capitalised(current)] : [])]);
  return candidates;
}

const BOT_PREFIX = /^\s*[/!](?:gm|b|s|p)?r(?:oll)?\s/i;
const DICE =
  /(?<![\p{L}\p{N}_"])\d*d(?:\d+|f|%)(?:kh|kl|dh|dl|cs|min|max|mi|ma|ro|rr|xo|[krdx]|!+[op]?|[<>=]*\d+)*(?![\p{L}\p{N}])( ?\[[^[\]]*\])?|"[^"]*"/giu;

/** Dice as they are pasted from elsewhere, in our spelling: `/r 4D6KH3[fire]` is `4d6kh3`. The length is kept. */
const withPlainDice = (text: string): string =>
  text
    .replace(BOT_PREFIX, (prefix) => " ".repeat(prefix.length))
    .replace(DICE, (written, label: string | undefined) => {
      if (written.startsWith('"')) return written;
      const dice = written.slice(0, written.length - (label?.length ?? 0));
      return dice.toLowerCase().replace("df", "dF").padEnd(written.length);
    });

export function parseWithRecovery<Result>(
  logicalLine: LogicalLine,
  written: string,
  rule: GrammarRule<Result>,
  locate: Locate,
  titles: readonly string[] = [],
): ParseAttempt<Result> {
  const retry = (text: string, edits: TokenEdit[]): ParseAttempt<Result> => {
    for (const [offset, part] of edits) {
      text = text.slice(0, offset - logicalLine.start) + part + text.slice(offset - logicalLine.start + part.length);
    }
    return parse(text, T.lex(text, logicalLine.start).tokens, rule, locate);
  };
  const titled = titleCased(written, titles);
  let best = titled === written ? parse(written, logicalLine.tokens, rule, locate) : retry(titled, []);
  if ("failure" in best) {
    // This also drops the titles, since `set Gold to Fame` may stand beside `rule Gold to Fame`.
    const plain = retry(withPlainDice(written), []);
    if (progressOf(plain) > progressOf(best)) best = plain;
  }
  for (let tries = 0; "failure" in best && tries < MAX_RETRIES; tries++) {
    const { text } = best;
    const further = caseEditsFor(best.failure)
      .slice(0, MAX_RETRIES)
      .map((edits) => retry(text, edits))
      .reduce(
        (furthest, next) =>
          progressOf(next) > progressOf(furthest) && next.text.length === text.length ? next : furthest,
        best,
      );
    if (further === best) break;
    best = further;
  }
  if (best.text === written || "failure" in best) return best;
  // A title is no mistake, so it keeps its spelling, as does any text that quotes one.
  const tokens = best.tokens.map((token) => {
    const image = written.slice(token.startOffset - logicalLine.start, T.endOf(token) - logicalLine.start);
    return token.tokenType === T.Text || isTitle(image) ? { ...token, image } : token;
  });
  return parse(best.text, tokens, rule, locate);
}
