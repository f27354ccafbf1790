// Puts a shift into the game's own coin: how many Hit Points, or the like, would shift the baseline as far.
import { mean } from "../statistics.ts";
import { SHIFT_EPSILON } from "./ranks.ts";
import type { Study } from "./study.ts";

/** The curve bends, so the amounts that a rule is likely to give are each measured. */
const AMOUNTS = [1, 2, 3, 4, 5, 6, 8, 12, 16, 32];

interface Point {
  coins: number;
  shift: number;
}

/** What ever more coins give, or with a `sign` of -1 what ever fewer take, as far as `reach`. Both fields rise. */
async function curveOf({ bench, references, plan }: Study, sign: number, reach: number): Promise<Point[]> {
  const meanWith = async (bonus: number): Promise<number> =>
    mean((await Promise.all(references.map((one) => bench.measure({ ...one, bonus }, plan)))).map((one) => one.mean));
  const curve = [{ coins: 0, shift: 0 }];
  for (const coins of AMOUNTS) {
    if (curve.at(-1)!.shift >= reach - SHIFT_EPSILON) break;
    const [base, raised] = await Promise.all([meanWith(0), meanWith(sign * coins)]);
    const shift = sign * (raised - base);
    if (shift > curve.at(-1)!.shift + SHIFT_EPSILON) curve.push({ coins, shift });
  }
  return curve;
}

/** By linear interpolation, to one decimal. Undefined past the end of the curve. */
function coinsOn(curve: readonly Point[], shift: number): number | undefined {
  const index = curve.findIndex((point) => point.shift >= shift - SHIFT_EPSILON);
  if (index <= 0) return index === 0 ? 0 : undefined;
  const low = curve[index - 1]!;
  const high = curve[index]!;
  return Number((low.coins + ((high.coins - low.coins) * (shift - low.shift)) / (high.shift - low.shift)).toFixed(1));
}

/** Gives the coins for a shift. `effects` are those that it will be asked about. */
export async function exchangeFor(
  study: Study,
  effects: readonly { shift: number }[],
): Promise<(shift: number) => number | undefined> {
  if (!study.bench.coin || study.references[0]!.setting.isRoll) return () => undefined;
  const [gains, losses] = await Promise.all([
    curveOf(study, 1, Math.max(0, ...effects.map(({ shift }) => shift))),
    curveOf(study, -1, Math.max(0, ...effects.map(({ shift }) => -shift))),
  ]);
  return (shift) => {
    const coins = gains.length + losses.length > 2 ? coinsOn(shift < 0 ? losses : gains, Math.abs(shift)) : undefined;
    return coins && Math.sign(shift) * coins;
  };
}
