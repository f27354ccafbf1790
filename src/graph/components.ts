/**
 * The strongly connected components of a graph of `count` nodes (Tarjan's method, without recursion).
 * A component comes after every component that it leads to.
 */
export function componentsOf(count: number, edgesOf: (node: number) => ArrayLike<number>): number[][] {
  const found = new Int32Array(count);
  const low = new Int32Array(count);
  const cursor = new Int32Array(count);
  const closed = new Uint8Array(count);
  const waiting: number[] = [];
  const components: number[][] = [];
  let clock = 0;
  for (let root = 0; root < count; root++) {
    const path = found[root] ? [] : [root];
    for (let node = path.at(-1); node !== undefined; node = path.at(-1)) {
      if (!found[node]) {
        found[node] = low[node] = ++clock;
        waiting.push(node);
      }
      const next = edgesOf(node)[cursor[node]!];
      if (next !== undefined && !found[next]) path.push(next);
      else if (next !== undefined) {
        if (!closed[next]) low[node] = Math.min(low[node]!, low[next]!);
        cursor[node]!++;
      } else {
        path.pop();
        if (low[node] !== found[node]) continue;
        const component = waiting.splice(waiting.lastIndexOf(node));
        for (const member of component) closed[member] = 1;
        components.push(component);
      }
    }
  }
  return components;
}
