// What must hold, what must be paid and how often, and how automatic play chooses.
import type { Cost, Frequency, Gate, Preference, Requirement } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { words } from "./conditions.ts";
import type { Passage } from "./passages.ts";
import type { Voice } from "./voice.ts";

export const timesWords = (times: number): string => ["never", "once", "twice"][times] ?? `${times} times`;

export const howOften = ({ times, per }: Frequency): string =>
  per === undefined ? `only ${timesWords(times)}` : `${timesWords(times)} per ${per}`;

function price({ amount, track }: Cost, voice: Voice): string {
  const figure = words.noun(amount, voice);
  const name = words.statName(track, voice);
  const unit = figure === "1" ? name.replace(/^(.*?[^su])s(?= for |$)/, "$1") : name;
  const priced = amount.op === "number" ? `${figure} ${unit}` : `${name} equal to ${figure}`;
  const isOwn = !track.owner || track.owner.op === "me" || track.owner.op === "actor";
  return isOwn ? priced : `${figure} of ${words.noun(track, voice)}`;
}

export const pricesOf = ({ costs }: Gate, voice: Voice): string =>
  listed(
    costs.map((cost) => price(cost, voice)),
    "and",
    Infinity,
  );

/** "once per Day", "for 1 Mana" */
export const termsOf = (gate: Gate, voice: Voice): string[] => [
  ...(gate.frequency ? [howOften(gate.frequency)] : []),
  ...(gate.costs.length > 0 ? [`for ${pricesOf(gate, voice)}`] : []),
];

export function requirement({ condition, span }: Requirement, voice: Voice): Passage {
  const isBan = condition.op === "flag" && !condition.value;
  return { text: isBan ? "it is not allowed" : `it is allowed only if ${words.condition(condition, voice)}`, span };
}

export function preferenceWords(preferences: readonly Preference[], voice: Voice): string {
  const one = (preference: Preference): string => {
    if (preference.direction === "random") return "any at random";
    const { key, direction } = preference;
    if (key.op === "if" && key.yes.op === "number" && key.no.op === "number" && key.no.value === 0)
      return `one where ${words.condition(key.condition, voice)}`;
    return `the ${direction} ${words.noun(key, voice)}`;
  };
  return preferences.length > 0 ? `, preferring ${preferences.map(one).join(", then ")}` : "";
}
