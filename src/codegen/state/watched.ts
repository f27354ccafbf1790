// What the hooks on a change look at. Each creature has a cell for it, which holds the figure that was last seen.
import type { Formula, Happening } from "../../graph/index.ts";
import type { CreatureId, Machine } from "../../vm/index.ts";
import { link } from "../env.ts";
import { evaluateFor, type StatEvaluator } from "./stats.ts";

export const watchedBy = ({ becoming = "", watch }: Happening): Formula =>
  watch?.figure ?? { op: "feature", name: becoming };

/** A creature's figure: a track, or 1 for a feature that it holds. */
export function linkWatched(
  { becoming = "", watch }: Happening,
  stats: StatEvaluator,
): (machine: Machine, creature: CreatureId) => number {
  if (!watch) {
    const id = stats.layout.featureId(becoming);
    return (machine, creature) => Number(stats.holds(id)(machine, creature));
  }
  const figure = link(watch.figure, stats.env);
  return (machine, creature) => evaluateFor(machine, creature, 0, becoming, figure);
}

/** No hook will take the creature's present state for a change. */
export function markAsSeen(machine: Machine, creature: CreatureId, stats: StatEvaluator): void {
  for (const [happening, cell] of stats.layout.watchCells)
    stats.layout.setCell(machine, creature, cell, linkWatched(happening, stats)(machine, creature));
}
