// There are no priority numbers. A hook that reads a tag, a value, the dice or the target runs after the hooks that
// write it. Hooks that wait for each other, or not at all, go automatic ones first, then as written.
import type { Timing } from "../../grammar/index.ts";
import { append, componentsOf } from "../util/index.ts";
import { asksAnything, readsOf, writesOf } from "./effects.ts";
import type { Graph, Happening, Hook } from "./graph.ts";

function ordered(unordered: readonly Hook[], happening: Happening): Hook[] {
  const asking = new Map(unordered.map((hook) => [hook, Number(asksAnything(hook))]));
  const hooks = unordered.toSorted(
    (a, b) => asking.get(a)! - asking.get(b)! || a.layer - b.layer || a.span.start - b.span.start,
  );
  // The nodes are the hooks, then the things that they read and write. Each points at what it waits for.
  const waitsFor: number[][] = hooks.map(() => []);
  const things = new Map<string, number>();
  const nodeOf = (thing: string): number => {
    if (!things.has(thing)) things.set(thing, waitsFor.push([]) - 1);
    return things.get(thing)!;
  };
  hooks.forEach((hook, index) => {
    for (const thing of readsOf(hook, happening)) waitsFor[index]!.push(nodeOf(thing));
    for (const thing of writesOf(hook)) waitsFor[nodeOf(thing)]!.push(index);
  });
  const placed = new Set<number>();
  const remaining = componentsOf(waitsFor.length, (node) => waitsFor[node]!).map((nodes) =>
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

const orders = new WeakMap<Graph, { hooks: Map<string, Hook[]>; places: Map<string, Map<Hook, number>> }>();

/** The order is that of all the rules' hooks, so that it is the same whoever is present and whatever is linked. */
export function inHookOrder<Held extends { hook: Hook }>(
  linked: readonly Held[],
  timing: Timing,
  happening: Happening,
  graph: Graph,
): Held[] {
  const wanted = linked.filter(({ hook }) => hook.timing === timing);
  if (wanted.length < 2) return wanted;
  let made = orders.get(graph);
  if (!made) {
    orders.set(graph, (made = { hooks: new Map(), places: new Map() }));
    for (const { hooks, removed } of graph.features)
      for (const hook of removed ? [] : hooks) append(made.hooks, `${hook.timing} ${hook.happening}`, hook);
  }
  const { hooks, places } = made;
  const key = `${timing} ${happening.name}`;
  if (!places.has(key)) {
    const all = happening.lineage.flatMap((name) => hooks.get(`${timing} ${name}`) ?? []);
    places.set(key, new Map(ordered(all, happening).map((hook, place) => [hook, place])));
  }
  return wanted.sort((a, b) => places.get(key)!.get(a.hook)! - places.get(key)!.get(b.hook)!);
}
