/** `nodes` lists every node, component by component. Component `i` stops just before the index `ends[i]`. */
export interface Components {
  nodes: Int32Array;
  ends: number[];
  /** By node: its place in depth-first postorder. */
  finished: Int32Array;
}

/**
 * Tarjan's algorithm, without recursion. Components come in reverse topological order: each after every component that
 * it leads to. The edges of node `n` are the `targets` from index `firstEdge[n]` to just before `firstEdge[n + 1]`.
 * A target of -1 is no edge.
 */
export function stronglyConnectedComponents(
  count: number,
  firstEdge: ArrayLike<number>,
  targets: ArrayLike<number>,
): Components {
  // Six arrays share one allocation: the result, then each node's discovery time, low link and next edge, then the
  // depth-first path and the stack of nodes that have no component yet.
  const cells = new Int32Array(6 * count);
  const FOUND = count;
  const LOW = 2 * count;
  const CURSOR = 3 * count;
  const PATH = 4 * count;
  const WAITING = 5 * count;
  const ends: number[] = [];
  let clock = 0;
  let depth = 0;
  let waiting = 0;
  let placed = 0;
  let finishedCount = 0;
  for (let root = 0; root < count; root++) {
    if (!cells[FOUND + root]) cells[PATH + depth++] = root;
    while (depth > 0) {
      const node = cells[PATH + depth - 1]!;
      if (!cells[FOUND + node]) {
        cells[FOUND + node] = cells[LOW + node] = ++clock;
        cells[CURSOR + node] = firstEdge[node]!;
        cells[WAITING + waiting++] = node;
      }
      let edge = cells[CURSOR + node]!;
      let low = cells[LOW + node]!;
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
      // The node needs its cursor no more.
      cells[CURSOR + node] = finishedCount++;
      if (low !== cells[FOUND + node]) continue;
      do {
        const member = cells[WAITING + --waiting]!;
        cells[placed++] = member;
        // A node that has its component must not lower another node's low link.
        cells[LOW + member] = count + 1;
      } while (cells[placed - 1] !== node);
      ends.push(placed);
    }
  }
  return { nodes: cells.subarray(0, count), ends, finished: cells.subarray(CURSOR, PATH) };
}

/** The same components, for a small graph that is given as adjacency lists. */
export function componentLists(count: number, edgesOf: (node: number) => readonly number[]): number[][] {
  const firstEdge = [0];
  const targets: number[] = [];
  for (let node = 0; node < count; node++) {
    for (const next of edgesOf(node)) targets.push(next);
    firstEdge.push(targets.length);
  }
  const { nodes, ends } = stronglyConnectedComponents(count, firstEdge, targets);
  return ends.map((end, index) => [...nodes.subarray(ends[index - 1] ?? 0, end)].reverse());
}
