// Dice expressions: pools, their notation, and readings such as `count(dice >= 5)`. A reading may also aggregate a
// group.
import type { Expression, ExpressionOf, GroupSyntax, NotationSyntax, Pattern } from "../../../grammar/index.ts";
import {
  type DiceReading,
  type FaceTest,
  FATE_DIE,
  type Formula,
  formulasIn,
  type Notation,
} from "../../graph/index.ts";
import { Report } from "../report.ts";
import { pure, type Scope, type TypedFormula, UNKNOWN } from "../scope.ts";
import { coerce, constantOf, reportError, number, checkAs, checkOptionalAs, sourceText, YES } from "../types.ts";
import { checkGroup, isGroup } from "./groups.ts";
import { nameIn } from "./names.ts";

function checkNotation({ word, comparison, amount, span }: NotationSyntax, scope: Scope): Notation {
  const keeps = ["kh", "kl", "dh", "dl"].includes(word);
  if (keeps && comparison)
    reportError(
      scope,
      span,
      "bad-notation",
      `\`${word}\` takes a number of dice, not a comparison.`,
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

export function checkPool({ count, die, digits, notation }: ExpressionOf<"pool">, scope: Scope): TypedFormula {
  const pool: Formula & { op: "pool" } = {
    op: "pool",
    count: count ? checkAs(count, "number", scope) : number(1),
    notation: [],
  };
  if (die === "fate") pool.die = FATE_DIE;
  else if ("form" in die) pool.sides = checkAs(die, "number", scope);
  else pool.die = scope.checker.symbols.resolve(die, ["die"], "die", scope.report)?.name ?? FATE_DIE;
  if (digits) pool.digits = true;
  pool.notation = notation.map((modifier) => checkNotation(modifier, scope));
  return { sort: "dice", formula: pool };
}

export function checkRange({ from, to }: Pattern, scope: Scope): { from?: Formula; to?: Formula } {
  if (
    !to &&
    from.form === "arithmetic" &&
    from.operator === "-" &&
    from.left.form === "number" &&
    from.right.form === "number"
  ) {
    const range = `${from.left.value} to ${from.right.value}`;
    reportError(
      scope,
      from.span,
      "dash-range",
      "A dash here would subtract.",
      `For a range, write \`${range}\`.`,
      range,
    );
    return { from: number(from.left.value), to: number(from.right.value) };
  }
  const first = checkAs(from, "number", scope);
  if (to === "more" || to === "less") return to === "more" ? { from: first } : { to: first };
  return { from: first, to: to ? checkAs(to, "number", scope) : first };
}

function faceTestOf(patterns: Pattern[], scope: Scope): FaceTest {
  const [first] = patterns;
  const name = first && nameIn(first.from);
  const symbol = name && scope.checker.symbols.lookupFuzzy(name.text, ["symbol"]);
  return symbol?.form === "symbol"
    ? { symbol: symbol.name }
    : { ranges: patterns.map((pattern) => checkRange(pattern, scope)) };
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
  if (expression.form === "showing")
    return { dice: expression.dice, test: () => faceTestOf(expression.patterns, scope) };
  if (expression.form === "is" && !expression.negated)
    return { dice: expression.subject, test: () => faceTestOf([expression.pattern], scope) };
  return { dice: expression };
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

function checkAggregate(
  { reading, operands, span }: ExpressionOf<"reading">,
  each: GroupSyntax,
  value: Expression | undefined,
  scope: Scope,
): TypedFormula {
  const { group, inner } = checkGroup(each, scope);
  const over = (as: "sum" | "any" | "all" | "highest" | "lowest", of: Formula): TypedFormula => ({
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
  if (reading === "all" && !filter.test)
    return reportError(scope, span, "bad-reading", "All of the dice must show what?", "Write it as `all(dice >= 5)`.");
  const as: DiceReading = reading === "sum" ? "total" : reading;
  return { sort: as === "any" || as === "all" ? "flag" : "number", formula: { op: "read", reading: as, ...filter } };
}
