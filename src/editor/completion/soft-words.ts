// The grammar lexes its newer keywords as plain words, so completion cannot learn of them from the tokens that a rule
// expects. This table lists them by the grammar rule that reads each.
import type { TokenType } from "chevrotain";
import { K, T } from "../../../grammar/index.ts";
import type { CursorContext } from "./context.ts";
import { type GrammarPath, grammarWalker } from "./paths.ts";
import { keyword, type Suggestion } from "./suggestion.ts";

/** Ways to finish a line after such a word, on which the parser itself can try it. */
const ENDINGS = ["", "[x]", "anyone", "becomes [x]", "from [x]", "2 in [x]"];

function wordsAt(
  { rules }: GrammarPath,
  { tokens, above, before }: CursorContext,
  hasDeck = true,
): string[] | undefined {
  const first = tokens[0]?.tokenType;
  const last = tokens.at(-1)?.tokenType;
  switch (rules.at(-1)) {
    case "team":
      return rules.includes("summonStep") ? ["foes", "heroes"] : ["hero", "foe"];
    case "watchedChange":
      return (first === K.after ? ["gain", "lose", "wound", "defeat"] : ["gain", "lose"]).map((verb) =>
        last === T.Speaker ? verb : `${verb}s`,
      );
    case "summonStep":
      return ["as foes", "as heroes"];
    case "guard": {
      // On any other step, `while` would only mean `if`.
      const isLasting = ["feature", "kind"].includes(above.at(-1)?.form ?? "") && !rules.includes("hookLine");
      return isLasting || first === K.give ? ["while"] : [];
    }
    case "kindDeclaration":
      return last === T.Comma ? ["several at a time"] : [];
    case "card":
      return ["standard"];
    case "cards":
      if (tokens.some(({ tokenType }) => tokenType === K.from)) return ["into"];
      return hasDeck ? [last === K.a ? "card from" : "cards from"] : [];
    case "sum":
      return last === K.dice ? ["without"] : [];
    case "parts":
      if (last === K.each) return ["die in", "set in", "run in"];
      if (last === T.Open) return ["sets in", "sets of", "runs of"];
      return /\b(?:sets?|runs?|die|cards?)(?: of [^()]+)? $/.test(before) ? ["in"] : [];
    case "softLine":
    case "heading":
    case "softStep":
    case "pileDeclaration":
      return [];
    default:
      return rules.at(-2) === "chooseStep" && last === T.Whole ? ["different"] : undefined;
  }
}

/** Whether the plain word that this path expects is a keyword, and not a kind. */
export const expectsSoftWord = (path: GrammarPath, context: CursorContext): boolean =>
  wordsAt(path, context) !== undefined;

export function softWordsAt(context: CursorContext, hasDeck: boolean): Suggestion[] {
  const paths = context.paths.filter(({ part }) => part.name === T.Word.name);
  const count = (type: TokenType): number => context.tokens.filter(({ tokenType }) => tokenType === type).length;
  const closing = ")".repeat(Math.max(0, count(T.Open) - count(T.Close)));
  const isViable = (words: string): boolean =>
    ENDINGS.some((ending) => grammarWalker().parse(`${context.before}${words} ${ending}${closing}`, context.listing));
  const words = paths.flatMap((path) => (wordsAt(path, context, hasDeck) ?? []).filter(isViable));
  const startsAfterHook = context.tokens.length === 1 && context.tokens[0]?.tokenType === K.after;
  const endsLine = (word: string): boolean => /(?:hero|foe)(?:e?s)?$|time$|standard/.test(word);
  return [
    ...new Set([
      ...words,
      ...(startsAfterHook ? ["I gain", "I lose", "I wound", "I defeat", "ally loses", "anyone loses"] : []),
    ]),
  ].map((word) => keyword(word, !endsLine(word)));
}
