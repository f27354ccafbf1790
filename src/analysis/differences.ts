// Tells what differs between two rule graphs, wherever in their files things stand.
import type { Creature, Feature, Graph, Hook, Scene } from "../graph/graph.ts";
import { indexOf } from "../graph/index-of.ts";
import { stepsIn } from "../graph/walk.ts";
import { alwaysHeld, reachOf } from "../run/reach.ts";

const IGNORED = new Set(["span", "text", "layer", "id", "limits"]);
const signatures = new WeakMap<object, string>();

/** Parts with the same signature mean the same. Locals are numbered as they are checked, so numbers are left out. */
export function signatureOf(part: object): string {
  let signature = signatures.get(part);
  if (signature !== undefined) return signature;
  signature = JSON.stringify(part, (key, value: unknown) => (IGNORED.has(key) ? undefined : value)).replace(
    /#\d+"/g,
    '"',
  );
  signatures.set(part, signature);
  return signature;
}

const outlines = new WeakMap<Feature, { lasting: object[]; tactic: object[] }>();

function outlineOf(feature: Feature) {
  const { name, threshold, gives, tries } = feature;
  const outline = outlines.get(feature) ?? {
    lasting: threshold || gives.length > 0 ? [{ name, threshold, gives }] : [],
    tactic: tries.length > 0 ? [{ name, tries }] : [],
  };
  outlines.set(feature, outline);
  return outline;
}

/** Every part of the rules that a scene can involve. */
export function partsOf(graph: Graph, scene: Scene): object[] {
  const { features, happenings, hooks, stats } = reachOf(graph, scene, { automatic: true });
  // Tactics matter only where an action or a target is left to them.
  const picks = stepsIn([scene.steps, happenings, hooks.map(({ hook }) => hook)]).some(
    (step) =>
      step.do === "act" ||
      (step.do === "call" &&
        step.call.actor &&
        !step.call.target &&
        indexOf(graph).happenings.get(step.call.happening)?.sort === "action"),
  );
  return [
    scene,
    ...happenings,
    ...hooks.map(({ hook }) => hook),
    ...[...stats].flatMap((name) => indexOf(graph).stats.get(name) ?? []),
    ...features.map(outlineOf).flatMap(({ lasting, tactic }) => (picks ? [...lasting, ...tactic] : lasting)),
    ...features.flatMap(({ modifiers }) => modifiers.filter(({ stat }) => stats.has(stat))),
  ];
}

/** The parts that are on one side only. */
export function unmatched<Part extends object>(before: readonly Part[], after: readonly Part[]): Part[] {
  const surplus = new Map<string, number>();
  for (const [parts, sign] of [
    [before, 1],
    [after, -1],
  ] as const)
    for (const signature of parts.map(signatureOf)) surplus.set(signature, (surplus.get(signature) ?? 0) + sign);
  return [...before, ...after].filter((part) => surplus.get(signatureOf(part)) !== 0);
}

export const unmatchedHooks = (before: Graph, after: Graph): Hook[] =>
  unmatched(
    before.features.flatMap(({ hooks }) => hooks),
    after.features.flatMap(({ hooks }) => hooks),
  );

/** Those that both have, as they are afterwards. */
export const changedCreatures = (before: Graph, after: Graph): Creature[] =>
  [...new Set(unmatched(before.creatures, after.creatures).map(({ name }) => name))]
    .filter((name) => indexOf(before).creatures.has(name))
    .flatMap((name) => indexOf(after).creatures.get(name) ?? []);

/** A creature can be given it. */
export const canBeGiven = (feature: Feature): boolean => !feature.removed && !alwaysHeld(feature) && !feature.threshold;

/** Such as `trait Bully`. */
export function namesIn({ features, happenings, stats, creatures, encounters }: Graph): string[] {
  return [
    ...features.filter(({ removed }) => !removed).map(({ kind, name }) => `${kind} ${name}`),
    ...happenings.filter(({ removed, becoming }) => !removed && !becoming).map(({ sort, name }) => `${sort} ${name}`),
    ...stats.map(({ role, name }) => `${role} ${name}`),
    ...creatures.map(({ name }) => `creature ${name}`),
    ...encounters.map(({ name }) => `encounter ${name}`),
  ];
}

/** Those that a creature is built with, as against conditions and the like, which the rules give. */
export function pickedByPlayers(features: readonly Feature[], graph: Graph): Feature[] {
  const given = new Set([
    ...graph.features.flatMap(({ gives }) => gives.map(({ feature }) => feature)),
    ...stepsIn([graph.features, graph.happenings.filter(({ sort }) => sort !== "table")]).flatMap((step) =>
      step.do === "give" && step.feature.op === "feature" ? [step.feature.name] : [],
    ),
  ]);
  return features.filter((one) => canBeGiven(one) && !given.has(one.name));
}
