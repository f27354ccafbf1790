// Pools and their notation. Notation is often pasted from a tool that reads it otherwise, so where the tools disagree a
// warning says what was read.
import type { ExpressionOf, NotationSyntax, Span } from "../../../grammar/index.ts";
import { FATE_DIE, type Formula, formulasIn, type Notation } from "../../graph/index.ts";
import { rewrite } from "../../syntax/index.ts";
import { type Scope, type TypedFormula } from "../scope.ts";
import { checkAs, checkOptionalAs, coerce, constantOf, number, reportError, sourceText } from "../types.ts";

type PoolFormula = Formula & { op: "pool" };

const KEEPS = ["kh", "kl", "dh", "dl"];

function checkNotation({ word, comparison, amount, span }: NotationSyntax, scope: Scope): Notation {
  const takesNumber = KEEPS.includes(word) || word === "min" || word === "max";
  if (takesNumber && comparison)
    reportError(
      scope,
      span,
      "bad-notation",
      `\`${word}\` takes a number${KEEPS.includes(word) ? " of dice" : ""}, not a comparison.`,
      "To compare the total, put a space before the sign.",
    );
  else if (!amount && (comparison || ["r", "ro", "cs"].includes(word)))
    reportError(
      scope,
      span,
      "bad-notation",
      `\`${word}\` needs a number to go with it.`,
      `Write it with no space, as in \`${word}${comparison ?? ""}2\`, or with brackets round a name.`,
    );
  return { word, comparison, amount: checkOptionalAs(amount, "number", scope) };
}

function warnOfOtherTools(scope: Scope, span: Span, message: string, hint: string, fix?: string): void {
  const rewritten = fix === undefined ? undefined : rewrite(span, fix);
  scope.report.add({ severity: "warning", code: "pasted-notation", message, hint, span, fix: rewritten });
}

function warnOfNotation({ word, comparison, amount }: Notation, pool: PoolFormula, span: Span, scope: Scope): void {
  const figure = constantOf(amount) ?? (amount ? NaN : undefined);
  const count = pool.notation.length === 1 ? constantOf(pool.count) : undefined;
  const sides = pool.digits ? undefined : constantOf(pool.sides);
  const written = sourceText(scope, span);
  const warn = warnOfOtherTools.bind(undefined, scope, span);
  if (word === "kh" || word === "kl") {
    if (count === 1 && (figure ?? 1) > 1)
      warn(
        `\`${written}\` keeps ${figure} of just 1 die, and so does nothing.`,
        `It reads only the dice that it touches. For the best of several sorts, write \`${word === "kh" ? "highest" : "lowest"}(1d6 + 1d8 + 1d12, ${figure})\`.`,
      );
  } else if (word === "cs") {
    if (count === 1 && sides === 20)
      warn(
        `\`${written}\` counts the dice that succeed, so this die gives 0 or 1.`,
        "In Roll20 it only marks a critical. For that, leave it out, and write `outcome Critical: any(dice = 20)`.",
      );
  } else if (figure !== undefined && /^[!r]/.test(word)) {
    const verb = word.startsWith("r") ? "reroll" : "explode";
    if ((comparison ?? "=") === "=" && sides !== undefined && figure > sides && count !== undefined)
      warn(
        `\`${written}\` would ${verb} a ${figure}, which a d${sides} cannot show.`,
        comparison && word === "!" ? `To compare the total, write \` is not ${figure}\`.` : "Name a face of the die.",
        comparison && word === "!" ? ` is not ${figure}` : undefined,
      );
    else if ((comparison === "<" || comparison === ">") && !Number.isNaN(figure)) {
      const strict = `${word}${comparison}=${figure + (comparison === "<" ? -1 : 1)}`;
      warn(
        `\`${written}\` does not ${verb} a ${figure}, though in Roll20 it does.`,
        `Write \`${word}${comparison}=${figure}\` to include it, or \`${strict}\` to leave it out.`,
      );
    }
  }
}

/** `10d10>=8` compares the total, which is always more. */
export function warnOfSuccessCount({ operator, left, right, span }: ExpressionOf<"compare">, scope: Scope): void {
  if (left.form !== "pool" || right.form !== "number" || !operator.startsWith(">")) return;
  const { count, die } = left;
  const written = sourceText(scope, span);
  if (count?.form !== "number" || count.value < 2 || die === "fate" || !("value" in die) || /\s/.test(written)) return;
  if (right.value > Number(die.value)) return;
  const counted = `${sourceText(scope, left.span)}cs${operator}${right.value}`;
  warnOfOtherTools(
    scope,
    span,
    `\`${written}\` compares the total, though in Roll20 it counts successes.`,
    `To count them, write \`${counted}\`. For the total, put spaces round the sign.`,
    counted,
  );
}

export function checkPool({ count, die, digits, notation }: ExpressionOf<"pool">, scope: Scope): TypedFormula {
  const pool: PoolFormula = { op: "pool", count: count ? checkAs(count, "number", scope) : number(1), notation: [] };
  if (die === "fate") pool.die = FATE_DIE;
  else if ("form" in die) pool.sides = checkAs(die, "number", scope);
  else pool.die = scope.checker.symbols.resolve(die, ["die"], "die", scope.report)?.name ?? FATE_DIE;
  if (digits) pool.digits = true;
  pool.notation = notation.map((modifier) => checkNotation(modifier, scope));
  pool.notation.forEach((one, index) => warnOfNotation(one, pool, notation[index]!.span, scope));
  return { sort: "dice", formula: pool };
}

/** A die has a list of faces, so the dice that it is made of must have a highest total. */
export function checkHasHighestTotal(dice: Formula, span: Span, scope: Scope): Formula {
  const isEndless = formulasIn(dice).some(
    (one) => one.op === "pool" && one.notation.some(({ word }) => word.startsWith("!") && word !== "!o"),
  );
  const message = `\`${sourceText(scope, span)}\` has no highest total, so it cannot stand as one die.`;
  const hint = "Explode it only once with `!o`, or make the die of the rest and explode that, as in `1dLucky!`.";
  return isEndless ? reportError(scope, span, "bad-die", message, hint).formula : dice;
}

/** `{1d6, 2d4}kh1` keeps the higher total. With one roll inside, it keeps among that roll's dice. */
export function checkBraces({ rolls, notation, span }: ExpressionOf<"braces">, scope: Scope): TypedFormula {
  const join = (operator: "+" | "max" | "min", parts: Formula[]): Formula =>
    parts.reduce((left, right) => ({ op: "join", operator, left, right }));
  const parts = rolls.map((roll) => checkAs(roll, "dice", scope));
  const [first, second] = notation.map((one) => checkNotation(one, scope));
  if (!first) return { sort: "dice", formula: join("+", parts) };
  if (second || !KEEPS.includes(first.word))
    return reportError(
      scope,
      notation.at(-1)!.span,
      "bad-notation",
      "After braces there can be only one of `kh`, `kl`, `dh` and `dl`.",
      "Put other notation on the dice inside, or count with `count(1d6 + 1d8 >= 5)`.",
    );
  const { word, amount = number(1) } = first;
  const which = word === "kh" || word === "dl" ? "highest" : "lowest";
  if (parts.length > 1 && word.startsWith("k") && constantOf(amount) === 1)
    return { sort: "dice", formula: join(which === "highest" ? "max" : "min", parts) };
  const asDie = (part: Formula, index: number): Formula => ({
    op: "pool",
    count: number(1),
    madeOf: checkHasHighestTotal(part, rolls[index]!.span, scope),
    notation: [],
  });
  const dice: Formula = parts.length > 1 ? join("+", parts.map(asDie)) : { op: "each die", dice: parts[0]! };
  const roll = coerce({ sort: "dice", formula: dice }, "roll", scope, span);
  const all: Formula = { op: "read", reading: "count", roll };
  const count: Formula = word.startsWith("k") ? amount : { op: "arithmetic", operator: "-", left: all, right: amount };
  return { sort: "roll", formula: { op: "keep dice", roll, which, count } };
}
