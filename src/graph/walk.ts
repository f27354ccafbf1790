import type { Formula, Step } from "./graph.ts";

/** Calls `visit` on every object inside a part of the graph, outermost first. */
function descend(part: unknown, visit: (node: object) => void): void {
  if (typeof part !== "object" || part === null) return;
  if (Array.isArray(part)) {
    for (const item of part) descend(item, visit);
    return;
  }
  visit(part);
  for (const key in part) if (key !== "span") descend((part as Record<string, unknown>)[key], visit);
}

export function formulasIn(part: unknown): Formula[] {
  const found: Formula[] = [];
  descend(part, (node) => {
    if ("op" in node) found.push(node as Formula);
  });
  return found;
}

export function stepsIn(part: unknown): Step[] {
  const found: Step[] = [];
  descend(part, (node) => {
    if ("do" in node) found.push(node as Step);
  });
  return found;
}

export const byName = <T extends { name: string }>(items: readonly T[]): Map<string, T> =>
  new Map(items.map((item) => [item.name, item]));

/** Adds to the list that a map holds for a key. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** For what the checker has already made sure of. */
export function known<T>(value: T | undefined, what = "a part"): T {
  if (value === undefined) throw new Error(`The rule graph lacks ${what}.`);
  return value;
}

/** The parts of `a and b and c`. */
export const conjuncts = (formula: Formula): Formula[] =>
  formula.op === "and" ? [...conjuncts(formula.left), ...conjuncts(formula.right)] : [formula];
