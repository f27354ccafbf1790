// Warns of two surprises about creatures that are Out. They still have turns, so a hook that heals each turn revives
// them. And a hook that watches allies, enemies, heroes or foes skips them.
import {
  calledIn,
  type Feature,
  type Formula,
  formulasIn,
  givesOut,
  type Graph,
  type Hook,
  indexGraph,
  OUT,
  type Step,
  type StepOf,
  stepsIn,
  tagsReadIn,
} from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";
import { warnOfOtherWays } from "./other-ways.ts";

const namesIn = (part: unknown): string[] =>
  formulasIn(part).flatMap((formula) => (formula.op === "stat" || formula.op === "feature" ? [formula.name] : []));

/** The events that every creature does, even one that is Out. */
const eventsDoneWhileOut = ({ happenings }: Graph): string[] =>
  stepsIn(happenings).flatMap((step) =>
    step.do === "for each" && step.group.of === "creatures" && step.group.evenIfOut ? calledIn(step.steps) : [],
  );

/** The holder's tracks that a hook adds to, by its own steps or by an event that it does on the holder. */
function tracksRaisedBy(hook: Hook, graph: Graph): string[] {
  const isHolder = (who?: Formula): boolean => who?.op === "me" || who?.op === "actor";
  const raises = ({ operation, amount }: StepOf<"write">): boolean =>
    operation === "add" || (operation === "set" && amount.op === "number" && amount.value > 0);
  const added = (steps: readonly Step[], isOwner: (who?: Formula) => boolean): string[] =>
    steps.flatMap((step) =>
      step.do === "write" && raises(step) && isOwner(step.track.owner) ? [step.track.name] : [],
    );
  const steps = stepsIn(hook.steps);
  const events = steps.flatMap((step) =>
    step.do === "call" && isHolder(step.call.target)
      ? (indexGraph(graph).happenings.get(step.call.happening) ?? [])
      : [],
  );
  return [...added(steps, isHolder), ...added(stepsIn(events), (who) => who?.op === "target")];
}

function warnOfRevival(
  hook: Hook,
  feature: Feature,
  outThresholds: readonly Feature[],
  graph: Graph,
  report: Report,
): void {
  const tracks = tracksRaisedBy(hook, graph);
  const outThreshold = outThresholds.find(({ threshold }) => namesIn(threshold).some((name) => tracks.includes(name)));
  if (!outThreshold) return;
  const tests = [hook.condition, stepsIn(hook.steps).map((step) => (step.do === "if" ? step.condition : undefined))];
  const floors = formulasIn(tests).filter((formula) => formula.op === "compare" && formula.right.op === "number");
  const testsForOut =
    namesIn(tests).some((name) => name === OUT || outThresholds.some((threshold) => threshold.name === name)) ||
    namesIn(floors).some((name) => tracks.includes(name));
  if (testsForOut) return;
  const who = feature.kind === "rule" ? "actor is" : "I am";
  report.warn(
    hook.span,
    "raises-the-fallen",
    hook.by || !hook.on
      ? `One who is ${outThreshold.name} still has ${hook.happening}s, so this would bring it back.`
      : `One who is ${outThreshold.name} can still be the target of ${hook.happening}, so this would bring it back.`,
    `Add \`if ${who} not ${OUT}\`. To raise the fallen on purpose, write \`${hook.by || !hook.on ? "by" : "on"} ${feature.kind === "rule" ? "anyone" : "me"} even if Out\`.`,
  );
}

/** Whether a happening, or an event that it does, adds to one of these tracks. */
function heals(name: string, tracks: readonly string[], graph: Graph): boolean {
  const { happenings } = indexGraph(graph);
  const own = happenings.get(name);
  const events = [name, ...calledIn(own)].flatMap((one) => happenings.get(one) ?? []);
  return (
    own?.sort === "event" &&
    stepsIn(events.filter(({ sort }) => sort === "event")).some(
      (step) => step.do === "write" && step.operation === "add" && tracks.includes(step.track.name),
    )
  );
}

/** Rest and healing are for the fallen above all, and a hook on a hero's or an ally's passes over just those. */
function warnOfSkippedPatient(hook: Hook, outThresholds: readonly Feature[], graph: Graph, report: Report): void {
  const role = indexGraph(graph).happenings.get(hook.happening)?.needsTarget ? "on" : "by";
  const watch = hook[role];
  if (hook.evenIfOut || !watch?.every((who) => who !== "me" && who !== "anyone")) return;
  const tracks = namesIn(outThresholds.map(({ threshold }) => threshold));
  if (namesIn(hook.condition).includes(OUT) || !heals(hook.happening, tracks, graph)) return;
  report.warn(
    hook.span,
    "skips-the-fallen",
    `${hook.happening} can bring back one who is ${OUT}, and this hook passes such a one over.`,
    `Write \`${role} ${watch.join(" or ")} even if Out\`. If that is meant, add \`if ${role === "on" ? "target" : "actor"} is not ${OUT}\`.`,
  );
}

/** Where `give Out` has a condition, a creature can be felled some time before it is Out. */
function warnOfEarlyQuestion(hook: Hook, outThresholds: readonly Feature[], graph: Graph, report: Report): void {
  const late = outThresholds.find(({ gives }) => gives.some(({ feature, condition }) => feature === OUT && condition));
  const steps = stepsIn(hook.steps);
  const tests = formulasIn([hook.condition, steps.map((step) => (step.do === "if" ? step.condition : undefined))]);
  const asksOfTarget = (part: Formula): boolean =>
    part.op === "holds" && part.owner.op === "target" && namesIn(part.feature).includes(OUT);
  const isDenied = tests.some((part) => part.op === "not" && formulasIn(part).some(asksOfTarget));
  if (
    late &&
    hook.timing === "after" &&
    tests.some(asksOfTarget) &&
    !isDenied &&
    !indexGraph(graph).happenings.get(hook.happening)?.becoming
  )
    report.warn(
      hook.span,
      "not-out-yet",
      `In this game, one who is ${late.name} is not always ${OUT} at once, so this misses some who fall.`,
      `Ask \`target is ${quoteName(late.name)}\` instead.`,
    );
}

export function warnOfOutCreatures(graph: Graph, report: Report): void {
  const outThresholds = graph.features.filter((feature) => feature.threshold && givesOut(feature));
  warnOfOtherWays(graph, namesIn(outThresholds.map(({ threshold }) => threshold)), report);
  const eventsWhileOut = eventsDoneWhileOut(graph);
  const eventsOfEveryone = graph.happenings.flatMap(({ name, hasRounds, steps }) =>
    hasRounds ? [name, ...calledIn(steps)] : [],
  );
  const elsewhere = new Set(
    calledIn([graph.happenings, graph.features.filter((feature) => !outThresholds.includes(feature))]),
  );
  const testsWhileOut = calledIn(outThresholds).filter(
    (name) => !elsewhere.has(name) && indexGraph(graph).happenings.get(name)?.sort === "test",
  );
  for (const feature of graph.features.filter((other) => !outThresholds.includes(other))) {
    for (const hook of feature.hooks) {
      const { happening, by, evenIfOut } = hook;
      const reachesTheFallen =
        feature.kind === "rule"
          ? eventsWhileOut.includes(happening) && (by?.includes("anyone") ?? true)
          : [...eventsWhileOut, ...eventsOfEveryone].includes(happening) && by?.includes("me");
      // An action is aimed only at those who stand, but an event, such as a fall or a poison, may reach anyone.
      const isAimed = tagsReadIn(hook.condition).some(
        (tag) => indexGraph(graph).happenings.get(tag)?.sort === "action",
      );
      const cheatsDeath = hook.timing === "instead" && hook.on?.includes("me") && !isAimed;
      if ((reachesTheFallen || cheatsDeath) && !evenIfOut) warnOfRevival(hook, feature, outThresholds, graph, report);
      const skipsOut = !evenIfOut && by?.every((who) => who !== "me" && who !== "anyone");
      if (hook.layer === graph.sources.length - 1) {
        warnOfSkippedPatient(hook, outThresholds, graph, report);
        warnOfEarlyQuestion(hook, outThresholds, graph, report);
        const missed = testsWhileOut.find((name) => indexGraph(graph).happenings.get(name)?.lineage[1] === happening);
        if (missed !== undefined && by && skipsOut && !tagsReadIn(hook.condition).length)
          report.warn(
            hook.span,
            "skips-the-fallen",
            `${missed} is ${article(happening)} that only one who is ${OUT} rolls, and this hook passes such a one over.`,
            `Write \`by ${by.join(" or ")} even if Out\`. If that is meant, add \`if not ${quoteName(missed)}\`.`,
          );
      }
      if (testsWhileOut.includes(happening) && by && skipsOut)
        report.warn(
          hook.span,
          "never-fires",
          `This can never apply: only one who is ${OUT} rolls ${happening}, and a hook passes such a one over.`,
          `Write \`by ${by.join(" or ")} even if Out\`.`,
        );
    }
  }
}
