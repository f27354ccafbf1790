// English for the steps that start another happening: `do`, `pick` and `then do`.
import { type Call, type Happening, indexGraph, type StepOf } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { isAimed } from "../aiming.ts";
import { wording } from "./conditions.ts";
import { asObject, conjugated, reflexive, type Voice, writtenName } from "./voice.ts";

/** " with Pool 2, tagged Fire" */
export function argumentWords({ tags, values }: Pick<Call, "tags" | "values">, voice: Voice): string {
  const figures = values.map(({ name, value }) => {
    const figure = wording.operand(value, voice);
    return figure === name ? `the same ${name}` : `${name} ${value.op === "number" ? "" : "equal to "}${figure}`;
  });
  const labels = tags.map(({ name, if: when }) => (when ? `${name} (if ${wording.condition(when, voice)})` : name));
  const list = (lead: string, items: string[]): string =>
    items.length > 0 ? lead + listed(items, "and", Infinity) : "";
  return list(" with ", figures) + list(", tagged ", labels);
}

/** "apply 2 Healing to the target". An event with one number value is worded as an amount. */
function eventWords(call: Call, event: Happening, whom: string, voice: Voice): string {
  const actor = call.actor && wording.noun(call.actor, voice);
  const who = actor === undefined || actor === voice.actor ? "" : ` ${whom ? "from" : "for"} ${asObject(actor)}`;
  if (!whom) return `resolve ${event.name}${who}${argumentWords(call, voice)}`;
  const [measure] = event.values.length === 1 && event.values[0]?.sort === "number" ? call.values : [];
  if (!measure) return `apply ${event.name}${who} to ${whom}${argumentWords(call, voice)}`;
  const figure = wording.operand(measure.value, voice);
  const isPlain = measure.value.op === "number" || /^\d+d\d+$/.test(figure);
  const what = isPlain ? `${figure} ${event.name}` : `${event.name} equal to ${figure}`;
  return `apply ${what}${who} to ${whom}${argumentWords({ ...call, values: [] }, voice)}`;
}

export function callWords({ call, keep, pays, queued }: StepOf<"call">, voice: Voice): string {
  const happening = indexGraph(voice.graph).happenings.get(call.happening);
  const actor = call.actor ? wording.noun(call.actor, voice) : voice.actor;
  const target = call.target && wording.noun(call.target, voice);
  const kept = keep === undefined || writtenName(keep) === call.happening ? "" : writtenName(keep);
  if (keep !== undefined && !kept) voice.locals.set(keep, `the ${call.happening}`);
  const isSaid = call.target?.op !== "target" || (happening !== undefined && isAimed(happening, voice.graph));
  const whom = target === undefined || !isSaid ? "" : target === actor ? reflexive(target) : asObject(target);
  const verb = `${conjugated(actor, happening?.sort === "action" ? "use" : "roll")}${happening?.sort === "table" ? " on" : ""}`;
  const sentence =
    happening?.sort === "event"
      ? eventWords(call, happening, whom, voice)
      : `${verb} ${call.happening}${whom && ` ${happening?.sort === "action" ? "on" : "against"} ${whom}`}${argumentWords(call, voice)}`;
  return `${queued ? "afterwards, " : ""}${sentence}${pays ? ", paying its cost" : ""}${kept && ` (the result is called ${kept})`}`;
}
