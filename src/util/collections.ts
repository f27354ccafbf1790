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
