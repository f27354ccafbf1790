// What follows `my` or `'s`: a part of a creature, of a feature, or of a result that `let` kept.
import type { Expression, ExpressionOf, Span } from "../../../grammar/index.ts";
import type { Formula } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { AT_START, findLocal, type Scope, type Shape, type TypedFormula, UNKNOWN } from "../scope.ts";
import { isA } from "../symbols.ts";
import { coerce, reportError, resultLocalOf, ratingOf, firstThrowOf, describeType, sourceText } from "../types.ts";
import { checkDiscardsOf } from "./cards.ts";
import { checkName, heldFeature, nameIn, resolvePart, statValue } from "./names.ts";

function memberOfCreature(
  owner: Formula,
  member: Expression,
  index: Expression | undefined,
  scope: Scope,
  span: Span,
): TypedFormula {
  const { symbols } = scope.checker;
  if (member.form === "builtin" && (member.word === "place" || member.word === "side"))
    return { sort: "number", formula: { op: member.word, owner } };
  const name = nameIn(member);
  if (!name)
    return member.form === "crowd"
      ? scope.checker.formula(member, scope)
      : reportError(
          scope,
          span,
          "wrong-sort",
          "That belongs to the happening, not to a creature.",
          `Write just \`${sourceText(scope, member.span)}\`.`,
          sourceText(scope, member.span),
        );
  const kind = member.form === "word" ? symbols.kind(name.text) : undefined;
  if (kind) return heldFeature(owner, kind, scope, span);
  const entity = symbols.lookupFuzzy(name.text, ["stat", "feature"]);
  const isLocalOrPart = findLocal(scope.locals, keyOf(name.text)) ?? scope.shape?.parts.get(keyOf(name.text));
  if (isA(entity, "stat"))
    return symbols.checkUse(entity, name, scope.report, false) ? statValue(entity, owner, index, scope, span) : UNKNOWN;
  if (!isLocalOrPart && entity?.form !== "feature") {
    const meantKind = symbols.kind(name.text);
    if (meantKind) return heldFeature(owner, meantKind, scope, span);
    symbols.resolve(name, ["stat", "feature"], "stat, track or feature", scope.report);
    return UNKNOWN;
  }
  const feature = checkName(name, scope);
  if (feature.sort === "unknown") return UNKNOWN;
  if (feature.sort !== "feature")
    return reportError(
      scope,
      span,
      "wrong-sort",
      `${name.text} belongs to the happening, not to a creature.`,
      `Write just \`${name.text}\`.`,
      name.text,
    );
  const sort = ratingOf(feature.kind, scope) === undefined ? "flag" : "number";
  return { sort, formula: coerce({ ...feature, holder: owner }, sort, scope, span) };
}

function memberOfResult(owner: TypedFormula, shape: Shape, member: Expression, scope: Scope): TypedFormula {
  const resultLocal = resultLocalOf(owner);
  const thrown = shape.thrown.length > 0 ? { places: firstThrowOf(shape), readyAfter: AT_START } : undefined;
  const name = nameIn(member);
  if (!name) return scope.checker.formula(member, { ...scope, shape, resultLocal, thrown, latest: undefined });
  const part = resolvePart(shape, resultLocal, name, scope, false);
  if (!part)
    scope.report.unknown(name, `value of ${shape.name}`, () =>
      [...shape.parts.values()].map((candidate) => candidate.name),
    );
  return part ?? UNKNOWN;
}

export function checkMember(
  { owner: ownerExpression, member, span }: ExpressionOf<"member">,
  scope: Scope,
  index?: Expression,
): TypedFormula {
  const owner = scope.checker.formula(ownerExpression, scope);
  if (owner.sort === "unknown") return UNKNOWN;
  if (owner.sort === "creature") return memberOfCreature(owner.formula, member, index, scope, span);
  if (owner.sort === "result" && owner.shape) return memberOfResult(owner, owner.shape, member, scope);
  const discards = checkDiscardsOf(owner, member, scope);
  if (discards) return discards;
  const name = nameIn(member);
  if (owner.sort !== "feature" || !name) {
    return reportError(
      scope,
      span,
      "wrong-type",
      `\`${sourceText(scope, ownerExpression.span)}\` is ${describeType(owner)}, and has no ${sourceText(scope, member.span)}.`,
      "Only creatures, features and kept results have parts.",
    );
  }
  const stat = scope.checker.symbols.resolve(name, ["stat"], "stat", scope.report);
  if (!isA(stat, "stat")) return UNKNOWN;
  const { per } = scope.checker.stat(stat);
  if (per === undefined)
    return reportError(
      scope,
      span,
      "wrong-sort",
      `${stat.name} belongs to a creature, not to ${describeType(owner)}.`,
      `Write \`my ${stat.name}\` or \`target's ${stat.name}\`.`,
    );
  const holder = owner.holder ?? scope.me ?? scope.subject;
  return statValue(stat, holder, owner, scope, ownerExpression.span);
}
