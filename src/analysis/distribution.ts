// Puts the outcomes of a roll, or of what is read after a fight, in order, and sums them up.
import { calledIn, type Graph, indexGraph, type Scene } from "../graph/index.ts";
import { fractionText, reduced } from "../odds/index.ts";
import type { Odds, Outcome } from "./answers.ts";
import { marginOfMean, sampledChance, sum } from "./statistics.ts";

export type RollOdds = Omit<Odds, "warnings">;

/** Numbers go lowest first, named outcomes as the rules list them, yes before no, and no result last. */
function sortOutcomes(outcomes: readonly Outcome[], { happenings }: Graph, { steps }: Scene): Outcome[] {
  const called = steps.flatMap((step) => (step.do === "call" ? [step.call.happening] : []));
  const listed = happenings
    .filter(({ name }) => called.includes(name))
    .flatMap((one) => one.outcomes.map(({ name }) => name));
  const rank = ({ value }: Outcome): number => {
    if (typeof value === "number") return value;
    if (typeof value === "string") return listed.indexOf(value);
    return value === null ? Infinity : Number(!value);
  };
  return outcomes.toSorted((a, b) => rank(a) - rank(b) || (String(a.value) < String(b.value) ? -1 : 1));
}

/** Gives numeric outcomes their cumulative chances and their mean. */
function withCumulatives(found: RollOdds, outcomes: Outcome[]): RollOdds {
  if (outcomes.some(({ value }) => typeof value !== "number")) return { ...found, outcomes };
  outcomes.reduce((below, outcome) => (outcome.atMost = Math.min(1, below + outcome.chance)), 0);
  outcomes.reduceRight((above, outcome) => (outcome.atLeast = Math.min(1, above + outcome.chance)), 0);
  const weighted = outcomes.map(({ value, chance }) => [Number(value), chance] as const);
  const mean = found.mean ?? sum(weighted.map(([value, chance]) => value * chance));
  return { ...found, outcomes, mean, meanMargin: found.runs && marginOfMean(weighted, found.runs) };
}

export const summedUp = (found: RollOdds, graph: Graph, scene: Scene): RollOdds =>
  withCumulatives(found, sortOutcomes(found.outcomes, graph, scene));

function rangeText({ from, to }: { from?: number; to?: number }): string {
  if (from === undefined || to === undefined) return from === undefined ? `${to} or less` : `${from} or more`;
  return from === to ? String(from) : `${from} to ${to}`;
}

function sumOfFractions(texts: readonly string[]): string {
  const fractions = texts.map((text) => [...text.split("/"), "1"].map(BigInt) as [bigint, bigint]);
  return fractionText(
    fractions.reduce((total, [n, d]) => reduced(total.n * d + n * total.d, total.d * d), reduced(0n, 1n)),
  );
}

/** Gathers the totals of a table into its rows. Anything but a table with plain rows is left as it is. */
export function withRows(found: RollOdds, graph: Graph, { steps }: Scene): RollOdds {
  const { runs, method } = found;
  const rows = indexGraph(graph).happenings.get(calledIn(steps)[0] ?? "")?.rows;
  if (!rows || found.outcomes.some(({ value }) => typeof value !== "number")) return found;
  const rowOf = (total: number): number | undefined =>
    [
      rows.findIndex(({ ranges }) =>
        ranges.some(({ from = -Infinity, to = Infinity }) => from <= total && total <= to),
      ),
      rows.findIndex(({ ranges }) => ranges.length === 0),
    ].find((index) => index >= 0);
  const outcomes = found.outcomes.map((outcome) => ({ ...outcome, row: rowOf(Number(outcome.value)) }));
  const gathered = rows.map((row, index) => {
    const own = outcomes.filter((outcome) => outcome.row === index);
    const chance = sum(own.map((outcome) => outcome.chance));
    return {
      roll: row.ranges.map(rangeText).join(", ") || "otherwise",
      text: row.text,
      ...(runs ? sampledChance(Math.round(chance * runs), runs) : { chance }),
      fraction: method === "exact" ? sumOfFractions(own.map(({ fraction = "0" }) => fraction)) : undefined,
    };
  });
  return { ...found, outcomes, rows: gathered };
}
