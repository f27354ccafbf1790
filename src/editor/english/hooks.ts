// English for a hook: when it runs, and what it does.
import { conjuncts, type Feature, type Graph, type Hook, indexGraph, stepsIn, type Watch } from "../../graph/index.ts";
import { isSharedPeriod, periodsOf } from "../periods.ts";
import { wording } from "./conditions.ts";
import { requirementPassage, gateWords } from "./gates.ts";
import { headed, type Passage } from "./passages.ts";
import { stepPassages } from "./steps.ts";
import { conjugated, possessive, voiceOf, YOU } from "./voice.ts";

const WATCHED = {
  me: YOU,
  ally: "an ally",
  enemy: "an enemy",
  hero: "a hero",
  foe: "a foe",
  anyone: "anyone",
} as const;

const narrows = (watch: Watch | undefined): watch is Watch => watch !== undefined && !watch.includes("anyone");
const isMe = (watch: Watch | undefined): boolean => watch?.join() === "me";

/** "before your Attack", "when an ally becomes Unconscious", "at the end of each Round" */
function triggerWords({ timing, happening: name, by, on }: Hook, graph: Graph): string {
  const happening = indexGraph(graph).happenings.get(name);
  if (happening?.becoming !== undefined) {
    const who = (by ?? ["anyone"]).map((one) => WATCHED[one]).join(" or ");
    const { watch, lost, becoming } = happening;
    if (watch?.sort === "wound" || watch?.sort === "defeat")
      return `when ${conjugated(who, watch.sort)} ${(on ?? []).map((one) => WATCHED[one]).join(" or ")}`;
    const verb = lost ? "lose" : watch && watch.sort !== "give" ? "gain" : "become";
    return `when ${timing === "before" ? `${who} would ${verb}` : conjugated(who, verb)} ${becoming}`;
  }
  const isPeriod = periodsOf(graph).includes(name);
  const isPersonal = narrows(by) && !isSharedPeriod(name, graph);
  const whose = isPersonal ? by.map((one) => possessive(WATCHED[one])).join(" or ") : isPeriod ? "each" : "any";
  const whom = narrows(on) ? on.map((one) => WATCHED[one]).join(" or ") : "";
  const what = `${whose} ${name}${whom && ` ${happening?.sort === "event" ? "to" : "against"} ${whom}`}`;
  if (timing === "instead") return `instead of ${what}`;
  if (timing === "rolling") return `once the dice are rolled for ${what}`;
  return `${isPeriod ? `at the ${timing === "before" ? "start" : "end"} of` : timing} ${what}`;
}

export function hookPassage(hook: Hook, { kind }: Feature, graph: Graph): Passage {
  const { by, on, condition, gate, span } = hook;
  const happening = indexGraph(graph).happenings.get(hook.happening);
  // Once a step has changed the target, it is no longer the one that was watched.
  const retargets = stepsIn(hook.steps).some((step) => step.do === "set target");
  const voice = voiceOf(graph, {
    happening,
    ...(isMe(by) ? { actor: YOU } : happening?.becoming === undefined || on ? {} : { actor: "that creature" }),
    ...(isMe(on) && !retargets ? { target: YOU } : {}),
  });
  const heading = [
    triggerWords(hook, graph),
    ...(hook.evenIfOut && happening?.becoming === undefined && kind !== "rule" ? ["even if Out"] : []),
    ...(condition
      ? [`if ${wording.condition(condition, voice)}`.replace(`if the ${hook.happening} is `, "if it is ")]
      : []),
    ...gateWords(gate, voice),
  ];
  // A form guards its healing, though a hook on a defeat asks the same by itself.
  const [first, ...rest] = hook.steps;
  const isAsked =
    first?.do === "if" &&
    condition !== undefined &&
    conjuncts(condition)
      .map((one) => wording.condition(one, voice))
      .includes(wording.condition(first.condition, voice));
  const steps = isAsked ? [...first.yes, ...rest] : hook.steps;
  const under = [...gate.requires.map((one) => requirementPassage(one, voice)), ...stepPassages(steps, voice)];
  return headed(heading.join(", "), under, span);
}
