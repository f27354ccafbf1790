// Reachability: what one scene can ever involve. It is a worklist fixed point that starts from the scene's steps and
// its cast's features. A step reaches the happenings that it calls and the features that it gives. A hook is reached
// once both its feature and the happening that it watches are.
import { append, known } from "../util/index.ts";
import type { Feature, Graph, Happening, Hook, Scene, Stat } from "./graph.ts";
import type { Duration, Frequency, StepOf } from "./steps.ts";
import type { Build } from "./formulas.ts";
import { indexGraph } from "./lookup.ts";
import { statsUsedBy, unreadFeatures, unreadTracks } from "./stat-uses.ts";
import { type GraphReference, referencesOfStep } from "./references.ts";
import { alwaysHeld } from "./roles.ts";
import { stepsIn } from "./walk.ts";

/** The part of a ruleset that a scene can involve. The rest is not linked, and so costs nothing in play. */
export interface Reach {
  features: Feature[];
  happenings: Happening[];
  /** The hooks of `features` that watch one of `happenings`. */
  hooks: { feature: Feature; hook: Hook }[];
  tracks: Stat[];
  /** The stats, tracks and options that the reached rules read or write, and the tracks that the builds set. */
  stats: Set<string>;
  /** With `unwatched`: the tracks and features that no rule reads, and that play need not keep up. */
  unread: Set<string>;
  /** The features that a build or a step can give, so that the state must store who holds them. */
  stored: Set<string>;
  /** The features that can be given for a duration. */
  timed: Set<string>;
  /** The timed features that can be given for as long as a condition holds. */
  conditional: Set<string>;
  /** The creatures that can be summoned. */
  summoned: Set<string>;
  /** The steps that summon. Some bring a build of their own. */
  summons: StepOf<"summon">[];
  /** The events in which durations are measured. */
  periods: Set<string>;
  /** Counters of uses to keep, besides those of the reached hooks and happenings. */
  counters: readonly Frequency[];
}

export interface ReachOptions {
  /** Timed features and spent uses that a game in progress brings with it. The features must be among `features`. */
  timers?: readonly ({ feature: string } & Pick<Duration, "event" | "edge" | "while">)[];
  counters?: readonly Frequency[];
  /** Features that whoever runs the scene may give by hand. */
  features?: readonly string[];
  /** Tracks that no rule of the scene touches are kept too, so that they can be shown. */
  allTracks?: boolean;
  /** Nobody will be asked to pick an action, so those that no tactic tries are left out. */
  automatic?: boolean;
  /** With `automatic`: a solver will pick actions, so all that need no permission are kept too. */
  everyAction?: boolean;
  /** Nothing but the rules will read the tracks, so those that no rule reads need not be kept up. */
  unwatched?: boolean;
  /** How many cells at the start of the world are for whoever runs the scene. */
  spareCells?: number;
}

export function reachOf(graph: Graph, scene: Scene, options: ReachOptions): Reach {
  const { features, happenings, creatures } = indexGraph(graph);
  const reached = new Set<Feature | Happening | Hook>();
  const stored = new Set<string>();
  const timed = new Set<string>();
  const summoned = new Set<string>();
  const watched = new Set<string>();
  const periods = new Set(options.timers?.map(({ event }) => event));
  const deferredHooks = new Map<string, Hook[]>();
  const worklist: unknown[] = [scene.steps];
  const hasTactics = graph.features.some(({ kind }) => kind === "tactic");
  const conditional = new Set<string>();
  const summons: StepOf<"summon">[] = [];
  let picksActions = false;

  function reachHook(hook: Hook): void {
    if (!watched.has(hook.happening)) return append(deferredHooks, hook.happening, hook);
    reached.add(hook);
    worklist.push(hook.steps);
  }

  function reachHappening(happening: Happening): void {
    if (reached.has(happening)) return;
    reached.add(happening);
    worklist.push(happening.steps);
    for (const name of happening.lineage.filter((ancestor) => !watched.has(ancestor))) {
      watched.add(name);
      deferredHooks.get(name)?.forEach(reachHook);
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
    if (feature.lasts) timed.add(name);
    if (feature.lasts) periods.add(feature.lasts.event);
    reachFeature(feature);
  }

  function give(name: string, isTimed: boolean): void {
    store(name);
    if (isTimed) timed.add(name);
  }

  function follow({ use, name }: GraphReference, isTimed: boolean): void {
    if (use === "does") reachHappening(known(happenings.get(name), name));
    else if (use === "picks") picksActions = true;
    else if (use === "gives feature") give(name, isTimed);
    else if (use === "gives kind") {
      for (const feature of graph.features) if (name === "" || feature.kind === name) give(feature.name, isTimed);
    } else if (use === "summons") {
      summoned.add(name);
      join(known(creatures.get(name)).build);
    }
  }

  function join(build: Build): void {
    builds.push(build);
    build.features.forEach(store);
  }

  for (const feature of graph.features) if (alwaysHeld(feature) || feature.threshold) reachFeature(feature);
  const builds = scene.cast.map(({ build }) => build);
  for (const name of [...builds.flatMap((build) => build.features), ...(options.features ?? [])]) store(name);
  while (worklist.length > 0) {
    for (const step of stepsIn(worklist.splice(0))) {
      const duration = step.do === "give" ? step.duration : undefined;
      if (duration) periods.add(duration.event);
      if (step.do === "give" && duration?.while)
        for (const { name, kind } of graph.features)
          if (step.feature.op === "feature" ? name === step.feature.name : ["", kind].includes(step.kind))
            conditional.add(name);
      if (step.do === "summon") summons.push(step);
      if (step.do === "summon" && step.build) join(step.build);
      for (const reference of referencesOfStep(step)) follow(reference, duration !== undefined);
    }
    const tried =
      options.automatic && hasTactics
        ? new Set(
            graph.features.flatMap((feature) =>
              reached.has(feature) ? feature.tries.map(({ call }) => call.happening) : [],
            ),
          )
        : undefined;
    for (const action of picksActions ? graph.happenings : []) {
      if (tried?.has(action.name) === false && (!options.everyAction || action.needsPermission)) continue;
      if (action.sort === "action" && (action.within === undefined || reached.has(known(features.get(action.within)))))
        reachHappening(action);
    }
  }

  const reachedFeatures = graph.features.filter((feature) => reached.has(feature));
  const reachedHappenings = graph.happenings.filter((happening) => reached.has(happening));
  const hooks = reachedFeatures.flatMap((feature) =>
    feature.hooks.filter((hook) => reached.has(hook)).map((hook) => ({ feature, hook })),
  );
  const readers = [
    scene.steps,
    scene.options,
    reachedHappenings,
    hooks.map(({ hook }) => hook),
    reachedFeatures.map(({ threshold, gives, tries }) => [threshold, gives, tries]),
    [...new Set(builds)],
  ];
  const presetTracks = builds.flatMap(({ values }) =>
    values.flatMap(({ stat }) => (indexGraph(graph).stats.get(stat)?.role === "track" ? [stat] : [])),
  );
  const stats = statsUsedBy(readers, presetTracks, graph, reachedFeatures);
  const unread = new Set(
    options.unwatched
      ? [
          ...unreadTracks(readers, stats, graph, reachedFeatures),
          ...unreadFeatures(readers, stats, graph, reachedFeatures, reachedHappenings),
        ]
      : [],
  );
  const tracks = graph.stats.filter(({ name, role }) => role === "track" && (options.allTracks || stats.has(name)));
  for (const timer of options.timers ?? []) {
    timed.add(timer.feature);
    if (timer.while) conditional.add(timer.feature);
  }
  return {
    features: reachedFeatures,
    happenings: reachedHappenings,
    hooks,
    tracks,
    stats,
    unread,
    stored,
    timed,
    conditional,
    summoned,
    summons,
    periods,
    counters: options.counters ?? [],
  };
}
