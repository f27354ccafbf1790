// Who is the foe at a trigger, so that a form's defaults go against the foe and never the holder.
import { type Graph, type Happening, indexGraph, stepsIn } from "../../graph/index.ts";
import { DEFEAT, isHarmVerb } from "./harm.ts";
import { happeningOf, type TriggerContext } from "./triggers.ts";
import { trackEvents } from "./queries.ts";

/** Whether a happening is aimed at an enemy, or leads to harm for its own target. */
function isHostile(happening: Happening, graph: Graph): boolean {
  if (happening.target?.of === "creatures") return happening.target.crowds.includes("enemy");
  const reached = new Set([happening]);
  for (const one of reached) {
    for (const step of stepsIn(one.steps)) {
      const isPassed = step.do === "call" && step.call.target?.op === "target";
      const inner = isPassed ? indexGraph(graph).happenings.get(step.call.happening) : undefined;
      if (inner) reached.add(inner);
    }
  }
  return trackEvents(graph, "subtract").some((harm) => reached.has(harm));
}

export interface Hostility {
  /** Missing when neither the actor nor the target is known to be a foe. */
  foe?: "actor" | "target";
  /** The holder's side is on the receiving end of something hostile. */
  suffers: boolean;
}

export function hostilityOf(context: TriggerContext): Hostility {
  const { graph, what, isRule, watch = "by me" } = context;
  const happening = happeningOf(context);
  const hostile = happening ? isHostile(happening, graph) : isHarmVerb(what);
  const foe = !isRule && ["by enemy", "on me", "on ally"].includes(watch) ? "actor" : "target";
  // One who is defeated is no longer worth harming.
  if (what === DEFEAT && foe === "target") return { suffers: false };
  if (isRule) return { foe: hostile ? "target" : undefined, suffers: false };
  return { foe: hostile || watch.endsWith("enemy") ? foe : undefined, suffers: hostile && foe === "actor" };
}
