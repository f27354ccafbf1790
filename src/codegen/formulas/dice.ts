import {
  answerOf,
  type Dice,
  diceIn,
  type DiceView,
  type DieShape,
  distributed,
  UNBOUNDED,
  facesWhere,
  FATE,
  isLazyRoll,
  type Picking,
  plainDie,
  poolsOf,
  type Reading,
  rollsIn,
  topFace,
  type Treatment,
} from "../../dice/index.ts";
import { digitFaces, type FaceTest, FATE_DIE, type Formula, type Notation } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { known, LIMITS, withCommas } from "../../util/index.ts";
import type { Machine, Read } from "../../vm/index.ts";
import { type Env, link, linkIf } from "../env.ts";

export function linkTest(test: FaceTest, env: Env): (machine: Machine) => Picking {
  if ("symbol" in test) return () => test.symbol;
  if ("comparison" in test) {
    const to = link(test.to, env);
    return (machine) => facesWhere(test.comparison, to(machine));
  }
  const ranges = test.ranges.map(({ from, to }) => [linkIf(from, env), linkIf(to, env)] as const);
  return (machine) => ranges.map(([from, to]) => [from?.(machine) ?? -UNBOUNDED, to?.(machine) ?? UNBOUNDED]);
}

function linkDie({ die, sides, digits }: Formula & { op: "pool" }, env: Env): (machine: Machine) => DieShape {
  if (die === FATE_DIE) return () => FATE;
  if (die !== undefined) {
    const { faces, symbols } = known(env.stats.layout.graph.dice.find(({ name }) => name === die));
    const shape = { name: `d${die}`, sides: faces.length, faces, symbols };
    return () => shape;
  }
  if (digits && sides?.op === "number") {
    const faces = digitFaces(sides.value);
    const shape = { name: `d${sides.value}`, sides: faces.length, faces, digits: String(sides.value).length };
    return () => shape;
  }
  const size = link(known(sides), env);
  return (machine) => {
    const count = size(machine);
    if (count >= 1 && count <= LIMITS.sides) return plainDie(count);
    return fail({
      code: "bad-die",
      message: `There is no die with ${withCommas(count)} sides.`,
      hint: `A die has at least 1 side, and the limit is ${withCommas(LIMITS.sides)}.`,
    });
  };
}

function linkNotation(
  { word, comparison, amount }: Notation,
  env: Env,
): (machine: Machine, die: DieShape) => Treatment {
  const given = linkIf(amount, env);
  if (["kh", "kl", "dh", "dl"].includes(word)) return (machine) => ({ word, count: given?.(machine) ?? 1, faces: [] });
  return (machine, die) => ({ word, count: 0, faces: facesWhere(comparison ?? "=", given?.(machine) ?? topFace(die)) });
}

/** `r1r2` is one reroll of ones and twos, so that neither can come back. The same goes for explosions. */
function merged(treatments: Treatment[]): Treatment[] {
  return treatments.reduce<Treatment[]>((earlier, next) => {
    const last = earlier.at(-1);
    const joins = last?.word === next.word && next.faces.length > 0 && next.word !== "cs";
    return joins ? earlier.with(-1, { ...last, faces: [...last.faces, ...next.faces] }) : [...earlier, next];
  }, []);
}

function linkView(formula: Formula, env: Env): (machine: Machine) => DiceView {
  if (formula.op === "join") {
    const left = linkView(formula.left, env);
    const right = linkView(formula.right, env);
    return (machine) => ({ operator: formula.operator, left: left(machine), right: right(machine) });
  }
  if (formula.op === "pick dice") {
    const roll = linkView(formula.roll, env);
    const test = linkTest(formula.test, env);
    return (machine) => ({ of: roll(machine), pick: test(machine) });
  }
  if (formula.op === "keep dice") {
    const roll = linkView(formula.roll, env);
    const count = link(formula.count, env);
    return (machine) => ({ of: roll(machine), keep: formula.which, count: count(machine) });
  }
  return link(formula, env);
}

function linkReading(formula: Formula & { op: "read" | "pairs" }, env: Env): (machine: Machine) => Reading {
  if (formula.op === "pairs") {
    const of = linkView(formula.left, env);
    const against = linkView(formula.right, env);
    return (machine) => ({ read: "pairs", comparison: formula.comparison, of: of(machine), against: against(machine) });
  }
  const of = linkView(formula.roll, env);
  const test = formula.test && linkTest(formula.test, env);
  return (machine) => ({ read: formula.reading, of: of(machine), pick: test?.(machine) });
}

export function linkDiceFormula(
  formula: Formula & { op: "pool" | "each die" | "fixed" | "join" | "pick dice" | "keep dice" | "read" | "pairs" },
  env: Env,
): Read {
  const { store } = env.stats;
  const rollOf = (machine: Machine, id: number): Dice => {
    const dice = store.dice(id);
    for (const { down } of poolsOf(dice)) machine.spend(down.length >> 4);
    return dice;
  };
  switch (formula.op) {
    case "pool": {
      const count = link(formula.count, env);
      const shape = linkDie(formula, env);
      const notation = formula.notation.map((one) => linkNotation(one, env));
      return (machine) => {
        const die = shape(machine);
        return store.idOfDice({
          die,
          down: [],
          toRoll: Math.max(0, count(machine)),
          treatments: merged(notation.map((one) => one(machine, die))),
        });
      };
    }
    case "each die": {
      const dice = link(formula.dice, env);
      return (machine) => store.idOfDice(distributed(store.dice(dice(machine))));
    }
    case "fixed": {
      const amount = link(formula.amount, env);
      return (machine) => store.idOfDice(amount(machine));
    }
    case "join": {
      const left = link(formula.left, env);
      const right = link(formula.right, env);
      return (machine) => {
        machine.spend(10);
        return store.join(formula.operator, left(machine), right(machine));
      };
    }
    case "pick dice":
    case "keep dice": {
      const view = linkView(formula, env);
      return (machine) => store.idOfDice(diceIn(view(machine), (id) => rollOf(machine, id)));
    }
    case "read":
    case "pairs": {
      const ask = linkReading(formula, env);
      return (machine) => {
        const reading = ask(machine);
        return store.oracle && rollsIn(reading).some(isLazyRoll)
          ? store.oracle.answer(reading)
          : answerOf(reading, (id) => rollOf(machine, id));
      };
    }
  }
}
