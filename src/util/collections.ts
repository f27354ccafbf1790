export const byName = <T extends { name: string }>(items: readonly T[]): Map<string, T> =>
  new Map(items.map((item) => [item.name, item]));

/** Adds an item to the list that a map holds for a key, and creates the list if there is none. */
export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** Remembers the answer for each object, for as long as that object lives. Neither may be changed afterwards. */
export function memoised<Key extends object, Answer>(work: (key: Key) => Answer): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    if (!answers.has(key)) answers.set(key, work(key));
    return answers.get(key)!;
  };
}

/** Asserts that a look-up succeeded, where the checker guarantees it. A failure is a bug, not a user's error. */
export function known<T>(value: T | undefined, what = "a part"): T {
  if (value === undefined) throw new Error(`The rule graph lacks ${what}.`);
  return value;
}
