// What a happening's dice look like, so that a form asks nothing of them that they cannot show.
import { type Formula, formulasIn, type Graph, type Happening, indexGraph, stepsIn } from "../../graph/index.ts";

export interface DiceShape {
  /** The highest face of its first roll. */
  face: number;
  /** The lowest and highest faces of any die that it rolls, if those are known before play. */
  faces?: { least: number; most: number };
  /** The first roll is one die, unless a rule adds more. */
  isUsuallyOne: boolean;
  /** The happening rolls exactly one die, whatever the rules do to its values. */
  isAlwaysOne: boolean;
}

const isOne = (count: Formula | undefined): boolean => count?.op === "number" && count.value === 1;

type Pool = Formula & { op: "pool" };

/** Whatever can give a stat its value: its own formula, a modifier or a creature. */
const everyFormulaFor = (name: string, graph: Graph): unknown => [
  indexGraph(graph).stats.get(name),
  graph.features.flatMap(({ modifiers }) => modifiers.filter(({ stat }) => stat === name)),
  graph.creatures.flatMap(({ build }) => build.values.filter(({ stat }) => stat === name)),
];

/** The extreme faces of a pool's dice. Undefined where notation or other dice decide them. */
function facesOf({ die, sides, digits, madeOf, notation }: Pool, graph: Graph): number[] | undefined {
  if (digits || madeOf || notation.some(({ word }) => ["!!", "!p", "min", "max", "+", "-"].includes(word)))
    return undefined;
  if (die !== undefined) return graph.dice.find(({ name }) => name === die)?.faces;
  return sides?.op === "number" ? [1, sides.value] : undefined;
}

export function diceShapeOf({ steps, thrown, values }: Happening, graph: Graph): DiceShape {
  const rolls = stepsIn(steps).flatMap((step) =>
    step.do === "roll" && thrown.includes(step.into.name) ? [step.dice] : [],
  );
  const [dice] = rolls;
  const baseOf = (one: Formula): Formula | undefined =>
    one.op === "part" && one.part === "value" ? values.find(({ name }) => name === one.name)?.base : undefined;
  // The dice may be a value or a stat, as a weapon's are.
  const poolsIn = (part: unknown, formulasOfStat: (name: string) => unknown): Pool[] => {
    const parts = new Set(formulasIn(part));
    for (const one of parts)
      for (const inner of formulasIn(one.op === "stat" ? formulasOfStat(one.name) : baseOf(one))) parts.add(inner);
    return [...parts].filter((one) => one.op === "pool");
  };
  const [pool, another] = poolsIn(dice, (name) => indexGraph(graph).stats.get(name)?.base);
  const everyFace = poolsIn(rolls, (name) => everyFormulaFor(name, graph)).map((one) => facesOf(one, graph));
  const known = everyFace.every((one) => one !== undefined) ? everyFace.flat() : [];
  const faces = graph.dice.find(({ name }) => name === pool?.die)?.faces;
  return {
    face: faces?.length ? Math.max(...faces) : pool?.sides?.op === "number" ? pool.sides.value : 6,
    faces: known.length > 0 ? { least: Math.min(...known), most: Math.max(...known) } : undefined,
    isUsuallyOne: pool !== undefined && !another && isOne(baseOf(pool.count) ?? pool.count),
    isAlwaysOne: thrown.length === 1 && dice?.op === "pool" && isOne(dice.count) && dice.notation.length === 0,
  };
}
