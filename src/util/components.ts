/** The nodes of a graph, component by component. Each component ends where `ends` says. */
export interface Components {
  nodes: Int32Array;
  ends: number[];
}

/**
 * The strongly connected components of a graph (Tarjan's method, without recursion). A component comes after every
 * component that it leads to. The edges of a node are `to[first[node]]` up to the next node's first; -1 is no edge.
 */
export function stronglyConnectedComponents(
  count: number,
  firstEdge: ArrayLike<number>,
  targets: ArrayLike<number>,
): Components {
  const cells = new Int32Array(6 * count);
  const [FOUND, LOW, CURSOR, PATH, WAITING] = [count, 2 * count, 3 * count, 4 * count, 5 * count];
  const ends: number[] = [];
  let [clock, depth, waiting, placed] = [0, 0, 0, 0];
  for (let root = 0; root < count; root++) {
    if (!cells[FOUND + root]) cells[PATH + depth++] = root;
    while (depth > 0) {
      const node = cells[PATH + depth - 1]!;
      if (!cells[FOUND + node]) {
        cells[FOUND + node] = cells[LOW + node] = ++clock;
        cells[CURSOR + node] = firstEdge[node]!;
        cells[WAITING + waiting++] = node;
      }
      let [edge, low] = [cells[CURSOR + node]!, cells[LOW + node]!];
      const last = firstEdge[node + 1]!;
      for (; edge < last && (targets[edge]! < 0 || cells[FOUND + targets[edge]!]); edge++)
        if (targets[edge]! >= 0) low = Math.min(low, cells[LOW + targets[edge]!]!);
      cells[CURSOR + node] = edge;
      cells[LOW + node] = low;
      if (edge < last) {
        cells[PATH + depth++] = targets[edge]!;
        continue;
      }
      depth--;
      if (low !== cells[FOUND + node]) continue;
      do {
        const member = cells[WAITING + --waiting]!;
        cells[placed++] = member;
        // A placed node can lower nobody else.
        cells[LOW + member] = count + 1;
      } while (cells[placed - 1] !== node);
      ends.push(placed);
    }
  }
  return { nodes: cells.subarray(0, count), ends };
}

export function componentLists(count: number, edgesOf: (node: number) => readonly number[]): number[][] {
  const [firstEdge, targets] = [[0], [] as number[]];
  for (let node = 0; node < count; node++) {
    for (const next of edgesOf(node)) targets.push(next);
    firstEdge.push(targets.length);
  }
  const { nodes, ends } = stronglyConnectedComponents(count, firstEdge, targets);
  return ends.map((end, index) => [...nodes.subarray(ends[index - 1] ?? 0, end)].reverse());
}
