// Checks an expression, infers its type and lowers it to a formula. `checkFormula` has a case for each form of
// expression.
import type { Expression, ExpressionOf, Pattern, Span } from "../../../grammar/index.ts";
import type { Formula, Step } from "../../graph/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";
import type { Scope, Type, TypedFormula } from "../scope.ts";
import { coerce, reportError, not, number, ratingIfBare, checkAs, toStorable, sourceText } from "../types.ts";
import { distributeIs, regrouped, warnOfLooseOr } from "./alternatives.ts";
import { checkDraw } from "./cards.ts";
import { checkReading, checkShowing, checkWithout, showingWithOr } from "./dice.ts";
import { checkMember } from "./members.ts";
import { checkBuiltin, checkName, checkPronoun, checkWord, nameIn } from "./names.ts";
import { isOfTeam, roundNamed, teamOfPattern } from "./newer-names.ts";
import { checkBraces, checkPool, warnOfSuccessCount } from "./notation.ts";
import { checkComparison, isNumeric, checkPattern } from "./patterns.ts";

const flag = (formula: Formula): TypedFormula => ({ sort: "flag", formula });

/** Checks an operand that is evaluated only if `condition` holds, so that its hoisted rolls happen only then. */
function checkConditionally<T>(condition: Formula, scope: Scope, span: Span, check: (scope: Scope) => T): T {
  const prelude: Step[] = [];
  const checked = check(scope.prelude ? { ...scope, prelude } : scope);
  if (prelude.length > 0) scope.prelude?.push({ do: "if", condition, yes: prelude, no: [], span });
  return checked;
}

/** Beside a sign, `Round` can only mean its number. Elsewhere it asks whether a Round led to what is happening. */
const checkOperand = (expression: Expression, scope: Scope): TypedFormula =>
  roundNamed(expression, scope) ?? checkFormula(expression, scope);

function checkArithmetic({ operator, left, right }: ExpressionOf<"arithmetic">, scope: Scope): TypedFormula {
  const a = checkOperand(left, scope);
  const b = checkOperand(right, scope);
  const pools = operator === "+" && a.sort === "roll" && b.sort === "roll";
  const sort = pools ? "roll" : a.sort === "dice" || b.sort === "dice" ? "dice" : "number";
  return {
    sort,
    formula: {
      op: sort === "number" ? "arithmetic" : "join",
      operator,
      left: coerce(a, sort, scope, left.span),
      right: coerce(b, sort, scope, right.span),
    },
  };
}

function checkIs(
  { subject, negated, has, article }: ExpressionOf<"is">,
  patterns: Pattern[],
  scope: Scope,
): TypedFormula {
  const checked = checkOperand(subject, scope);
  const once = checked.sort === "dice" ? toStorable(checked, scope, subject.span) : checked;
  const formula = patterns
    .map((pattern) => {
      const team = once.sort === "creature" ? teamOfPattern(pattern.from, article ?? false, scope) : undefined;
      return team ? isOfTeam(once.formula, team) : checkPattern(once, subject.span, pattern, scope);
    })
    .map((test): Formula => (test.op === "holds" ? { ...test, has } : test))
    .reduce((left, right) => ({ op: "or", left, right }));
  return flag(negated ? not(formula) : formula);
}

function checkConditional(
  { value, condition: when, otherwise, span }: ExpressionOf<"conditional">,
  scope: Scope,
): TypedFormula {
  const condition = checkAs(when, "flag", scope);
  const a = checkConditionally(condition, scope, span, (inner) =>
    ratingIfBare(checkFormula(value, inner), inner, value.span),
  );
  const b = checkConditionally(not(condition), scope, span, (inner) =>
    ratingIfBare(checkFormula(otherwise, inner), inner, otherwise.span),
  );
  let type: Type =
    a.sort === "none"
      ? { sort: b.sort, kind: b.kind }
      : { sort: a.sort, kind: b.sort === "none" || a.kind === b.kind ? a.kind : undefined, shape: a.shape };
  if (isNumeric(a) && isNumeric(b) && (a.sort !== b.sort || a.sort === "result"))
    type = { sort: a.sort === "dice" || b.sort === "dice" ? "dice" : "number" };
  return {
    ...type,
    formula: {
      op: "if",
      condition,
      yes: coerce(a, type, scope, value.span),
      no: coerce(b, type, scope, otherwise.span),
    },
  };
}

export function checkFormula(expression: Expression, scope: Scope): TypedFormula {
  const { span } = expression;
  scope.listener?.onScope(span, scope);
  switch (expression.form) {
    case "number":
      if (expression.value <= LIMITS.number) return { sort: "number", formula: number(expression.value) };
      return reportError(
        scope,
        span,
        "limit-number",
        `This number is past the limit of ${withCommas(LIMITS.number)}.`,
        "Use smaller numbers.",
      );
    case "flag":
    case "text":
      return { sort: expression.form, formula: { op: expression.form, value: expression.value } as Formula };
    case "none":
      return { sort: "none", formula: { op: "none" } };
    case "name":
      return checkName(expression.name, scope);
    case "word":
      return roundNamed(expression, scope) ?? checkWord(expression.name, scope);
    case "pronoun":
      return checkPronoun(expression, scope);
    case "builtin":
      return checkBuiltin(expression, scope);
    case "crowd":
      return reportError(
        scope,
        span,
        "group-as-one",
        `\`${sourceText(scope, span)}\` may be several creatures, and one belongs here.`,
        "Write `actor` or `target`, pick one with `choose Friend from allies`, or ask `any(allies where ...)`.",
      );
    case "member":
      return checkMember(expression, scope);
    case "index": {
      const { subject, index } = expression;
      const name = nameIn(subject);
      const checked =
        subject.form === "member"
          ? checkMember(subject, scope, index)
          : name
            ? checkName(name, scope, index)
            : checkFormula(subject, scope);
      if (checked.sort === "unknown" || checked.formula.op === "stat") return checked;
      return reportError(
        scope,
        span,
        "not-indexed",
        `\`${sourceText(scope, subject.span)}\` does not go with \`for\`.`,
        "For a length of time, give the number: `for 1 Turn`.",
      );
    }
    case "pool":
      return checkPool(expression, scope);
    case "braces":
      return checkBraces(expression, scope);
    case "cards":
      return checkDraw(expression, scope);
    case "without":
      return checkWithout(expression, scope);
    case "parts":
      return reportError(
        scope,
        span,
        "group-as-one",
        `\`${sourceText(scope, span)}\` may be several, and one thing belongs here.`,
        "Ask `count(sets of 2 in dice)` or `highest(sum(it) for each set in dice)`.",
      );
    case "negate":
      if (expression.operand.form === "number" && expression.operand.value <= LIMITS.number)
        return { sort: "number", formula: number(0 - expression.operand.value) };
      return checkArithmetic(
        {
          form: "arithmetic",
          operator: "-",
          left: { form: "number", value: 0, span },
          right: expression.operand,
          span,
        },
        scope,
      );
    case "not":
      return flag(not(checkAs(expression.operand, "flag", scope)));
    case "arithmetic":
      return checkArithmetic(expression, scope);
    case "compare": {
      const { operator, left, right } = expression;
      warnOfSuccessCount(expression, scope);
      const checked = checkOperand(left, scope);
      return flag(
        checked.sort === "outcome" && operator === "="
          ? checkPattern(checked, left.span, { from: right, span: right.span }, scope)
          : checkComparison(operator, checked, left.span, right, scope),
      );
    }
    case "is":
      return checkIs(expression, [expression.pattern], scope);
    case "and":
    case "or": {
      const showing = showingWithOr(expression, scope);
      if (showing) return checkShowing(showing, scope);
      const distributed = distributeIs(expression, scope);
      if (distributed) return checkIs(distributed.is, distributed.patterns, scope);
      if (expression.form === "or") {
        const meant = regrouped(expression, scope);
        if (meant) return checkFormula(meant, scope);
        warnOfLooseOr(expression, scope);
      }
      const left = checkAs(expression.left, "flag", scope);
      const right = checkConditionally(expression.form === "and" ? left : not(left), scope, span, (inner) =>
        checkAs(expression.right, "flag", inner),
      );
      return flag({ op: expression.form, left, right });
    }
    case "showing":
      return checkShowing(expression, scope);
    case "conditional":
      return checkConditional(expression, scope);
    case "reading":
      return checkReading(expression, scope);
  }
}
