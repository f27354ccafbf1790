// Whether a feature can matter in a scene at all, told from the rules alone.
import { type Feature, type Formula, type Hook, OUT } from "../graph/graph.ts";
import { indexOf, isHeldSingly } from "../graph/index-of.ts";
import { formulasIn, groupOf, known, stepsIn } from "../graph/walk.ts";
import { type Reach, reachOf } from "../run/reach.ts";
import type { Version } from "./paired.ts";

function canHold(condition: Formula | undefined, tags: ReadonlySet<string>): boolean {
  if (condition?.op === "and") return canHold(condition.left, tags) && canHold(condition.right, tags);
  if (condition?.op === "or") return canHold(condition.left, tags) || canHold(condition.right, tags);
  return condition?.op !== "part" || condition.part !== "tag" || tags.has(condition.name);
}

function tagsIn({ happenings, hooks, features }: Reach): Set<string> {
  const steps = stepsIn([happenings, hooks.map(({ hook }) => hook)]);
  const calls = [
    ...steps.flatMap((step) => (step.do === "call" ? [step.call] : [])),
    ...features.flatMap(({ tries }) => tries.map(({ call }) => call)),
  ];
  return new Set([
    ...happenings.flatMap(({ lineage }) => lineage),
    ...[...happenings, ...calls].flatMap(({ tags }) => tags.map(({ name }) => name)),
    ...steps.flatMap((step) => (step.do === "tag" ? [step.name] : [])),
  ]);
}

/** The scene's cast must hold it. When this says no, it may still turn out to make no difference. */
export function cannotMatter(name: string, { graph, scene }: Version): boolean {
  const reach = reachOf(graph, scene, { automatic: true });
  const { features, stats } = indexOf(graph);
  const tags = tagsIn(reach);
  const live = new Set<Hook>(reach.hooks.map(({ hook }) => hook).filter(({ condition }) => canHold(condition, tags)));
  const used = ({ modifiers }: Feature) => modifiers.filter(({ stat }) => reach.stats.has(stat));
  const read = formulasIn([
    reach.happenings,
    [...live],
    [...reach.stats].map((stat) => stats.get(stat)),
    reach.features.map((one) => [one.threshold, one.gives, one.tries, used(one)]),
  ]);
  const isIdle = (feature: Feature, path: readonly Feature[]): boolean =>
    path.includes(feature) ||
    (feature.name !== OUT &&
      feature.tries.length + used(feature).length === 0 &&
      !feature.hooks.some((hook) => live.has(hook)) &&
      !reach.happenings.some(({ within, becoming }) => within === feature.name || becoming === feature.name) &&
      ![...reach.stats].some((stat) => stats.get(stat)?.within === feature.name) &&
      !read.some(
        (one) =>
          (one.op === "feature" && one.name === feature.name) ||
          (one.op === "held" && one.kind === feature.kind) ||
          (one.op === "over" && one.group.of === "features" && one.group.kind === feature.kind),
      ) &&
      !stepsIn([reach.happenings, [...live]])
        .map(groupOf)
        .some((group) => group?.of === "features" && group.kind === feature.kind) &&
      feature.gives.every((gift) => isIdle(known(features.get(gift.feature)), [...path, feature])));
  const feature = known(features.get(name));
  const replaces = isHeldSingly(graph, feature.kind);
  return !replaces && isIdle(feature, []);
}
