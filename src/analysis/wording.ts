// Chances, means and methods as text for a reader.
import { withCommas } from "../util/index.ts";
import type { Chance, Change, Method, Sweep, SweepRow } from "./answers.ts";

/** What can happen is never shown as 0%, nor what can fail as 100%. */
export function percent(chance: number, digits = 1): string {
  const least = 10 ** -digits;
  if (chance > 0 && chance * 100 < least / 2) return `<${least.toFixed(digits)}%`;
  if (chance < 1 - 1e-13 && chance * 100 >= 100 - least / 2) return `>${(100 - least).toFixed(digits)}%`;
  return `${(chance * 100).toFixed(digits)}%`;
}

/** A number with its sign, unless it rounds to zero. */
export const signed = (amount: number, digits: number): string =>
  Number(amount.toFixed(digits)) === 0 ? (0).toFixed(digits) : `${amount > 0 ? "+" : ""}${amount.toFixed(digits)}`;

/** A shift in chance, in percentage points. */
export const points = (shift: number, margin = 0): string =>
  `${signed(shift * 100, 1)}${margin > 0 ? ` ± ${(margin * 100).toFixed(1)}` : ""}`;

export const intervalText = ({ interval }: Chance): string =>
  interval ? `${percent(interval[0])} to ${percent(interval[1])}` : "";

/** A mean, with its margin if it was sampled. */
export const meanText = (mean: number, margin: number | undefined, digits: number): string =>
  mean.toFixed(digits) + (margin === undefined ? "" : ` ± ${Math.max(margin, 10 ** -digits).toFixed(digits)}`);

/** The names of the measures that are amounts. Any other mean is a change in a track, and is shown with a sign. */
export const RESULT = "result";
export const HARM = "harm to the target";
export const ROUNDS = "rounds";

/** The measure of an adventure, where a fight has `side 1 wins`. */
export const GETS_THROUGH = "the party gets through";

/** The `before` or `after` of a change, in its unit. */
export const figureText = (amount: number, { unit, measure }: Change): string =>
  unit === "chance"
    ? percent(amount)
    : [RESULT, HARM, ROUNDS].includes(measure)
      ? amount.toFixed(2)
      : signed(amount, 2);

export function methodText(found: Method): string {
  return found.tooLarge ? `${howFound(found)} ${found.tooLarge}` : howFound(found);
}

function howFound({ method, unresolved, runs = 0, seed }: Method): string {
  if (method === "exact") return "Exact.";
  if (method === "sampled") return `Sampled: ${withCommas(runs)} runs with seed ${seed}. Intervals are 95%.`;
  return unresolved > 0
    ? `Bounded: a chance of ${unresolved.toPrecision(2)} is left unresolved.`
    : "Bounded only by rounding: the fractions were too long to give.";
}

/** How a list of figures was found, where each has its own method. `marking` tells how to spot the sampled ones. */
export function methodsText(
  figures: readonly Pick<Method, "method">[],
  { runs, seed }: Pick<Method, "runs" | "seed">,
  marking: string,
): string {
  const methods = new Set(figures.map(({ method }) => method));
  const solved = methods.has("bounded") ? "Exact, or bounded to within the tolerance" : "Exact";
  if (!methods.has("sampled")) return `${solved}.`;
  const sampled = methodText({ method: "sampled", unresolved: 0, runs, seed });
  return methods.size === 1 ? sampled : `${solved}, except ${marking}. ${sampled}`;
}

/** A row's figure for each fight, whether it is a chance or a mean. */
export const figuresOf = ({ chances, means }: SweepRow): { value: number; interval?: [number, number] }[] =>
  means?.map(({ mean, margin }) => ({
    value: mean,
    interval: margin === undefined ? undefined : [mean - margin, mean + margin],
  })) ?? chances.map(({ chance, interval }) => ({ value: chance, interval }));

export const sweptText = (value: number, { measure }: Pick<Sweep, "measure">): string =>
  measure?.unit === "mean" ? value.toFixed(2) : percent(value);

/** What a search found, of a family's strongest members or of mixes of monsters. */
export function searchSummary({ top, mixes, rows, measure, family }: Sweep): string[] {
  if (mixes)
    return [
      `Of ${mixes.tried} mixes that were tried, these come near to ${percent(mixes.chance, 0)} and differ most from each other.`,
    ];
  if (!top) return [];
  const { how, tried, having } = top;
  const fresh = rows.some(({ method }) => method === "sampled") ? " Their figures come from fresh seeds." : "";
  const notes = ` Of builds that do exactly as well, one stands for all.${fresh}`;
  const found =
    how === "listed"
      ? `These are the strongest of every legal ${family}.${notes}`
      : `These are the strongest of ${withCommas(tried)} legal builds that a search tried, so a stronger one may exist.${notes}`;
  if (!having) return [found];
  const { name, shift, margin } = having;
  const [withIt, without] = [rows[0]!, rows[having.rows]!].map(({ mean }) => sweptText(mean, { measure }));
  const gap =
    measure?.unit === "mean"
      ? signed(shift, 2) + (margin > 0 ? ` ± ${margin.toFixed(2)}` : "")
      : `${points(shift, margin)} points`;
  return [
    `${measure?.name ?? "Side 1 wins"}: ${withIt} for the strongest build with ${name}, and ${without} for the strongest without (${gap}).`,
    found,
  ];
}
