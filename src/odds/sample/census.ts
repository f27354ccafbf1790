// Estimates how many states a scene has from a few sampled runs, by capture and recapture: if most of the states that
// were met were met only once, many more must have been missed. The estimator is Chao's (1984), and tends to be low.
//
// 1,000 states, of which 900 were met once and 45 twice, suggest about 1,000 + 900 × 899 / (2 × 46), or 9,800.
import type { TraceTree } from "../trace/trace-tree.ts";

export class Census {
  /** By trace tree, then by a hash of the world: how often that state was met. Each tree is estimated by itself. */
  private readonly visits = new Map<TraceTree, Map<number, number>>();

  see(tree: TraceTree, delta: Int32Array, slots: number): void {
    let hash = 0;
    // A slot at its baseline adds nothing, so the hash holds when more cells get slots.
    for (let slot = 0; slot < slots; slot++) {
      const mixed = Math.imul(Math.imul(delta[slot]!, 0x9e3779b1), 2 * slot + 0x85ebca6b);
      hash = (hash + Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d)) | 0;
    }
    const counts = this.visits.get(tree) ?? this.visits.set(tree, new Map()).get(tree)!;
    counts.set(hash, (counts.get(hash) ?? 0) + 1);
  }

  get estimate(): number {
    let states = 0;
    for (const counts of this.visits.values()) {
      const met = [...counts.values()];
      const once = met.filter((times) => times === 1).length;
      const twice = met.filter((times) => times === 2).length;
      states += met.length + (once * (once - 1)) / (2 * (twice + 1));
    }
    return states;
  }
}
