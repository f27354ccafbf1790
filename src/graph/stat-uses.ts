// Which stats and tracks a part of the rules uses, and which tracks are dead stores: written, but never read.
import { append } from "../util/index.ts";
import type { Formula } from "./formulas.ts";
import { type Feature, type Graph, type Happening, OUT } from "./graph.ts";
import { indexGraph } from "./lookup.ts";
import { namesFor, referencesIn, referencesOfHeading } from "./references.ts";
import { isHeldSingly } from "./roles.ts";
import { formulasIn, stepsIn } from "./walk.ts";

const statNamesIn = (part: unknown): string[] =>
  formulasIn(part).flatMap((formula) => (formula.op === "stat" ? [formula.name] : []));

/**
 * Grows `names` to its transitive closure: a stat reads what its declaration and its modifiers read. `extraReads` gives
 * further nodes that count once a name does.
 */
function closeOverReads(
  names: Set<string>,
  graph: Graph,
  features: readonly Feature[],
  extraReads = new Map<string, unknown[]>(),
): Set<string> {
  const { stats } = indexGraph(graph);
  for (const feature of features) for (const modifier of feature.modifiers) append(extraReads, modifier.stat, modifier);
  for (const name of names) for (const next of statNamesIn([stats.get(name), extraReads.get(name)])) names.add(next);
  return names;
}

/** The stats and tracks that these parts read or write, however indirectly. */
export const statsUsedBy = (
  parts: unknown,
  roots: readonly string[],
  graph: Graph,
  features: readonly Feature[],
): Set<string> => closeOverReads(new Set([...roots, ...statNamesIn(parts)]), graph, features);

const cannotFail = (formula: Formula): boolean =>
  formula.op === "stat"
    ? !formula.index && formula.owner?.op !== "stat"
    : ["number", "flag", "text", "none", "feature", "me", "actor", "target", "not"].includes(formula.op);

/** Those of `stats` that are never read, except to be copied into one another. */
export function unreadTracks(
  parts: unknown,
  stats: ReadonlySet<string>,
  graph: Graph,
  features: readonly Feature[],
): Set<string> {
  const writes = stepsIn(parts).filter((step) => step.do === "write");
  // Only a plain copy can be dropped. Any other write might raise an error, which must not be lost.
  const copies = writes.filter(
    ({ operation, track, amount }) => operation === "set" && formulasIn([track, amount]).every(cannotFail),
  );
  const amounts = new Map<string, unknown[]>();
  for (const { track, amount } of copies) append(amounts, track.name, amount);
  const uses = new Map<string, number>();
  for (const name of statNamesIn(parts)) uses.set(name, (uses.get(name) ?? 0) + 1);
  for (const name of statNamesIn(copies)) uses.set(name, uses.get(name)! - 1);
  const read = [...uses].flatMap(([name, count]) => (count > 0 ? [name] : []));
  const needed = closeOverReads(new Set(read), graph, features, amounts);
  return new Set([...stats].filter((name) => !needed.has(name)));
}

/** The features that do nothing, and that are named only to be given or taken. */
export function unreadFeatures(
  parts: unknown,
  stats: ReadonlySet<string>,
  graph: Graph,
  features: readonly Feature[],
  happenings: readonly Happening[],
): string[] {
  const blank = features.filter(
    ({ name, kind, hooks, modifiers, gives, tries }) =>
      name !== OUT && !isHeldSingly(graph, kind) && hooks.length + modifiers.length + gives.length + tries.length === 0,
  );
  const used = [...stats].map((name) => indexGraph(graph).stats.get(name));
  const all = [parts, used, features.flatMap(({ modifiers }) => modifiers)];
  const references = [...referencesIn(all), ...happenings.flatMap(referencesOfHeading)];
  const readings = new Map<string, number>();
  const count = (name: string, times: number): unknown => readings.set(name, (readings.get(name) ?? 0) + times);
  for (const { use, name } of references) if (use === "feature") count(name, 1);
  for (const stat of used) if (stat?.within !== undefined) count(stat.within, 1);
  for (const step of stepsIn(all))
    if ((step.do === "give" || step.do === "take") && step.feature.op === "feature") count(step.feature.name, -1);
  const kinds = namesFor("kind", references);
  return blank.filter(({ name, kind }) => !readings.get(name) && !kinds.has(kind)).map(({ name }) => name);
}
