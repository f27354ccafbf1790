// Turns a formula of the graph into a function of the machine. Formulas are pure, and every value is a whole number.
import { aggregated, COMPARISONS, facesWhere, OPERATORS } from "../../dice/index.ts";
import type { Formula } from "../../graph/index.ts";
import { ACTOR, NOBODY, NobodyError, PLACE, type Read, SIDE, TARGET, unlessNobody } from "../../vm/index.ts";
import { type Env, link, linkIf, OUTCOME_SEPARATOR } from "../env.ts";
import { linkDiceFormula } from "./dice.ts";
import { linkGroup } from "./groups.ts";
import { linkFused, linkReadingFormula } from "./readings.ts";

/** A creature that must be there, because `what` is wanted of it. */
export function linkSomeone(owner: Formula, what: string, env: Env): Read {
  const read = link(owner, env);
  const role = owner.op === "target" ? "target" : owner.op === "actor" || owner.op === "me" ? "actor" : undefined;
  return (machine) => {
    const creature = read(machine);
    if (creature !== NOBODY) return creature;
    const where = machine.frame > 0 ? machine.routineAt(machine.frame).name : "This";
    const message = role
      ? `${where} has no ${role} here, so there is no ${what}.`
      : `There is no creature here to have ${what}.`;
    const hint = role
      ? `Say \`${role === "target" ? "on" : "by"}\` whom it is done, or check first with \`if ${role} is not none\`.`
      : "Check first that it `is not none`.";
    throw new NobodyError([{ severity: "error", code: "nobody", message, hint }]);
  };
}

function linkOver({ reading, group, value }: Formula & { op: "over" }, env: Env): Read {
  const { candidates, next, inner, variable } = linkGroup(group, env);
  const read = link(value, inner);
  return (machine) => {
    const outer = variable.value;
    let result: number | undefined;
    const all = candidates(machine);
    for (let at = next(machine, all, 0); at >= 0; at = next(machine, all, at + 1)) {
      const amount = read(machine);
      result = result === undefined ? amount : aggregated(reading, result, amount);
      if (reading === "any" ? result : reading === "all" && !result) break;
    }
    variable.value = outer;
    return result ?? 0;
  };
}

function linkStat({ name, owner, index }: Formula & { op: "stat" }, env: Env): Read {
  const read = env.stats.stat(name);
  const { role, per } = env.stats.layout.stat(name);
  // A feature's own data can be read without a holder.
  const whose = owner && (role === "stat" && per !== undefined ? link(owner, env) : linkSomeone(owner, name, env));
  const which = linkIf(index, env);
  return (machine) => read(machine, whose?.(machine) ?? NOBODY, which?.(machine) ?? 0);
}

/** Where a formula lies in the world, if it is just a plain track. */
export function linkTrackCell(formula: Formula, env: Env): Read | undefined {
  if (formula.op !== "stat" || !formula.owner) return undefined;
  const { layout } = env.stats;
  const stat = layout.stat(formula.name);
  const offset = layout.trackCells.get(stat);
  if (offset === undefined || stat.per !== undefined || stat.within !== undefined) return undefined;
  const owner = linkSomeone(formula.owner, formula.name, env);
  return (machine) => layout.trackAt(machine, stat, offset, owner(machine), 0);
}

/** A plain track against a figure, as most thresholds are. */
function linkTrackTest({ left, right, comparison }: Formula & { op: "compare" }, env: Env): Read | undefined {
  if (right.op !== "number") return undefined;
  const cell = linkTrackCell(left, env);
  const [low, high] = facesWhere(comparison, right.value)[0]!;
  return cell && ((machine) => Number(machine.within(cell(machine), low, high)));
}

export const linkFormula = (formula: Formula, env: Env): Read => linkFused(formula, env, linkPlainly);

function linkPlainly(formula: Formula, env: Env): Read {
  const { stats } = env;
  const { layout, store } = stats;
  const constant =
    (value: number): Read =>
    () =>
      value;
  switch (formula.op) {
    case "number":
    case "flag":
      return constant(Number(formula.value));
    case "text":
      return constant(store.idOfText(formula.value));
    case "none":
      return constant(0);
    case "feature":
      return constant(layout.featureId(formula.name));
    case "cast":
      return constant(formula.index + 1);
    case "me":
      return env.me;
    case "actor":
      return (machine) => machine.get(ACTOR);
    case "target":
      return (machine) => machine.get(TARGET);
    case "local":
      return env.local(formula.name);
    case "part":
      return env.part(formula);
    case "stat":
      return linkStat(formula, env);
    case "holds": {
      const owner = link(formula.owner, env);
      const feature = link(formula.feature, env);
      return (machine) => Number(stats.holds(feature(machine))(machine, owner(machine)));
    }
    case "held": {
      const owner = link(formula.owner, env);
      const possible = layout.reach.features
        .filter(({ kind }) => kind === formula.kind)
        .map(({ name }) => layout.featureId(name));
      return (machine) => {
        const creature = owner(machine);
        return possible.findLast((feature) => stats.holds(feature)(machine, creature)) ?? 0;
      };
    }
    case "place":
    case "side": {
      const owner = link(formula.owner, env);
      const cell = formula.op === "place" ? PLACE : SIDE;
      return (machine) => layout.cell(machine, owner(machine), cell);
    }
    case "outcome is": {
      const outcome = link(formula.outcome, env);
      const answers: number[] = [];
      return (machine) => {
        const id = outcome(machine);
        return (answers[id] ??= Number(store.text(id).split(OUTCOME_SEPARATOR).includes(formula.name)));
      };
    }
    case "arithmetic": {
      const left = link(formula.left, env);
      const right = link(formula.right, env);
      const apply = OPERATORS[formula.operator];
      return (machine) => apply(left(machine), right(machine));
    }
    case "compare": {
      const test = linkTrackTest(formula, env);
      if (test) return test;
      const left = link(formula.left, env);
      const right = link(formula.right, env);
      const holds = COMPARISONS[formula.comparison];
      return (machine) => Number(holds(left(machine), right(machine)));
    }
    case "and":
    case "or": {
      const left = link(formula.left, env);
      const right = link(formula.right, env);
      return formula.op === "and"
        ? (machine) => left(machine) && right(machine)
        : (machine) => left(machine) || right(machine);
    }
    case "not": {
      const operand = link(formula.operand, env);
      return (machine) => Number(!operand(machine));
    }
    case "if": {
      const condition = link(formula.condition, env);
      const yes = link(formula.yes, env);
      const no = link(formula.no, env);
      return (machine) => (condition(machine) ? yes(machine) : no(machine));
    }
    case "over":
      return linkOver(formula, env);
    case "pick dice":
    case "keep dice":
    case "matched dice":
    case "without":
    case "read":
    case "pairs":
      return linkReadingFormula(formula, env);
    default:
      return linkDiceFormula(formula, env);
  }
}

/** A condition that does not hold if it reads from a creature that is not there. */
export function linkCondition(condition: Formula | undefined, env: Env): Read {
  const read = linkIf(condition, env);
  return read ? unlessNobody(read) : () => 1;
}
