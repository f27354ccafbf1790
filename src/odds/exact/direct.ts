// Direct counting. A scene that asks only one question of its dice has a result for each answer, so counting the answers
// is all that it needs: no paths are recorded, and no chain is built.
//
// A test that rolls 3d6 and succeeds on `any(dice = 6)` is run once for yes and once for no, and the two results get the
// 91 and 125 ways of those answers.
import type { Program } from "../../codegen/index.ts";
import {
  countWays,
  type Dice,
  FIRST_LAZY_ROLL,
  isLazyRoll,
  largestTotal,
  type Reading,
  WorkLimitExceeded,
} from "../../dice/index.ts";
import { type Formula, formulasIn, type Scene } from "../../graph/index.ts";
import { RulesError } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import { drive, type Machine, type Oracle } from "../../vm/index.ts";

type Result = ReturnType<Program["stats"]["plain"]>;

/** The scene looks at its dice in some other way than by one question. */
class NotDirect extends Error {}

const giveUp = (): never => {
  throw new NotDirect();
};

/** For all runs together. Past it a chain is quicker, as it merges the runs that come to the same state. */
const MAX_STEPS = 50_000;

/** Runs a scene from its start, with a given answer to its one question. */
class OneQuestion implements Oracle {
  readonly skipsPiles = true;
  readonly fuses = true;
  readonly reveal = giveUp;
  readonly narrow = giveUp;
  asked: Reading | undefined;
  private rolled: Dice[] = [];
  private given = 0;
  private readonly program: Program;
  private readonly machine: Machine;
  private readonly start: Int32Array;

  constructor(program: Program) {
    this.program = program;
    this.machine = program.start();
    this.start = this.machine.save();
    this.machine.fuel = MAX_STEPS;
  }

  answer(reading: Reading): number {
    if (this.asked) giveUp();
    this.asked = reading;
    return this.given;
  }

  recipeOf(id: number): Dice {
    return isLazyRoll(id) ? this.rolled[id - FIRST_LAZY_ROLL]! : this.program.stats.store.dice(id);
  }

  /** Undefined if the run is not that simple. A fault in the rules is left for the chain to find again and report. */
  resultOf(answer: number): Result | undefined {
    const { machine, program } = this;
    machine.load(this.start);
    this.rolled = [];
    this.asked = undefined;
    this.given = answer;
    program.stats.store.oracle = this;
    try {
      return drive<Result>(machine, {
        roll: ({ dice, defer }) =>
          defer && largestTotal(dice) <= LIMITS.number ? defer(FIRST_LAZY_ROLL + this.rolled.push(dice) - 1) : giveUp(),
        choice: giveUp,
        round: giveUp,
        script: giveUp,
        report: ({ value, step }) => program.stats.plain(machine, value, step.value.sort),
        done: giveUp,
      });
    } catch (error) {
      if (error instanceof NotDirect || error instanceof RulesError || error instanceof WorkLimitExceeded)
        return undefined;
      throw error;
    } finally {
      program.stats.store.oracle = undefined;
    }
  }
}

const isReading = ({ op }: Formula): boolean => op === "read" || op === "pairs";

/** Whether the scene only rolls dice and reports one reading of them, as `odds 100d6` does. It then needs no runs. */
function reportsItsAnswer({ steps }: Scene): boolean {
  const last = steps.at(-1);
  return (
    last?.do === "report" &&
    last.value.sort === "number" &&
    isReading(last.value.formula) &&
    steps.slice(0, -1).every((step) => step.do === "roll") &&
    formulasIn(steps).filter(isReading).length === 1
  );
}

/** The ways of each result of the scene. Undefined if it is not that simple. Throws as `countWays` does. */
export function countDirectly(
  program: Program,
  scene: Scene,
  epsilon: number,
): { ways: Map<Result, bigint>; outOf: bigint } | undefined {
  const runs = new OneQuestion(program);
  // A trial run finds the question, and most scenes that have a second, before anything is counted.
  if (runs.resultOf(1) === undefined || !runs.asked) return undefined;
  const answers = countWays([runs.asked], {
    rollOf: (id) => runs.recipeOf(id),
    idOf: (dice) => program.stats.store.idOfDice(dice),
    epsilon,
  });
  const isPlain = reportsItsAnswer(scene);
  const ways = new Map<Result, bigint>();
  for (const [answer, count] of answers.ways) {
    const result = isPlain ? Number(answer) : runs.resultOf(Number(answer));
    if (result === undefined) return undefined;
    ways.set(result, (ways.get(result) ?? 0n) + count);
  }
  return { ways, outOf: answers.outOf };
}
