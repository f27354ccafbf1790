// What a form adds to a clause so that it does no harm by surprise: healing passes over the fallen, lowered harm does
// not turn into healing, and an effect that could set off its own rule has a limit.
import { quoteName } from "../../check/index.ts";
import { type Formula, type Graph, type Happening, OUT, stepsIn } from "../../graph/index.ts";
import { periodsOf } from "../periods.ts";
import { EFFECTS } from "./effects.ts";
import { type FilledPhrase, sourceOfPhrase } from "./phrase.ts";
import { happeningsOf, reachableFrom, trackEvents } from "./queries.ts";
import { happeningOf, isForEach, type TriggerContext } from "./triggers.ts";

const SUBJECTS: Record<string, string> = { me: "I am", my: "I am", its: "it is" };

/** The name of the track that an effect raises. */
const trackRaisedBy = ({ phrase, values: [change, , , track] }: FilledPhrase): string | undefined =>
  phrase.id === EFFECTS.track && change?.startsWith("add ") ? track : undefined;

const tracksWrittenBy = (events: readonly Happening[]): string[] =>
  stepsIn(events).flatMap((step) => (step.do === "write" ? [quoteName(step.track.name)] : []));

/** If an effect heals, the trailing `if` that keeps it from one who is Out. A rule about falling needs none. */
export function fallenGuardOf(effect: FilledPhrase, context: TriggerContext): string | undefined {
  const { graph } = context;
  if (!happeningOf(context) || isForEach(context)) return undefined;
  const [event, , who = ""] = effect.values;
  const heals =
    effect.phrase.id === EFFECTS.deal
      ? trackEvents(graph, "add").some(({ name }) => event?.startsWith(`${quoteName(name)} on `))
      : tracksWrittenBy(trackEvents(graph, "subtract")).includes(trackRaisedBy(effect) ?? "");
  return heals ? ` if ${SUBJECTS[who] ?? `${who.replace(/'s$/, "")} is`} not ${OUT}` : undefined;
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

/** Whether an effect lets a creature act again, and so could set off its own rule without end. */
export function needsLimit(effects: readonly FilledPhrase[], { graph, what }: TriggerContext): boolean {
  if (periodsOf(graph).includes(what)) return false;
  const spent = happeningsOf(graph).flatMap(({ gate }) => gate.costs.map(({ track }) => track.name));
  const allowances = graph.stats.flatMap(({ name, refills }) =>
    refills !== undefined && refills === periodsOf(graph)[0] && spent.includes(name) ? [quoteName(name)] : [],
  );
  return effects.some((one) => one.phrase.id === EFFECTS.free || allowances.includes(trackRaisedBy(one) ?? ""));
}

/** The steps of a clause, with their safeguards. Nothing after `prevent` would be reached, so it goes last. */
export function guardedSteps(
  effects: readonly FilledPhrase[],
  context: TriggerContext,
  raisesFallen = false,
): string[] {
  const steps = effects.map((one) => sourceOfPhrase(one) + (raisesFallen ? "" : (fallenGuardOf(one, context) ?? "")));
  const others = steps.filter((step) => step !== "prevent");
  return [...others, ...floorsOf(effects, context), ...(others.length < steps.length ? ["prevent"] : [])];
}
