import { type Graph, type Happening, indexGraph, stepsIn } from "../graph/index.ts";

/** Whether a happening needs its target, or passes it on to one that does. */
export function isAimed(happening: Happening, graph: Graph): boolean {
  const reached = new Set([happening]);
  for (const one of reached) {
    if (one.needsTarget) return true;
    for (const step of stepsIn(one.steps)) {
      const passes = step.do === "call" && step.call.target?.op === "target";
      const inner = passes ? indexGraph(graph).happenings.get(step.call.happening) : undefined;
      if (inner) reached.add(inner);
    }
  }
  return false;
}
