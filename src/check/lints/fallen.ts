// Warnings of rules that forget the fallen: those who are Out still have turns, and allies' hooks pass them over.
import {
  calledIn,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Hook,
  indexGraph,
  OUT,
  type Step,
  stepsIn,
} from "../../graph/index.ts";
import type { Report } from "../report.ts";

const putsOut = ({ gives }: Feature): boolean => gives.some(({ feature }) => feature === OUT);
const namesIn = (part: unknown): string[] =>
  formulasIn(part).flatMap((one) => (one.op === "stat" || one.op === "feature" ? [one.name] : []));

/** The events that are done by everyone, even if Out. */
const eventsDoneWhileOut = ({ happenings }: Graph): string[] =>
  stepsIn(happenings).flatMap((step) =>
    step.do === "for each" && step.group.of === "creatures" && step.group.evenIfOut ? calledIn(step.steps) : [],
  );

/** The holder's tracks that a hook adds to, by its own steps or by an event that it does on the holder. */
function gains(hook: Hook, graph: Graph): string[] {
  const isHolder = (who?: Formula): boolean => who?.op === "me" || who?.op === "actor";
  const added = (steps: readonly Step[], isOwner: (who?: Formula) => boolean): string[] =>
    steps.flatMap((step) =>
      step.do === "write" && step.operation === "add" && isOwner(step.track.owner) ? [step.track.name] : [],
    );
  const steps = stepsIn(hook.steps);
  const events = steps.flatMap((step) =>
    step.do === "call" && isHolder(step.call.target)
      ? (indexGraph(graph).happenings.get(step.call.happening) ?? [])
      : [],
  );
  return [...added(steps, isHolder), ...added(stepsIn(events), (who) => who?.op === "target")];
}

function warnOfRevival(hook: Hook, feature: Feature, falls: readonly Feature[], graph: Graph, report: Report): void {
  const tracks = gains(hook, graph);
  const fall = falls.find(({ threshold }) => namesIn(threshold).some((name) => tracks.includes(name)));
  if (!fall) return;
  const tests = [hook.condition, stepsIn(hook.steps).map((step) => (step.do === "if" ? step.condition : undefined))];
  const floors = formulasIn(tests).filter((one) => one.op === "compare" && one.right.op === "number");
  const asksAfterFall =
    namesIn(tests).some((name) => name === OUT || falls.some((one) => one.name === name)) ||
    namesIn(floors).some((name) => tracks.includes(name));
  if (asksAfterFall) return;
  const who = feature.kind === "rule" ? "actor is" : "I am";
  report.warn(
    hook.span,
    "raises-the-fallen",
    `One who is ${fall.name} still has ${hook.happening}s, so this would bring it back.`,
    `Add \`if ${who} not ${OUT}\`. To raise the fallen on purpose, write \`by ${feature.kind === "rule" ? "anyone" : "me"} even if Out\`.`,
  );
}

export function warnOfTheFallen(graph: Graph, report: Report): void {
  const [falls, turns] = [graph.features.filter((one) => one.threshold && putsOut(one)), eventsDoneWhileOut(graph)];
  const elsewhere = new Set(calledIn([graph.happenings, graph.features.filter((one) => !falls.includes(one))]));
  const lastGasps = calledIn(falls).filter(
    (name) => !elsewhere.has(name) && indexGraph(graph).happenings.get(name)?.sort === "test",
  );
  for (const feature of graph.features.filter((one) => !falls.includes(one))) {
    for (const hook of feature.hooks) {
      const { happening, by, evenIfOut } = hook;
      if (turns.includes(happening) && !evenIfOut && (feature.kind === "rule" || by?.includes("me")))
        warnOfRevival(hook, feature, falls, graph, report);
      if (lastGasps.includes(happening) && !evenIfOut && by?.every((one) => one === "ally" || one === "enemy"))
        report.warn(
          hook.span,
          "never-fires",
          `This can never apply: only one who is ${OUT} rolls ${happening}, and a hook passes such a one over.`,
          `Write \`by ${by.join(" or ")} even if Out\`.`,
        );
    }
  }
}
