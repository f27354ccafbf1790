// The verb for holding a feature: a creature is Stunned (a state), is an Adventurer (an identity), and has a Shield (a
// possession). No game declares which is which, so it is guessed from how the rules use each feature.
import { type Graph, indexGraph, OUT, OWN_KIND, stepsIn } from "../../graph/index.ts";

export type HoldingVerb = "state" | "identity" | "possession";

const cache = new WeakMap<Graph, Map<string, HoldingVerb>>();

function holdingVerbsOf(graph: Graph): Map<string, HoldingVerb> {
  const steps = stepsIn([graph.happenings, graph.features]);
  const temporaryKinds = new Set(steps.flatMap((step) => (step.do === "give" && step.duration ? [step.kind] : [])));
  for (const { kind, lasts } of graph.features) if (lasts) temporaryKinds.add(kind);
  const givenByAll = graph.kinds.flatMap((kind) => {
    const [first, ...others] = graph.features.filter((one) => one.kind === kind.name && !one.removed);
    const gifts = others.length > 0 ? (first?.gives.map(({ feature }) => feature) ?? []) : [];
    return (kind.single ? gifts : []).filter((gift) =>
      others.every(({ gives }) => gives.some(({ feature }) => feature === gift)),
    );
  });
  const single = new Set(graph.kinds.filter((kind) => kind.single).map(({ name }) => name));
  const givenKinds = new Set(givenByAll.map((name) => indexGraph(graph).features.get(name)?.kind));
  const givingKinds = new Set(
    graph.features
      .filter(({ gives }) => gives.some(({ feature }) => givenByAll.includes(feature)))
      .map(({ kind }) => kind),
  );
  const verb = (name: string, kind: string): HoldingVerb => {
    if (name === OUT || kind === "threshold" || (temporaryKinds.has(kind) && !name.includes(" "))) return "state";
    const isIdentity =
      kind === OWN_KIND ||
      givenByAll.includes(name) ||
      (single.has(kind) && (givenKinds.has(kind) || givingKinds.has(kind)));
    return isIdentity ? "identity" : "possession";
  };
  return new Map(graph.features.map(({ name, kind }) => [name, verb(name, kind)]));
}

export function holdingVerbOf(feature: string, graph: Graph): HoldingVerb {
  const verbs = cache.get(graph) ?? holdingVerbsOf(graph);
  cache.set(graph, verbs);
  return verbs.get(feature) ?? "possession";
}
