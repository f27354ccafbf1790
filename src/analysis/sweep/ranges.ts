// The ranges in the words of a sweep: `1 to 12 Bandit`, `Ogre, Max Hit Points = 4 to 9`, `Zones = no to yes`.
import { fail } from "../../syntax/index.ts";
import { LIMITS, withCommas } from "../../util/index.ts";

type RangeValue = number | boolean;

interface SweptRange {
  name: string;
  figures: RangeValue[];
}

const END = String.raw`([-−]?\d+|no|yes)`;
const THROUGH = String.raw`(?:\s+to\s+|\s*(?:\.\.|–)\s*)`;
const COUNT = new RegExp(String.raw`^\s*(\d+)(?:${THROUGH}|-)(\d+)(?=\s+([^,]+))`, "i");
const SETTING = new RegExp(String.raw`([^,=]+)=\s*${END}${THROUGH}${END}(?=\s*(?:,|$))`, "gi");

function figuresFrom(first: string, last: string): RangeValue[] {
  const [from, to] = [first, last].map((end) => Number(end.replace("−", "-"))) as [number, number];
  if (Number.isNaN(from + to)) return [...new Set([first, last].map((end) => /yes/i.test(end)))];
  refuseMany(Math.abs(to - from) + 1);
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => from + index * Math.sign(to - from));
}

function refuseMany(count: number): void {
  if (count > LIMITS.rowsOfRanges)
    fail({
      code: "limit-ranges",
      message: `These ranges make more rows than the limit of ${withCommas(LIMITS.rowsOfRanges)}.`,
      hint: "Narrow them.",
    });
}

const written = (figure: RangeValue): string => (typeof figure === "number" ? String(figure) : figure ? "yes" : "no");

/** A text with its ranges replaced by what `figureFor` gives. */
function filled(text: string, figureFor: (range: SweptRange) => RangeValue): string {
  return text
    .replace(COUNT, (_, from: string, to: string, name: string) =>
      written(figureFor({ name: name.trim(), figures: figuresFrom(from, to) })),
    )
    .replace(
      SETTING,
      (_, name: string, from: string, to: string) =>
        `${name}= ${written(figureFor({ name: name.trim(), figures: figuresFrom(from, to) }))}`,
    );
}

export function rangesIn(texts: readonly string[]): SweptRange[] {
  const ranges: SweptRange[] = [];
  for (const text of texts) filled(text, (range) => ranges.push(range));
  return ranges;
}

/** Every way of picking a figure from each range. */
export function figuresOf(ranges: readonly SweptRange[]): RangeValue[][] {
  refuseMany(ranges.reduce((count, { figures }) => count * figures.length, 1));
  return ranges.reduce<RangeValue[][]>(
    (rows, { figures }) => rows.flatMap((row) => figures.map((figure) => [...row, figure])),
    [[]],
  );
}

/** Fills in texts, in the order in which their ranges were found. */
export function filler(figures: readonly RangeValue[]): (text: string) => string {
  let used = 0;
  return (text) => filled(text, () => figures[used++]!);
}
