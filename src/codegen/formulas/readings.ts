// Formulas that read rolled dice. Each becomes a reading, which is answered from the faces, or by the oracle if the roll
// is lazy. So that the oracle branches as little as it can, a formula of several readings is fused into one question,
// and a formula over the sets or runs of a roll is tabulated for every set or run that could come up.
import {
  answerOf,
  type CompoundReading,
  type Dice,
  diceIn,
  type DiceView,
  facesOfPart,
  facesWhere,
  isLazyRoll,
  keyOfPart,
  landed,
  outlineOfDice,
  type PartTable,
  type Picking,
  plainDie,
  poolsOf,
  type Reading,
  rollsIn,
  rollsInView,
  UNBOUNDED,
} from "../../dice/index.ts";
import { type FaceTest, type Formula, formulasIn } from "../../graph/index.ts";
import type { Machine, Read } from "../../vm/index.ts";
import { type Env, link, linkIf, withVariable } from "../env.ts";

type OverParts = Formula & { op: "over"; group: { of: "parts" } };

export function linkTest(test: FaceTest, env: Env): (machine: Machine) => Picking {
  if ("symbol" in test) return () => test.symbol;
  if ("symbols" in test) return () => test;
  if ("not" in test) {
    const picked = linkTest(test.not, env);
    return (machine) => ({ not: picked(machine) });
  }
  if ("comparison" in test) {
    const to = link(test.to, env);
    return (machine) => facesWhere(test.comparison, to(machine));
  }
  const ranges = test.ranges.map(({ from, to }) => [linkIf(from, env), linkIf(to, env)] as const);
  return (machine) => ranges.map(([from, to]) => [from?.(machine) ?? -UNBOUNDED, to?.(machine) ?? UNBOUNDED]);
}

function linkView(formula: Formula, env: Env): (machine: Machine) => DiceView {
  if (formula.op === "join" || formula.op === "without") {
    const left = linkView(formula.left, env);
    const right = linkView(formula.right, env);
    return formula.op === "join"
      ? (machine) => ({ operator: formula.operator, left: left(machine), right: right(machine) })
      : (machine) => ({ of: left(machine), without: right(machine) });
  }
  if (formula.op !== "pick dice" && formula.op !== "keep dice" && formula.op !== "matched dice")
    return link(formula, env);
  const roll = linkView(formula.roll, env);
  if (formula.op === "matched dice") return (machine) => ({ of: roll(machine), matched: formula.matched });
  if (formula.op === "pick dice") {
    const test = linkTest(formula.test, env);
    return (machine) => ({ of: roll(machine), pick: test(machine) });
  }
  const count = link(formula.count, env);
  return (machine) => ({ of: roll(machine), keep: formula.which, count: count(machine) });
}

function linkSimple(formula: Formula & { op: "read" | "pairs" }, env: Env): (machine: Machine) => Reading {
  if (formula.op === "pairs") {
    const of = linkView(formula.left, env);
    const against = linkView(formula.right, env);
    return (machine) => ({ read: "pairs", comparison: formula.comparison, of: of(machine), against: against(machine) });
  }
  const of = linkView(formula.roll, env);
  const test = formula.test && linkTest(formula.test, env);
  return (machine) => ({ read: formula.reading, of: of(machine), pick: test?.(machine) });
}

const rollOf = (machine: Machine, { stats }: Env, id: number): Dice => {
  const dice = stats.store.dice(id);
  for (const { down } of poolsOf(dice)) machine.spend(down.length >> 4);
  return dice;
};

export function answer(machine: Machine, reading: Reading, env: Env): number {
  const { oracle } = env.stats.store;
  return oracle && rollsIn(reading).some(isLazyRoll)
    ? oracle.answer(reading)
    : answerOf(reading, (id) => rollOf(machine, env, id));
}

const picksBySymbol = (test: FaceTest): boolean =>
  "not" in test ? picksBySymbol(test.not) : "symbol" in test || "symbols" in test;

const MAX_TABULATED = 2_500;

/** Gives undefined if the roll is not lazy, or its parts cannot be listed. */
function linkTabulated({ reading, group, value }: OverParts, env: Env): (machine: Machine) => Reading | undefined {
  const { store } = env.stats;
  const { part } = group;
  const { inner, variable } = withVariable(env, group.as);
  const view = linkView(group.roll, env);
  const where = linkIf(group.where, inner);
  const worth = link(value, inner);
  // A table knows only the numbers of a part.
  const seesSymbols = formulasIn([value, group.where]).some(
    (one) => one.op === "without" || ("test" in one && one.test !== undefined && picksBySymbol(one.test)),
  );
  // A table that depends on nothing but the part is made once for each outline of dice.
  const isConstant =
    [value, group.where].every((one) => !one || looksOnlyAtRolls(one)) &&
    formulasIn([value, group.where]).every((one) => one.op !== "part" && (one.op !== "local" || one.name === group.as));
  const tables = new Map<string, PartTable>();
  const tabulate = (machine: Machine, faces: readonly number[], sizes: number): PartTable => {
    const table: PartTable = { part, worths: {} };
    const possible = new Set(faces);
    for (const lowest of faces)
      for (let size = 1; size <= sizes && (part !== "run" || possible.has(lowest + size - 1)); size++) {
        variable.value = store.idOfDice(landed(plainDie(1), facesOfPart(part, { lowest, size })));
        if (!where || where(machine)) table.worths[keyOfPart(lowest, size)] = worth(machine);
      }
    return table;
  };
  return (machine) => {
    const { oracle } = store;
    const of = oracle && !seesSymbols ? view(machine) : 0;
    const rolls = rollsInView(of);
    if (!oracle || !rolls.some(isLazyRoll)) return undefined;
    const recipes = rolls.map((id) => (isLazyRoll(id) ? oracle.recipeOf(id) : store.dice(id)));
    const { faces, count } = outlineOfDice(recipes.reduce((left, right) => ({ operator: "+", left, right }))) ?? {};
    const sizes = part === "die" ? 1 : (count ?? 0);
    if (!faces || faces.length * sizes > MAX_TABULATED) return undefined;
    const key = `${sizes} ${faces.join()}`;
    // A part that cannot come up may be a fault in the formula, such as a division by 0. Then the roll is listed.
    const table = tables.get(key) ?? machine.observe(() => tabulate(machine, faces, sizes));
    if (table && isConstant) tables.set(key, table);
    return table && { read: "parts", of, aggregate: reading, tables: [table] };
  };
}

const isOverParts = (formula: Formula): formula is OverParts => formula.op === "over" && formula.group.of === "parts";
const isReading = (formula: Formula): boolean =>
  formula.op === "read" || formula.op === "pairs" || isOverParts(formula);

function operationOf(formula: Formula): [CompoundReading["apply"], ...Formula[]] | undefined {
  if (formula.op === "arithmetic") return [formula.operator, formula.left, formula.right];
  if (formula.op === "compare") return [formula.comparison, formula.left, formula.right];
  if (formula.op === "and" || formula.op === "or") return [formula.op, formula.left, formula.right];
  if (formula.op === "not") return ["not", formula.operand];
  return formula.op === "if" ? ["if", formula.condition, formula.yes, formula.no] : undefined;
}

/** Fusing works out both sides of an `and` or an `if`, so it takes only readings that look at nothing but rolls. */
const looksOnlyAtRolls = (reading: Formula): boolean =>
  formulasIn(reading).every(
    (one) =>
      [
        "number",
        "flag",
        "local",
        "join",
        "without",
        "pick dice",
        "keep dice",
        "matched dice",
        "compare",
        "and",
        "or",
        "not",
        "if",
      ].includes(one.op) ||
      isReading(one) ||
      (one.op === "part" && one.part === "roll") ||
      (one.op === "arithmetic" && !one.operator.startsWith("/") && one.operator !== "remainder"),
  );

/** The readings of a formula that holds nothing else but constants and operators. */
function readingsToFuse(formula: Formula, into: Formula[] = []): Formula[] | undefined {
  if (formula.op === "number" || formula.op === "flag") return into;
  if (isReading(formula)) return looksOnlyAtRolls(formula) && into.push(formula) ? into : undefined;
  const [apply, ...operands] = operationOf(formula) ?? [];
  return apply && operands.every((operand) => readingsToFuse(operand, into)) ? into : undefined;
}

/** The best set or the best run is the best part of either sort, which takes one running maximum in place of two. */
function mergedMaximum([left, right]: (Reading | number)[]): Reading | undefined {
  if (typeof left !== "object" || typeof right !== "object" || left.read !== "parts" || right.read !== "parts")
    return undefined;
  const tables = [...left.tables, ...right.tables];
  const merges =
    left.aggregate === "highest" &&
    right.aggregate === "highest" &&
    JSON.stringify(left.of) === JSON.stringify(right.of) &&
    tables.every(({ worths }) => Object.values(worths).every((worth) => worth >= 0));
  return merges ? { ...left, tables } : undefined;
}

function linkQuestion(formula: Formula, env: Env): (machine: Machine) => Reading | number | undefined {
  if (formula.op === "number" || formula.op === "flag") return () => Number(formula.value);
  if (formula.op === "read" || formula.op === "pairs") return linkSimple(formula, env);
  if (isOverParts(formula)) return linkTabulated(formula, env);
  const [apply, ...parts] = operationOf(formula)!;
  const linked = parts.map((part) => linkQuestion(part, env));
  return (machine) => {
    const operands = linked.map((operand) => operand(machine));
    if (!operands.every((operand) => operand !== undefined)) return undefined;
    return (apply === "max" ? mergedMaximum(operands) : undefined) ?? { read: "compound", apply, operands };
  };
}

/** Links a formula as one question to the oracle if it can be one, and otherwise by `linkPlainly` alone. */
export function linkFused(formula: Formula, env: Env, linkPlainly: (formula: Formula, env: Env) => Read): Read {
  const plain = linkPlainly(formula, env);
  if (!isOverParts(formula) && (isReading(formula) || (readingsToFuse(formula)?.length ?? 0) < 2)) return plain;
  const ask = linkQuestion(formula, env);
  return (machine) => {
    const question = env.stats.store.oracle?.fuses ? ask(machine) : undefined;
    return typeof question === "object" ? answer(machine, question, env) : plain(machine);
  };
}

export function linkReadingFormula(
  formula: Formula & { op: "pick dice" | "keep dice" | "matched dice" | "without" | "read" | "pairs" },
  env: Env,
): Read {
  if (formula.op === "read" || formula.op === "pairs") {
    const ask = linkSimple(formula, env);
    return (machine) => answer(machine, ask(machine), env);
  }
  const view = linkView(formula, env);
  return (machine) => env.stats.store.idOfDice(diceIn(view(machine), (id) => rollOf(machine, env, id)));
}
