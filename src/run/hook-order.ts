// There are no priority numbers. A hook that reads a tag, a value, the dice or the target runs after the hooks that
// write it. Hooks that wait for each other, or not at all, go automatic ones first, then as written.
import { componentsOf } from "../graph/components.ts";
import { asksAnything, readsOf, writesOf } from "../graph/effects.ts";
import type { Happening } from "../graph/graph.ts";
import type { HeldHook } from "./site.ts";

export function inHookOrder(unordered: readonly HeldHook[], happening: Happening): HeldHook[] {
  if (unordered.length < 2) return [...unordered];
  const asking = new Map(unordered.map((held) => [held, Number(asksAnything(held.hook))]));
  const hooks = unordered.toSorted(
    (a, b) => asking.get(a)! - asking.get(b)! || a.hook.layer - b.hook.layer || a.hook.span.start - b.hook.span.start,
  );
  // The nodes are the hooks, then the things that they read and write. Each points at what it waits for.
  const waitsFor: number[][] = hooks.map(() => []);
  const things = new Map<string, number>();
  const nodeOf = (thing: string): number => {
    if (!things.has(thing)) things.set(thing, waitsFor.push([]) - 1);
    return things.get(thing)!;
  };
  hooks.forEach(({ hook }, index) => {
    for (const thing of readsOf(hook, happening)) waitsFor[index]!.push(nodeOf(thing));
    for (const thing of writesOf(hook)) waitsFor[nodeOf(thing)]!.push(index);
  });
  const placed = new Set<number>();
  const remaining = componentsOf(waitsFor.length, (node) => waitsFor[node]!).map((nodes) =>
    nodes.toSorted((a, b) => a - b),
  );
  const rank = ([first = 0]: number[]): number => (first < hooks.length ? first : -1);
  remaining.sort((a, b) => rank(a) - rank(b));
  const ordered: HeldHook[] = [];
  while (remaining.length > 0) {
    const ready = remaining.findIndex((nodes) =>
      nodes.every((node) => waitsFor[node]!.every((other) => placed.has(other) || nodes.includes(other))),
    );
    for (const node of remaining.splice(ready, 1)[0]!) {
      placed.add(node);
      if (node < hooks.length) ordered.push(hooks[node]!);
    }
  }
  return ordered;
}
