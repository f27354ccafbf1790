// A derived feature, flattened to the cells that decide it. "Out, given by Dead, or by Unconscious at 0 Hit Points"
// becomes two range tests on the creature's row, in place of three nested formulas.
import { facesWhere } from "../../dice/index.ts";
import type { Formula } from "../../graph/index.ts";
import { type Layout, NOBODY, type Offset } from "../../vm/index.ts";
import type { Holds } from "../env.ts";

/** The feature is held if the cell at this offset in a creature's row is from `low` to `high`. */
export interface Cause {
  offset: Offset;
  low: number;
  high: number;
}

/** Undefined unless the threshold compares one of the creature's own plain tracks with a number. */
export function causeOfThreshold(threshold: Formula, layout: Layout): Cause | undefined {
  if (threshold.op !== "compare") return undefined;
  const { left, right, comparison } = threshold;
  if (left.op !== "stat" || left.owner?.op !== "me" || right.op !== "number") return undefined;
  const stat = layout.stat(left.name);
  const offset = layout.trackCells.get(stat);
  if (offset === undefined || stat.shared || stat.per !== undefined || stat.within !== undefined) return undefined;
  const [low, high] = facesWhere(comparison, right.value)[0]!;
  return { offset, low, high };
}

export function linkCauses(causes: readonly Cause[], layout: Layout): Holds {
  return (machine, creature) => {
    if (creature === NOBODY) return false;
    const row = layout.row(creature);
    for (let at = 0; at < causes.length; at++) {
      const { offset, low, high } = causes[at]!;
      if (machine.within(row + offset, low, high)) return true;
    }
    return false;
  };
}
