import { DEFAULT_TACTIC, type Feature, type Graph, type Happening, type Scene } from "../graph/graph.ts";
import { byName, known, stepsIn } from "../graph/walk.ts";

/** What a scene can ever involve. The rest of the ruleset is not linked, and so costs nothing in play. */
export interface Reach {
  features: Feature[];
  happenings: Happening[];
  /** Features that a build or a step can give, those of them that can be timed, and creatures that can be summoned. */
  stored: Set<string>;
  timed: Set<string>;
  summoned: Set<string>;
}

export const alwaysHeld = ({ kind, name }: Feature): boolean =>
  kind === "rule" || (kind === "tactic" && name === DEFAULT_TACTIC);

export function reachOf(graph: Graph, scene: Scene, alsoHeld: readonly string[] = []): Reach {
  const [features, happenings, creatures] = [byName(graph.features), byName(graph.happenings), byName(graph.creatures)];
  const reached = new Set<Feature | Happening>();
  const [stored, timed, summoned] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const unread: unknown[] = [scene.steps];
  let picksActions = false;

  function reachHappening(happening: Happening): void {
    if (!reached.has(happening)) unread.push(happening.steps);
    reached.add(happening);
  }

  function reachFeature(feature: Feature): void {
    if (reached.has(feature) || feature.removed) return;
    reached.add(feature);
    unread.push(feature.hooks);
    for (const gift of feature.gives) reachFeature(known(features.get(gift.feature)));
    for (const hook of feature.hooks)
      if (happenings.get(hook.happening)?.becoming !== undefined) reachHappening(known(happenings.get(hook.happening)));
  }

  function store(name: string): void {
    const feature = known(features.get(name), `the feature ${name}`);
    if (!feature.removed) stored.add(name);
    reachFeature(feature);
  }

  for (const feature of graph.features) if (alwaysHeld(feature) || feature.threshold) reachFeature(feature);
  for (const name of [...scene.cast.flatMap(({ build }) => build.features), ...alsoHeld]) store(name);
  while (unread.length > 0) {
    for (const step of stepsIn(unread.splice(0))) {
      if (step.do === "call") reachHappening(known(happenings.get(step.call.happening), step.call.happening));
      if (step.do === "act") picksActions = true;
      if (step.do === "summon")
        for (const name of (summoned.add(step.creature), known(creatures.get(step.creature)).build.features))
          store(name);
      if (step.do !== "give") continue;
      const given =
        step.feature.op === "feature"
          ? [step.feature.name]
          : graph.features.filter(({ kind }) => step.kind === "" || kind === step.kind).map(({ name }) => name);
      for (const name of given) {
        store(name);
        if (step.duration) timed.add(name);
      }
    }
    for (const action of picksActions ? graph.happenings : []) {
      if (action.sort === "action" && (action.within === undefined || reached.has(known(features.get(action.within)))))
        reachHappening(action);
    }
  }
  return {
    features: graph.features.filter((one) => reached.has(one)),
    happenings: graph.happenings.filter((one) => reached.has(one)),
    stored,
    timed,
    summoned,
  };
}
