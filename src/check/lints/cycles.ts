// Reports cycles among stats and derived features. Both are worked out whenever they are read, so one that depends on
// itself has no value.
import type { Span } from "../../../grammar/index.ts";
import { type Formula, formulasIn, type Graph, OUT } from "../../graph/index.ts";
import { append, byName, LIMITS } from "../../util/index.ts";
import type { Report } from "../report.ts";

/** For each stat and feature, those that it reads. A cycle through an indexed stat is caught in play instead. */
function dependencies({ stats, features }: Graph): Map<string, string[]> {
  const indexed = new Set(stats.filter(({ per }) => per !== undefined).map(({ name }) => name));
  const namesRead = (formula: Formula): string[] => {
    if (formula.op === "stat") return indexed.has(formula.name) ? [] : [formula.name];
    if (formula.op === "holds" && formula.feature.op === "feature") return [formula.feature.name];
    return formula.op === "over" && formula.group.of === "creatures" && !formula.group.evenIfOut ? [OUT] : [];
  };
  const needs = new Map<string, string[]>();
  const add = (name: string, part: unknown, also?: string): void => {
    for (const needed of [...formulasIn(part).flatMap(namesRead), ...(also === undefined ? [] : [also])])
      append(needs, name, needed);
  };
  for (const { name, role, base, within } of stats) add(name, role === "track" ? undefined : base, within);
  for (const { name, threshold, gives, modifiers } of features) {
    add(name, threshold);
    for (const { feature, condition } of gives) add(feature, condition, name);
    for (const modifier of modifiers) add(modifier.stat, modifier, name);
  }
  return needs;
}

export function checkCycles(graph: Graph, report: Report): void {
  const needs = dependencies(graph);
  const declared = byName<{ name: string; span: Span }>([...graph.stats, ...graph.features]);
  const depths = new Map<string, number>();
  const path: string[] = [];
  const visit = (name: string): number => {
    const cachedDepth = depths.get(name);
    if (cachedDepth !== undefined) return cachedDepth;
    if (path.includes(name)) {
      const cycle = path.slice(path.indexOf(name));
      const at = declared.get(cycle.find((member) => member !== OUT) ?? name)?.span;
      report.error(
        at,
        "circle",
        `${name} depends on itself: ${[...cycle, name].join(" needs ")}.`,
        "Break the circle, for instance by storing one of them in a track.",
      );
      return 0;
    }
    path.push(name);
    let depth = path.length > LIMITS.nesting ? Infinity : 0;
    if (depth === 0) for (const needed of needs.get(name) ?? []) depth = Math.max(depth, visit(needed) + 1);
    path.pop();
    if (depth > LIMITS.nesting) {
      report.error(
        declared.get(name)?.span,
        "limit-nesting",
        `${name} is in a chain of formulas longer than the limit of ${LIMITS.nesting}.`,
        "Shorten the chain.",
      );
      depth = -Infinity;
    }
    depths.set(name, depth);
    return depth;
  };
  for (const name of needs.keys()) visit(name);
}
