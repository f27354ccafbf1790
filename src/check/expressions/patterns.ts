// Comparisons and pattern matching: `a > b`, `a is b`, and the patterns of an `on` line.
import {
  type Comparator,
  type Expression,
  type Name,
  type Pattern,
  type Span,
  TEAM_WORDS,
} from "../../../grammar/index.ts";
import type { Formula } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { findInflected, quoteName } from "../report.ts";
import { findLocal, type Scope, type Type, type TypedFormula, UNKNOWN } from "../scope.ts";
import { commonRoles } from "../suggestions.ts";
import { coerce, not, ratingOf, checkAs, toStorable, storedSort, sourceText } from "../types.ts";
import { checkRange } from "./dice.ts";
import { nameIn } from "./names.ts";
import { onlyInFight, roundNamed } from "./newer-names.ts";

export const isNumeric = ({ sort }: Type): boolean => ["number", "dice", "roll", "result"].includes(sort);

export function checkComparison(
  comparison: Comparator,
  a: TypedFormula,
  leftSpan: Span,
  right: Expression,
  scope: Scope,
): Formula {
  if (comparison !== "=" || isNumeric(a)) {
    return onlyInFight({
      op: "compare",
      comparison,
      sort: "number",
      left: coerce(a, "number", scope, leftSpan),
      right: roundNamed(right, scope)?.formula ?? checkAs(right, "number", scope),
    });
  }
  const b = scope.checker.formula(right, scope);
  const type: Type = a.sort === "none" ? b : isNumeric(b) && ratingOf(a.kind, scope) ? { sort: "number" } : a;
  return {
    op: "compare",
    comparison,
    sort: storedSort(type),
    left: coerce(a, type, scope, leftSpan),
    right: coerce(b, type, scope, right.span),
  };
}

/** Reports an outcome that belongs to another happening, and says whether it did. */
function reportForeignOutcome(asked: Name, { shape }: Type, { checker, report }: Scope): boolean {
  const [other] = checker.symbols.happeningsWithPart(asked.text, "outcome");
  if (!other || !shape) return false;
  const hint = `Watch ${other.name} instead, or give ${shape.name} the outcome: under \`change ${shape.entity?.word} ${shape.name}:\`, write \`outcome ${asked.text}: ...\`.`;
  report.error(
    asked.span,
    "outcome-elsewhere",
    `${asked.text} is an outcome of ${other.name}, not of ${shape.name}.`,
    hint,
  );
  return true;
}

/** The condition that `subject` fits a pattern: a range, an outcome, a feature that it holds, or an equal value. */
export function checkPattern(subject: TypedFormula, span: Span, pattern: Pattern, scope: Scope): Formula {
  if (subject.sort === "unknown") return subject.formula;
  const name = pattern.to ? undefined : nameIn(pattern.from);
  const outcomes = subject.shape?.outcomes;
  if (outcomes && outcomes.size > 0 && (name || subject.sort === "outcome")) {
    const asked = name ?? { text: sourceText(scope, pattern.span), span: pattern.span };
    const outcome = findInflected(outcomes, asked.text);
    if (outcome && subject.shape) scope.listener?.onPart(asked, subject.shape, "outcomes");
    if (outcome) scope.report.warnIfRespelled(asked, outcome.name.text);
    else if (!reportForeignOutcome(asked, subject, scope))
      scope.report.unknown(asked, `outcome of ${subject.shape?.name}`, () =>
        [...outcomes.values()].map((line) => line.name.text),
      );
    return { op: "outcome is", outcome: toStorable(subject, scope, span).formula, name: outcome?.name.text ?? "" };
  }
  if (isNumeric(subject) || pattern.to) {
    const left = coerce(subject, "number", scope, span);
    const { from, to } = checkRange(pattern, scope);
    const bound = (comparison: Comparator, right: Formula): Formula => ({
      op: "compare",
      comparison,
      sort: "number",
      left,
      right,
    });
    if (from && to)
      return from === to
        ? onlyInFight(bound("=", from))
        : { op: "and", left: bound(">=", from), right: bound("<=", to) };
    return onlyInFight(from ? bound(">=", from) : bound("<=", to ?? left));
  }
  if (subject.sort !== "creature") return checkComparison("=", subject, span, pattern.from, scope);
  const kind = pattern.from.form === "word" ? scope.checker.symbols.kind(pattern.from.name.text) : undefined;
  if (kind)
    return {
      op: "over",
      reading: "any",
      group: { of: "features", as: scope.checker.fresh("it"), kind: kind.name, heldBy: subject.formula },
      value: { op: "flag", value: true },
    };
  if (pattern.from.form === "crowd" && pattern.from.who !== "anyone")
    return checkSideTest(subject.formula, pattern.from.who, scope, span);
  const role =
    name && !findLocal(scope.locals, keyOf(name.text)) && !scope.shape?.parts.has(keyOf(name.text)) ? name : undefined;
  const entity = role && scope.checker.symbols.lookupFuzzy(role.text);
  if (role && !entity && !scope.findInCast) return reportUnknownRole(role, scope);
  // A game's own Hero is what `a hero` means there, and needs no capital.
  if (entity?.form === "feature" && !entity.removed && TEAM_WORDS.has(role?.text ?? ""))
    return { op: "holds", owner: subject.formula, feature: { op: "feature", name: entity.name } };
  if (role && entity && scope.checker.ownFeatures.has(entity) && !scope.findInCast?.(role)) {
    scope.checker.symbols.checkUse(entity, role, scope.report, false);
    return { op: "holds", owner: subject.formula, feature: { op: "feature", name: entity.name } };
  }
  const other = scope.checker.formula(pattern.from, { ...scope, subject: subject.formula });
  if (other.sort === "feature") return { op: "holds", owner: subject.formula, feature: other.formula };
  if (other.sort === "flag" && other.formula.op === "stat") return other.formula;
  return {
    op: "compare",
    comparison: "=",
    sort: "creature",
    left: subject.formula,
    right: coerce(
      other,
      other.sort === "none" || other.sort === "creature" ? "creature" : "feature",
      scope,
      pattern.span,
    ),
  };
}

function reportUnknownRole(name: Name, { checker: { symbols }, report }: Scope): Formula {
  const roles = commonRoles(symbols.declared());
  const own = roles.length > 0 ? ` This game also tells creatures apart as ${listed(roles)}.` : "";
  const advice = `For the party write \`a hero\`, and for those against it \`a foe\`.${own} A new mark is a feature, such as \`condition ${quoteName(name.text)}\`.`;
  report.unknown(name, "feature", () => symbols.names("feature", "stat"), advice);
  return UNKNOWN.formula;
}

/** `target is an ally` */
function checkSideTest(creature: Formula, who: "ally" | "enemy", scope: Scope, span: Span): Formula {
  const mine = scope.me ?? checkAs({ form: "pronoun", who: "actor", span }, "creature", scope);
  const same: Formula = {
    op: "compare",
    comparison: "=",
    sort: "number",
    left: { op: "side", owner: creature },
    right: { op: "side", owner: mine },
  };
  return who === "enemy"
    ? not(same)
    : {
        op: "and",
        left: same,
        right: not({ op: "compare", comparison: "=", sort: "creature", left: creature, right: mine }),
      };
}
