import { append, byName } from "../util/index.ts";
import type { Creature, Feature, Graph, Happening, Stat } from "./graph.ts";

/** A graph's declarations by name and by number. Feature ids count from 1, in the graph's order. */
export interface GraphIndex {
  stats: Map<string, Stat>;
  features: Map<string, Feature>;
  happenings: Map<string, Happening>;
  creatures: Map<string, Creature>;
  featureIds: Map<string, number>;
  /** The ids of the features of each kind. */
  ofKind: Map<string, number[]>;
  /** By feature id, the feature's position among those of its kind, from 0. */
  ordinals: number[];
}

const indexes = new WeakMap<Graph, GraphIndex>();

/** The index is built once for a graph, however many scenes are played on it. */
export function indexGraph(graph: Graph): GraphIndex {
  const cached = indexes.get(graph);
  if (cached) return cached;
  const ofKind = new Map<string, number[]>();
  const ordinals = [0];
  graph.features.forEach(({ kind }, index) => {
    ordinals.push(ofKind.get(kind)?.length ?? 0);
    append(ofKind, kind, index + 1);
  });
  const featureIds = new Map(graph.features.map(({ name }, index) => [name, index + 1]));
  const index = {
    stats: byName(graph.stats),
    features: byName(graph.features),
    happenings: byName(graph.happenings),
    creatures: byName(graph.creatures),
    featureIds,
    ofKind,
    ordinals,
  };
  indexes.set(graph, index);
  return index;
}
