// `hero`, `foe` and `round`. They came after the first release, so whatever the rules call by such a word comes first.
import { type Expression, type Name, type Team, TEAM_WORDS } from "../../../grammar/index.ts";
import { type Formula, isRound, PARTY, ROUND, ROUND_TRACK } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { findInflected } from "../report.ts";
import { findLocal, type Scope, type TypedFormula } from "../scope.ts";
import { constantOf, number, reportError } from "../types.ts";

const isOwnName = ({ text }: Name, { locals, shape }: Scope): boolean =>
  findLocal(locals, keyOf(text)) !== undefined ||
  (shape !== undefined && findInflected(shape.parts, text) !== undefined);

/** The team that a word names as a group, as in `for each hero`. */
export function teamOfGroup(expression: Expression, { checker }: Scope): Team | undefined {
  if (expression.form !== "word" && expression.form !== "name") return undefined;
  return checker.symbols.kind(expression.name.text) ? undefined : TEAM_WORDS.get(keyOf(expression.name.text));
}

/** The team that a word names after `is`. With `a` before it, only a feature of that name comes first. */
export function teamOfPattern(expression: Expression, hasArticle: boolean, scope: Scope): Team | undefined {
  const team = teamOfGroup(expression, scope);
  if (!team || !("name" in expression)) return undefined;
  const entity = scope.checker.symbols.lookupFuzzy(expression.name.text);
  const yields =
    hasArticle && expression.form === "word"
      ? entity?.form === "feature"
      : entity || isOwnName(expression.name, scope) || scope.findInCast?.(expression.name);
  if (yields) return undefined;
  scope.listener?.onBuiltInWord(expression.name);
  return team;
}

export const isOfTeam = (creature: Formula, team: Team): Formula => ({
  op: "compare",
  comparison: team === "hero" ? "=" : ">",
  sort: "number",
  left: { op: "side", owner: creature },
  right: number(PARTY),
});

/** The number of the round, if that is what a name means. An event of that name has no number, so it does not count. */
export function roundNamed(expression: Expression, scope: Scope): TypedFormula | undefined {
  if ((expression.form !== "word" && expression.form !== "name") || keyOf(expression.name.text) !== ROUND)
    return undefined;
  const { symbols } = scope.checker;
  const form = symbols.lookupFuzzy(ROUND)?.form ?? "happening";
  if (symbols.kind(ROUND) || isOwnName(expression.name, scope) || form !== "happening") return undefined;
  if (symbols.layerOf(expression.span) >= symbols.fileCount)
    return reportError(
      scope,
      expression.span,
      "wrong-sort",
      "Only rules can read the round.",
      "The length of a fight is in its answer.",
    );
  scope.listener?.onBuiltInWord(expression.name);
  return { sort: "number", formula: { op: "stat", name: ROUND_TRACK } };
}

/** Whether a comparison holds only in a fight, as `round = 2` does, or only outside one, as `round = 0` does. */
function needsNoGuard(test: Formula): boolean {
  if (test.op !== "compare" || !isRound(test.left)) return false;
  const figure = constantOf(test.right);
  if (figure === undefined) return false;
  if (test.comparison === "<") return figure <= 1;
  return test.comparison === "<=" ? figure <= 0 : test.comparison !== ">=" || figure > 0;
}

/** Outside a fight the round is 0, but `round <= 2` is meant of a fight's first rounds, and so does not hold there. */
export function onlyInFight(test: Formula): Formula {
  const operands = test.op === "compare" ? [test.left, test.right] : [];
  const reads = (formula: Formula): boolean =>
    isRound(formula) || (formula.op === "arithmetic" && (reads(formula.left) || reads(formula.right)));
  if (needsNoGuard(test) || !operands.some(reads)) return test;
  const begun: Formula = {
    op: "compare",
    comparison: ">=",
    sort: "number",
    left: { op: "stat", name: ROUND_TRACK },
    right: number(1),
  };
  return { op: "and", left: begun, right: test };
}
