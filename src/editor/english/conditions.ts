// A formula as something that is so or not: "the target has 3 or fewer Hit Points".
import type { Comparator } from "../../../grammar/index.ts";
import { type Formula, formulasIn, indexGraph, type StatFormula } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { type Claim, type EnglishClause, junction, say } from "./clauses.ts";
import { amount } from "./dice.ts";
import { bearingOf } from "./features.ts";
import { type Of, Things } from "./formulas.ts";
import { asObject, isPlural, same, type Voice, whatHappens } from "./voice.ts";

const OPPOSITES: Partial<Record<Comparator, Comparator>> = { "<": ">=", "<=": ">", ">": "<=", ">=": "<" };

/** The language has no remainder, so `x / 3 * 3 = x` is how it asks for a multiple. */
function multipleIn({ comparison, left, right }: Of<"compare">): Formula | undefined {
  if (comparison !== "=" || left.op !== "arithmetic" || left.operator !== "*") return undefined;
  const divided: Formula = { op: "arithmetic", operator: "/", left: right, right: left.right };
  return same(left.left, divided) ? left.right : undefined;
}

/** Spelling out a choice says its condition twice, so that is done only where it holds no further choice. */
const isSimple = (formula: Formula): boolean =>
  !formulasIn(formula).some((one) => one.op === "if" || (one.op === "compare" && one.sort === "flag"));

class Conditions extends Things {
  private is(subject: Formula, object: string, voice: Voice, denied: boolean): EnglishClause {
    const isNamed = subject.op === "stat" || subject.op === "part" || subject.op === "local";
    const words = this.thing(subject, voice);
    return { subject: words, verb: "be", object, plural: isNamed && isPlural(words), denied };
  }

  private comparison(formula: Of<"compare">, voice: Voice, denied: boolean): EnglishClause {
    const { left, right } = formula;
    const factor = multipleIn(formula);
    if (factor) return this.is(right, `a multiple of ${this.thing(factor, voice)}`, voice, denied);
    const comparison = (denied && OPPOSITES[formula.comparison]) || formula.comparison;
    const stillDenied = denied && comparison === "=";
    const figure = asObject(this.thing(right, voice));
    if (left.op === "side" && right.op === "side" && comparison === "=")
      return this.is(left.owner, `on ${figure}`, voice, denied);
    if (left.op === "read" && left.reading === "count" && left.test && right.op === "number" && !stillDenied) {
      const [plural, few] = [right.value !== 1 || comparison.length > 1, amount(comparison, figure)];
      const count = comparison === "=" ? `exactly ${few}` : few.replace("less", "fewer");
      const subject = `${count} ${this.dice(left.roll, voice, plural ? "dice" : "die")}`;
      return { subject, verb: "show", object: this.faces(left.test, voice), plural };
    }
    return this.is(left, amount(comparison, figure), voice, stillDenied);
  }

  private flagged(formula: StatFormula, voice: Voice, denied: boolean): EnglishClause {
    const name = this.statName(formula, voice);
    if (formula.owner) return { subject: this.thing(formula.owner, voice), verb: "count as", object: name, denied };
    return indexGraph(voice.graph).stats.get(formula.name)?.role === "option"
      ? { subject: `the option ${name}`, verb: "be", object: denied ? "off" : "on" }
      : { subject: name, verb: "hold", object: "", denied };
  }

  private tagged({ name, of }: Of<"part">, voice: Voice, denied: boolean): EnglishClause {
    const subject = of === undefined ? whatHappens(voice) : this.thing({ op: "local", name: of }, voice);
    const origin = indexGraph(voice.graph).happenings.get(name);
    if (!origin) return { subject, verb: "be tagged", object: name, denied };
    const isKindOf = voice.happening !== undefined && origin.lineage.includes(voice.happening.name);
    return { subject, verb: isKindOf ? "be" : "come from", object: isKindOf ? article(name) : name, denied };
  }

  private some({ reading, group, value }: Of<"over">, voice: Voice, denied: boolean): EnglishClause {
    const isAll = reading === "all";
    const wanted: Formula = isAll ? { op: "not", operand: value } : value;
    const narrowed: Formula = group.where ? { op: "and", left: group.where, right: wanted } : wanted;
    const where = wanted.op === "flag" && wanted.value ? group.where : narrowed;
    const members = this.members({ ...group, where }, voice);
    return { subject: "there", verb: "be", object: denied === isAll ? article(members) : `no ${members}` };
  }

  private shown({ reading, roll, test }: Of<"read">, voice: Voice, denied: boolean): EnglishClause {
    const some = reading === "all" ? (denied ? "not every" : "every") : denied ? "no" : "any";
    const subject = `${some} ${this.dice(roll, voice, "die")}`;
    return test
      ? { subject, verb: "show", object: this.faces(test, voice) }
      : { subject, verb: "be", object: "rolled" };
  }

  private holding({ owner, feature, has }: Of<"holds">, voice: Voice, denied: boolean): EnglishClause {
    const [subject, name] = [this.thing(owner, voice), this.thing(feature, voice)];
    const bearing = feature.op === "feature" ? bearingOf(name, voice.graph) : undefined;
    if (bearing === "identity") return { subject, verb: "be", object: article(name), denied };
    // With no `has` to go by, one word is more likely what a creature is, and several what it has.
    const isHad = bearing !== "state" && (has ?? (bearing === undefined || name.includes(" ")));
    return { subject, verb: isHad ? "have" : "be", object: name, denied };
  }

  private range({ left, right }: Of<"and" | "or">, voice: Voice, denied: boolean): EnglishClause | undefined {
    if (left.op !== "compare" || right.op !== "compare" || !same(left.left, right.left)) return undefined;
    if (left.comparison !== ">=" || right.comparison !== "<=") return undefined;
    return this.is(left.left, `${this.thing(left.right, voice)} to ${this.thing(right.right, voice)}`, voice, denied);
  }

  claim(formula: Formula, voice: Voice, denied = false): Claim {
    switch (formula.op) {
      case "not":
        return this.claim(formula.operand, voice, !denied);
      case "and":
      case "or": {
        const parts = [formula.left, formula.right].map((part) => this.claim(part, voice, denied));
        const range = formula.op === "and" ? this.range(formula, voice, denied) : undefined;
        return range ?? junction((formula.op === "and") === denied ? "or" : "and", ...parts);
      }
      case "if": {
        if (!isSimple(formula.condition))
          return { subject: `(${this.thing(formula, voice)})`, verb: "hold", object: "", denied };
        const branch = (part: Formula, otherwise: boolean): Claim =>
          junction("and", this.claim(formula.condition, voice, otherwise), this.claim(part, voice, denied));
        return junction("or", branch(formula.yes, false), branch(formula.no, true));
      }
      case "flag":
        return { subject: "this", verb: "be", object: formula.value === denied ? "never so" : "always so" };
      case "compare":
        if (formula.sort === "flag" && isSimple(formula.left) && isSimple(formula.right)) {
          const { left: condition, right: yes } = formula;
          return this.claim({ op: "if", condition, yes, no: { op: "not", operand: yes } }, voice, denied);
        }
        return this.comparison(formula, voice, denied);
      case "holds":
        return this.holding(formula, voice, denied);
      case "outcome is":
        return this.is(formula.outcome, formula.name, voice, denied);
      case "stat":
        return this.flagged(formula, voice, denied);
      case "over":
        return this.some(formula, voice, denied);
      case "read":
        return this.shown(formula, voice, denied);
      default:
        if (formula.op === "part" && formula.part === "tag") return this.tagged(formula, voice, denied);
        return { subject: this.thing(formula, voice), verb: "hold", object: "", denied };
    }
  }

  condition(formula: Formula, voice: Voice, denied = false): string {
    return say(this.claim(formula, voice, denied));
  }
}

export const words = new Conditions();
