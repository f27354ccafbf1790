// Suggests what to measure after a happening, for a request that measures nothing or the wrong thing.
import { calledIn, type Graph, type Happening, indexGraph, stepsIn } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { quoteName } from "../report.ts";

const MAX_OFFERED = 4;

/**
 * The tracks that the happening and its calls can change, then its outcomes and values, written as `--of` takes them.
 */
export function measuresOf(graph: Graph, happening: Happening): string[] {
  const { happenings, stats } = indexGraph(graph);
  const reached = new Set([happening]);
  for (const { steps } of reached) for (const name of calledIn(steps)) reached.add(happenings.get(name) ?? happening);
  const tracks = stepsIn([...reached]).flatMap((step) => {
    if (step.do !== "write" || step.track.index || stats.get(step.track.name)?.sort !== "number") return [];
    const owner = !step.track.owner
      ? ""
      : step.track.owner.op === "target" && happening.needsTarget
        ? "target's "
        : "actor's ";
    return [owner + quoteName(step.track.name)];
  });
  const values = happening.values.filter(({ sort }) => sort === "number" || sort === "dice");
  return [...new Set([...tracks, ...[...happening.outcomes, ...values].map(({ name }) => quoteName(name))])];
}

export function hintOfMeasures(graph: Graph, happening: Happening): string {
  const offered = measuresOf(graph, happening).slice(0, MAX_OFFERED);
  return offered.length > 0
    ? `Measure ${listed(offered.map((measure) => `\`${measure}\``))}.`
    : "Measure a track that it changes, as in `target's Health`.";
}
