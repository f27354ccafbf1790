// The program slice of a rule graph for one scene: everything that the scene's odds can depend on. Two scenes with
// equal slices have equal odds, and a feature outside a slice cannot affect the scene. `compare`, `balance` and `sweep`
// skip work on no other ground, and test/graph/slice.test.ts checks both claims against solving in full.
import type { Timing } from "../../grammar/index.ts";
import { known } from "../util/index.ts";
import type { Formula } from "./formulas.ts";
import { type Feature, type Graph, type Happening, type Hook, OUT, type Scene } from "./graph.ts";
import { inHookOrder } from "./hook-order.ts";
import { indexGraph } from "./lookup.ts";
import { type Reach, reachOf } from "./reach.ts";
import { namesFor, type GraphReference, referencesIn, referencesOfHeading, tagsSetBy } from "./references.ts";
import { isHeldSingly } from "./roles.ts";
import { signatureOf, symmetricDifference } from "./signature.ts";
import { stepsIn } from "./walk.ts";

/**
 * A node of the graph, or a fact about several, such as their order. Parts are compared as a multiset, so a fact names
 * each node by its holder and its signature. A position would stay the same when two nodes change places.
 */
export interface SlicePart {
  signature: string;
  node?: object;
}

const TIMINGS = Object.keys({ before: 0, instead: 0, rolling: 0, after: 0 } satisfies Record<Timing, 0>) as Timing[];

const partOf = (node: object, holder = ""): SlicePart => ({ node, signature: holder + signatureOf(node) });
const fact = (...terms: unknown[]): SlicePart => ({ signature: JSON.stringify(terms) });

/** The id of each counter of uses in a hook or a happening. A signature leaves ids out. */
function countersIn(node: Hook | Happening): string[] {
  const options = stepsIn(node).flatMap((step) => (step.do === "branch" ? step.options : []));
  return [node, ...options].flatMap(({ gate }) => gate.frequency?.id ?? []);
}

/** False only if the condition needs a tag that is not among `tags`. */
function canHold(condition: Formula | undefined, tags: ReadonlySet<string>): boolean {
  if (condition?.op === "and") return canHold(condition.left, tags) && canHold(condition.right, tags);
  if (condition?.op === "or") return canHold(condition.left, tags) || canHold(condition.right, tags);
  return condition?.op !== "part" || condition.part !== "tag" || tags.has(condition.name);
}

export class Slice {
  /** The features for which it can matter who holds them. */
  readonly features: ReadonlySet<string>;
  /** The stats, tracks and options whose values can matter. */
  readonly stats: ReadonlySet<string>;
  private readonly graph: Graph;
  private readonly scene: Scene;
  private readonly reach: Reach;
  private readonly references: GraphReference[];
  private readonly usesTactics: boolean;
  private allParts?: SlicePart[];

  /**
   * With `anyTags`, a hook that waits for a tag counts even if nothing in the scene sets it. With `everyAction`, the
   * actions that no tactic tries count too, as they do in good play.
   */
  constructor(graph: Graph, scene: Scene, { anyTags = false, everyAction = false } = {}) {
    this.graph = graph;
    this.scene = scene;
    // A scripted answer may pick an action that no tactic tries.
    const automatic = !scene.steps.some((step) => step.do === "script answer");
    const reach = (this.reach = reachOf(graph, scene, { automatic, everyAction, unwatched: true }));
    this.stats = new Set([...reach.stats].filter((name) => !reach.unread.has(name)));
    this.usesTactics = this.leavesChoiceToTactics();
    this.references = [
      ...referencesIn([this.featurelessNodes(), reach.features.map((feature) => this.nodesOf(feature))]),
      ...reach.happenings.flatMap(referencesOfHeading),
      ...reach.features.flatMap(({ tries }) => tries.flatMap(({ call }) => tagsSetBy(call))),
    ];
    this.features = this.featuresThatMatter(anyTags);
  }

  /**
   * Whether a tactic may have to pick an action or a target. Only a target from the scene's cast is sure to be there.
   */
  private leavesChoiceToTactics(): boolean {
    const { happenings, hooks } = this.reach;
    return stepsIn([this.scene.steps, happenings, hooks.map(({ hook }) => hook)]).some(
      (step) =>
        step.do === "act" ||
        (step.do === "call" &&
          step.call.target?.op !== "cast" &&
          indexGraph(this.graph).happenings.get(step.call.happening)?.target !== undefined),
    );
  }

  /** The slice's nodes that belong to no feature. */
  private featurelessNodes(): object[] {
    const { stats, creatures } = indexGraph(this.graph);
    const { reach, scene } = this;
    return [
      scene,
      ...reach.happenings,
      ...[...reach.stats].map((name) => known(stats.get(name))),
      ...[...reach.summoned].map((name) => known(creatures.get(name))),
    ];
  }

  private hooksOf(feature: Feature): Hook[] {
    return feature.hooks.length > 0
      ? this.reach.hooks.flatMap((held) => (held.feature === feature ? [held.hook] : []))
      : [];
  }

  /** The feature's modifiers and `try` lines that can apply in this scene. */
  private effectsOf({ modifiers, tries }: Feature): object[] {
    const isReached = (name: string): boolean => this.reach.happenings.some((happening) => happening.name === name);
    return [
      ...modifiers.filter(({ stat }) => this.reach.stats.has(stat)),
      ...(this.usesTactics ? tries.filter(({ call }) => isReached(call.happening)) : []),
    ];
  }

  private nodesOf(feature: Feature): object[] {
    const { threshold, gives } = feature;
    return [...this.hooksOf(feature), ...this.effectsOf(feature), ...(threshold ? [threshold] : []), ...gives];
  }

  private featuresThatMatter(anyTags: boolean): Set<string> {
    const { graph, reach, references } = this;
    const tags = namesFor("sets tag", references);
    const kinds = new Set([...namesFor("kind", references), ...namesFor("gives kind", references)]);
    const declaringFeatures = [...reach.stats].flatMap((name) => indexGraph(graph).stats.get(name)?.within ?? []);
    const hasEffect = (feature: Feature): boolean =>
      this.effectsOf(feature).length > 0 ||
      this.hooksOf(feature).some(({ condition }) => anyTags || canHold(condition, tags));
    const names = new Set([
      OUT,
      ...declaringFeatures,
      ...namesFor("feature", references),
      ...reach.features
        .filter((feature) => kinds.has(feature.kind) || kinds.has("") || hasEffect(feature))
        .map(({ name }) => name),
    ]);
    // What gives a feature that matters, or keeps it from being held, matters too.
    for (const name of names) {
      const { kind } = known(indexGraph(graph).features.get(name));
      const isExclusive = isHeldSingly(graph, kind);
      for (const other of reach.features)
        if ((isExclusive && other.kind === kind) || other.gives.some(({ feature }) => feature === name))
          names.add(other.name);
    }
    return names;
  }

  /** What the hooks' own nodes do not show: the order in which they run, and which of them share a counter of uses. */
  private factsOfHooks(): SlicePart[] {
    const { graph, reach } = this;
    const gated = [...reach.hooks.map(({ hook }) => hook), ...reach.happenings];
    const shared = gated.flatMap(countersIn).filter((id, index, all) => all.indexOf(id) < index);
    const sharing = (node: Hook | Happening): number[] => countersIn(node).map((id) => shared.indexOf(id));
    const labelOf = (node: Hook | Happening, holder = ""): unknown[] => [holder, signatureOf(node), sharing(node)];
    const orders = reach.happenings.flatMap((happening) => {
      const own = reach.hooks.filter(({ hook }) => happening.lineage.includes(hook.happening));
      return (own.length < 2 ? [] : TIMINGS)
        .map((timing) => inHookOrder(own, timing, happening, graph))
        .filter(({ length }) => length > 1)
        .map((ordered) => fact(happening.name, ...ordered.map(({ feature, hook }) => labelOf(hook, feature.name))));
    });
    const isSharer = (node: Hook | Happening): boolean => sharing(node).some((index) => index >= 0);
    const sharers = [
      ...reach.hooks.flatMap(({ feature, hook }) => (isSharer(hook) ? [labelOf(hook, feature.name)] : [])),
      ...reach.happenings.filter(isSharer).map((happening) => labelOf(happening)),
    ];
    return [...orders, ...sharers.map((label) => fact(label))];
  }

  /** Everything in the slice. The first part is the scene. */
  get parts(): SlicePart[] {
    if (this.allParts) return this.allParts;
    const { graph, reach, references } = this;
    const features = reach.features.filter(({ name }) => this.features.has(name));
    const dice = namesFor("die", references);
    const membersOf = (kind: string): string[] =>
      graph.features.filter((feature) => feature.kind === kind && !feature.removed).map(({ name }) => name);
    return (this.allParts = [
      ...[...this.featurelessNodes(), ...graph.dice.filter(({ name }) => dice.has(name))].map((node) => partOf(node)),
      ...features.flatMap((feature) => this.nodesOf(feature).map((node) => partOf(node, feature.name))),
      // Order breaks ties: between two `set`s, two `try` lines, or the options of a choice.
      fact(features.map(({ name, kind }) => [name, kind, isHeldSingly(graph, kind)])),
      ...features.flatMap(({ name, lasts }) => (lasts ? [fact(name, lasts)] : [])),
      ...features.flatMap((feature) =>
        this.effectsOf(feature).length > 1 ? [fact(feature.name, this.effectsOf(feature).map(signatureOf))] : [],
      ),
      fact(
        reach.happenings.map(({ name }) => name),
        this.usesTactics && graph.features.some(({ kind }) => kind === "tactic"),
      ),
      ...[...namesFor("kind", references)].map((kind) => fact(kind, membersOf(kind))),
      ...this.factsOfHooks(),
    ]);
  }

  /** The parts that are graph nodes. */
  get contents(): object[] {
    return this.parts.flatMap(({ node }) => node ?? []);
  }

  /** The parts that only one of the two slices has. With none, the two scenes have the same odds. */
  differences(other: Slice): SlicePart[] {
    return symmetricDifference(this.parts, other.parts, ({ signature }) => signature);
  }
}
