// One is Stunned, is an Adventurer, and has a Shield. No game says which of its features is which, so this goes by
// how the rules use them.
import { type Graph, indexGraph, OUT, stepsIn } from "../../graph/index.ts";

export type Bearing = "state" | "identity" | "possession";

const found = new WeakMap<Graph, Map<string, Bearing>>();

function bearingsOf(graph: Graph): Map<string, Bearing> {
  const steps = stepsIn([graph.happenings, graph.features]);
  const passing = new Set(steps.flatMap((step) => (step.do === "give" && step.duration ? [step.kind] : [])));
  const givenByAll = graph.kinds.flatMap((kind) => {
    const [first, ...others] = graph.features.filter((one) => one.kind === kind.name && !one.removed);
    const gifts = others.length > 0 ? (first?.gives.map(({ feature }) => feature) ?? []) : [];
    return (kind.single ? gifts : []).filter((gift) =>
      others.every(({ gives }) => gives.some(({ feature }) => feature === gift)),
    );
  });
  const single = new Set(graph.kinds.filter((kind) => kind.single).map(({ name }) => name));
  const fellows = new Set(givenByAll.map((name) => indexGraph(graph).features.get(name)?.kind));
  const giver = new Set(
    graph.features
      .filter(({ gives }) => gives.some(({ feature }) => givenByAll.includes(feature)))
      .map(({ kind }) => kind),
  );
  const bearing = (name: string, kind: string): Bearing => {
    if (name === OUT || kind === "threshold" || (passing.has(kind) && !name.includes(" "))) return "state";
    const isIdentity = givenByAll.includes(name) || (single.has(kind) && (fellows.has(kind) || giver.has(kind)));
    return isIdentity ? "identity" : "possession";
  };
  return new Map(graph.features.map(({ name, kind }) => [name, bearing(name, kind)]));
}

export function bearingOf(feature: string, graph: Graph): Bearing {
  const bearings = found.get(graph) ?? bearingsOf(graph);
  found.set(graph, bearings);
  return bearings.get(feature) ?? "possession";
}
