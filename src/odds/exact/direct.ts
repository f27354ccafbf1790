// Direct counting. A scene that only rolls dice and reports one reading of them, as `odds 4d6kh3` does, has the
// distribution of that reading. It needs no path recorded for each answer, and no chain.
import type { Program } from "../../codegen/index.ts";
import { countWays, type Dice, FIRST_LAZY_ROLL, isLazyRoll, largestTotal, type Reading } from "../../dice/index.ts";
import { type Formula, formulasIn, type Scene } from "../../graph/index.ts";
import { LIMITS } from "../../util/index.ts";
import { drive, type Oracle } from "../../vm/index.ts";

/** The scene looks at its dice in some other way than by its one reading. */
class NotDirect extends Error {}

const giveUp = (): never => {
  throw new NotDirect();
};

const isReading = ({ op }: Formula): boolean => op === "read" || op === "pairs";

/** The ways of each value that the scene reports. Undefined if it is not that simple. Throws as `countWays` does. */
export function countDirectly(
  program: Program,
  { steps }: Scene,
  epsilon: number,
): { ways: Map<number, bigint>; outOf: bigint } | undefined {
  const last = steps.at(-1);
  if (last?.do !== "report" || !isReading(last.value.formula) || steps.slice(0, -1).some((step) => step.do !== "roll"))
    return undefined;
  // A reading inside the reading might be the only one that reaches the oracle.
  if (formulasIn(steps).filter(isReading).length > 1) return undefined;
  const { store } = program.stats;
  const rolled: Dice[] = [];
  let asked: Reading | undefined;
  const oracle: Oracle = {
    answer: (reading) => (asked ? giveUp() : ((asked = reading), 0)),
    reveal: giveUp,
    recipeOf: giveUp,
    narrow: giveUp,
    skipsPiles: false,
    fuses: false,
  };
  store.oracle = oracle;
  try {
    drive(program.start(), {
      roll: ({ dice, defer }) =>
        defer && !asked && largestTotal(dice) <= LIMITS.number
          ? defer(FIRST_LAZY_ROLL + rolled.push(dice) - 1)
          : giveUp(),
      choice: giveUp,
      round: giveUp,
      report: ({ value }) => value === 0 || giveUp(),
      done: giveUp,
    });
  } catch (error) {
    if (error instanceof NotDirect) return undefined;
    throw error;
  } finally {
    store.oracle = undefined;
  }
  if (!asked) return undefined;
  const rollOf = (id: number): Dice => (isLazyRoll(id) ? rolled[id - FIRST_LAZY_ROLL]! : store.dice(id));
  const { ways, outOf } = countWays([asked], { rollOf, idOf: (dice) => store.idOfDice(dice), epsilon });
  return { ways: new Map([...ways].map(([answer, count]) => [Number(answer), count])), outOf };
}
