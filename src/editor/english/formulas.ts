// English for a formula as a noun phrase: "the target's Hit Points", "the number of dice showing 6".
import {
  type FaceTest,
  type Formula,
  type Group,
  indexGraph,
  isCounter,
  type Message,
  ROUND_TRACK,
  type StatFormula,
} from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { type Proposition, relativeClause, propositionText } from "./clauses.ts";
import { cardList, isCards } from "./cards.ts";
import { comparedAmount, poolWords } from "./dice.ts";
import {
  asObject,
  withLocal,
  ownedBy,
  pluralOf,
  possessive,
  sameFormula,
  type Voice,
  writtenName,
  YOU,
} from "./voice.ts";

export type FormulaOf<Op extends Formula["op"]> = Formula & { op: Op };

const SIGNS = { "+": "+", "-": "−", "*": "×", "/": "÷", "/up": "÷" } as const;

export const THE_DICE = "the dice";
const THE_CARDS = "the cards";

export function memberNoun(group: Group, voice: Voice): string {
  if (group.of !== "parts") return group.of === "features" ? group.kind : "creature";
  return group.part === "die" && isCards(group.roll, voice) ? "card" : group.part;
}

/** The words for a set or a run that is the member of a group. */
const MEMBER_OF_ROLL = /^(?:it|that set|that run)$/;

/** Noun phrases and conditions contain each other, so `FormulaWording` in conditions.ts completes this class. */
export abstract class NounWording {
  private readonly cache = new WeakMap<Voice, Map<Formula, string>>();

  abstract proposition(formula: Formula, voice: Voice, negated?: boolean): Proposition;

  faces(test: FaceTest, voice: Voice): string {
    if ("symbol" in test) return test.symbol;
    if ("symbols" in test) return listed(test.symbols, "or", Infinity);
    if ("not" in test) return `anything but ${this.faces(test.not, voice)}`;
    if ("comparison" in test) return comparedAmount(test.comparison, this.noun(test.to, voice));
    const ranges = test.ranges.map((range) => {
      const from = range.from && this.noun(range.from, voice);
      const to = range.to && this.noun(range.to, voice);
      if (from === undefined || to === undefined)
        return comparedAmount(from === undefined ? "<=" : ">=", from ?? to ?? "");
      return from === to ? from : `${from} to ${to}`;
    });
    return listed(ranges, "or", Infinity);
  }

  /** "die", or "Strike die" */
  dice(roll: Formula, voice: Voice, noun: "die" | "dice"): string {
    const name = this.noun(roll, voice);
    if (isCards(roll, voice)) {
      const card = noun === "die" ? "card" : "cards";
      if (name === THE_CARDS) return card;
      return /^th(?:at|ose) card/.test(name) ? `${card} drawn` : `${card} in ${name}`;
    }
    if (name === THE_DICE) return noun;
    if (roll.op === "matched dice") return name.replace(/^the /, "").replace(/dice$/, noun);
    if (MEMBER_OF_ROLL.test(name)) return `${noun} in ${name}`;
    if (roll.op !== "part" && !(roll.op === "local" && writtenName(roll.name))) return `${noun} of ${name}`;
    return /\b(?:die|dice)$/i.test(name) ? name : `${name} ${noun}`;
  }

  /** "enemy who is not Out", "traits that you have". It comes with no article. */
  members(group: Group, voice: Voice, several = false): string {
    const noun = (word: string): string => (several ? pluralOf(word) : word);
    if (group.of === "numbers")
      return `${noun("number")} from ${this.noun(group.from, voice)} to ${this.noun(group.to, voice)}`;
    const member = group.of === "creatures" ? "they" : "it";
    const proposition = group.where && this.proposition(group.where, withLocal(voice, group.as, member));
    const where = proposition ? ` ${relativeClause(proposition, member, several)}` : "";
    if (group.of === "parts")
      return `${several && memberNoun(group, voice) === "die" ? "dice" : noun(memberNoun(group, voice))} in ${this.noun(group.roll, voice)}${where}`;
    if (group.of === "features") {
      const holder = group.heldBy && asObject(this.noun(group.heldBy, voice));
      return `${noun(group.kind)}${holder ? ` of ${holder === YOU ? "yours" : possessive(holder)}` : ""}${where}`;
    }
    const isRelative = group.crowds.some((crowd) => crowd === "ally" || crowd === "enemy");
    const whose = !isRelative ? undefined : group.relativeTo && this.noun(group.relativeTo, voice);
    const others = group.crowds.flatMap((crowd) =>
      crowd === "me" ? [] : noun(crowd === "anyone" ? "creature" : crowd),
    );
    const of = whose === undefined || whose === YOU || whose === voice.sheetOf ? "" : ` of ${asObject(whose)}`;
    const asides = [
      ...(group.crowds.includes("me") ? ["yourself included"] : []),
      ...(group.evenIfOut ? ["even if Out"] : []),
    ];
    if (others.length === 0) return `${noun("creature")} who is you${where}`;
    return `${others.join(" or ")}${of}${where}${asides.length > 0 ? ` (${asides.join(", ")})` : ""}`;
  }

  message(message: Message, voice: Voice): string {
    const creature = (formula: Formula): string => this.noun(formula, voice).replace(/^you$/, "your name");
    return message.map((part) => (typeof part === "string" ? part : `[${creature(part.formula)}]`)).join("");
  }

  /** A stat's name with its index, as in "Resistance for Fire", and without its owner. */
  statName({ name, index }: StatFormula, voice: Voice): string {
    if (!index) return name;
    const which = this.noun(index, voice);
    if (which === "it") return name;
    return indexGraph(voice.graph).stats.get(name)?.rates && index.op === "feature" ? which : `${name} for ${which}`;
  }

  private owned(owner: Formula | undefined, name: string, voice: Voice): string {
    const whose = owner && this.noun(owner, voice);
    return whose === undefined || whose === voice.sheetOf ? name : ownedBy(whose, name);
  }

  private stat(formula: StatFormula, voice: Voice): string {
    const { name, owner, index } = formula;
    if (name === ROUND_TRACK) return "the number of the round";
    if (isCounter(indexGraph(voice.graph).stats.get(name)))
      return this.owned(owner, `count of ${this.statName(formula, voice)}`, voice);
    const isOwn = (index?.op === "held" || index?.op === "stat") && sameFormula(index.owner, owner);
    const describesIndex = index && (isOwn || indexGraph(voice.graph).stats.get(name)?.data.length);
    const isOfMember = index && owner && this.noun(index, voice) === "it" && this.noun(owner, voice) === voice.sheetOf;
    return describesIndex || isOfMember
      ? ownedBy(this.noun(index, voice), name)
      : this.owned(owner, this.statName(formula, voice), voice);
  }

  private part(formula: FormulaOf<"part">, voice: Voice): string {
    const { part, name, of } = formula;
    if (part === "local") return writtenName(name);
    const isNamed = part === "value" || (part === "roll" && !/^dice \d+$/.test(name));
    const noun = isNamed ? name : part !== "roll" ? part : isCards(formula, voice) ? "cards" : "dice";
    if (of !== undefined) return `${possessive(voice.locals.get(of) ?? writtenName(of))} ${noun}`;
    return isNamed ? name : `the ${noun}`;
  }

  /** A noun phrase, in brackets if it is an `if` or runs over a group, or a sum next to an operator that binds tighter (`tight`). */
  operand(formula: Formula, voice: Voice, tight = false): string {
    const isSum = "operator" in formula && (formula.operator === "+" || formula.operator === "-");
    const words = this.noun(formula, voice);
    const isOpenEnded = formula.op === "if" || (formula.op === "over" && words.includes(", of "));
    return isOpenEnded || (isSum && tight) ? `(${words})` : words;
  }

  private arithmetic({ op, operator, left, right }: FormulaOf<"arithmetic" | "join">, voice: Voice): string {
    if (op === "join" && left.op === "part" && right.op === "part" && left.part === "roll" && right.part === "roll") {
      const thrown = voice.happening?.thrown ?? [];
      if (operator === "+" && left.of === undefined && thrown.join() === [left.name, right.name].join())
        return THE_DICE;
    }
    if (operator === "max" || operator === "min") {
      const a = this.operand(left, voice, false);
      const b = this.operand(right, voice, false);
      if (/^−?\d+$/.test(b)) return `${a} (at ${operator === "max" ? "least" : "most"} ${b})`;
      return `the ${operator === "max" ? "higher" : "lower"} of ${a} and ${b}`;
    }
    if (operator === "remainder")
      return `the remainder of ${this.operand(left, voice, true)} ÷ ${this.operand(right, voice, true)}`;
    const scales = operator !== "+" && operator !== "-";
    const divisor = scales && "operator" in right;
    const second = divisor ? `(${this.noun(right, voice)})` : this.operand(right, voice, operator !== "+");
    const rounding = operator === "/" ? " (rounded down)" : operator === "/up" ? " (rounded up)" : "";
    return `${this.operand(left, voice, scales)} ${SIGNS[operator]} ${second}${rounding}`;
  }

  private reading({ reading, roll, test }: FormulaOf<"read">, voice: Voice): string {
    const showing = test ? ` showing ${this.faces(test, voice)}` : "";
    const dice = this.dice(roll, voice, "dice") + showing;
    const name = this.noun(roll, voice);
    if (MEMBER_OF_ROLL.test(name) && !test && (reading === "count" || reading === "total")) {
      const measure = reading === "count" ? "size" : "total";
      return name === "it" ? `its ${measure}` : `the ${measure} of ${name}`;
    }
    if (reading === "count") return `the number of ${dice}`;
    if (reading === "matches") return `the largest number of matching ${dice}`;
    if (reading !== "total") return `the ${reading} ${this.dice(roll, voice, "die")}${showing}`;
    if (test) return `the total of the ${dice}`;
    if (name === THE_DICE || name === THE_CARDS) return name === THE_DICE ? "the total rolled" : "the total drawn";
    return isCards(roll, voice) && roll.op !== "local" ? `the total of ${name}` : name;
  }

  private over({ reading, group, value }: FormulaOf<"over">, voice: Voice): string {
    if (reading === "sum" && value.op === "if" && sameFormula(value.yes, { op: "number", value: 1 })) {
      const { condition } = value;
      const narrowed: Formula = group.where ? { op: "and", left: group.where, right: condition } : condition;
      const where = condition.op === "flag" && condition.value ? group.where : narrowed;
      if (sameFormula(value.no, { op: "number", value: 0 }))
        return `the number of ${this.members({ ...group, where }, voice, true)}`;
    }
    const noun = memberNoun(group, voice);
    const each = this.noun(value, withLocal(voice, group.as, `that ${noun}`));
    if (reading !== "sum" && each === `the total of that ${noun}`)
      return `the ${reading} total among the ${this.members(group, voice, true)}`;
    return reading === "sum"
      ? `the sum, over each ${this.members(group, voice)}, of ${each}`
      : `the ${reading}, among ${this.members(group, voice, true)}, of ${each}`;
  }

  /** Memoised, since some wordings read a sub-formula twice, which would double the work at each level. */
  noun(formula: Formula, voice: Voice): string {
    const cached = this.cache.get(voice) ?? new Map<Formula, string>();
    const words = cached.get(formula) ?? this.uncachedNoun(formula, voice);
    this.cache.set(voice, cached.set(formula, words));
    return words;
  }

  private uncachedNoun(formula: Formula, voice: Voice): string {
    const words = (part: Formula): string => this.noun(part, voice);
    switch (formula.op) {
      case "number":
        return String(formula.value).replace("-", "−");
      case "flag":
        return formula.value ? "yes" : "no";
      case "text":
        return `“${formula.value}”`;
      case "none":
        return "none";
      case "feature":
        return formula.name;
      case "me":
        return voice.me ?? YOU;
      case "actor":
      case "target":
        return voice[formula.op];
      case "local":
        return voice.locals.get(formula.name) ?? writtenName(formula.name);
      case "stat":
        return this.stat(formula, voice);
      case "held":
        return ownedBy(words(formula.owner), formula.kind);
      case "place":
      case "side":
        return `${possessive(words(formula.owner))} ${formula.op === "place" ? "place in the order" : "side"}`;
      case "arithmetic":
      case "join":
        return this.arithmetic(formula, voice);
      case "if":
        return `${this.operand(formula.yes, voice, false)} if ${propositionText(this.proposition(formula.condition, voice))}, otherwise ${words(formula.no)}`;
      case "pool":
        return poolWords(formula, words);
      case "fixed":
        return words(formula.amount);
      case "each die":
        return words(formula.dice);
      case "pick dice":
        return `the ${this.dice(formula.roll, voice, "dice")} showing ${this.faces(formula.test, voice)}`;
      case "keep dice":
        return `the ${formula.which} ${words(formula.count)} of ${words(formula.roll)}`;
      case "without":
        return `${words(formula.left)} (less one match for each of ${words(formula.right)})`;
      case "matched dice":
        return `the ${formula.matched ? "matched" : "unmatched"} ${this.dice(formula.roll, voice, "dice")}`;
      case "cards":
        return cardList(formula.cards);
      case "draw":
        return `cards from ${formula.deck}`;
      case "pairs":
        return `the number of pairs, matched from the highest down, in which the ${this.dice(formula.left, voice, "die")} is ${comparedAmount(formula.comparison, `the ${this.dice(formula.right, voice, "die")}`)}`;
      default:
    }
    if (formula.op === "part" && formula.part !== "tag") return this.part(formula, voice);
    const isFlag = "reading" in formula && (formula.reading === "any" || formula.reading === "all");
    if (formula.op === "read" && !isFlag) return this.reading(formula, voice);
    if (formula.op === "over" && !isFlag) return this.over(formula, voice);
    return formula.op === "cast" ? "that creature" : `whether ${propositionText(this.proposition(formula, voice))}`;
  }
}
