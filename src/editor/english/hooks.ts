import { type Feature, type Graph, type Hook, indexGraph, stepsIn, type Watch } from "../../graph/index.ts";
import { isShared, periodsOf } from "../periods.ts";
import { words } from "./conditions.ts";
import { requirement, termsOf } from "./gates.ts";
import { headed, type Passage } from "./passages.ts";
import { stepsOf } from "./steps.ts";
import { does, possessive, voiceOf, YOU } from "./voice.ts";

const WATCHED = { me: YOU, ally: "an ally", enemy: "an enemy", anyone: "anyone" } as const;

const narrows = (watch: Watch | undefined): watch is Watch => watch !== undefined && !watch.includes("anyone");
const isMe = (watch: Watch | undefined): boolean => watch?.join() === "me";

/** "before your Attack", "when an ally becomes Unconscious", "at the end of each Round" */
function momentOf({ timing, happening: name, by, on }: Hook, graph: Graph): string {
  const happening = indexGraph(graph).happenings.get(name);
  if (happening?.becoming !== undefined) {
    const who = (by ?? ["anyone"]).map((one) => WATCHED[one]).join(" or ");
    return `when ${does(who, "become")} ${happening.becoming}`;
  }
  const isPeriod = periodsOf(graph).includes(name);
  const isPersonal = narrows(by) && !isShared(name, graph);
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
    ...(isMe(by) ? { actor: YOU } : happening?.becoming === undefined ? {} : { actor: "that creature" }),
    ...(isMe(on) && !retargets ? { target: YOU } : {}),
  });
  const heading = [
    momentOf(hook, graph),
    ...(hook.evenIfOut && happening?.becoming === undefined && kind !== "rule" ? ["even if Out"] : []),
    ...(condition
      ? [`if ${words.condition(condition, voice)}`.replace(`if the ${hook.happening} is `, "if it is ")]
      : []),
    ...termsOf(gate, voice),
  ];
  const under = [...gate.requires.map((one) => requirement(one, voice)), ...stepsOf(hook.steps, voice)];
  return headed(heading.join(", "), under, span);
}
