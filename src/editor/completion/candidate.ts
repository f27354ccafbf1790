// Type-directed completion: each candidate is put into the formula at the cursor (the hole), and the checker says
// whether the formula is then valid, and of the expected type.
import { type Expression, type ExpressionForm, K, T } from "../../../grammar/index.ts";
import { ratingOf, Report, type Scope, type TypedFormula } from "../../check/index.ts";
import { hasErrors } from "../../syntax/index.ts";
import type { CursorContext } from "./context.ts";

export interface Hole {
  /** The expressions that end at the cursor, outermost first. The last is the placeholder that candidates replace. */
  expressions: Expression[];
  scope: Scope;
  /** The grammar rules that enclose the hole, outermost first. */
  rules: readonly string[];
}

type ExpectedType =
  "settable" | "changeable" | "feature" | "creature" | "track" | "number" | "deck" | "hand" | undefined;

const BEFORE_NUMBERS = [K.add, K.subtract, K.cost, K.repeat, T.Plus, T.Minus, T.Times, T.Slash, T.Compare];
const OWNING = [K.my, K.its, T.Possessive];

function expectedTypeAt({ rules }: Hole, { tokens }: CursorContext): ExpectedType {
  const types = tokens.map(({ tokenType }) => tokenType);
  const lead = types.findLast((type, index) => !OWNING.includes(type) && types[index + 1] !== T.Possessive);
  const rule = rules[rules.lastIndexOf("reference") - 1] ?? "";
  const word = tokens.findLast(({ tokenType }) => tokenType === T.Word)?.image;
  if (rule === "cards" || rule === "softStep") return word === "into" || word === "discard" ? "hand" : "deck";
  if (rule === "subject") return lead === K.set ? "settable" : "changeable";
  if (rule === "features") return "feature";
  if (rule === "memberLine") return "track";
  if (["by", "call", "giveStep", "takeStep"].includes(rule)) return "creature";
  return lead && BEFORE_NUMBERS.includes(lead) ? "number" : undefined;
}

function hasExpectedType(checked: TypedFormula, expected: ExpectedType, scope: Scope): boolean {
  const { sort, kind, formula } = checked;
  const word = formula.op === "stat" ? scope.checker.symbols.lookup(formula.name)?.word : undefined;
  const isRating = sort === "feature" && scope.subject !== undefined && ratingOf(kind, scope) !== undefined;
  switch (expected) {
    case "settable": {
      if (!scope.shape && !scope.findInCast) {
        const isOwn = formula.op === "stat" && (formula.owner !== undefined || scope.owner?.word === "rule");
        return isRating || (isOwn && word !== "track");
      }
      const isPart = formula.op === "part" && (formula.part === "value" || formula.part === "outcome");
      return word === "track" || isPart || formula.op === "target" || checked.changeable === true;
    }
    case "changeable":
      return hasExpectedType(checked, "settable", scope) && hasExpectedType(checked, "number", scope);
    case "track":
      return word === "track" && sort === "number";
    case "deck":
    case "hand":
      return word === expected;
    case "feature":
      return sort === "feature" && kind !== "rule" && kind !== "threshold";
    case "creature":
      return sort === "creature";
    case "number":
      return isRating || ["number", "dice", "roll"].includes(sort);
    default:
      return kind !== "rule";
  }
}

export class CandidateChecker {
  readonly expected: ExpectedType;
  /** The hole follows `my` or `'s`. */
  readonly isMember: boolean;
  /** The hole is one side of a comparison, or follows `is` or `for`. */
  readonly isCompared: boolean;
  /** The hole follows `is`, `am` or `is not`. */
  readonly followsIs: boolean;
  private readonly hole: Hole;

  constructor(hole: Hole, context: CursorContext) {
    this.hole = hole;
    this.expected = expectedTypeAt(hole, context);
    this.isMember = hole.expressions.at(-2)?.form === "member";
    this.isCompared = hole.expressions.some(({ form }) => ["compare", "is", "index"].includes(form));
    this.followsIs = /\b(?:is|am|are)(?: not)? *$/.test(context.before);
  }

  /** Whether the `is` around the hole has a creature for its subject. */
  isAboutCreature(): boolean {
    const relation = this.hole.expressions.findLast((one) => one.form === "is");
    return relation?.form === "is" && this.check(relation.subject)?.sort === "creature";
  }

  private check(expression: Expression): TypedFormula | undefined {
    const { scope } = this.hole;
    const report = new Report();
    const checked = scope.checker.formula(expression, {
      ...scope,
      report,
      listener: undefined,
      prelude: scope.prelude && [],
    });
    return hasErrors(report.diagnostics) || checked.sort === "unknown" ? undefined : checked;
  }

  /** Puts `form` in the hole and gives its type, or undefined if that is an error. `index` follows it, after `for`. */
  read(form: ExpressionForm, index?: Expression): TypedFormula | undefined {
    const { expressions } = this.hole;
    Object.assign(expressions.at(-1) ?? {}, form);
    const subject =
      expressions.slice(0, -1).find((one) => one.form === "index") ?? expressions.at(this.isMember ? -2 : -1);
    return subject && this.check(index ? { form: "index", subject, index, span: subject.span } : subject);
  }

  /** Like `read`, but the type must also be the expected one, and any comparison around the hole must check. */
  fit(form: ExpressionForm, index?: Expression): TypedFormula | undefined {
    const checked = this.read(form, index);
    const relation = this.hole.expressions.findLast((one) => one.form === "compare" || one.form === "is");
    const fits =
      checked &&
      hasExpectedType(checked, this.expected, this.hole.scope) &&
      (!relation || index || this.check(relation));
    return fits ? checked : undefined;
  }
}
