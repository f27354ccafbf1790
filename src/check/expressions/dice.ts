// Readings of dice, such as `count(dice >= 5)`. A reading may also aggregate a group.
import type { Expression, ExpressionOf, GroupSyntax, Pattern } from "../../../grammar/index.ts";
import { type DiceReading, type FaceTest, type Formula, formulasIn, type Aggregate } from "../../graph/index.ts";
import { Report } from "../report.ts";
import { pure, type Scope, type TypedFormula, UNKNOWN } from "../scope.ts";
import { coerce, constantOf, reportError, number, checkAs, sourceText, YES } from "../types.ts";
import { cardSymbolNamed } from "./cards.ts";
import { checkGroup, isGroup } from "./groups.ts";
import { nameIn } from "./names.ts";

/** `2-5` is a range here, as books print it. In `96-00`, the zeros stand for 100. */
export function withDashAsRange(pattern: Pattern): Pattern {
  const { from, to } = pattern;
  if (to || from.form !== "arithmetic" || from.operator !== "-") return pattern;
  const { left, right } = from;
  const low = left.form === "negate" ? left.operand : left;
  if (low.form !== "number" || right.form !== "number") return pattern;
  const wraps = right.zeros !== undefined && left.form === "number" && left.value > 0;
  return {
    ...pattern,
    from: left,
    to: wraps ? { form: "number", value: 10 ** right.zeros!, span: right.span } : right,
  };
}

export function checkRange(pattern: Pattern, scope: Scope): { from?: Formula; to?: Formula } {
  const { from, to } = withDashAsRange(pattern);
  if (
    to !== pattern.to &&
    from.form === "number" &&
    typeof to === "object" &&
    to.form === "number" &&
    from.value > to.value
  )
    reportError(
      scope,
      pattern.span,
      "dash-range",
      "A dash here makes a range, and this one runs backwards.",
      `Write \`${to.value}-${from.value}\`, or for a difference just \`${from.value - to.value}\`.`,
      `${to.value}-${from.value}`,
    );
  const first = checkAs(from, "number", scope);
  if (to === "more" || to === "less") return to === "more" ? { from: first } : { to: first };
  return { from: first, to: to ? checkAs(to, "number", scope) : first };
}

function symbolIn({ from, to }: Pattern, scope: Scope): string | undefined {
  const name = to ? undefined : nameIn(from);
  const symbol = name && scope.checker.symbols.lookupFuzzy(name.text, ["symbol"]);
  return symbol?.form === "symbol" ? symbol.name : name && cardSymbolNamed(name, scope);
}

function faceTestOf(patterns: Pattern[], negated: boolean, scope: Scope): FaceTest {
  if (negated) return { not: faceTestOf(patterns, false, scope) };
  const symbols = patterns.flatMap((pattern) => symbolIn(pattern, scope) ?? []);
  if (symbols.length === 0) return { ranges: patterns.map((pattern) => checkRange(pattern, scope)) };
  if (symbols.length < patterns.length)
    scope.report.warn(
      patterns.at(-1)!.span,
      "bad-reading",
      "Symbols and numbers cannot be picked together, so only the symbols are.",
      "Ask for each by itself, and join the two with `or`.",
    );
  return symbols.length === 1 ? { symbol: symbols[0]! } : { symbols };
}

/** Reads `dice showing 1 or 2` as one picking. */
function pickingIn(expression: Expression, scope: Scope): ExpressionOf<"showing"> | undefined {
  if (expression.form === "showing") return expression;
  if (expression.form === "is") {
    const { subject, pattern, negated, span } = expression;
    return { form: "showing", dice: subject, patterns: [pattern], negated: negated || undefined, span };
  }
  if (expression.form !== "or") return undefined;
  const { left, right, span } = expression;
  const pattern = { from: right, span: right.span };
  const first = right.form === "number" || symbolIn(pattern, scope) ? pickingIn(left, scope) : undefined;
  return first && { ...first, patterns: [...first.patterns, pattern], span };
}

/** `a showing 1 or 2`, where it is no condition on a number or a creature. */
export function showingWithOr(expression: Expression, scope: Scope): ExpressionOf<"showing"> | undefined {
  const leftmost = (part: Expression): Expression => (part.form === "or" ? leftmost(part.left) : part);
  return leftmost(expression).form === "showing" ? pickingIn(expression, scope) : undefined;
}

/**
 * In a reading's brackets, a comparison filters die by die. Splits `dice >= 5` into the dice and the test, which is
 * checked only when it is called.
 */
export function splitFaceTest(expression: Expression, scope: Scope): { dice: Expression; test?: () => FaceTest } {
  if (expression.form === "compare") {
    return {
      dice: expression.left,
      test: () => ({ comparison: expression.operator, to: checkAs(expression.right, "number", scope) }),
    };
  }
  const picking = pickingIn(expression, scope);
  if (!picking) return { dice: expression };
  return { dice: picking.dice, test: () => faceTestOf(picking.patterns, picking.negated ?? false, scope) };
}

/** Checks dice that are rolled only to be read one by one. No total is taken, so a bonus applies to each die. */
function readEachDie(dice: Expression, scope: Scope): Formula {
  const checked = scope.checker.formula(dice, scope);
  const { sort, formula } = checked;
  if (sort !== "dice" || formula.op === "pool") return coerce(checked, "roll", scope, dice.span);
  const rolls = (part: Formula): boolean => formulasIn(part).some(({ op }) => op === "pool");
  if (formula.op === "join" && formula.operator !== "+" && rolls(formula.left) && rolls(formula.right))
    scope.report.warn(
      dice.span,
      "bad-reading",
      `\`${sourceText(scope, dice.span)}\` is a total, and has no single dice to read.`,
      "Read each set of dice by itself, as in `highest(4d6) - highest(3d6)`, or join the two with `+`.",
    );
  return coerce({ sort, formula: { op: "each die", dice: formula } }, "roll", scope, dice.span);
}

function checkDiceFilter(expression: Expression, scope: Scope, summed = false): { roll: Formula; test?: FaceTest } {
  const { dice, test } = splitFaceTest(expression, scope);
  return { roll: summed && !test ? checkAs(dice, "roll", scope) : readEachDie(dice, scope), test: test?.() };
}

const filteredRoll = ({ roll, test }: { roll: Formula; test?: FaceTest }): Formula =>
  test ? { op: "pick dice", roll, test } : roll;

export const checkShowing = (expression: ExpressionOf<"showing">, scope: Scope): TypedFormula => ({
  sort: "roll",
  formula: filteredRoll(checkDiceFilter(expression, scope)),
});

export function checkWithout({ left, right, span }: ExpressionOf<"without">, scope: Scope): TypedFormula {
  if (right.form === "number" || sourceText(scope, left.span) === sourceText(scope, right.span))
    return reportError(
      scope,
      span,
      "bad-reading",
      "`without` takes the dice of another roll away, face for face.",
      `To leave out a face, write \`${sourceText(scope, left.span)} not showing ${right.form === "number" ? right.value : 1}\`.`,
    );
  const rollOf = (dice: Expression): Formula => filteredRoll(checkDiceFilter(dice, scope));
  return { sort: "roll", formula: { op: "without", left: rollOf(left), right: rollOf(right) } };
}

function checkRemainder({ operands, span }: ExpressionOf<"reading">, scope: Scope): TypedFormula {
  const [left, right, more] = operands.map(({ of }) => checkAs(of, "number", scope));
  return left && right && !more
    ? { sort: "number", formula: { op: "arithmetic", operator: "remainder", left, right } }
    : reportError(scope, span, "bad-reading", "`remainder` needs two numbers.", "Write it as `remainder(Roll, 10)`.");
}

function checkAggregate(
  { reading, operands, span }: ExpressionOf<"reading">,
  each: GroupSyntax,
  value: Expression | undefined,
  scope: Scope,
): TypedFormula {
  const { group, inner } = checkGroup(each, scope);
  const over = (as: Aggregate, of: Formula): TypedFormula => ({
    sort: as === "any" || as === "all" ? "flag" : "number",
    formula: { op: "over", reading: as, group, value: of },
  });
  if (operands.length === 1 && (reading === "count" || reading === "any" || (reading === "all" && value))) {
    const condition = value ? checkAs(value, "flag", pure(inner)) : YES;
    return reading === "count"
      ? over("sum", { op: "if", condition, yes: number(1), no: number(0) })
      : over(reading, condition);
  }
  if (operands.length === 1 && value && (reading === "sum" || reading === "highest" || reading === "lowest"))
    return over(reading, checkAs(value, "number", pure(inner)));
  return reportError(
    scope,
    span,
    "bad-reading",
    `\`${reading}\` cannot read a group like this.`,
    "Write `count(allies where ...)`, `all(... for each ally)` or `sum(Speed for each ally)`.",
  );
}

function checkMinMax(operator: "max" | "min", operands: GroupSyntax[], scope: Scope): TypedFormula {
  const parts = operands.map(({ of }) => ({ checked: scope.checker.formula(of, scope), span: of.span }));
  const sort = parts.some(({ checked }) => checked.sort === "dice") ? "dice" : "number";
  const formulas = parts.map(({ checked, span }) => coerce(checked, sort, scope, span));
  return {
    sort,
    formula: formulas.reduce((left, right) => ({ op: sort === "dice" ? "join" : "arithmetic", operator, left, right })),
  };
}

/** Finds an expression's type with no rolls hoisted and no errors reported. The caller checks it again for real. */
function checkSpeculatively(expression: Expression, scope: Scope): TypedFormula {
  const checked =
    scope.speculated?.get(expression) ??
    scope.checker.formula(expression, { ...scope, prelude: [], report: new Report(), listener: undefined });
  scope.speculated?.set(expression, checked);
  return checked;
}

/** `highest(4d6, 3)` keeps three dice, but `highest(1d6, 1d8)` and `highest(Might, Wits)` are the higher of two. */
function isCountOfDice(dice: Expression, count: Expression, reading: "highest" | "lowest", scope: Scope): boolean {
  if (count.form === "number" && dice.form !== "pool")
    return checkSpeculatively(splitFaceTest(dice, scope).dice, scope).sort !== "number";
  const first = checkSpeculatively(splitFaceTest(dice, scope).dice, scope);
  const second = checkSpeculatively(count, scope);
  if (first.sort === "number") return false;
  const { formula } = first;
  const poolSize = formula.op === "pool" && formula.notation.length === 0 ? constantOf(formula.count) : undefined;
  if (second.sort !== "dice" && second.sort !== "roll") return poolSize !== 1 || constantOf(second.formula) === 1;
  const die = second.formula.op === "pool" && constantOf(second.formula.count) === 1 ? second.formula : undefined;
  const sides = constantOf(die?.sides);
  if (sides === undefined || (dice.form !== "builtin" && sides > (poolSize ?? 0))) return false;
  const kept = sourceText(scope, count.span);
  const pool = sourceText(scope, dice.span);
  scope.report.warn(
    count.span,
    "two-readings",
    `This keeps the ${reading} ${kept} dice of ${pool}.`,
    `If that is meant, roll the number first with \`let\`. To compare two totals, write \`${reading === "highest" ? "max" : "min"}(${pool}, ${kept})\`.`,
  );
  return true;
}

export function checkReading(expression: ExpressionOf<"reading">, outer: Scope): TypedFormula {
  const scope: Scope = outer.speculated ? outer : { ...outer, speculated: new Map() };
  const { reading, operands, each, span } = expression;
  const [first, second] = operands;
  if (!first) return UNKNOWN;
  if (each) return checkAggregate(expression, each, first.of, scope);
  if (reading === "remainder") return checkRemainder(expression, scope);
  if (reading === "max" || reading === "min") {
    if (second) return checkMinMax(reading, operands, scope);
    return reportError(
      scope,
      span,
      "bad-reading",
      `\`${reading}\` compares two or more totals.`,
      `For one die of several, write \`${reading === "max" ? "highest" : "lowest"}(dice)\`.`,
    );
  }
  if (isGroup(first, scope)) return checkAggregate(expression, first, undefined, scope);
  if (second && (reading === "highest" || reading === "lowest")) {
    if (operands.length > 2 || !isCountOfDice(first.of, second.of, reading, scope))
      return checkMinMax(reading === "highest" ? "max" : "min", operands, scope);
    const roll = filteredRoll(checkDiceFilter(first.of, scope));
    return {
      sort: "roll",
      formula: { op: "keep dice", roll, which: reading, count: checkAs(second.of, "number", scope) },
    };
  }
  if (second)
    return reportError(
      scope,
      second.span,
      "bad-reading",
      `\`${reading}\` reads one set of dice.`,
      "Join sets with `+`. To compare totals, use `max` or `min`.",
    );
  if (reading === "pairs") {
    if (first.of.form !== "compare")
      return reportError(
        scope,
        span,
        "bad-reading",
        "`pairs` needs two rolls and a comparison.",
        "Write it as `pairs(Attack > Defence)`.",
      );
    const { operator, left, right } = first.of;
    return {
      sort: "number",
      formula: {
        op: "pairs",
        comparison: operator,
        left: readEachDie(left, scope),
        right: readEachDie(right, scope),
      },
    };
  }
  const filter = checkDiceFilter(first.of, scope, reading === "sum");
  if (reading === "matched" || reading === "unmatched")
    return {
      sort: "roll",
      formula: { op: "matched dice", roll: filteredRoll(filter), matched: reading === "matched" },
    };
  if (reading === "all" && !filter.test)
    return reportError(scope, span, "bad-reading", "All of the dice must show what?", "Write it as `all(dice >= 5)`.");
  const as: DiceReading = reading === "sum" ? "total" : reading;
  return { sort: as === "any" || as === "all" ? "flag" : "number", formula: { op: "read", reading: as, ...filter } };
}
