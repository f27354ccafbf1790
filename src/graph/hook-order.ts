// The order in which hooks run. There are no priority numbers: the order is a topological sort of the hooks' data
// dependencies. A hook that reads a tag, a value, the dice or the target runs after the hooks that write it, so `before
// Attack if Fire: ...` runs after `before Attack: tag Fire` wherever each is written. Among hooks that are independent,
// or that form a cycle, those that ask no question go first, and then written order decides.
import type { Timing } from "../../grammar/index.ts";
import { append, componentLists } from "../util/index.ts";
import { asksAnything, readsOf, writesOf } from "./effects.ts";
import type { Graph, Happening, Hook } from "./graph.ts";
import { formulasIn, stepsIn } from "./walk.ts";

const mayPrevent = ({ steps }: Hook): boolean => stepsIn(steps).some((step) => step.do === "prevent");

/** The tracks that a hook spends to change a value, as armour does. */
export function tracksSpentBy(hook: Hook): string[] {
  const steps = stepsIn(hook.steps);
  if (!steps.some((step) => step.do === "modify")) return [];
  return steps.flatMap((step) => (step.do === "write" && step.operation === "subtract" ? [step.track.name] : []));
}

/**
 * Whether a hook spends a track to change a value, and `ban` could prevent the happening whatever that
 * hook did. It then waits for the ban, so that nothing is spent on what never takes place.
 */
function spendsInVain(hook: Hook, ban: Hook, happening: Happening): boolean {
  const spent = tracksSpentBy(hook);
  if (spent.length === 0) return false;
  const read = readsOf(ban, happening);
  return (
    !writesOf(hook).some((resource) => read.has(resource)) &&
    !formulasIn(ban).some((part) => part.op === "stat" && spent.includes(part.name))
  );
}

function sortHooks(unordered: readonly Hook[], happening: Happening): Hook[] {
  const asking = new Map(unordered.map((hook) => [hook, Number(asksAnything(hook))]));
  const hooks = unordered.toSorted(
    (a, b) => asking.get(a)! - asking.get(b)! || a.layer - b.layer || a.span.start - b.span.start,
  );
  // The nodes are the hooks, then the resources. A hook waits for what it reads, and a resource for its writers.
  const waitsFor: number[][] = hooks.map(() => []);
  const resourceNodes = new Map<string, number>();
  const nodeOf = (resource: string): number => {
    if (!resourceNodes.has(resource)) resourceNodes.set(resource, waitsFor.push([]) - 1);
    return resourceNodes.get(resource)!;
  };
  const bans = hooks.filter((hook) => mayPrevent(hook) && !asking.get(hook));
  hooks.forEach((hook, index) => {
    for (const ban of bans) if (spendsInVain(hook, ban, happening)) waitsFor[index]!.push(hooks.indexOf(ban));
    for (const resource of readsOf(hook, happening)) waitsFor[index]!.push(nodeOf(resource));
    for (const resource of writesOf(hook)) waitsFor[nodeOf(resource)]!.push(index);
  });
  const placed = new Set<number>();
  const remaining = componentLists(waitsFor.length, (node) => waitsFor[node]!).map((nodes) =>
    nodes.toSorted((a, b) => a - b),
  );
  const rank = ([first = 0]: number[]): number => (first < hooks.length ? first : -1);
  remaining.sort((a, b) => rank(a) - rank(b));
  const order: Hook[] = [];
  while (remaining.length > 0) {
    const ready = remaining.findIndex((nodes) =>
      nodes.every((node) => waitsFor[node]!.every((other) => placed.has(other) || nodes.includes(other))),
    );
    for (const node of remaining.splice(ready, 1)[0]!) {
      placed.add(node);
      if (node < hooks.length) order.push(hooks[node]!);
    }
  }
  return order;
}

const orderCache = new WeakMap<Graph, { hooks: Map<string, Hook[]>; positions: Map<string, Map<Hook, number>> }>();

/**
 * Sorts the linked hooks of one timing. The order is worked out over every hook in the rules, so that it does not
 * depend on which creatures are present.
 */
export function inHookOrder<Linked extends { hook: Hook }>(
  linked: readonly Linked[],
  timing: Timing,
  happening: Happening,
  graph: Graph,
): Linked[] {
  const ofTiming = linked.filter(({ hook }) => hook.timing === timing);
  if (ofTiming.length < 2) return ofTiming;
  let cached = orderCache.get(graph);
  if (!cached) {
    orderCache.set(graph, (cached = { hooks: new Map(), positions: new Map() }));
    for (const { hooks, removed } of graph.features)
      for (const hook of removed ? [] : hooks) append(cached.hooks, `${hook.timing} ${hook.happening}`, hook);
  }
  const { hooks, positions } = cached;
  const key = `${timing} ${happening.name}`;
  if (!positions.has(key)) {
    const all = happening.lineage.flatMap((name) => hooks.get(`${timing} ${name}`) ?? []);
    positions.set(key, new Map(sortHooks(all, happening).map((hook, position) => [hook, position])));
  }
  return ofTiming.sort((a, b) => positions.get(key)!.get(a.hook)! - positions.get(key)!.get(b.hook)!);
}
