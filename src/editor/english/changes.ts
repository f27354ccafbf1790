// The steps that change a figure, or give and take features.
import type { Operation } from "../../../grammar/index.ts";
import type { Duration, StepOf } from "../../graph/index.ts";
import { article } from "../../util/index.ts";
import { isShared } from "../periods.ts";
import { say } from "./clauses.ts";
import { words } from "./conditions.ts";
import { bearingOf } from "./features.ts";
import { does, pluralOf, possessive, type Voice } from "./voice.ts";

export function change(operation: Operation, what: string, amount: string): string {
  if (operation === "add") return `add ${amount} to ${what}`;
  if (operation === "subtract") return `subtract ${amount} from ${what}`;
  if (operation === "set") return `set ${what} to ${amount}`;
  if (operation === "multiply") return `multiply ${what} by ${amount}`;
  if (operation === "at least") return `raise ${what} to ${amount} if lower`;
  if (operation === "at most") return `lower ${what} to ${amount} if higher`;
  return `divide ${what} by ${amount}, rounding ${operation === "divide up" ? "up" : "down"}`;
}

export function writeWords({ track, operation, amount }: StepOf<"write">, voice: Voice): string {
  if (amount.op !== "flag" || !track.owner)
    return change(operation, words.thing(track, voice), words.operand(amount, voice));
  const counts = does(words.thing(track.owner, voice), "count").replace(
    / (?=counts?$)/,
    amount.value ? " now " : " no longer ",
  );
  return `${counts} as ${words.statName(track, voice)}`;
}

function lasting({ event, edge, starts, whose }: Duration, voice: Voice): string {
  const owner = isShared(event, voice.graph) ? "the" : possessive(words.thing(whose, voice));
  const count = words.thing(starts, voice);
  if (count !== "0" && count !== "1") return ` for ${owner} next ${count} ${pluralOf(event)}`;
  return ` until ${owner} ${count === "1" ? "next " : ""}${event} ${edge}`;
}

export function giftWords(step: StepOf<"give" | "take">, voice: Voice): string {
  const subject = words.thing(step.do === "give" ? step.to : step.from, voice);
  const name = words.thing(step.feature, voice);
  const bearing = step.feature.op === "feature" ? bearingOf(name, voice.graph) : "possession";
  const what = bearing === "identity" ? article(name) : name;
  if (step.do === "give")
    return `${does(subject, bearing === "possession" ? "gain" : "become")} ${what}${step.duration ? lasting(step.duration, voice) : ""}`;
  return bearing === "possession"
    ? `${does(subject, "lose")} ${what}`
    : say({ subject, verb: "be", object: `no longer ${what}` });
}
