// Rolls real dice for sampling, drawing them just as play does. The outcomes of a few plain dice are kept in a trie,
// die by die, so that each reading of an outcome is computed once.
import { type Dice, type DieShape, poolsOf, rollDice, type SeededDice, multisetCount } from "../../dice/index.ts";

const MAX_OUTCOMES = 5_000;

/** Some dice that have landed, or all of them. */
export class RollOutcome {
  /** Counted from 0 among the complete outcomes of its dice, or -1 if it is not kept. */
  id = -1;
  /** The sides that came up, lowest first. */
  readonly sides: readonly number[];
  /** By the side that the next die shows. */
  readonly next: (RollOutcome | undefined)[] = [];
  /** By the id of a question: its answer. */
  readonly answers: (number | undefined)[] = [];
  roll: Dice | undefined = undefined;

  constructor(sides: readonly number[]) {
    this.sides = sides;
  }
}

const faceOf = ({ faces }: DieShape, side: number): number => faces?.[side] ?? side + 1;

export class Roller {
  /** It is one small pool in which no die is rolled again. */
  readonly isPlain: boolean;
  private settled = 0;
  private readonly dice: Dice;
  private readonly sides: number;
  private readonly count: number;
  private readonly empty = new RollOutcome([]);
  private readonly outcomes = new Map<string, RollOutcome>();

  constructor(dice: Dice, keepsOutcomes = true) {
    const [pool, another] = poolsOf(dice);
    const plain =
      keepsOutcomes &&
      pool &&
      !another &&
      !pool.die.pile &&
      !pool.die.made &&
      multisetCount(pool) * Math.max(1, pool.toRoll) <= MAX_OUTCOMES &&
      pool.treatments.every(({ word }) => !/^[!r]/.test(word));
    this.isPlain = plain === true;
    this.dice = dice;
    this.sides = plain ? pool.die.sides : 0;
    this.count = plain ? pool.toRoll : 0;
  }

  private after(outcome: RollOutcome, side: number): RollOutcome {
    const sides = [...outcome.sides, side].sort((a, b) => a - b);
    const next = this.outcomes.get(sides.join()) ?? new RollOutcome(sides);
    this.outcomes.set(sides.join(), next);
    return (outcome.next[side] = next);
  }

  private settle(outcome: RollOutcome): RollOutcome {
    let drawn = 0;
    outcome.roll = rollDice(this.dice, { face: (die) => faceOf(die, outcome.sides[drawn++]!) });
    outcome.id = this.settled++;
    return outcome;
  }

  throw(source: SeededDice): RollOutcome {
    if (!this.isPlain) return Object.assign(new RollOutcome([]), { roll: rollDice(this.dice, source) });
    let outcome = this.empty;
    for (let die = 0; die < this.count; die++) {
      const side = source.side(this.sides);
      outcome = outcome.next[side] ?? this.after(outcome, side);
    }
    return outcome.roll === undefined ? this.settle(outcome) : outcome;
  }
}
