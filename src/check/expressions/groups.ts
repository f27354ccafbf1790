// Groups: the creatures, features, numbers or parts of a roll that a loop, a choice or a reading ranges over.
import type { Expression, ExpressionOf, GroupSyntax, Name, OptionSource } from "../../../grammar/index.ts";
import type { Formula, Group, Relation } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import {
  AT_START,
  findLocal,
  pure,
  type Scope,
  type Type,
  type TypedFormula,
  UNKNOWN,
  unnamedCreature,
} from "../scope.ts";
import { coerce, reportError, checkAs, checkOptionalAs, sourceText } from "../types.ts";
import { teamOfGroup } from "./newer-names.ts";

export interface CheckedGroup {
  group: Group;
  type: Type;
  /** The scope in which `it` is the member at hand. */
  inner: Scope;
}

const alternatives = (expression: Expression): Expression[] =>
  expression.form === "or" ? [...alternatives(expression.left), ...alternatives(expression.right)] : [expression];
const lastOf = (expression: Expression): Expression => (expression.form === "member" ? expression.member : expression);

export function isGroup({ of, where, evenIfOut }: GroupSyntax, scope: Scope): boolean {
  const holdsDice = ({ text }: Name): boolean =>
    findLocal(scope.locals, keyOf(text)) !== undefined || scope.shape?.parts.has(keyOf(text)) === true;
  const namesGroup = (part: Expression): boolean =>
    part.form === "crowd" ||
    part.form === "parts" ||
    (part.form === "word" && scope.checker.symbols.kind(part.name.text) !== undefined) ||
    (part.form === "word" && teamOfGroup(part, scope) !== undefined && !holdsDice(part.name));
  return where !== undefined || evenIfOut || alternatives(of).map(lastOf).some(namesGroup);
}

/** A scope in which `it` is the member. If the member is a creature, a bare stat name means that creature's stat. */
export function withMember(scope: Scope, member: TypedFormula): Scope {
  return {
    ...scope,
    it: member,
    subject: member.sort === "creature" ? member.formula : (member.holder ?? scope.subject),
  };
}

function kindGroup(
  kindName: Name,
  heldBy: Formula | undefined,
  where: Expression | undefined,
  scope: Scope,
): CheckedGroup {
  const as = scope.checker.fresh("it");
  const kind = scope.checker.symbols.kind(kindName.text)?.name;
  if (kind === undefined)
    scope.report.unknown(
      kindName,
      "kind",
      () => scope.checker.symbols.names("kind"),
      undefined,
      (word) => word,
    );
  const type: Type = kind === undefined ? UNKNOWN : { sort: "feature", kind };
  const inner = withMember(scope, { ...type, holder: heldBy, formula: { op: "local", name: as } });
  return {
    type,
    inner,
    group: { of: "features", as, kind: kind ?? "", heldBy, where: checkOptionalAs(where, "flag", pure(inner)) },
  };
}

function partsGroup(
  { part, size, roll, span }: ExpressionOf<"parts">,
  where: Expression | undefined,
  scope: Scope,
): CheckedGroup {
  const as = scope.checker.fresh("it");
  const source = scope.checker.formula(roll, scope);
  const type: Type = { sort: "roll" };
  const inner = withMember(scope, { ...type, formula: { op: "local", name: as } });
  const member: GroupSyntax = { of: { form: "pronoun", who: "it", span }, evenIfOut: false, span };
  const count: Expression = { form: "reading", reading: "count", operands: [member], span };
  const sized: Expression | undefined = size && { form: "is", negated: false, subject: count, pattern: size, span };
  const condition: Expression | undefined =
    sized && where ? { form: "and", left: sized, right: where, span } : (sized ?? where);
  const dice: TypedFormula =
    source.sort === "dice" ? { sort: "dice", formula: { op: "each die", dice: source.formula } } : source;
  const rolled = coerce(dice, "roll", scope, roll.span);
  return {
    type,
    inner,
    group: { of: "parts", as, part, roll: rolled, where: checkOptionalAs(condition, "flag", pure(inner)) },
  };
}

export function checkGroup({ of, where, evenIfOut, span }: GroupSyntax, scope: Scope): CheckedGroup {
  if (of.form === "parts") return partsGroup(of, where, scope);
  const ownerOf = (part: Expression): Formula | undefined =>
    part.form === "member" ? checkAs(part.owner, "creature", pure(scope)) : undefined;
  const last = lastOf(of);
  if (last.form === "word" && !teamOfGroup(last, scope)) return kindGroup(last.name, ownerOf(of), where, scope);

  const crowds: Relation[] = [];
  let relativeTo =
    scope.me ?? scope.subject ?? (scope.shape && scope.resultLocal === undefined ? unnamedCreature(scope) : undefined);
  for (const part of alternatives(of)) {
    const crowd = lastOf(part);
    if (crowd.form === "crowd") {
      crowds.push(crowd.who);
      relativeTo = ownerOf(part) ?? relativeTo;
    } else if (part.form === "pronoun" && part.who === "me") crowds.push("me");
    else if ("name" in crowd && teamOfGroup(crowd, scope)) {
      crowds.push(teamOfGroup(crowd, scope)!);
      scope.listener?.onBuiltInWord(crowd.name);
    } else
      reportError(
        scope,
        part.span,
        "not-a-group",
        `\`${sourceText(scope, part.span)}\` is not a group.`,
        "A group is `ally`, `enemy`, `hero`, `foe`, `anyone` or a kind, perhaps with `where`: `allies where Speed > 20`, `my traits`.",
      );
  }
  const isRelative = crowds.some((crowd) => crowd === "me" || crowd === "ally" || crowd === "enemy");
  if (!relativeTo && isRelative) {
    reportError(
      scope,
      span,
      "needs-owner",
      `Whose ${sourceText(scope, of.span)}?`,
      `Name the creature, as in \`Ada's ${sourceText(scope, of.span)}\`.`,
    );
  }
  const as = scope.checker.fresh("it");
  const inner = withMember(scope, { sort: "creature", formula: { op: "local", name: as } });
  const group: Group = {
    of: "creatures",
    as,
    crowds,
    relativeTo: crowds.includes("anyone") || !isRelative ? undefined : relativeTo,
    evenIfOut,
    where: checkOptionalAs(where, "flag", pure(inner)),
  };
  return { type: { sort: "creature" }, inner, group };
}

/** Checks the options of a choice. `a spell` is every spell, and `a creature` anyone. */
export function checkOptionSource(
  source: OptionSource | { sort: Name; where?: Expression },
  scope: Scope,
): CheckedGroup {
  if ("group" in source) return checkGroup(source.group, scope);
  if ("sort" in source) {
    const { sort, where } = source;
    if (sort.text !== "creature") return kindGroup(sort, undefined, where, scope);
    return checkGroup(
      { of: { form: "crowd", who: "anyone", span: sort.span }, where, evenIfOut: false, span: sort.span },
      scope,
    );
  }
  const as = scope.checker.fresh("it");
  const from = checkAs(source.from, "number", scope);
  const to = checkAs(source.to, "number", scope);
  const inner = { ...scope, it: { sort: "number", formula: { op: "local", name: as } } } satisfies Scope;
  return { type: { sort: "number" }, inner, group: { of: "numbers", as, from, to } };
}

/** The scope before a happening's first line, where nothing has been rolled and nothing may be. */
export const startScope = (scope: Scope): Scope => ({ ...pure(scope), point: AT_START });
