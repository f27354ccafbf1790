// English for a formula as a condition: "the target's Hit Points are 3 or less".
import type { Comparator } from "../../../grammar/index.ts";
import { type Formula, formulasIn, indexGraph, isRound, PARTY, type StatFormula } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { type Proposition, type EnglishClause, junction, propositionText } from "./clauses.ts";
import { comparedAmount } from "./dice.ts";
import { holdingVerbOf } from "./features.ts";
import { type FormulaOf, NounWording } from "./formulas.ts";
import { asObject, isPlural, sameFormula, type Voice, whatHappens } from "./voice.ts";

const OPPOSITES: Partial<Record<Comparator, Comparator>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

/** The language has no remainder, so `x / 3 * 3 = x` is how it asks for a multiple. */
function multipleIn({ comparison, left, right }: FormulaOf<"compare">): Formula | undefined {
  if (comparison !== "=" || left.op !== "arithmetic" || left.operator !== "*") return undefined;
  const divided: Formula = { op: "arithmetic", operator: "/", left: right, right: left.right };
  return sameFormula(left.left, divided) ? left.right : undefined;
}

/** Whether a formula holds no `if`. Wording an `if` repeats its condition, so nested ones would grow exponentially. */
const isSimple = (formula: Formula): boolean =>
  !formulasIn(formula).some((one) => one.op === "if" || (one.op === "compare" && one.sort === "flag"));

class FormulaWording extends NounWording {
  private is(subject: Formula, object: string, voice: Voice, negated: boolean): EnglishClause {
    const isNamed = subject.op === "stat" || subject.op === "part" || subject.op === "local";
    const words = this.noun(subject, voice);
    return { subject: words, verb: "be", object, plural: isNamed && isPlural(words), negated };
  }

  private comparison(formula: FormulaOf<"compare">, voice: Voice, negated: boolean): EnglishClause {
    const { left, right } = formula;
    const factor = multipleIn(formula);
    if (factor) return this.is(right, `a multiple of ${this.noun(factor, voice)}`, voice, negated);
    const comparison = (negated && OPPOSITES[formula.comparison]) || formula.comparison;
    const stillNegated = negated && comparison === "=";
    const figure = asObject(this.noun(right, voice));
    if (left.op === "side" && right.op === "number" && right.value === PARTY && ["=", ">"].includes(formula.comparison))
      return this.is(left.owner, formula.comparison === "=" ? "a hero" : "a foe", voice, negated);
    if (left.op === "target" && right.op === "none")
      return { subject: "there", verb: "be", object: stillNegated ? "a target" : "no target" };
    if (isRound(left) && right.op === "number") {
      const last = right.value + (comparison === ">" ? 1 : comparison === "<" ? -1 : 0);
      const isOnwards = comparison.startsWith(">");
      if (last === (isOnwards ? 1 : 0))
        return { subject: "a fight", verb: "be", object: "under way", negated: !isOnwards && !stillNegated };
      const onwards = comparison === "=" ? "" : isOnwards ? " or later" : " or earlier";
      return { subject: "this", verb: "be", object: `round ${last}${onwards}`, negated: stillNegated };
    }
    if (left.op === "side" && right.op === "side" && comparison === "=")
      return this.is(left.owner, `on ${figure}`, voice, negated);
    if (left.op === "read" && left.reading === "count" && left.test && right.op === "number" && !stillNegated) {
      const plural = right.value !== 1 || comparison.length > 1;
      const few = comparedAmount(comparison, figure);
      const count = comparison === "=" ? `exactly ${few}` : few.replace("less", "fewer");
      const subject = `${count} ${this.dice(left.roll, voice, plural ? "dice" : "die")}`;
      return { subject, verb: "show", object: this.faces(left.test, voice), plural };
    }
    return this.is(left, comparedAmount(comparison, figure), voice, stillNegated);
  }

  private flagged(formula: StatFormula, voice: Voice, negated: boolean): EnglishClause {
    const name = this.statName(formula, voice);
    if (formula.owner) return { subject: this.noun(formula.owner, voice), verb: "count as", object: name, negated };
    return indexGraph(voice.graph).stats.get(formula.name)?.role === "option"
      ? { subject: `the option ${name}`, verb: "be", object: negated ? "off" : "on" }
      : { subject: name, verb: "hold", object: "", negated };
  }

  private tagged({ name, of }: FormulaOf<"part">, voice: Voice, negated: boolean): EnglishClause {
    const subject = of === undefined ? whatHappens(voice) : this.noun({ op: "local", name: of }, voice);
    const origin = indexGraph(voice.graph).happenings.get(name);
    if (!origin) return { subject, verb: "be tagged", object: name, negated };
    const isKindOf = voice.happening !== undefined && origin.lineage.includes(voice.happening.name);
    return { subject, verb: isKindOf ? "be" : "come from", object: isKindOf ? article(name) : name, negated };
  }

  private quantified({ reading, group, value }: FormulaOf<"over">, voice: Voice, negated: boolean): EnglishClause {
    const isAll = reading === "all";
    const wanted: Formula = isAll ? { op: "not", operand: value } : value;
    const narrowed: Formula = group.where ? { op: "and", left: group.where, right: wanted } : wanted;
    const where = wanted.op === "flag" && wanted.value ? group.where : narrowed;
    const members = this.members({ ...group, where }, voice);
    return { subject: "there", verb: "be", object: negated === isAll ? article(members) : `no ${members}` };
  }

  private diceShowing({ reading, roll, test }: FormulaOf<"read">, voice: Voice, negated: boolean): EnglishClause {
    const some = reading === "all" ? (negated ? "not every" : "every") : negated ? "no" : "any";
    const subject = `${some} ${this.dice(roll, voice, "die")}`;
    return test
      ? { subject, verb: "show", object: this.faces(test, voice) }
      : { subject, verb: "be", object: "rolled" };
  }

  private holding({ owner, feature, has }: FormulaOf<"holds">, voice: Voice, negated: boolean): EnglishClause {
    const subject = this.noun(owner, voice);
    const name = this.noun(feature, voice);
    const verb = feature.op === "feature" ? holdingVerbOf(name, voice.graph) : undefined;
    if (verb === "identity") return { subject, verb: "be", object: article(name), negated };
    // With no `has` to go by, one word is more likely what a creature is, and several what it has.
    const isHad = verb !== "state" && (has ?? (verb === undefined || name.includes(" ")));
    return { subject, verb: isHad ? "have" : "be", object: name, negated };
  }

  private range({ left, right }: FormulaOf<"and" | "or">, voice: Voice, negated: boolean): EnglishClause | undefined {
    if (left.op !== "compare" || right.op !== "compare" || !sameFormula(left.left, right.left)) return undefined;
    // The checker puts `round >= 1` before a comparison that would otherwise hold outside a fight.
    if (isRound(left.left) && left.comparison === ">=" && left.right.op === "number" && left.right.value === 1)
      return this.comparison(right, voice, negated);
    if (left.comparison !== ">=" || right.comparison !== "<=") return undefined;
    return this.is(left.left, `${this.noun(left.right, voice)} to ${this.noun(right.right, voice)}`, voice, negated);
  }

  proposition(formula: Formula, voice: Voice, negated = false): Proposition {
    switch (formula.op) {
      case "not":
        return this.proposition(formula.operand, voice, !negated);
      case "and":
      case "or": {
        const parts = [formula.left, formula.right].map((part) => this.proposition(part, voice, negated));
        const range = formula.op === "and" ? this.range(formula, voice, negated) : undefined;
        return range ?? junction((formula.op === "and") === negated ? "or" : "and", ...parts);
      }
      case "if": {
        if (!isSimple(formula.condition))
          return { subject: `(${this.noun(formula, voice)})`, verb: "hold", object: "", negated };
        const branch = (part: Formula, otherwise: boolean): Proposition =>
          junction(
            "and",
            this.proposition(formula.condition, voice, otherwise),
            this.proposition(part, voice, negated),
          );
        return junction("or", branch(formula.yes, false), branch(formula.no, true));
      }
      case "flag":
        return { subject: "this", verb: "be", object: formula.value === negated ? "never so" : "always so" };
      case "compare":
        if (formula.sort === "flag" && isSimple(formula.left) && isSimple(formula.right)) {
          const { left: condition, right: yes } = formula;
          return this.proposition({ op: "if", condition, yes, no: { op: "not", operand: yes } }, voice, negated);
        }
        return this.comparison(formula, voice, negated);
      case "holds":
        return this.holding(formula, voice, negated);
      case "outcome is":
        return this.is(formula.outcome, formula.name, voice, negated);
      case "stat":
        return this.flagged(formula, voice, negated);
      case "over":
        return this.quantified(formula, voice, negated);
      case "read":
        return this.diceShowing(formula, voice, negated);
      default:
        if (formula.op === "part" && formula.part === "tag") return this.tagged(formula, voice, negated);
        return { subject: this.noun(formula, voice), verb: "hold", object: "", negated };
    }
  }

  condition(formula: Formula, voice: Voice, negated = false): string {
    return propositionText(this.proposition(formula, voice, negated));
  }
}

export const wording = new FormulaWording();
