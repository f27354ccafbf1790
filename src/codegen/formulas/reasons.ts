// Says in plain words why a condition does or does not hold, with the figures of the moment.
import type { Comparator } from "../../../grammar/index.ts";
import {
  type FaceTest,
  type Formula,
  formulasIn,
  isRound,
  type Message,
  OUT,
  ROUND,
  ROUND_TRACK,
  type Sort,
} from "../../graph/index.ts";
import { ACTOR, type Machine, NOBODY, TARGET } from "../../vm/index.ts";
import { type Env, link } from "../env.ts";
import { linkGroup } from "./groups.ts";

const AMOUNTS: Record<Comparator, string> = {
  "=": "",
  "<": "less than ",
  "<=": "at most ",
  ">": "more than ",
  ">=": "at least ",
};

class ConditionExplainer {
  private readonly machine: Machine;
  private readonly env: Env;

  constructor(machine: Machine, env: Env) {
    this.machine = machine;
    this.env = env;
  }

  private value(formula: Formula): number {
    return link(formula, this.env)(this.machine);
  }

  private shown(formula: Formula, sort: Sort): string {
    return this.env.stats.show(this.machine, this.value(formula), sort);
  }

  private test(test: FaceTest): string {
    if ("symbol" in test) return test.symbol;
    if ("symbols" in test) return test.symbols.join(" or ");
    if ("not" in test) return `anything but ${this.test(test.not)}`;
    if ("comparison" in test) return AMOUNTS[test.comparison] + this.shown(test.to, "number");
    const ends = (from?: Formula, to?: Formula): number[] => [
      ...new Set([from, to].flatMap((end) => (end ? [this.value(end)] : []))),
    ];
    return test.ranges
      .map(({ from, to }) => ends(from, to).join(" to ") + (from ? (to ? "" : " or more") : " or less"))
      .join(" or ");
  }

  /** What a formula is called, if it has more of a name than its value. */
  private name(formula: Formula): string | undefined {
    switch (formula.op) {
      case "part":
        return formula.part === "outcome" || formula.part === "actor" || formula.part === "target"
          ? `the ${formula.part}`
          : /^dice \d/.test(formula.name)
            ? "the dice"
            : formula.name;
      case "actor":
      case "target":
        return `the ${formula.op}`;
      case "local":
        return formula.name.replace(/#\d+$/, "") || undefined;
      case "stat":
        if (isRound(formula)) return ROUND;
        return `${formula.owner ? `${this.shown(formula.owner, "creature")}'s ` : ""}${this.env.stats.layout.statName(formula.name, formula.index ? this.value(formula.index) : 0)}`;
      case "held":
      case "place":
      case "side":
        return `${this.shown(formula.owner, "creature")}'s ${formula.op === "held" ? formula.kind : formula.op}`;
      case "arithmetic": {
        const [left, right] = [formula.left, formula.right].map((part) =>
          part.op === "arithmetic" ? `(${this.name(part)})` : (this.name(part) ?? this.shown(part, "number")),
        );
        return formula.operator === "max" || formula.operator === "min"
          ? `${formula.operator}(${left}, ${right})`
          : `${left} ${formula.operator[0]} ${right}`;
      }
      case "read": {
        const nouns = {
          total: "total",
          count: "number of dice",
          matches: "largest set of matching dice",
          highest: "highest die",
          lowest: "lowest die",
          any: "",
          all: "",
        };
        return `the ${nouns[formula.reading]}${formula.test ? ` showing ${this.test(formula.test)}` : ""}`;
      }
      case "over": {
        const reading = formula.reading === "sum" && formula.value.op === "if" ? "count" : formula.reading;
        if (formula.group.of === "features") return `the ${reading} over each ${formula.group.kind}`;
        return reading === "count" ? "the number of creatures that fit" : `the ${reading} over the creatures`;
      }
      default:
        return undefined;
    }
  }

  /** Rounds are not counted past the last that a rule names. */
  private round(number: number): string {
    const { most } = this.env.stats.layout.stat(ROUND_TRACK);
    return most?.op === "number" && number === most.value ? `${number} or later` : String(number);
  }

  private comparison({ comparison, left, right, sort }: Formula & { op: "compare" }, holds: boolean): string {
    const round = isRound(left) ? this.value(left) : undefined;
    if (round === 0) return "no fight is under way";
    const is = round === undefined ? this.shown(left, sort) : this.round(round);
    const other = this.shown(right, sort);
    const rightName = sort === "number" ? this.name(right) : undefined;
    const wanted = `${AMOUNTS[comparison]}${rightName === undefined ? other : `${rightName} (${other})`}`;
    const name = this.name(left);
    if (name === undefined) return `${is} is ${holds ? "" : "not "}${wanted}`;
    return holds && comparison === "="
      ? `${name} is ${is}`
      : `${name} is ${is}, ${holds ? "which is" : "not"} ${wanted}`;
  }

  private search({ group, reading }: Formula & { op: "over" }, holds: boolean): string {
    const noun =
      group.of === "features"
        ? group.kind
        : group.of === "creatures" && group.crowds.length === 1 && group.crowds[0] !== "anyone"
          ? group.crowds[0]
          : "creature";
    if (reading === "all") return `${holds ? "every" : "not every"} ${noun} fits`;
    return holds
      ? `some ${noun} fits`
      : linkGroup(group, this.env).members(this.machine).length > 0 || group.where
        ? `no ${noun} fits`
        : `there is no ${noun}`;
  }

  /** States what is so. */
  fact(formula: Formula): string {
    const holds = this.value(formula) !== 0;
    switch (formula.op) {
      case "not":
        return this.fact(formula.operand);
      case "and":
      case "or": {
        if (holds === (formula.op === "or"))
          return this.fact((this.value(formula.left) !== 0) === holds ? formula.left : formula.right);
        return [...new Set([this.fact(formula.left), this.fact(formula.right)])].join(" and ");
      }
      case "if":
        return this.fact(this.value(formula.condition) ? formula.yes : formula.no);
      case "holds":
        if (!holds && formula.feature.op === "feature" && formula.feature.name === OUT)
          return `${this.shown(formula.owner, "creature")} is still standing`;
        return `${this.shown(formula.owner, "creature")} ${formula.has ? (holds ? "has" : "has no") : holds ? "is" : "is not"} ${this.shown(formula.feature, "feature")}`;
      case "outcome is":
        return `the outcome is ${this.shown(formula.outcome, "outcome")}`;
      case "compare":
        return this.comparison(formula, holds);
      case "over":
        return this.search(formula, holds);
      case "read": {
        const some = formula.reading === "all" ? (holds ? "every" : "not every") : holds ? "a" : "no";
        return formula.test ? `${some} die shows ${this.test(formula.test)}` : `${some} die was rolled`;
      }
      default:
        if (formula.op === "part" && formula.part === "tag") return `${holds ? "" : "not "}tagged ${formula.name}`;
        return `${this.name(formula) ?? "the condition"} is ${holds ? "yes" : "no"}`;
    }
  }
}

export function explainCondition(machine: Machine, condition: Formula, env: Env): string {
  const missing = (role: "actor" | "target", cell: number): boolean =>
    machine.frame >= 0 && machine.get(cell) === NOBODY && formulasIn(condition).some(({ op }) => op === role);
  const lacks = missing("target", TARGET)
    ? "there is no target"
    : missing("actor", ACTOR)
      ? "there is no actor"
      : "something that it reads is not there";
  return machine.observe(() => new ConditionExplainer(machine, env).fact(condition)) ?? lacks;
}

export function linkMessage(message: Message, env: Env): (machine: Machine) => string {
  const parts = message.map((part) =>
    typeof part === "string" ? part : { read: link(part.formula, env), sort: part.sort },
  );
  return (machine) =>
    parts
      .map((part) => (typeof part === "string" ? part : env.stats.show(machine, part.read(machine), part.sort)))
      .join("");
}
