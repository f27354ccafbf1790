// Rule induction: finds the short conditions under which a change of move gains most.
import { type Atom, atomHolds, type Term } from "./lines.ts";

/** A decision, by where its terms lie in the table, and what the change would gain there. It may be a loss. */
export interface Case {
  row: number;
  gain: number;
}

export interface Condition {
  when: Atom[];
  gain: number;
}

interface Split {
  atom: Atom;
  column: number;
  score: number;
}

const MAX_ATOMS = 3;
/** How many first atoms are tried. */
const OPENINGS = 4;

type Scoring = (gained: number, lost: number) => number;
const NET: Scoring = (gained, lost) => gained - lost;
/** Precision times recall. An atom that loses by itself may still be the right half of a pair. */
const COVERAGE: Scoring = (gained, lost) => (gained > 0 ? gained ** 2 / (gained + lost) : 0);

/** Values further than this from the lowest of a term are counted with the highest. */
const MAX_SPREAD = 1_024;
const gains = new Float64Array(MAX_SPREAD);
const losses = new Float64Array(MAX_SPREAD);

/** What is gained and lost at each value of a term, lowest first. */
function histogram(
  cases: readonly Case[],
  cells: Int32Array,
  column: number,
): [number, { gained: number; lost: number }][] {
  let low = Infinity;
  let high = -Infinity;
  for (let at = 0; at < cases.length; at++) {
    const value = cells[cases[at]!.row + column]!;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low >= high) return [];
  for (let at = 0; at < cases.length; at++) {
    const { row, gain } = cases[at]!;
    (gain > 0 ? gains : losses)[Math.min(cells[row + column]! - low, MAX_SPREAD - 1)]! += Math.abs(gain);
  }
  const sums: ReturnType<typeof histogram> = [];
  for (let at = 0; at <= Math.min(high - low, MAX_SPREAD - 1); at++) {
    if (gains[at]! + losses[at]! > 0) sums.push([low + at, { gained: gains[at]!, lost: losses[at]! }]);
    gains[at] = losses[at] = 0;
  }
  return sums;
}

function bestSplit(
  cases: readonly Case[],
  cells: Int32Array,
  term: Term,
  column: number,
  scoring: Scoring,
): Split | undefined {
  const rising = histogram(cases, cells, column);
  if (rising.length < 2) return undefined;
  let best: Split | undefined;
  const consider = (comparison: Atom["comparison"], value: number, gained: number, lost: number): void => {
    const score = scoring(gained, lost);
    if (!best || score > best.score) best = { atom: { term, comparison, value }, column, score };
  };
  // Of equals the first stays, and `= 1` reads better than `<= 1` where nothing is lower.
  consider("=", rising[0]![0], rising[0]![1].gained, rising[0]![1].lost);
  for (const comparison of term.opposite ? [] : (["<=", ">="] as const)) {
    let gained = 0;
    let lost = 0;
    for (const [value, sum] of (comparison === "<=" ? rising : rising.toReversed()).slice(0, -1))
      consider(comparison, value, (gained += sum.gained), (lost += sum.lost));
  }
  for (const [value, { gained, lost }] of rising) consider("=", value, gained, lost);
  return best;
}

/** The best split on each term, best first. Terms that split the cases alike count once. */
function splitsOf(cases: readonly Case[], cells: Int32Array, terms: readonly Term[], scoring: Scoring): Split[] {
  return terms
    .flatMap((term, column) => bestSplit(cases, cells, term, column, scoring) ?? [])
    .filter(
      ({ score }, index, all) =>
        all.findIndex((other) => Math.abs(other.score - score) <= 1e-9 * Math.abs(score)) === index,
    )
    .sort((a, b) => b.score - a.score);
}

/** The best condition of each length, from none to MAX_ATOMS atoms. */
export function bestConditions(cases: readonly Case[], cells: Int32Array, terms: readonly Term[]): Condition[] {
  const best: Condition[] = [{ when: [], gain: cases.reduce((sum, { gain }) => sum + gain, 0) }];
  const grow = (when: Atom[], covered: readonly Case[]): void => {
    const [last] = splitsOf(covered, cells, terms, NET);
    if (!last) return;
    if (last.score > (best[when.length + 1]?.gain ?? -Infinity))
      best[when.length + 1] = { when: [...when, last.atom], gain: last.score };
    if (when.length + 1 === MAX_ATOMS) return;
    for (const { atom, column } of splitsOf(covered, cells, terms, COVERAGE).slice(0, when.length === 0 ? OPENINGS : 1))
      grow(
        [...when, atom],
        covered.filter(({ row }) => atomHolds(atom, cells[row + column]!)),
      );
  };
  if (cases.some(({ gain }) => gain > 0))
    grow(
      [],
      cases.filter(({ gain }) => gain !== 0),
    );
  return best;
}
