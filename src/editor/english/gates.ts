// English for requirements, costs and frequencies, and for the preferences of a tactic.
import type { Cost, Frequency, Gate, Preference, Requirement } from "../../graph/index.ts";
import { listed } from "../../util/index.ts";
import { wording } from "./conditions.ts";
import type { Passage } from "./passages.ts";
import type { Voice } from "./voice.ts";

export const timesWords = (times: number): string => ["never", "once", "twice"][times] ?? `${times} times`;

export const frequencyWords = ({ times, per, anyones }: Frequency): string =>
  per === undefined ? `only ${timesWords(times)}` : `${timesWords(times)} per ${anyones ? "anyone's " : ""}${per}`;

function costWords({ amount, track }: Cost, voice: Voice): string {
  const figure = wording.noun(amount, voice);
  const name = wording.statName(track, voice);
  const unit = figure === "1" ? name.replace(/^(.*?[^su])s(?= for |$)/, "$1") : name;
  const priced = amount.op === "number" ? `${figure} ${unit}` : `${name} equal to ${figure}`;
  const isOwn = !track.owner || track.owner.op === "me" || track.owner.op === "actor";
  return isOwn ? priced : `${figure} of ${wording.noun(track, voice)}`;
}

export const costsWords = ({ costs }: Gate, voice: Voice): string =>
  listed(
    costs.map((cost) => costWords(cost, voice)),
    "and",
    Infinity,
  );

/** "once per Day", "for 1 Mana" */
export const gateWords = (gate: Gate, voice: Voice): string[] => [
  ...(gate.frequency ? [frequencyWords(gate.frequency)] : []),
  ...(gate.costs.length > 0 ? [`for ${costsWords(gate, voice)}`] : []),
];

export function requirementPassage({ condition, span }: Requirement, voice: Voice): Passage {
  const isBan = condition.op === "flag" && !condition.value;
  return { text: isBan ? "it is not allowed" : `it is allowed only if ${wording.condition(condition, voice)}`, span };
}

export function preferenceWords(preferences: readonly Preference[], voice: Voice): string {
  const one = (preference: Preference): string => {
    if (preference.direction === "random") return "any at random";
    const { key, direction } = preference;
    if (key.op === "if" && key.yes.op === "number" && key.no.op === "number" && key.no.value === 0)
      return `one where ${wording.condition(key.condition, voice)}`;
    return `the ${direction} ${wording.noun(key, voice)}`;
  };
  return preferences.length > 0 ? `, preferring ${preferences.map(one).join(", then ")}` : "";
}
