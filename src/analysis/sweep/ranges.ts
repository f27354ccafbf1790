// Finds and fills in the ranges in the words of a sweep: `1 to 12 Bandit`, `Ogre, Max Hit Points = 4 to 9`,
// `Zones = no to yes`.
import { fail } from "../../syntax/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";

type RangeValue = number | boolean;

interface SweptRange {
  name: string;
  values: RangeValue[];
}

const BOUND = String.raw`([-−]?\d+|no|yes)`;
const THROUGH = String.raw`(?:\s+to\s+|\s*(?:\.\.|–)\s*)`;
const COUNT_RANGE = new RegExp(String.raw`^\s*(\d+)(?:${THROUGH}|-)(\d+)(?=\s+([^,]+))`, "i");
const VALUE_RANGE = new RegExp(String.raw`([^,=]+)=\s*${BOUND}${THROUGH}${BOUND}(?=\s*(?:,|$))`, "gi");

function valuesBetween(first: string, last: string): RangeValue[] {
  const from = Number(first.replace("−", "-"));
  const to = Number(last.replace("−", "-"));
  if (Number.isNaN(from + to)) return [...new Set([first, last].map((end) => /yes/i.test(end)))];
  checkRowCount(Math.abs(to - from) + 1);
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => from + index * Math.sign(to - from));
}

function checkRowCount(count: number): void {
  if (count > LIMITS.rowsOfRanges)
    fail({
      code: "limit-ranges",
      message: `These ranges make more rows than the limit of ${withCommas(LIMITS.rowsOfRanges)}.`,
      hint: "Narrow them.",
    });
}

const valueText = (value: RangeValue): string => (typeof value === "number" ? String(value) : value ? "yes" : "no");

/** A text with each range replaced by the value that `valueFor` gives. */
function replaceRanges(text: string, valueFor: (range: SweptRange) => RangeValue): string {
  return text
    .replace(COUNT_RANGE, (_, from: string, to: string, name: string) =>
      valueText(valueFor({ name: name.trim(), values: valuesBetween(from, to) })),
    )
    .replace(
      VALUE_RANGE,
      (_, name: string, from: string, to: string) =>
        `${name}= ${valueText(valueFor({ name: name.trim(), values: valuesBetween(from, to) }))}`,
    );
}

export function rangesIn(texts: readonly string[]): SweptRange[] {
  const ranges: SweptRange[] = [];
  for (const text of texts) replaceRanges(text, (range) => ranges.push(range));
  return ranges;
}

/** Every way of picking one value from each range: their Cartesian product. */
export function combinationsOf(ranges: readonly SweptRange[]): RangeValue[][] {
  checkRowCount(ranges.reduce((count, { values }) => count * values.length, 1));
  return ranges.reduce<RangeValue[][]>(
    (rows, { values }) => rows.flatMap((row) => values.map((value) => [...row, value])),
    [[]],
  );
}

/**
 * A function that replaces ranges by these values. It must be given the texts in the order in which `rangesIn` had
 * them.
 */
export function rangeFiller(values: readonly RangeValue[]): (text: string) => string {
  let used = 0;
  return (text) => replaceRanges(text, () => values[used++]!);
}
