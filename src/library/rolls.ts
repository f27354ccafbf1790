import { outline, roll as play } from "../play/index.ts";
import type { Diagnostic } from "../syntax/index.ts";
import type { Note } from "../vm/index.ts";
import { prepareRequest, type RollRequest } from "./requests.ts";
import { type Rules, rulesetOf } from "./rules.ts";

export interface Roll {
  result: number | boolean | string | null;
  method: "sampled" | "given dice";
  seed?: string;
  /** Each die, in the order rolled. */
  dice: number[];
  /** The short explanation, as indented lines of plain text. */
  text: string;
  explanation: Note[];
  warnings: Diagnostic[];
}

/** Without `seed` or `dice`, a seed is drawn. With both, the seed rolls any dice that are not given. */
export function roll(
  rules: Rules,
  request: RollRequest & { seed?: string; dice?: readonly (number | string)[] },
): Roll {
  const ruleset = rulesetOf(rules);
  const prepared = prepareRequest("roll", request, ruleset);
  const { result, method, seed, dice, explanation, warnings } = play(ruleset, prepared.request);
  const lines = outline(explanation).map(
    ({ depth, text, why }) => `${"  ".repeat(depth)}${text}${why ? ` (${why})` : ""}`,
  );
  return {
    result,
    method,
    seed,
    dice,
    text: lines.join("\n"),
    explanation,
    warnings: [...prepared.warnings, ...warnings],
  };
}
