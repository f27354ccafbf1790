// Formulas that make dice or cards, which are then rolled or drawn. readings.ts links the formulas that read them.
import {
  dieMadeOf,
  type DieShape,
  diceText,
  distributed,
  drawFrom,
  facesOf,
  facesWhere,
  FATE,
  handOf,
  type Operator,
  pileOfDeck,
  plainDie,
  topFace,
  type Treatment,
  withCards,
  WorkLimitExceeded,
} from "../../dice/index.ts";
import { digitFaces, FATE_DIE, type Formula, type Notation } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import { known, LIMITS, withCommas } from "../../util/index.ts";
import type { Machine, Read } from "../../vm/index.ts";
import { type Env, link, linkIf } from "../env.ts";

function linkMadeDie(name: string | undefined, madeOf: Formula, env: Env): (machine: Machine) => DieShape {
  const read = link(madeOf, env);
  const shapes = new Map<number, DieShape>();
  return (machine) => {
    const id = read(machine);
    const dice = env.stats.store.dice(id);
    try {
      if (!shapes.has(id)) shapes.set(id, dieMadeOf(`d${name ?? `{${diceText(dice)}}`}`, dice));
    } catch (error) {
      if (!(error instanceof WorkLimitExceeded)) throw error;
      fail({
        code: "bad-die",
        message: `${diceText(dice)} is too large to stand as one die.`,
        hint: "Use fewer dice.",
      });
    }
    return shapes.get(id)!;
  };
}

function linkDie({ die, sides, digits, madeOf }: Formula & { op: "pool" }, env: Env): (machine: Machine) => DieShape {
  if (madeOf) return linkMadeDie(undefined, madeOf, env);
  if (die === FATE_DIE) return () => FATE;
  if (die !== undefined) {
    const { faces, symbols, ...declared } = known(env.stats.layout.graph.dice.find(({ name }) => name === die));
    if (declared.madeOf) return linkMadeDie(die, declared.madeOf, env);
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
  if (word === "min" || word === "max" || word === "+" || word === "-") {
    // A floor of 3 is the larger of the die and 3.
    const operator: Operator = word === "min" ? "max" : word === "max" ? "min" : word;
    return (machine) => ({
      word: "each",
      count: 0,
      faces: [],
      adjustment: { operator, amount: given?.(machine) ?? 0, amountFirst: false },
    });
  }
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

export function linkDiceFormula(
  formula: Formula & { op: "pool" | "each die" | "fixed" | "join" | "cards" | "draw" },
  env: Env,
): Read {
  const { store } = env.stats;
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
    case "cards": {
      const id = store.idOfDice(handOf(pileOfDeck(formula.cards)));
      return () => id;
    }
    case "draw": {
      const pile = link(formula.pile, env);
      const count = link(formula.count, env);
      const first = link(formula.first, env);
      return (machine) => {
        const certain = store.dice(first(machine));
        const rest = certain === 0 ? store.dice(pile(machine)) : withCards(store.dice(pile(machine)), certain, -1);
        const draw = drawFrom(formula.deck, rest, count(machine) - facesOf(certain).length);
        return store.join("+", first(machine), draw.toRoll > 0 ? store.idOfDice(draw) : 0);
      };
    }
  }
}
