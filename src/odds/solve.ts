// The chance of each end of a Markov chain. Chance flows from the start through one strongly connected component at
// a time. Inside one, states are removed in turn, with their paths rerouted, so a cycle is summed rather than followed.
import { componentsOf } from "../graph/components.ts";
import type { Chain } from "./explore.ts";
import type { Weights } from "./weights.ts";

export interface Solution<W, End> {
  chances: Map<End, W>;
  /** The chance of going round for ever. */
  endless?: W;
}

export function solve<W, End>({ edges, ends }: Chain<W, End>, weights: Weights<W>): Solution<W, End> {
  const ENDLESS = -1;
  const one = weights.ratio(1n, 1n);
  const addTo = (sums: Map<number, W>, key: number, weight: W): void =>
    void sums.set(key, sums.has(key) ? weights.add(sums.get(key)!, weight) : weight);
  const successors = edges.map((out) => [...out.keys()]);
  const arrived = new Map([[0, one]]);

  for (const component of componentsOf(edges.length, (state) => successors[state]!).reverse()) {
    const predecessors = new Map(component.map((state) => [state, new Set<number>()]));
    for (const state of component) for (const next of successors[state]!) predecessors.get(next)?.add(state);
    for (const state of component.toReversed()) {
      if (ends.has(state)) continue;
      const out = edges[state]!;
      const staying = out.get(state);
      out.delete(state);
      if (staying !== undefined && out.size === 0) out.set(ENDLESS, one);
      else if (staying !== undefined) {
        const leaving = weights.add(one, weights.multiply(staying, weights.ratio(-1n, 1n)));
        for (const [next, weight] of out) out.set(next, weights.divide(weight, leaving));
      }
      const here = arrived.get(state);
      const from = predecessors.get(state)!;
      predecessors.delete(state);
      if (here !== undefined) for (const [next, weight] of out) addTo(arrived, next, weights.multiply(here, weight));
      for (const earlier of from) {
        const through = predecessors.has(earlier) ? edges[earlier]!.get(state) : undefined;
        if (through === undefined) continue;
        edges[earlier]!.delete(state);
        for (const [next, weight] of out) {
          addTo(edges[earlier]!, next, weights.multiply(through, weight));
          predecessors.get(next)?.add(earlier);
        }
      }
    }
  }
  const chances = new Map(
    [...ends].flatMap(([state, end]) => (arrived.has(state) ? [[end, arrived.get(state)!] as const] : [])),
  );
  return { chances, endless: arrived.get(ENDLESS) };
}
