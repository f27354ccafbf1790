// There are no priority numbers. A hook that reads a tag, a value, the dice or the target runs after the hooks that
// write it. Hooks that wait for each other, or not at all, go automatic ones first, then as written.
import { componentsOf } from "../graph/components.ts";
import type { Happening, Hook } from "../graph/graph.ts";
import { formulasIn, stepsIn } from "../graph/walk.ts";
import type { HeldHook } from "./site.ts";

function readsOf(hook: Hook, happening: Happening): Set<string> {
  const reads = new Set<string>(hook.on ? ["target"] : []);
  const unread: unknown[] = [hook];
  while (unread.length > 0) {
    for (const formula of formulasIn(unread.pop())) {
      if (formula.op === "target") reads.add("target");
      if (formula.op !== "part" || formula.of !== undefined || reads.has(`${formula.part} ${formula.name}`)) continue;
      reads.add(`${formula.part} ${formula.name}`);
      if (formula.part === "value") unread.push(happening.values.find(({ name }) => name === formula.name)?.base);
      if (formula.part === "outcome") unread.push(happening.outcomes);
    }
  }
  // Taking a tag away wins over giving it.
  for (const step of stepsIn(hook.steps)) if (step.do === "untag") reads.add(`giving ${step.name}`);
  return reads;
}

function writesOf({ steps }: Hook): string[] {
  return stepsIn(steps).flatMap((step) => {
    if (step.do === "tag") return [`tag ${step.name}`, `giving ${step.name}`];
    if (step.do === "untag") return [`tag ${step.name}`];
    if (step.do === "modify") return [`value ${step.name}`];
    if (step.do === "reroll" || step.do === "explode") return step.rolls.map(({ name }) => `roll ${name}`);
    return step.do === "set target" ? ["target"] : step.do === "set outcome" ? ["outcome outcome"] : [];
  });
}

const asks = ({ hook }: HeldHook): number =>
  Number(stepsIn(hook.steps).some((step) => step.do === "branch" || step.do === "choose"));

export function inHookOrder(unordered: readonly HeldHook[], happening: Happening): HeldHook[] {
  if (unordered.length < 2) return [...unordered];
  const asking = new Map(unordered.map((held) => [held, asks(held)]));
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
