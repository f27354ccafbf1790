// What a form adds to a clause so that it does no harm by surprise: healing passes over the fallen, lowered harm does
// not turn into healing, a target who may be missing is looked for, and an effect that could set off its own rule has a
// limit.
import { quoteName } from "../../check/index.ts";
import { type Formula, type Graph, type Happening, OUT, stepsIn } from "../../graph/index.ts";
import { isAimed } from "../aiming.ts";
import { periodsOf } from "../periods.ts";
import { EFFECTS } from "./effects.ts";
import { DEFEAT, watchesHarm, WOUND } from "./harm.ts";
import { AS_WRITTEN, type FilledPhrase, sourceOfPhrase } from "./phrase.ts";
import { happeningsOf, harmedTracksOf, reachableFrom, trackEvents } from "./queries.ts";
import { happeningOf, isForEach, type TriggerContext } from "./triggers.ts";

const SUBJECTS: Record<string, string> = { me: "I am", my: "I am", its: "it is" };

/** The name of the track that an effect raises. */
const trackRaisedBy = ({ phrase, values: [change, , , track] }: FilledPhrase): string | undefined =>
  phrase.id === EFFECTS.track && change?.startsWith("add ") ? track : undefined;

const isHarmed = (track: string | undefined, graph: Graph): boolean =>
  harmedTracksOf(graph).some((name) => quoteName(name) === track);

/** Whether an effect heals, which is to `add` to a track that harm lowers, or harms. */
function movesLife({ phrase, values }: FilledPhrase, operation: "add" | "subtract", graph: Graph): boolean {
  const [first = "", , , track] = values;
  return phrase.id === EFFECTS.deal
    ? trackEvents(graph, operation).some(({ name }) => first.startsWith(`${quoteName(name)} on `))
    : phrase.id === EFFECTS.track && first.startsWith(`${operation} `) && isHarmed(track, graph);
}

const heals = (effect: FilledPhrase, graph: Graph): boolean => movesLife(effect, "add", graph);

/** If an effect heals, the condition that keeps it from one who is Out. A rule about falling needs none. */
export function fallenGuardOf(effect: FilledPhrase, context: TriggerContext): string | undefined {
  if (!(happeningOf(context) || watchesHarm(context)) || isForEach(context) || !heals(effect, context.graph))
    return undefined;
  const who = effect.values[2] ?? "";
  return `${SUBJECTS[who] ?? `${who.replace(/'s$/, "")} is`} not ${OUT}`;
}

/** If an effect names the target of a happening that may have none, the condition that there is one. */
export function targetGuardOf(effect: FilledPhrase, context: TriggerContext): string | undefined {
  const happening = happeningOf(context);
  const namesTarget = effect.phrase.id !== EFFECTS.say && effect.values.some((value) => /^target\b/.test(value));
  const isCertain = !happening || context.watch?.startsWith("on ") || isAimed(happening, context.graph);
  return namesTarget && effect.phrase.id !== AS_WRITTEN && !isCertain ? "target is not none" : undefined;
}

/** The safeguards that a clause goes without, by choice or because it was written so. */
export interface Waivers {
  /** Its healing also reaches those who are Out. */
  raisesFallen?: boolean;
  assumesTarget?: boolean;
}

export function guardedSource(effect: FilledPhrase, context: TriggerContext, waived: Waivers): string {
  const guards = [
    waived.assumesTarget ? undefined : targetGuardOf(effect, context),
    waived.raisesFallen ? undefined : fallenGuardOf(effect, context),
  ].filter((guard) => guard !== undefined);
  if (guards.length === 0) return sourceOfPhrase(effect);
  // A step takes one trailing condition, and a `while` is one.
  return effect.phrase.id === EFFECTS.giveWhile
    ? `if ${guards.join(" and ")}: ${sourceOfPhrase(effect)}`
    : `${sourceOfPhrase(effect)} if ${guards.join(" and ")}`;
}

const isValue = (formula: Formula, name?: string): boolean =>
  formula.op === "part" && formula.part === "value" && (name === undefined || quoteName(formula.name) === name);

/** Whether an event would move its track the wrong way for an amount below 0. */
function takesNegatives({ name, steps, values }: Happening, graph: Graph): boolean {
  const hooks = graph.features.flatMap((one) => (one.kind === "rule" ? one.hooks : []));
  const always = hooks.flatMap((hook) => (hook.happening === name && !hook.condition ? hook.steps : []));
  const isFloored = [...steps, ...always].some(
    (step) => step.do === "modify" && step.operation === "at least" && step.name === values[0]?.name,
  );
  return !isFloored && steps.some((step) => step.do === "write" && isValue(step.amount));
}

/** The steps that keep a lowered amount of harm or healing from going below 0, where the game does not. */
export function floorsOf(effects: readonly FilledPhrase[], context: TriggerContext): string[] {
  const { graph } = context;
  const happening = happeningOf(context);
  const lowered = effects.flatMap(({ phrase, values: [change, , value] }) =>
    phrase.id === EFFECTS.change && change?.startsWith("subtract ") && value ? [value] : [],
  );
  if (!happening || lowered.length === 0) return [];
  const unfloored = [...trackEvents(graph, "add"), ...trackEvents(graph, "subtract")].filter((event) =>
    takesNegatives(event, graph),
  );
  const leadsToUnfloored = (name: string): boolean => {
    const called = happeningOf({ graph, what: name });
    return called !== undefined && unfloored.some((event) => reachableFrom(called, graph).has(event));
  };
  const isAmount = (value: string): boolean =>
    unfloored.includes(happening) ||
    stepsIn(happening.steps).some(
      (step) =>
        step.do === "call" &&
        leadsToUnfloored(step.call.happening) &&
        step.call.values.some((argument) => isValue(argument.value, value)),
    );
  return [...new Set(lowered)].filter(isAmount).map((value) => `limit ${value} to at least 0`);
}

/**
 * Whether an effect lets a creature act again, or undoes or repeats the change that is watched, and so could set off its
 * own rule without end.
 */
export function needsLimit(effects: readonly FilledPhrase[], { graph, what }: TriggerContext): boolean {
  if (periodsOf(graph).includes(what)) return false;
  const repeats = (one: FilledPhrase): boolean => {
    if (!watchesHarm({ graph, what })) return heals(one, graph) || one.values[0] === quoteName(what);
    return what !== DEFEAT && (movesLife(one, "subtract", graph) || (what !== WOUND && heals(one, graph)));
  };
  if (!happeningOf({ graph, what }) && effects.some(repeats)) return true;
  const spent = happeningsOf(graph).flatMap(({ gate }) => gate.costs.map(({ track }) => track.name));
  const allowances = graph.stats.flatMap(({ name, refills }) =>
    refills !== undefined && refills === periodsOf(graph)[0] && spent.includes(name) ? [quoteName(name)] : [],
  );
  return effects.some((one) => one.phrase.id === EFFECTS.free || allowances.includes(trackRaisedBy(one) ?? ""));
}

/** The steps of a clause, with their safeguards. Nothing after `prevent` would be reached, so it goes last. */
export function guardedSteps(effects: readonly FilledPhrase[], context: TriggerContext, waived: Waivers): string[] {
  const steps = effects.map((one) => guardedSource(one, context, waived));
  const others = steps.filter((step) => step !== "prevent");
  return [...others, ...floorsOf(effects, context), ...(others.length < steps.length ? ["prevent"] : [])];
}
