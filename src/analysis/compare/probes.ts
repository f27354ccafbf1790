// One happening in one circumstance under one ruleset. A ruleset's probes are kept, since the rules beneath a house
// rule are asked the same things at every keystroke.
import { rollScene, type Ruleset } from "../../check/index.ts";
import { type Happening, indexGraph, type Scene, Slice } from "../../graph/index.ts";
import { RulesError } from "../../syntax/index.ts";
import type { Variant } from "../requests.ts";
import type { Circumstance } from "./circumstances.ts";
import { ALLY, figuresOf } from "./figures.ts";
import { levelsAssumed, type Participant } from "./levels.ts";

export interface Probe {
  scene: Scene;
  /** With every tag taken as possible, since tags are tried next. */
  slice(): Slice;
  figures(budget: number): ReturnType<typeof figuresOf>;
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
    const feature = indexGraph(graph).features.get(name ?? "");
    return feature?.removed ? undefined : feature?.name;
  };
  const heldBy = (role: string): string | undefined =>
    holder?.role === role && !holder.ally ? ifKnown(holder.feature) : undefined;
  const levels = [
    ...levelsAssumed(happening, graph),
    ...(level && indexGraph(graph).stats.has(level.stat) ? [level] : []),
  ];
  const creature = (role: Participant, names: (string | undefined)[]): string => {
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
  const ally = holder?.ally && {
    index: holder.role === "actor" ? 0 : 1,
    by: bracketed([holder.role === "actor" ? by : on, ifKnown(holder.feature)]),
  };
  const [made, key] = [probes.get(ruleset) ?? new Map<string, Probe | undefined>(), JSON.stringify([request, ally])];
  probes.set(ruleset, made);
  if (made.has(key)) return made.get(key);
  try {
    const { scene } = rollScene(ruleset, request);
    if (ally) {
      const { build } = rollScene(ruleset, { what: "0", by: ally.by }).scene.cast[0]!;
      scene.cast.push({ name: ALLY, side: scene.cast[ally.index]!.side, build });
    }
    let [found, spent]: [ReturnType<typeof figuresOf> | undefined, number] = [undefined, 0];
    made.set(key, {
      scene,
      slice: once(() => new Slice(graph, scene, { anyTags: true })),
      figures(budget) {
        if (!found || (found === "too large" && budget > spent))
          [found, spent] = [figuresOf(graph, scene, happening, budget), budget];
        return found;
      },
    });
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    made.set(key, undefined);
  }
  return made.get(key);
}
