import { append, known } from "../util/index.ts";
import type { Feature, Graph, Happening, Hook, Scene, Stat } from "./graph.ts";
import type { Duration, Frequency } from "./steps.ts";
import { indexGraph } from "./lookup.ts";
import { statsUsedBy, unreadTracks } from "./reach-stats.ts";
import { type Reference, referencesOfStep } from "./references.ts";
import { alwaysHeld } from "./roles.ts";
import { stepsIn } from "./walk.ts";

/** What a scene can ever involve. The rest of the ruleset is not linked, and so costs nothing in play. */
export interface Reach {
  features: Feature[];
  happenings: Happening[];
  /** Those of its features' hooks that watch one of its happenings. */
  hooks: { feature: Feature; hook: Hook }[];
  tracks: Stat[];
  /** The stats, tracks and options that its rules read or write, and the tracks that its builds set. */
  stats: Set<string>;
  /** Tracks that are only written, where nobody watches. */
  unread: Set<string>;
  /** Features that a build or a step can give, those of them that can be timed, and creatures that can be summoned. */
  stored: Set<string>;
  timed: Set<string>;
  summoned: Set<string>;
  /** The events by which features are timed. */
  periods: Set<string>;
  /** Counters besides those of its own hooks and happenings. */
  counters: readonly Frequency[];
}

export interface ReachOptions {
  /** Timed features and spent uses that a game in progress brings with it. The features must be among `features`. */
  timers?: readonly ({ feature: string } & Pick<Duration, "event" | "edge">)[];
  counters?: readonly Frequency[];
  /** Features that whoever runs the scene may give by hand. */
  features?: readonly string[];
  /** Tracks that no rule of the scene touches are kept too, so that they can be shown. */
  allTracks?: boolean;
  /** Nobody will be asked to pick an action, so those that no tactic tries are left out. */
  automatic?: boolean;
  /** Nothing but the rules will read the tracks, so those that no rule reads need not be kept up. */
  unwatched?: boolean;
  /** How many cells at the start of the world are for whoever runs the scene. */
  spareCells?: number;
}

export function reachOf(graph: Graph, scene: Scene, wanted: ReachOptions): Reach {
  const { features, happenings, creatures } = indexGraph(graph);
  const reached = new Set<Feature | Happening | Hook>();
  const [stored, timed, summoned, watched] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
  ];
  const periods = new Set(wanted.timers?.map(({ event }) => event));
  const waiting = new Map<string, Hook[]>();
  const waitingSteps: unknown[] = [scene.steps];
  const hasTactics = graph.features.some(({ kind }) => kind === "tactic");
  let picksActions = false;

  function reachHook(hook: Hook): void {
    if (!watched.has(hook.happening)) return append(waiting, hook.happening, hook);
    reached.add(hook);
    waitingSteps.push(hook.steps);
  }

  function reachHappening(happening: Happening): void {
    if (reached.has(happening)) return;
    reached.add(happening);
    waitingSteps.push(happening.steps);
    for (const name of happening.lineage.filter((one) => !watched.has(one))) {
      watched.add(name);
      waiting.get(name)?.forEach(reachHook);
    }
  }

  function reachFeature(feature: Feature): void {
    if (reached.has(feature) || feature.removed) return;
    reached.add(feature);
    for (const gift of feature.gives) reachFeature(known(features.get(gift.feature)));
    for (const hook of feature.hooks) {
      const happening = known(happenings.get(hook.happening));
      if (happening.becoming !== undefined) reachHappening(happening);
      reachHook(hook);
    }
  }

  function store(name: string): void {
    const feature = known(features.get(name), `the feature ${name}`);
    if (!feature.removed) stored.add(name);
    reachFeature(feature);
  }

  function give(name: string, isTimed: boolean): void {
    store(name);
    if (isTimed) timed.add(name);
  }

  function follow({ use, name }: Reference, isTimed: boolean): void {
    if (use === "does") reachHappening(known(happenings.get(name), name));
    else if (use === "picks") picksActions = true;
    else if (use === "gives feature") give(name, isTimed);
    else if (use === "gives kind") {
      for (const feature of graph.features) if (name === "" || feature.kind === name) give(feature.name, isTimed);
    } else if (use === "summons") {
      const { build } = known(creatures.get(name));
      summoned.add(name);
      builds.push(build);
      build.features.forEach(store);
    }
  }

  for (const feature of graph.features) if (alwaysHeld(feature) || feature.threshold) reachFeature(feature);
  const builds = scene.cast.map(({ build }) => build);
  for (const name of [...builds.flatMap((build) => build.features), ...(wanted.features ?? [])]) store(name);
  while (waitingSteps.length > 0) {
    for (const step of stepsIn(waitingSteps.splice(0))) {
      const duration = step.do === "give" ? step.duration : undefined;
      if (duration) periods.add(duration.event);
      for (const reference of referencesOfStep(step)) follow(reference, duration !== undefined);
    }
    const tried =
      wanted.automatic && hasTactics
        ? new Set(
            graph.features.flatMap((one) => (reached.has(one) ? one.tries.map(({ call }) => call.happening) : [])),
          )
        : undefined;
    for (const action of picksActions ? graph.happenings : []) {
      if (tried?.has(action.name) === false) continue;
      if (action.sort === "action" && (action.within === undefined || reached.has(known(features.get(action.within)))))
        reachHappening(action);
    }
  }

  const held = graph.features.filter((one) => reached.has(one));
  const done = graph.happenings.filter((one) => reached.has(one));
  const hooks = held.flatMap((feature) =>
    feature.hooks.filter((hook) => reached.has(hook)).map((hook) => ({ feature, hook })),
  );
  const readers = [
    scene.steps,
    scene.options,
    done,
    hooks.map(({ hook }) => hook),
    held.map(({ threshold, gives, tries }) => [threshold, gives, tries]),
    [...new Set(builds)],
  ];
  const built = builds.flatMap(({ values }) =>
    values.flatMap(({ stat }) => (indexGraph(graph).stats.get(stat)?.role === "track" ? [stat] : [])),
  );
  const stats = statsUsedBy(readers, built, graph, held);
  const unread = wanted.unwatched ? unreadTracks(readers, stats, graph, held) : new Set<string>();
  const tracks = graph.stats.filter(({ name, role }) => role === "track" && (wanted.allTracks || stats.has(name)));
  for (const { feature } of wanted.timers ?? []) timed.add(feature);
  return {
    features: held,
    happenings: done,
    hooks,
    tracks,
    stats,
    unread,
    stored,
    timed,
    summoned,
    periods,
    counters: wanted.counters ?? [],
  };
}
