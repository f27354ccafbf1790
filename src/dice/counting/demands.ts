// How much of each simple reading a compound question needs to know. Rolls that differ only in the rest are counted
// together.
import { COMPARISONS } from "../arithmetic.ts";
import { type CompoundReading, evaluatorOf, type Reading, type SimpleReading } from "../readings.ts";

/** In `count(...) >= 2` or `min(count(...), 2)`, the counts from 3 upwards need not be told apart. */
export function capOf({ apply, operands }: CompoundReading): number | undefined {
  const constant = operands.find((operand) => typeof operand === "number");
  if (constant === undefined || (apply !== "min" && !(apply in COMPARISONS))) return undefined;
  return Math.max(0, apply === "min" || (apply === ">=" && operands[1] === constant) ? constant : constant + 1);
}

type Operand = Reading | number;

const isCompound = (operand: Operand): operand is CompoundReading =>
  typeof operand === "object" && operand.read === "compound";

const conjunctsOf = (operand: Operand): Operand[] =>
  isCompound(operand) && operand.apply === "and" ? operand.operands.flatMap(conjunctsOf) : [operand];

const divides = (operand: Operand): boolean =>
  isCompound(operand) &&
  (operand.apply.startsWith("/") || operand.apply === "remainder" || operand.operands.some(divides));

/**
 * Short-circuit evaluation. In `any(dice = 6) and count(dice = 1) >= 2`, a roll with no 6 needs no count of its 1s. The
 * readings that are cut short keep an unfinished answer, so a question that could divide by one is left alone.
 */
export function decidersOf(question: Reading): [SimpleReading, (answer: number) => boolean][] {
  const conjuncts = conjunctsOf(question);
  if (conjuncts.length < 2 || divides(question)) return [];
  return conjuncts.flatMap((conjunct) => {
    const read: SimpleReading[] = [];
    const holds = evaluatorOf<number>(conjunct, (simple) => (read.push(simple), (answer) => answer));
    return read.length === 1 ? [[read[0]!, (answer) => !holds(answer)]] : [];
  });
}
