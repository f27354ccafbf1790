// A probe is one happening in one circumstance under one ruleset. Probes are cached by ruleset, since the rules beneath
// a house rule are asked the same things at every keystroke.
import { type CreatureParts, type Ruleset, SceneBuilder } from "../../check/index.ts";
import { type Graph, type Happening, indexGraph, type Scene, Slice } from "../../graph/index.ts";
import { RulesError } from "../../syntax/index.ts";
import type { Variant } from "../requests.ts";
import type { Circumstance } from "./circumstances.ts";
import { ALLY, measureRoll } from "./measures.ts";
import { levelsAssumed, type Participant } from "./stat-levels.ts";

export class Probe {
  readonly scene: Scene;
  private readonly graph: Graph;
  private readonly happening: Happening;
  private cachedSlice?: Slice;
  private measured?: { result: ReturnType<typeof measureRoll>; budget: number };

  constructor(graph: Graph, scene: Scene, happening: Happening) {
    this.graph = graph;
    this.scene = scene;
    this.happening = happening;
  }

  /** The slice takes every tag as possible, since the search goes on to try tags. */
  slice(): Slice {
    return (this.cachedSlice ??= new Slice(this.graph, this.scene, { anyTags: true }));
  }

  /** Solves the roll once, and again only if it was too large and the budget has grown. */
  measure(budget: number): ReturnType<typeof measureRoll> {
    if (!this.measured || (this.measured.result === "too large" && budget > this.measured.budget))
      this.measured = { result: measureRoll(this.graph, this.scene, this.happening, budget), budget };
    return this.measured.result;
  }
}

/** A circumstance in the terms of one ruleset. */
interface ProbeParts {
  actor: CreatureParts;
  target?: CreatureParts;
  /** A third creature, on the side of the actor or of the target. */
  ally?: CreatureParts & { of: Participant };
  tags: string[];
}

/** Features, stats and tags that these rules lack are left out. */
function partsOf(
  graph: Graph,
  happening: Happening,
  { by, on, holder, conditions = [], level, tags }: Circumstance,
): ProbeParts {
  const { features, stats } = indexGraph(graph);
  const ifDeclared = (name: string | undefined): string[] => {
    const feature = features.get(name ?? "");
    return feature && !feature.removed ? [feature.name] : [];
  };
  const base = (role: Participant): string[] => [role === "actor" ? by : on].filter((name) => name !== undefined);
  const levels = [...levelsAssumed(happening, graph), ...(level && stats.has(level.stat) ? [level] : [])];
  const creature = (role: Participant, within?: string): CreatureParts => ({
    names: [
      ...base(role),
      ...(holder?.role === role && !holder.ally ? ifDeclared(holder.feature) : []),
      ...conditions.flatMap((one) => (one.role === role ? ifDeclared(one.feature) : [])),
      ...ifDeclared(within),
    ],
    // The level being tried comes last, so it replaces an assumed level of the same stat.
    values: [...new Map(levels.filter((one) => one.role === role).map(({ stat, value }) => [stat, value]))],
  });
  return {
    actor: creature("actor", happening.within),
    target: happening.needsTarget || on !== undefined ? creature("target") : undefined,
    ally: holder?.ally ? { of: holder.role, names: [...base(holder.role), ...ifDeclared(holder.feature)] } : undefined,
    tags: tags.filter((tag) => graph.tags.includes(tag)),
  };
}

function buildProbe({ ruleset, options }: Variant, happening: Happening, parts: ProbeParts): Probe | undefined {
  const { actor, target, ally, tags } = parts;
  try {
    const builder = new SceneBuilder(ruleset, { options });
    const build = ally && builder.buildOf(ally);
    const { scene } = builder.roll(happening, actor, target, tags);
    if (build) scene.cast.push({ name: ALLY, side: scene.cast[ally.of === "actor" ? 0 : 1]!.side, build });
    return new Probe(ruleset.graph, scene, happening);
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}

const probesByRuleset = new WeakMap<Ruleset, Map<string, Probe | undefined>>();

/** Undefined if the circumstance does not pass the checker under these rules. */
export function probe(variant: Variant, happening: Happening, circumstance: Circumstance): Probe | undefined {
  const { ruleset, options } = variant;
  const parts = partsOf(ruleset.graph, happening, circumstance);
  const probes = probesByRuleset.get(ruleset) ?? new Map<string, Probe | undefined>();
  probesByRuleset.set(ruleset, probes);
  const key = JSON.stringify([happening.name, options, parts]);
  if (!probes.has(key)) probes.set(key, buildProbe(variant, happening, parts));
  return probes.get(key);
}
