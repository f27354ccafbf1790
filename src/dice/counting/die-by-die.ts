// Reads a pool one die at a time, with whatever that die explodes into. It needs no dice to be kept or dropped, and
// readings that can be put together from those of the parts.
import { type Dice, isPool, type Pool } from "../dice.ts";
import { answerOf, type SimpleReading } from "../readings.ts";
import { kept } from "../rolling.ts";
import { epsilonPerDie, outcomesOfPool } from "./enumerate.ts";
import { combined, mapped, refuseAbove, type Ways } from "./ways.ts";

const MAX_WORK = 300_000;

const add = (a: number, b: number): number => a + b;
const JOINS: Partial<Record<SimpleReading["read"], (a: number, b: number) => number>> = {
  total: add,
  count: add,
  any: Math.max,
  all: Math.min,
  highest: Math.max,
  lowest: Math.min,
};

/** The joint answers, with commas between. Undefined if they cannot be found this way. */
export function dieByDie(
  readings: readonly SimpleReading[],
  rollOf: (id: number) => Dice,
  epsilon: number,
): Ways<string> | undefined {
  const id = readings[0]?.of;
  const pool = typeof id === "number" ? rollOf(id) : 0;
  const joins = readings.flatMap(({ read, of }) => (of === id ? (JOINS[read] ?? []) : []));
  if (
    !isPool(pool) ||
    pool.die.pile ||
    joins.length < readings.length ||
    pool.treatments.some((treatment) => kept(treatment, []))
  )
    return undefined;

  /** It is left empty where there is no highest or lowest. */
  const partOf = (reading: SimpleReading, dice: Pool): number | "" =>
    (reading.read === "highest" || reading.read === "lowest") && !answerOf({ ...reading, read: "any" }, () => dice)
      ? ""
      : answerOf(reading, () => dice);
  const waysOf = (down: number[]): Ways<string> =>
    mapped(outcomesOfPool({ ...pool, down, toRoll: 1 - down.length }, epsilonPerDie(pool, epsilon)), (dice) =>
      readings.map((reading) => partOf(reading, dice)).join(),
    );
  const join = (first: string, second: string): string => {
    const others = second.split(",");
    return first
      .split(",")
      .map((part, index) =>
        part && others[index] ? joins[index]!(Number(part), Number(others[index])) : part || others[index],
      )
      .join();
  };

  const fresh = pool.toRoll > 0 ? waysOf([]) : undefined;
  const byFace = new Map([...new Set(pool.down)].map((face) => [face, waysOf([face])]));
  const dice = [...pool.down.map((face) => byFace.get(face)!), ...Array.from({ length: pool.toRoll }, () => fresh!)];
  let work: number = 0;
  let soFar: Ways<string> = { ways: new Map([[",".repeat(readings.length - 1), 1n]]), outOf: 1n };
  for (const die of dice) {
    refuseAbove((work += soFar.ways.size * die.ways.size), MAX_WORK);
    soFar = combined(soFar, die, join);
  }
  return mapped(soFar, (parts) => parts.split(",").map(Number).join());
}
