import { append } from "../util/index.ts";
import type { Formula } from "./formulas.ts";
import type { Feature, Graph } from "./graph.ts";
import { indexGraph } from "./lookup.ts";
import { formulasIn, stepsIn } from "./walk.ts";

const namesIn = (part: unknown): string[] => formulasIn(part).flatMap((one) => (one.op === "stat" ? [one.name] : []));

/** `more` holds further parts that count once a name does. */
function withWhatTheyRead(
  names: Set<string>,
  graph: Graph,
  features: readonly Feature[],
  more = new Map<string, unknown[]>(),
): Set<string> {
  const { stats } = indexGraph(graph);
  for (const feature of features) for (const modifier of feature.modifiers) append(more, modifier.stat, modifier);
  for (const name of names) for (const next of namesIn([stats.get(name), more.get(name)])) names.add(next);
  return names;
}

/** The stats and tracks that these parts read or write, however indirectly. */
export const statsUsedBy = (
  parts: unknown,
  given: readonly string[],
  graph: Graph,
  features: readonly Feature[],
): Set<string> => withWhatTheyRead(new Set([...given, ...namesIn(parts)]), graph, features);

const isBare = (formula: Formula): boolean =>
  formula.op === "stat"
    ? !formula.index && formula.owner?.op !== "stat"
    : ["number", "flag", "text", "none", "feature", "me", "actor", "target"].includes(formula.op);

/** Those of `stats` that are read only to work out what to write into others of them. */
export function unreadTracks(
  parts: unknown,
  stats: ReadonlySet<string>,
  graph: Graph,
  features: readonly Feature[],
): Set<string> {
  const writes = stepsIn(parts).filter((step) => step.do === "write");
  // Only a bare copy can never be a fault, which must not be lost.
  const plain = writes.filter(
    ({ operation, track, amount }) => operation === "set" && formulasIn([track, amount]).every(isBare),
  );
  const amounts = new Map<string, unknown[]>();
  for (const { track, amount } of plain) append(amounts, track.name, amount);
  const uses = new Map<string, number>();
  for (const name of namesIn(parts)) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const name of namesIn(plain)) uses.set(name, uses.get(name)! - 1);
  const read = [...uses].flatMap(([name, count]) => (count > 0 ? [name] : []));
  const needed = withWhatTheyRead(new Set(read), graph, features, amounts);
  return new Set([...stats].filter((name) => !needed.has(name)));
}
