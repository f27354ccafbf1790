import type { Faces, Pool } from "../dice.ts";
import { kept } from "../rolling.ts";
import { epsilonPerDie, outcomesOfPool } from "./enumerate.ts";
import type { Ways } from "./ways.ts";

/** A pool as independent, identically distributed dice, of which some are then kept. */
export interface IidPool {
  count: number;
  /** One die, with whatever it is rerolled to or explodes into. */
  one: Ways<Pool>;
  /** Each die stays one die. */
  single: boolean;
  /** The dice that are kept, as positions from the highest. `to` is the first that is not. */
  from: number;
  to: number;
  counting?: Faces;
}

export function asIidPool(pool: Pool, epsilon: number): IidPool | undefined {
  const keeps = pool.treatments.filter((treatment) => kept(treatment, []));
  const others = pool.treatments.filter((treatment) => !keeps.includes(treatment));
  const single = others.every(({ word }) => word !== "!" && word !== "!o" && word !== "!p");
  const rollsAfterKeeping = others.some(
    (treatment) =>
      treatment.word !== "cs" && keeps[0] && pool.treatments.indexOf(treatment) > pool.treatments.indexOf(keeps[0]),
  );
  if (pool.die.pile || pool.down.length > 0 || rollsAfterKeeping || (keeps.length > 0 && !single)) return undefined;
  const count = pool.toRoll;
  const positions = keeps.reduce<readonly number[]>(
    (left, treatment) => kept(treatment, left)!,
    Array.from({ length: count }, (_, index) => count - 1 - index),
  );
  const one = outcomesOfPool({ ...pool, toRoll: 1, treatments: others }, epsilonPerDie(pool, epsilon));
  const from = positions.at(-1) ?? 0;
  return { count, one, single, from, to: from + positions.length, counting: [...one.ways.keys()][0]?.counting };
}
