import { type FaceTest, FATE_DIE, type Formula, type Notation } from "../graph/graph.ts";
import { known } from "../graph/walk.ts";
import { fail } from "../syntax/diagnostic.ts";
import { LIMITS, withCommas } from "../syntax/limits.ts";
import {
  claimer,
  type Dice,
  type DieShape,
  EDGE,
  extremes,
  type Faces,
  facesOf,
  facesWhere,
  FATE,
  largestSet,
  pickDice,
  plainDie,
  poolsOf,
  shows,
  topFace,
  totalOf,
  type Treatment,
} from "./dice.ts";
import { type Env, link, linkIf } from "./env.ts";
import type { Machine, Read } from "./machine.ts";
import { COMPARISONS } from "./numbers.ts";

export type LinkedTest = (machine: Machine, die: DieShape) => Faces;

export function linkTest(test: FaceTest, env: Env): LinkedTest {
  if ("symbol" in test)
    return (_, { symbols = [] }) =>
      symbols.flatMap((side, index) => (side.includes(test.symbol) ? [[index + 1, index + 1] as const] : []));
  if ("comparison" in test) {
    const to = link(test.to, env);
    return (machine) => facesWhere(test.comparison, to(machine));
  }
  const ranges = test.ranges.map(({ from, to }) => [linkIf(from, env), linkIf(to, env)] as const);
  return (machine) => ranges.map(([from, to]) => [from?.(machine) ?? -EDGE, to?.(machine) ?? EDGE]);
}

function linkDie({ die, sides }: Formula & { op: "pool" }, env: Env): (machine: Machine) => DieShape {
  if (die === FATE_DIE) return () => FATE;
  if (die !== undefined) {
    const { faces, symbols } = known(env.sheets.layout.graph.dice.find(({ name }) => name === die));
    const shape = { name: `d${die}`, sides: faces.length, faces, symbols };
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

/** A roll as a tree. Joining the rolls of a throw only to read them need not go through the store. */
function linkRoll(formula: Formula, env: Env): (machine: Machine) => Dice {
  if (formula.op === "join") {
    const [left, right] = [linkRoll(formula.left, env), linkRoll(formula.right, env)];
    return (machine) => ({ operator: formula.operator, left: left(machine), right: right(machine) });
  }
  if (formula.op === "pick dice") {
    const [roll, test] = [linkRoll(formula.roll, env), linkTest(formula.test, env)];
    return (machine) =>
      pickDice(roll(machine), ({ die, down }) => {
        const faces = test(machine, die);
        return down.filter((face) => shows(faces, face));
      });
  }
  if (formula.op === "keep dice") {
    const [roll, count] = [linkRoll(formula.roll, env), link(formula.count, env)];
    return (machine) => {
      const dice = roll(machine);
      const claim = claimer(extremes(facesOf(dice), formula.which, count(machine)));
      return pickDice(dice, ({ down }) => down.filter(claim));
    };
  }
  const id = link(formula, env);
  return (machine) => {
    const dice = env.sheets.store.dice(id(machine));
    for (const { down } of poolsOf(dice)) machine.spend(down.length >> 4);
    return dice;
  };
}

function linkReading({ reading, roll, test }: Formula & { op: "read" }, env: Env): Read {
  const picked = linkRoll(test ? { op: "pick dice", roll, test } : roll, env);
  if (test && "symbol" in test && (reading === "count" || reading === "total")) {
    // A side may carry a symbol twice.
    return (machine) =>
      poolsOf(picked(machine))
        .flatMap(({ die, down }) => down.flatMap((face) => die.symbols?.[face - 1] ?? []))
        .filter((symbol) => symbol === test.symbol).length;
  }
  if (reading === "total") return (machine) => totalOf(picked(machine));
  if (reading === "all") {
    const whole = linkRoll(roll, env);
    return (machine) => {
      const { length } = facesOf(whole(machine));
      return Number(length > 0 && facesOf(picked(machine)).length === length);
    };
  }
  const readings = {
    count: (faces: readonly number[]) => faces.length,
    any: (faces: readonly number[]) => Number(faces.length > 0),
    highest: (faces: readonly number[]) => faces.at(-1) ?? 0,
    lowest: (faces: readonly number[]) => faces[0] ?? 0,
    matches: largestSet,
  };
  const read = readings[reading];
  return (machine) => read(facesOf(picked(machine)));
}

export function linkDiceFormula(
  formula: Formula & { op: "pool" | "fixed" | "join" | "pick dice" | "keep dice" | "read" | "pairs" },
  env: Env,
): Read {
  const { store } = env.sheets;
  switch (formula.op) {
    case "pool": {
      const [count, shape] = [link(formula.count, env), linkDie(formula, env)];
      const notation = formula.notation.map((one) => linkNotation(one, env));
      return (machine) => {
        const die = shape(machine);
        return store.idOfDice({
          die,
          down: [],
          toRoll: Math.max(0, count(machine)),
          treatments: notation.map((one) => one(machine, die)),
        });
      };
    }
    case "fixed": {
      const amount = link(formula.amount, env);
      return (machine) => store.idOfDice(amount(machine));
    }
    case "join": {
      const [left, right] = [link(formula.left, env), link(formula.right, env)];
      return (machine) => (machine.spend(10), store.join(formula.operator, left(machine), right(machine)));
    }
    case "pick dice":
    case "keep dice": {
      const roll = linkRoll(formula, env);
      return (machine) => store.idOfDice(roll(machine));
    }
    case "read":
      return linkReading(formula, env);
    case "pairs": {
      const [left, right, wins] = [
        linkRoll(formula.left, env),
        linkRoll(formula.right, env),
        COMPARISONS[formula.comparison],
      ];
      return (machine) => {
        const others = facesOf(right(machine)).toReversed();
        return facesOf(left(machine))
          .toReversed()
          .filter((face, index) => index < others.length && wins(face, others[index]!)).length;
      };
    }
  }
}
