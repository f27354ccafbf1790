// Types and coercions. `checkAs` checks an expression against an expected type, and `convert` lists every implicit
// conversion. Converting dice to a number hoists the roll into a step of its own, which keeps formulas pure: `add 1d6 +
// 2 to Harm` becomes a `roll` step and then a step that reads its total.
import type { Expression, Span } from "../../grammar/index.ts";
import type { Formula, RollPlace, Sort, Typed } from "../graph/index.ts";
import { type DiagnosticCode, rewrite, textAt } from "../syntax/index.ts";
import { article } from "../util/index.ts";
import { type Scope, type Shape, type Type, type TypedFormula, UNKNOWN } from "./scope.ts";
import { isA } from "./symbols.ts";

export const number = (value: number): Formula => ({ op: "number", value });
export const YES: Formula = { op: "flag", value: true };
export const not = (operand: Formula): Formula => ({ op: "not", operand });

/** Joins formulas as a balanced tree, so that a long list does not nest deeply. */
function joinAll(parts: Formula[], join: (left: Formula, right: Formula) => Formula, empty: Formula): Formula {
  if (parts.length < 2) return parts[0] ?? empty;
  const half = parts.length >> 1;
  return join(joinAll(parts.slice(0, half), join, empty), joinAll(parts.slice(half), join, empty));
}

export const anyOf = (parts: Formula[]): Formula =>
  joinAll(parts, (left, right) => ({ op: "or", left, right }), { op: "flag", value: false });

/** The formula that reads a roll. `of` is the local that keeps its happening, if that is finished. */
export const rollAt = ({ name, own }: RollPlace, of?: string): Formula =>
  own ? { op: "part", part: "roll", name, of } : { op: "local", name };

export const allRolls = (places: RollPlace[], of?: string): Formula =>
  joinAll(
    places.map((place) => rollAt(place, of)),
    (left, right) => ({ op: "join", operator: "+", left, right }),
    { op: "fixed", amount: number(0) },
  );

export const firstThrowOf = (shape: Shape): RollPlace[] => shape.thrown.map((name) => ({ name, own: true }));

export const resultLocalOf = ({ formula }: TypedFormula): string | undefined =>
  formula.op === "local" ? formula.name : undefined;

export function describeType({ sort, kind, shape }: Type): string {
  if (sort === "feature") return article(kind ?? "feature");
  if (sort === "result") return `what came of ${shape?.name}`;
  const words = {
    number: "a number",
    flag: "a yes or no",
    text: "text",
    dice: "dice",
    roll: "rolled dice",
    creature: "a creature",
    outcome: "an outcome",
    none: "nothing",
    unknown: "unknown",
  };
  return words[sort];
}

/** The source text of a span, shortened for quoting in a message. */
export const sourceText = (scope: Scope, span: Span): string =>
  textAt(scope.checker.sources, span).replace(/\s+/g, " ").slice(0, 80);

/** Reports an error, and returns the error type so that checking can go on. `fix` is text to replace the span with. */
export function reportError(
  scope: Scope,
  span: Span,
  code: DiagnosticCode,
  message: string,
  hint: string,
  fix?: string,
): TypedFormula {
  scope.report.error(span, code, message, hint, fix === undefined ? undefined : rewrite(span, fix));
  return UNKNOWN;
}

/** Reports a stat that is named without an owner, where no single creature is implied. */
export function reportMissingOwner(scope: Scope, span: Span): TypedFormula {
  const name = sourceText(scope, span);
  if (scope.shape?.impersonal && !scope.me && !scope.findInCast) {
    const hint = `For everyone's, put the line under \`for each creature:\` and write \`its ${name}\`. For one that the whole table shares, declare it as \`track ${name}, shared: 0\`.`;
    return reportError(
      scope,
      span,
      "needs-owner",
      `Whose ${name}? ${scope.shape.name} belongs to no one creature.`,
      hint,
    );
  }
  const owners = [...(scope.me ? ["my"] : scope.shape ? ["actor's"] : []), ...(scope.shape ? ["target's"] : [])];
  const forms = owners.map((owner) => `${owner} ${name}`);
  const hint =
    forms.length > 0
      ? `Write ${forms.map((form) => `\`${form}\``).join(" or ")}.`
      : scope.findInCast
        ? `Name the creature, as in \`Ada's ${name}\`.`
        : "This is shared, so it belongs to no one creature.";
  return reportError(scope, span, "needs-owner", `Whose ${name}?`, hint, forms[0]);
}

/**
 * Reports a feature that stands alone as a condition. The user meant that someone holds it, or that a value of the
 * happening is set to it.
 */
function reportMissingHolder(scope: Scope, span: Span, kind: string | undefined): void {
  const { symbols } = scope.checker;
  const name = sourceText(scope, span);
  const values = symbols
    .each("happening")
    .flatMap((happening) =>
      happening.body.flatMap((line) =>
        line.form === "value" &&
        line.content &&
        "sort" in line.content &&
        symbols.kind(line.content.sort.text)?.name === kind
          ? [{ happening: happening.name, test: `${line.name.text} is ${name}` }]
          : [],
      ),
    );
  const own = values.find(({ happening }) => scope.shape?.lineage.includes(happening));
  const form = own?.test ?? (scope.me ? `I have ${name}` : `actor has ${name}`);
  const [other] = scope.shape ? values : [];
  const rest =
    !own && other
      ? `If ${article(other.happening)} of ${name} is meant, declare a tag and pass that on: \`before ${other.happening} if ${other.test}: tag ...\`.`
      : "`I am` and `is` mean the same.";
  reportError(
    scope,
    span,
    "needs-owner",
    `Who has ${name}?`,
    `Write \`${form}\` or \`target has ${name}\`. ${rest}`,
    other && !own ? undefined : form,
  );
}

/** The stat that rates features of this kind, if it has one. */
export function ratingOf(kind: string | undefined, scope: Scope): string | undefined {
  const { symbols } = scope.checker;
  const ratedBy = kind === undefined ? undefined : symbols.kind(kind)?.line.ratedBy;
  const stat = ratedBy && symbols.lookup(ratedBy.text);
  return isA(stat, "stat") ? stat.name : undefined;
}

/** Adds a `roll` step to the scope's prelude, and returns the formula that reads its result. */
function hoistRoll(dice: Formula, scope: Scope, span: Span): Formula | undefined {
  if (!scope.prelude) {
    const hint =
      "A condition or formula only looks at things. Roll in a step first, as in `let Luck = 1d6`, and read the result.";
    return scope.report.error(
      span,
      "rolls-dice",
      `\`${sourceText(scope, span)}\` would roll dice, and none can be rolled here.`,
      hint,
    );
  }
  const into = { name: scope.checker.fresh(""), own: false };
  scope.prelude.push({ do: "roll", into, dice, span });
  return rollAt(into);
}

const total = (roll: Formula): Formula => ({ op: "read", reading: "total", roll });

/** The implicit conversions. Returns null if there is none, and undefined if an error has been reported already. */
function convert(from: TypedFormula, to: Type, scope: Scope, span: Span): Formula | null | undefined {
  const { formula, sort, shape } = from;
  const owner = from.holder ?? scope.subject;
  if (sort === to.sort) return sort !== "feature" || !to.kind || !from.kind || to.kind === from.kind ? formula : null;
  if (sort === "none") return to.sort === "creature" || to.sort === "feature" ? formula : null;
  if (sort === "result" && shape && shape.thrown.length > 0 && to.sort !== "flag") {
    return convert({ sort: "roll", formula: allRolls(firstThrowOf(shape), resultLocalOf(from)) }, to, scope, span);
  }
  if (sort === "feature" && to.sort === "flag") {
    if (owner) return { op: "holds", owner, feature: formula };
    reportMissingHolder(scope, span, from.kind);
    return undefined;
  }
  const rating = sort === "feature" ? ratingOf(from.kind, scope) : undefined;
  if (rating !== undefined && (to.sort === "number" || to.sort === "dice")) {
    if (!owner) {
      reportMissingOwner(scope, span);
      return undefined;
    }
    return convert({ sort: "number", formula: { op: "stat", name: rating, owner, index: formula } }, to, scope, span);
  }
  if (sort === "number" && to.sort === "dice") return { op: "fixed", amount: formula };
  if (sort === "roll" && to.sort === "dice") return formula;
  if (sort === "roll" && to.sort === "number") return total(formula);
  if (sort === "roll" && to.sort === "flag" && formula.op === "pick dice")
    return { op: "read", reading: "any", roll: formula.roll, test: formula.test };
  if (sort === "dice" && (to.sort === "roll" || to.sort === "number")) {
    const roll = hoistRoll(formula, scope, span);
    return roll && (to.sort === "roll" ? roll : total(roll));
  }
  return null;
}

function mismatchHint(from: Type, to: Type): string {
  if (to.sort === "flag" && from.sort === "number") return "Compare it with something, as in `> 0`.";
  if (to.sort === "flag" && (from.sort === "roll" || from.sort === "dice"))
    return "Say what the dice must show, as in `any(dice >= 5)` or `dice >= 7`.";
  if (to.sort === "number" && from.sort === "flag") return "Turn it into a number with `(1 if ... otherwise 0)`.";
  return `Write ${describeType(to)} instead.`;
}

/** Converts a checked formula to the expected type, or reports that it cannot. */
export function coerce(from: TypedFormula, expected: Type | Sort, scope: Scope, span: Span): Formula {
  const to: Type = typeof expected === "string" ? { sort: expected } : expected;
  if (from.sort === "unknown" || to.sort === "unknown") return from.formula;
  const converted = convert(from, to, scope, span);
  if (converted === null) {
    reportError(
      scope,
      span,
      "wrong-type",
      `\`${sourceText(scope, span)}\` is ${describeType(from)}, but ${describeType(to)} ${to.sort === "dice" || to.sort === "roll" ? "belong" : "belongs"} here.`,
      mismatchHint(from, to),
    );
  }
  return converted ?? UNKNOWN.formula;
}

/** Checks an expression that must have the expected type. */
export const checkAs = (expression: Expression, expected: Type | Sort, scope: Scope): Formula =>
  coerce(scope.checker.formula(expression, scope), expected, scope, expression.span);

export const checkOptionalAs = (
  expression: Expression | undefined,
  expected: Type | Sort,
  scope: Scope,
): Formula | undefined => expression && checkAs(expression, expected, scope);

/** The sort under which the graph stores a type. */
export const storedSort = ({ sort }: Type): Sort =>
  sort === "none" ? "creature" : sort === "unknown" || sort === "result" ? "number" : sort;

/** Where a type is inferred and not expected, the bare name of a rated feature means its rating. */
export function ratingIfBare(checked: TypedFormula, scope: Scope, span: Span): TypedFormula {
  const isRating = checked.formula.op === "feature" && scope.subject && ratingOf(checked.kind, scope) !== undefined;
  return isRating ? { sort: "number", formula: coerce(checked, "number", scope, span) } : checked;
}

/** Converts a formula to a type that a local can store: dice are rolled, and a result gives its outcome or total. */
export function toStorable(checked: TypedFormula, scope: Scope, span: Span): TypedFormula {
  if (checked.sort === "dice") return { sort: "roll", formula: coerce(checked, "roll", scope, span) };
  if (checked.sort !== "result" || !checked.shape) return ratingIfBare(checked, scope, span);
  const { shape } = checked;
  if (shape.outcomes.size > 0)
    return {
      sort: "outcome",
      shape,
      formula: { op: "part", part: "outcome", name: "outcome", of: resultLocalOf(checked) },
    };
  return shape.thrown.length > 0
    ? { sort: "number", formula: coerce(checked, "number", scope, span) }
    : { sort: "none", formula: { op: "none" } };
}

/** Converts a formula to a type that can be printed or reported: as `toStorable`, but a roll gives its total. */
export function shown(checked: TypedFormula, scope: Scope, span: Span): Typed {
  const storable = toStorable(checked, scope, span);
  return storable.sort === "roll"
    ? { sort: "number", formula: total(storable.formula) }
    : { sort: storedSort(storable), formula: storable.formula };
}

export function constantOf(formula: Formula | undefined): number | undefined {
  if (formula?.op === "number") return formula.value;
  return formula?.op === "fixed" ? constantOf(formula.amount) : undefined;
}
