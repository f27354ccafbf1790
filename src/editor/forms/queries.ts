// Queries of the rule graph that fill a form's blanks. None knows a game's names: each goes by what the rules do.
import type { Timing } from "../../../grammar/index.ts";
import { quoteName } from "../../check/index.ts";
import {
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Happening,
  indexGraph,
  ROUND_TRACK,
  type Stat,
  type Step,
  stepsIn,
  type Value,
} from "../../graph/index.ts";
import { capitalised, pluralOf } from "../english/voice.ts";
import { type Blank, choiceBlank, nameOption, type BlankOption } from "./phrase.ts";

/** When a hook runs. A feature is watched as it is gained (`after`), or as it is `lost`. */
export type Moment = Timing | "lost";

/** A stable sort, highest score first. */
export const sortedByScore = <T>(all: readonly T[], score: (one: T) => number): T[] =>
  all
    .map((one) => ({ one, score: score(one) }))
    .sort((a, b) => b.score - a.score)
    .map(({ one }) => one);

export const featuresOf = ({ features }: Graph, kind: string): Feature[] =>
  features.filter((one) => one.kind === kind && !one.removed);

export const happeningsOf = ({ happenings }: Graph): Happening[] =>
  happenings.filter((one) => !one.removed && one.becoming === undefined);

/** The kinds that the rules give for a while, such as conditions. */
export const temporaryKinds = ({ happenings, features }: Graph): Set<string> =>
  new Set(stepsIn([happenings, features]).flatMap((step) => (step.do === "give" && step.duration ? [step.kind] : [])));

/** Features by kind, with `first` kinds first. A threshold can be asked about, but not given. */
export function featureOptions(graph: Graph, first: ReadonlySet<string>, withThresholds = false): BlankOption[] {
  const rated = new Set(graph.stats.flatMap(({ rates, per }) => (rates ? [per] : [])));
  const kinds = [...graph.kinds.map(({ name }) => name), ...(withThresholds ? ["threshold"] : [])];
  return sortedByScore(kinds, (kind) => Number(first.has(kind)))
    .filter((kind) => !rated.has(kind))
    .flatMap((kind) => {
      const group = capitalised(pluralOf(kind));
      return featuresOf(graph, kind).map(({ name }) => nameOption(name, group));
    });
}

/** The options that a creature's number stat gives: `Speed`, a rated `Armor`, or `Resistance for Fire`. */
export function statOptions(graph: Graph, stat: Stat): BlankOption[] {
  const { name, per, rates, data, sort, shared, within } = stat;
  if (sort !== "number" || shared === "all" || within !== undefined || data.length > 0) return [];
  if (per === undefined) return [nameOption(name)];
  return featuresOf(graph, per).map((index) =>
    rates
      ? nameOption(index.name)
      : { label: `${name} for ${index.name}`, source: `${quoteName(name)} for ${quoteName(index.name)}` },
  );
}

/**
 * A happening, and every happening that its steps lead to. `withHooks` adds those that a hook with no limit on its uses
 * starts at once.
 */
export function reachableFrom(start: Happening, graph: Graph, withHooks = false): Set<Happening> {
  const hooks = withHooks ? graph.features.flatMap((one) => (one.removed ? [] : one.hooks)) : [];
  const reached = new Set([start]);
  for (const one of reached) {
    const hooked = hooks.filter(({ happening, gate }) => one.lineage.includes(happening) && !gate.frequency);
    const atOnce = stepsIn(hooked).filter((step) => step.do === "call" && !step.queued);
    for (const step of [...stepsIn(one.steps), ...atOnce]) {
      const inner = step.do === "call" ? indexGraph(graph).happenings.get(step.call.happening) : undefined;
      if (inner) reached.add(inner);
    }
  }
  return reached;
}

/** Events that do nothing but move a track of their target by their one value: harm, and healing. */
export function trackEvents(graph: Graph, operation: "add" | "subtract"): Happening[] {
  const moves = ({ steps }: Happening): boolean =>
    steps.some((step) => step.do === "write" && step.operation === operation && step.track.owner?.op === "target");
  return happeningsOf(graph).filter((one) => one.sort === "event" && one.values.length === 1 && moves(one));
}

/** The names of the tracks that harm lowers. */
export const harmedTracksOf = (graph: Graph): string[] =>
  stepsIn(trackEvents(graph, "subtract")).flatMap((step) => (step.do === "write" ? [step.track.name] : []));

/** Every track, with those that harm lowers first. */
export function tracksOf(graph: Graph): Stat[] {
  const harmed = harmedTracksOf(graph);
  return sortedByScore(
    graph.stats.filter(({ name, role }) => role === "track" && name !== ROUND_TRACK),
    ({ name }) => Number(harmed.includes(name)),
  );
}

/** The happenings that inherit the tags of `origin`, directly or through others, because its steps start them. */
export function tagHeirsOf(origin: Happening, graph: Graph): Set<Happening> {
  const passesOn = (one: Happening): Happening[] =>
    stepsIn(one.steps).flatMap((step) =>
      step.do === "call" && step.inherits ? (indexGraph(graph).happenings.get(step.call.happening) ?? []) : [],
    );
  const reached = new Set(passesOn(origin));
  for (const one of reached) for (const inner of passesOn(one)) reached.add(inner);
  return reached;
}

/** The actions and tests whose tags an event gets. */
export const originsOf = (event: Happening, graph: Graph): Happening[] =>
  happeningsOf(graph).filter((origin) => origin.sort !== "event" && tagHeirsOf(origin, graph).has(event));

const stepsDoneAt = ({ steps }: Happening, timing: Moment): number =>
  timing === "rolling" ? steps.findIndex((step) => step.do === "after rolling") + 1 : 0;

/** A happening's steps before and after the point where hooks of this timing run. */
export const stepsBefore = (one: Happening, timing: Moment): Step[] => one.steps.slice(0, stepsDoneAt(one, timing));
export const stepsAfter = (one: Happening, timing: Moment): Step[] => one.steps.slice(stepsDoneAt(one, timing));

/** Everything that these formulas read, through those of the happening's values that are not yet fixed at `timing`. */
export function formulasRead(part: unknown, happening: Happening, timing: Moment = "before"): Formula[] {
  const fixed = stepsBefore(happening, timing).flatMap((step) => (step.do === "settle" ? [step.name] : []));
  const values = happening.values.filter(({ name }) => !fixed.includes(name));
  const found = new Set(formulasIn(part));
  for (const one of found) {
    const value =
      one.op === "part" && one.part === "value" && !one.of ? values.find(({ name }) => name === one.name) : undefined;
    for (const inner of formulasIn(value?.base)) found.add(inner);
  }
  return [...found];
}

export const numberValues = ({ values }: Happening): Value[] => values.filter(({ sort }) => sort === "number");
export const outcomeBlank = ({ outcomes }: Happening): Blank =>
  choiceBlank(
    "Outcome",
    outcomes.map(({ name }) => nameOption(name)),
  );
