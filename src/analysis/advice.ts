// Advice for the author of an action that no tactic uses.
import { type Graph, type Happening, triedBy } from "../graph/index.ts";

/** Fights are played by the tactics, so an action that none of them tries changes no fight, however strong it is. */
export function untriedActionAdvice(graph: Graph, isRelevant: (action: Happening) => boolean): string | undefined {
  const tried = new Set(triedBy(graph.features));
  const action = graph.happenings.find(
    (one) => one.sort === "action" && !one.removed && !tried.has(one.name) && isRelevant(one),
  );
  return action && tried.size > 0
    ? `No tactic uses ${action.name}. To have it used in fights, add \`try ${action.name}\` to ${action.within ?? "a tactic"}`
    : undefined;
}
