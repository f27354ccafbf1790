// One happening in one circumstance under one ruleset. A ruleset's probes are kept, since the rules beneath a house
// rule are asked the same things at every keystroke.
import type { Ruleset } from "../check/compile.ts";
import { rollScene } from "../check/scenes.ts";
import type { Happening, Scene } from "../graph/graph.ts";
import { indexOf } from "../graph/index-of.ts";
import { RulesError } from "../syntax/diagnostic.ts";
import type { Circumstance } from "./circumstances.ts";
import { partsOf } from "./differences.ts";
import { figuresOf } from "./figures.ts";
import { levelsAssumed, type Role } from "./levels.ts";
import type { Variant } from "./requests.ts";

export interface Probe {
  scene: Scene;
  /** The parts of the rules that it can involve. */
  parts(): object[];
  figures(): ReturnType<typeof figuresOf>;
}

const probes = new WeakMap<Ruleset, Map<string, Probe | undefined>>();

function once<T>(work: () => T): () => T {
  let done: T | undefined;
  return () => (done ??= work());
}

/** What these rules lack of the circumstance is left out. Undefined if it cannot even be said in them. */
export function probe(
  { ruleset, options }: Variant,
  happening: Happening,
  { by, on, holder, level, tags }: Circumstance,
): Probe | undefined {
  const { graph } = ruleset;
  const bracketed = (names: (string | undefined)[]): string =>
    names.flatMap((name) => (name ? [`[${name}]`] : [])).join(", ");
  const ifKnown = (name: string | undefined): string | undefined => {
    const feature = indexOf(graph).features.get(name ?? "");
    return feature?.removed ? undefined : feature?.name;
  };
  const heldBy = (role: string): string | undefined => (holder?.role === role ? ifKnown(holder.feature) : undefined);
  const levels = [
    ...levelsAssumed(happening, graph),
    ...(level && indexOf(graph).stats.has(level.stat) ? [level] : []),
  ];
  const creature = (role: Role, names: (string | undefined)[]): string => {
    const figures = new Map(levels.filter((one) => one.role === role).map(({ stat, value }) => [stat, value]));
    return [bracketed(names), ...[...figures].map(([stat, value]) => `[${stat}] = ${value}`)]
      .filter(Boolean)
      .join(", ");
  };
  const request = {
    what: `[${happening.name}]`,
    options,
    by: creature("actor", [by, heldBy("actor"), ifKnown(happening.within)]),
    on: happening.needsTarget || on !== undefined ? creature("target", [on, heldBy("target")]) : undefined,
    with: bracketed(tags.filter((tag) => graph.tags.includes(tag))),
  };
  const [made, key] = [probes.get(ruleset) ?? new Map<string, Probe | undefined>(), JSON.stringify(request)];
  probes.set(ruleset, made);
  if (made.has(key)) return made.get(key);
  try {
    const { scene } = rollScene(ruleset, request);
    made.set(key, {
      scene,
      parts: once(() => partsOf(graph, scene)),
      figures: once(() => figuresOf(graph, scene, happening)),
    });
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    made.set(key, undefined);
  }
  return made.get(key);
}
