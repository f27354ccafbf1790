// What a happening's dice look like, so that a form asks nothing of them that they cannot show.
import { type Formula, formulasIn, type Graph, type Happening, indexGraph, stepsIn } from "../../graph/index.ts";

export interface DiceShape {
  /** The highest face of its first roll. */
  face: number;
  /** The first roll is one die, unless a rule adds more. */
  isUsuallyOne: boolean;
  /** The happening rolls exactly one die, whatever the rules do to its values. */
  isAlwaysOne: boolean;
}

const isOne = (count: Formula | undefined): boolean => count?.op === "number" && count.value === 1;

export function diceShapeOf({ steps, thrown, values }: Happening, graph: Graph): DiceShape {
  const [dice] = stepsIn(steps).flatMap((step) =>
    step.do === "roll" && thrown.includes(step.into.name) ? [step.dice] : [],
  );
  const baseOf = (one: Formula): Formula | undefined =>
    one.op === "part" && one.part === "value" ? values.find(({ name }) => name === one.name)?.base : undefined;
  // The dice may be a value or a stat, as a weapon's are.
  const parts = new Set(formulasIn(dice));
  for (const one of parts)
    for (const inner of formulasIn(one.op === "stat" ? indexGraph(graph).stats.get(one.name)?.base : baseOf(one)))
      parts.add(inner);
  const [pool, another] = [...parts].filter((one) => one.op === "pool");
  const faces = graph.dice.find(({ name }) => name === pool?.die)?.faces;
  return {
    face: faces ? Math.max(...faces) : pool?.sides?.op === "number" ? pool.sides.value : 6,
    isUsuallyOne: pool !== undefined && !another && isOne(baseOf(pool.count) ?? pool.count),
    isAlwaysOne: thrown.length === 1 && dice?.op === "pool" && isOne(dice.count) && dice.notation.length === 0,
  };
}
