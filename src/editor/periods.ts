import { type Graph, type Happening, isTurn, type Step, stepsIn } from "../graph/index.ts";

/** An adventure, or an event that brings in foes to fight, is a piece of story and no measure of time. */
const isEpisode = ({ adventure, steps }: Happening): boolean =>
  adventure === true || stepsIn(steps).some((step) => step.do === "encounter");

const cache = new WeakMap<Graph, string[]>();

/**
 * The events that are stretches of time, shortest first. Any event can be used as one, so this goes by what they do:
 * those in which creatures act, and the empty ones that only the GM starts.
 */
export function periodsOf(graph: Graph): string[] {
  const known = cache.get(graph);
  if (known) return known;
  const events = graph.happenings.filter(
    (one) => one.sort === "event" && !one.removed && !one.becoming && !isEpisode(one),
  );
  const acting = new Set(events.filter(isTurn));
  for (const { name } of acting) {
    for (const outer of events)
      if (stepsIn(outer.steps).some((step) => step.do === "call" && step.call.happening === name)) acting.add(outer);
  }
  const steps = stepsIn([graph.happenings, graph.features]);
  const called = new Set(steps.flatMap((step) => (step.do === "call" ? [step.call.happening] : [])));
  const empty = events.filter((one) => one.steps.length === 0 && !called.has(one.name));
  const periods = [...acting, ...empty].map(({ name }) => name);
  cache.set(graph, periods);
  return periods;
}

/** Whether a period is everyone's at once, as a Round is, rather than started for each creature, as a Turn is. */
export function isSharedPeriod(period: string, graph: Graph): boolean {
  const isEachOnesOwn = (step: Step): boolean =>
    step.do === "call" && step.call.happening === period && step.call.actor?.op === "local";
  return periodsOf(graph).includes(period) && !stepsIn(graph.happenings).some(isEachOnesOwn);
}
