// The grammar reads its newer keywords as plain words, so its description cannot name them. They are told here by the
// grammar rule that reads each.
import { K, T } from "../../../grammar/index.ts";
import { type CursorContext, viablePath } from "./context.ts";
import { type GrammarPath, grammarWalker } from "./paths.ts";
import { keyword, type Suggestion } from "./suggestion.ts";

function wordsAt({ rules }: GrammarPath, { tokens, above }: CursorContext): string[] | undefined {
  const first = tokens[0]?.tokenType;
  const last = tokens.at(-1)?.tokenType;
  switch (rules.at(-1)) {
    case "team":
      return rules.includes("summonStep") ? ["foes", "heroes"] : ["hero", "foe"];
    case "hookLine":
      return [last === T.Speaker ? "lose" : "loses"];
    case "summonStep":
      return ["as foes", "as heroes"];
    case "guard": {
      // On any other step, `while` would only mean `if`.
      const isLasting = ["feature", "kind"].includes(above.at(-1)?.form ?? "") && !rules.includes("hookLine");
      return isLasting || first === K.give ? ["while"] : [];
    }
    case "softLine":
    case "heading":
    case "fightStep":
      return [];
    default:
      return rules.at(-2) === "chooseStep" && last === T.Whole ? ["different"] : undefined;
  }
}

/** Whether the plain word that this path expects is a keyword, and not a kind. */
export const expectsSoftWord = (path: GrammarPath, context: CursorContext): boolean =>
  wordsAt(path, context) !== undefined;

export function softWordsAt(context: CursorContext): Suggestion[] {
  const paths = context.paths.filter(({ part }) => part.name === T.Word.name);
  const isViable = (words: string, path: GrammarPath): boolean =>
    (grammarWalker().parse(context.before + words, context.listing) ?? viablePath(context, words, [path])) !==
    undefined;
  const words = paths.flatMap((path) => (wordsAt(path, context) ?? []).filter((one) => isViable(one, path)));
  const watchesLoss = context.tokens.length === 1 && context.tokens[0]?.tokenType === K.after;
  const endsLine = (word: string): boolean => /(?:hero|foe)(?:e?s)?$/.test(word);
  return [...new Set([...words, ...(watchesLoss ? ["I lose", "ally loses", "anyone loses"] : [])])].map((word) =>
    keyword(word, !endsLine(word)),
  );
}
