// An `or` that is followed by a bare name or number. English lets it offer another match, as in `target is Small or
// Medium`, which the grammar has parsed as two conditions.
import type { Expression, ExpressionOf, Pattern } from "../../../grammar/index.ts";
import { keyOf } from "../../syntax/index.ts";
import type { Scope } from "../scope.ts";
import { sourceText } from "../types.ts";

/** Reads `x is Small or Medium` as two patterns for `x`. Returns undefined for an ordinary `or`. */
export function distributeIs(
  expression: Expression,
  scope: Scope,
): { is: ExpressionOf<"is">; patterns: Pattern[] } | undefined {
  if (expression.form === "is") return { is: expression, patterns: [expression.pattern] };
  if (expression.form !== "or") return undefined;
  const { right } = expression;
  const form = right.form === "name" ? scope.checker.symbols.lookup(right.name.text)?.form : undefined;
  const isPart = right.form === "name" && !form && scope.shape?.parts.has(keyOf(right.name.text));
  const isMatch = (form ?? "feature") === "feature" || (form === "creature" && !scope.findInCast);
  if (right.form !== "number" && !(right.form === "name" && isMatch && !isPart)) return undefined;
  const left = distributeIs(expression.left, scope);
  return left && { is: left.is, patterns: [...left.patterns, { from: right, span: right.span }] };
}

type Connective = "and" | "or";

/** The parser leaves no node for brackets, but widens the span of what is inside them. */
const isBracketed = ({ span, left }: ExpressionOf<Connective>): boolean => span.start < left.span.start;

const join = (form: Connective, parts: readonly Expression[]): Expression =>
  parts.reduce((left, right) => ({ form, left, right, span: { ...left.span, end: right.span.end } }));

const factorsOf = (part: Expression): Expression[] =>
  part.form === "and" && !isBracketed(part) ? [...factorsOf(part.left), part.right] : [part];

/** `a and b or c` as `[[a, b], [c]]`. */
function termsOf({ left, right }: ExpressionOf<Connective>, scope: Scope): Expression[][] {
  const goesOn = left.form === "or" && !isBracketed(left) && !distributeIs(left, scope);
  return [...(goesOn ? termsOf(left, scope) : [factorsOf(left)]), factorsOf(right)];
}

/** A number is no condition, and nor is a feature where there is nobody to hold it. */
function needsSubject(part: Expression, scope: Scope): boolean {
  if (part.form !== "name") return part.form === "number";
  const form = scope.checker.symbols.lookup(part.name.text)?.form;
  return form === "creature" || (form === "feature" && !scope.subject);
}

/**
 * Reads `Attack and target is Fey or Goblin` with `Goblin` as a match, though `and` binds tighter than `or`. Only what
 * could mean nothing else is moved. Returns undefined if nothing is.
 */
export function regrouped(expression: ExpressionOf<Connective>, scope: Scope): Expression | undefined {
  const written = termsOf(expression, scope);
  const terms: Expression[][] = [];
  for (const term of written) {
    const previous = terms.at(-1);
    const offer = previous && needsSubject(term[0]!, scope) && join("or", [previous.at(-1)!, term[0]!]);
    if (offer && distributeIs(offer, scope)) previous.splice(-1, 1, offer, ...term.slice(1));
    else terms.push(term);
  }
  if (terms.length === written.length) return undefined;
  return join(
    "or",
    terms.map((term) => join("and", term)),
  );
}

/** In `Attack and Fire or Cold`, a reader pairs Cold with Fire, and the language does not. */
export function warnOfLooseOr(expression: ExpressionOf<Connective>, scope: Scope): void {
  const [before = [], after = []] = termsOf(expression, scope).slice(-2);
  const pair = [before.at(-1)!, after[0]!] as const;
  const looksPaired = pair[1].form === "name" && (pair[0].form === "name" || distributeIs(join("or", pair), scope));
  if (!looksPaired || before.length > 1 === after.length > 1) return;
  const textOf = (parts: readonly Expression[]): string[] => parts.map(({ span }) => sourceText(scope, span));
  const term = (parts: readonly Expression[]): string =>
    parts.length > 1 ? `(${textOf(parts).join(" and ")})` : textOf(parts).join("");
  const paired = [...textOf(before.slice(0, -1)), `(${textOf(pair).join(" or ")})`, ...textOf(after.slice(1))];
  scope.report.warn(
    join("or", pair).span,
    "needs-brackets",
    `\`and\` comes before \`or\`, so this means \`${term(before)} or ${term(after)}\`.`,
    `Write those brackets, or else \`${paired.join(" and ")}\`.`,
  );
}
