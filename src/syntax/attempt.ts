// Reads one row, and forgives its capitals. Keywords are lower case and names are capitalised, but people write
// `Trait Bully:` and `my hit points`. A row that fails is tried again with the case of a word near the fault changed,
// for as long as that gets further.
import { EOF, type IToken } from "chevrotain";
import { K, KEYWORDS, LineGrammar, type Locate, READINGS, T } from "../../grammar/index.ts";
import type { SourceRow } from "./layout.ts";

export type GrammarRule<Result> = (grammar: LineGrammar) => Result;

/** Where reading stopped (`at` counts tokens), and what would have fitted there. */
export interface Stuck {
  tokens: IToken[];
  at: number;
  wanted: string;
}

export type Attempt<Result> = { text: string; tokens: IToken[] } & ({ result: Result } | { stuck: Stuck });

/** Keywords that games also use as names. */
// prettier-ignore
const NOUNS = new Set([
  "test", "action", "table", "event", "rule", "value", "track", "stat", "cost", "dice", "die", "roll", "option", "kind",
  "time", "order", "target", "threshold", "chance", "limit", "tactic", "encounter", "break", "summon", "first", "down",
]);
const MOST_RETRIES = 12;

let grammar: LineGrammar | undefined;

function parse<Result>(text: string, tokens: IToken[], rule: GrammarRule<Result>, locate: Locate): Attempt<Result> {
  grammar ??= new LineGrammar({ validate: false });
  grammar.input = tokens;
  grammar.locate = locate;
  const result = rule(grammar);
  const [error] = grammar.errors;
  if (!error) return { text, tokens, result };
  const at = error.token.tokenType === EOF ? tokens.length : tokens.indexOf(error.token);
  return { text, tokens, stuck: { tokens, at, wanted: error.message } };
}

const reach = <Result>(attempt: Attempt<Result>): number =>
  "stuck" in attempt ? (attempt.stuck.tokens[attempt.stuck.at]?.startOffset ?? Number.MAX_SAFE_INTEGER) : Infinity;

type TokenEdit = [offset: number, text: string];

const capitalised = ({ startOffset, image }: IToken): TokenEdit => [startOffset, image.charAt(0).toUpperCase()];
const couldBeName = (token?: IToken): token is IToken => token?.tokenType === T.Word || NOUNS.has(token?.image ?? "");
const isKeyword = (word: string): boolean =>
  KEYWORDS.has(word) || [...READINGS, "actions"].some((other) => other === word);

/** Lowers, one at a time, the words of a name that could be keywords; or its first, which could be a kind. */
function lowerings(token: IToken | undefined, leads: boolean): TokenEdit[][] {
  if (token?.tokenType !== T.Name) return [];
  const words = [...token.image.matchAll(/[\p{L}-]+/gu)];
  const edits = words
    .filter(([word], index) => isKeyword(word.toLowerCase()) || (leads && index === 0 && words.length > 1))
    .map((word): TokenEdit => [token.startOffset + word.index, word[0].toLowerCase()]);
  return [...edits.map((edit) => [edit]), ...(edits.length > 1 ? [edits.slice(0, 2), edits] : [])];
}

function recasings({ tokens, at }: Stuck): TokenEdit[][] {
  const [before, here, after] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  const leads = (index: number): boolean =>
    index === 0 || /^(?:replace|change|remove|rename)$/.test(tokens[index - 1]?.image ?? "");
  const options = [...lowerings(here, leads(at)), ...lowerings(before, leads(at - 1))];
  const previous = at > 1 || !leads(at - 1) ? (couldBeName(before) ? [capitalised(before)] : []) : [];
  if (couldBeName(here)) options.push([capitalised(here)], [...previous, capitalised(here)]);
  if (/^(?:of|the)$/.test(here?.image ?? "") && couldBeName(after)) options.push([...previous, capitalised(after)]);
  if (here?.tokenType === K.a && before?.tokenType === T.Name && after?.tokenType === T.Name)
    options.push([capitalised(here)]);
  if (here?.tokenType === T.Name && previous.length > 0) options.push(previous);
  if (at === 1 && couldBeName(before))
    options.push([capitalised(before), ...(couldBeName(here) ? [capitalised(here)] : [])]);
  return options;
}

export function parseWithRecovery<Result>(
  row: SourceRow,
  written: string,
  rule: GrammarRule<Result>,
  locate: Locate,
): Attempt<Result> {
  const retry = (text: string, edits: TokenEdit[]): Attempt<Result> => {
    for (const [offset, part] of edits) {
      text = text.slice(0, offset - row.start) + part + text.slice(offset - row.start + part.length);
    }
    return parse(text, T.lex(text, row.start).tokens, rule, locate);
  };
  let best = parse(written, row.tokens, rule, locate);
  for (let tries = 0; "stuck" in best && tries < MOST_RETRIES; tries++) {
    const { text } = best;
    const further = recasings(best.stuck)
      .slice(0, MOST_RETRIES)
      .map((edits) => retry(text, edits))
      .reduce((most, next) => (reach(next) > reach(most) && next.text.length === text.length ? next : most), best);
    if (further === best) break;
    best = further;
  }
  return best;
}
