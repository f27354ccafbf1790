// English for the steps that change a figure, or give and take features.
import type { Operation } from "../../../grammar/index.ts";
import { type Duration, INDEX, indexGraph, isCounter, type StepOf } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { isSharedPeriod } from "../periods.ts";
import { propositionText } from "./clauses.ts";
import { wording } from "./conditions.ts";
import { holdingVerbOf } from "./features.ts";
import { conjugated, pluralOf, possessive, type Voice, withLocal } from "./voice.ts";

export function changeWords(operation: Operation, what: string, amount: string): string {
  if (operation === "add") return `add ${amount} to ${what}`;
  if (operation === "subtract") return `subtract ${amount} from ${what}`;
  if (operation === "set") return `set ${what} to ${amount}`;
  if (operation === "multiply") return `multiply ${what} by ${amount}`;
  if (operation === "at least") return `raise ${what} to ${amount} if lower`;
  if (operation === "at most") return `lower ${what} to ${amount} if higher`;
  return `divide ${what} by ${amount}, rounding ${operation === "divide up" ? "up" : "down"}`;
}

export function writeWords({ track, operation, amount }: StepOf<"write">, voice: Voice): string {
  if (
    track.owner &&
    isCounter(indexGraph(voice.graph).stats.get(track.name)) &&
    (operation === "add" || operation === "subtract")
  )
    return `${conjugated(wording.noun(track.owner, voice), operation === "add" ? "gain" : "lose")} ${wording.operand(amount, voice, true)} × ${wording.statName(track, voice)}`;
  if (amount.op !== "flag" || !track.owner)
    return changeWords(operation, wording.noun(track, voice), wording.operand(amount, voice));
  const counts = conjugated(wording.noun(track.owner, voice), "count").replace(
    / (?=counts?$)/,
    amount.value ? " now " : " no longer ",
  );
  return `${counts} as ${wording.statName(track, voice)}`;
}

export function durationWords(
  { event, edge, starts, whose, while: condition }: Duration,
  holder: string,
  voice: Voice,
): string {
  // In the condition, `it` is the holder and `me` is the one other creature.
  if (condition)
    return ` for as long as ${wording.condition(condition, { ...withLocal(voice, INDEX, holder), me: wording.noun(whose, voice) })}`;
  const owner = isSharedPeriod(event, voice.graph) ? "the" : possessive(wording.noun(whose, voice));
  const count = wording.noun(starts, voice);
  if (count !== "0" && count !== "1") return ` for ${owner} next ${count} ${pluralOf(event)}`;
  return ` until ${owner} ${count === "1" ? "next " : ""}${event} ${edge}`;
}

export function giftWords(step: StepOf<"give" | "take">, voice: Voice): string {
  const subject = wording.noun(step.do === "give" ? step.to : step.from, voice);
  const name = wording.noun(step.feature, voice);
  const verb = step.feature.op === "feature" ? holdingVerbOf(name, voice.graph) : "possession";
  const what = verb === "identity" ? article(name) : name;
  if (step.do === "give")
    return `${conjugated(subject, verb === "possession" ? "gain" : "become")} ${what}${step.duration ? durationWords(step.duration, subject, voice) : ""}`;
  return verb === "possession"
    ? `${conjugated(subject, "lose")} ${what}`
    : propositionText({ subject, verb: "be", object: `no longer ${what}` });
}
