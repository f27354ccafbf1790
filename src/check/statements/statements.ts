// A statement is a line with its branches: `if`, `on`, `may` or `choose`, and any `otherwise` that follows.
import type { Expression, Line } from "../../../grammar/index.ts";
import type { Formula, Step } from "../../graph/index.ts";
import { checkReady, outcomeInScope } from "../expressions/names.ts";
import { checkPattern } from "../expressions/patterns.ts";
import { pure, type Scope, type TypedFormula, UNKNOWN } from "../scope.ts";
import { allRolls, anyOf, coerce, reportError, not, checkAs } from "../types.ts";
import { checkBranches, checkMay } from "./choices.ts";
import { checkStep } from "./steps.ts";

/** A line with those that continue it: further `on` lines, and `otherwise`. */
export interface Statement {
  line: Line;
  rest: Line[];
}

export function statementsOf(lines: readonly Line[]): Statement[] {
  const statements: Statement[] = [];
  for (const line of lines) {
    const open = statements.at(-1);
    const last = open?.rest.at(-1) ?? open?.line;
    const takesOtherwise =
      last &&
      (["if", "on", "may", "choose", "broken"].includes(last.form) || (last.form === "otherwise" && last.condition));
    if ((line.form === "otherwise" && takesOtherwise) || (line.form === "on" && last?.form === "on"))
      open?.rest.push(line);
    else statements.push({ line, rest: [] });
  }
  return statements;
}

/** Runs `check`, and puts the rolls that were hoisted out of its formulas before the steps that it returns. */
export function withRolls(scope: Scope, check: (scope: Scope) => Step[]): Step[] {
  const prelude: Step[] = [];
  const steps = check({ ...scope, prelude });
  return [...prelude, ...steps];
}

function conditional(condition: Expression, line: Line, scope: Scope, yes: () => Step[], no: () => Step[]): Step[] {
  return withRolls(scope, (inner) => [
    { do: "if", condition: checkAs(condition, "flag", inner), yes: yes(), no: no(), span: line.span },
  ]);
}

/** As `withRolls`, inside an `if` step when the line has a trailing `if`. */
export function withGuard(line: Line, scope: Scope, check: (scope: Scope) => Step[]): Step[] {
  // After `give`, `while` is how long the gift lasts.
  return line.guard && !(line.form === "give" && line.lasting)
    ? conditional(
        line.guard,
        line,
        scope,
        () => withRolls(scope, check),
        () => [],
      )
    : withRolls(scope, check);
}

function checkOtherwise([line, ...rest]: Line[], scope: Scope): Step[] {
  if (line?.form !== "otherwise") return [];
  const body = (): Step[] => scope.checker.steps(line.body, scope);
  return line.condition ? conditional(line.condition, line, scope, body, () => checkOtherwise(rest, scope)) : body();
}

/** What `on` reads: the outcome or the roll nearest above it. */
export function subjectOfOn(line: Line, scope: Scope): TypedFormula {
  const { latest } = scope;
  if (latest && "result" in latest && latest.result.sort === "unknown") return UNKNOWN;
  const thrown = latest && "thrown" in latest ? latest.thrown : undefined;
  const outcome = thrown ? undefined : outcomeInScope(scope, line.span);
  const dice = thrown ?? scope.thrown;
  if (outcome) return outcome;
  if (!dice)
    return reportError(
      scope,
      line.span,
      "nothing-rolled",
      "`on` has no outcome or roll to read here.",
      "Put it below a `roll`, an `outcome`, or a `do` of a test. For any other condition, use `if`.",
    );
  const roll: TypedFormula = { sort: "roll", formula: allRolls(dice.places, scope.resultLocal) };
  return checkReady(dice.readyAfter, scope, line.span)
    ? { sort: "number", formula: coerce(roll, "number", scope, line.span) }
    : UNKNOWN;
}

/** Every `on` that fits runs. `unmatched` runs when none does and there is no `otherwise`. */
export function checkOns({ line: first, rest }: Statement, scope: Scope, unmatched: Step[] = []): Step[] {
  const subject = subjectOfOn(first, scope);
  const conditions: Formula[] = [];
  const steps = [first, ...rest].flatMap((line): Step[] => {
    if (line.form !== "on") return [];
    const condition = anyOf(line.patterns.map((pattern) => checkPattern(subject, line.span, pattern, pure(scope))));
    conditions.push(condition);
    return [{ do: "if", condition, yes: scope.checker.steps(line.body, scope), no: [], span: line.span }];
  });
  const others = rest.filter(({ form }) => form === "otherwise");
  const yes = others.length > 0 ? checkOtherwise(others, scope) : unmatched;
  return yes.length > 0
    ? [...steps, { do: "if", condition: not(anyOf(conditions)), yes, no: [], span: others[0]?.span ?? first.span }]
    : steps;
}

export function checkStatement(statement: Statement, scope: Scope): Step[] {
  const { line, rest } = statement;
  const otherwise = (): Step[] => checkOtherwise(rest, scope);
  switch (line.form) {
    case "if":
      return conditional(line.condition, line, scope, () => scope.checker.steps(line.body, scope), otherwise);
    case "on":
      return checkOns(statement, scope);
    case "may":
      return [checkMay(line, otherwise(), scope)];
    case "choose":
      return [checkBranches(line, otherwise(), scope)];
    default:
      return checkStep(line, scope);
  }
}
