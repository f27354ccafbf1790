// English for the steps that roll dice, order creatures, and settle values and outcomes.
import type { Formula, OutcomeRule, Step, StepOf } from "../../graph/index.ts";
import { textAt } from "../../syntax/index.ts";
import { article } from "../../util/index.ts";
import { isCards } from "./cards.ts";
import { wording } from "./conditions.ts";
import { THE_DICE } from "./formulas.ts";
import type { Passage } from "./passages.ts";
import { withLocal, isPlural, sameFormula, type Voice, writtenName } from "./voice.ts";

/** Undefined for a roll inside a formula, whose dice are worded where the formula uses them. */
export function rollWords({ into, dice, label, span }: StepOf<"roll">, voice: Voice): string | undefined {
  const rolled = wording.noun(dice, voice);
  if (label !== undefined) return `roll ${rolled} for ${label}`;
  // A `roll` line and a roll inside a formula are the same step, which only its source tells apart. The dice of
  // a pasted table have no line.
  const isLine =
    /^roll\b/i.test(textAt(voice.graph.sources, span)) ||
    (into.own && voice.happening?.sort === "table" && !isCards(dice, voice));
  if (!into.own) voice.locals.set(into.name, isLine ? THE_DICE : rolled);
  return isLine ? `roll ${rolled}` : undefined;
}

export function rerollWords(
  { do: verb, rolls, picked, test, which, count, once }: StepOf<"reroll" | "explode">,
  voice: Voice,
): string {
  const [only] = rolls;
  const name = rolls.length === 1 && only && !/^dice \d+$/.test(only.name) ? writtenName(only.name) : "";
  const dice = picked ? wording.noun(picked, voice) : name ? `the ${name} dice` : THE_DICE;
  const showing = test ? ` showing ${wording.faces(test, voice)}` : "";
  if (verb === "explode")
    return `roll another die for each of ${dice}${showing || " showing its highest face"}${once ? "" : ", and so on"}`;
  const some = which && count && `the ${which} ${wording.noun(count, voice)} of `.replace(" 1 of ", " of ");
  return `reroll ${some ?? ""}${dice}${showing}`;
}

export function orderWords(
  { refines, as, where, steps, key, lowest, untilUntied }: StepOf<"order">,
  outer: Voice,
): string {
  const voice = withLocal(outer, as, "they");
  for (const step of steps) if (step.do === "roll") rollWords(step, voice);
  const anyone = (condition: Formula): string =>
    wording.members({ of: "creatures", crowds: ["anyone"], evenIfOut: false, as, where: condition }, outer);
  const end = `${where ? `, for any ${anyone(where)}` : ""}${untilUntied ? ", until no tie is left" : ""}`;
  if (key.op === "if" && sameFormula(key.no, { op: "number", value: 0 }))
    return `${refines ? "in a tie, " : ""}any ${anyone(key.condition)} goes ${lowest ? "last" : "first"}${end}`;
  const test = steps.find((step) => step.do === "call");
  const by = test ? `a roll of ${test.call.happening}` : wording.noun(key, voice);
  return `${refines ? "break ties" : "creatures go in order"} ${refines ? "by" : "of"} ${by}, ${lowest ? "lowest" : "highest"} first${end}`;
}

export function valueWords({ name }: StepOf<"settle">, voice: Voice): string | undefined {
  const value = voice.happening?.values.find((one) => one.name === name);
  if (!value || value.open) return undefined;
  const { sort, base } = value;
  if (sort === "flag" && base.op !== "flag") return `${name} holds if ${wording.condition(base, voice)}`;
  const figure = wording.noun(base, voice);
  if (base.op !== "number") return `${name} ${isPlural(name) ? "are" : "is"} ${figure}`;
  const isPassed = voice.happening?.sort === "event";
  return `${name} ${isPlural(name) ? "start" : "starts"} at ${figure}${isPassed ? ", unless a figure is given" : ""}`;
}

export function outcomePassage({ span }: Step, voice: Voice): Passage {
  const outcomes = voice.happening?.outcomes ?? [];
  const rank = ({ parent, condition }: OutcomeRule): number => (parent === undefined ? 0 : 2) + (condition ? 0 : 1);
  const under = outcomes
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ name, parent, condition }) => {
      const what = parent === undefined ? name : `${article(parent)} is also ${article(name)}`;
      return { text: `${what} ${condition ? `if ${wording.condition(condition, voice)}` : "otherwise"}`, span };
    });
  return under.length < 3 && outcomes.every(({ parent }) => parent === undefined)
    ? { text: `the outcome is ${under.map(({ text }) => text).join(", and ")}`, span }
    : { text: "the outcome is the first of these that fits:", span, under };
}

export function cardWords({ verb, cards, from, to, steps }: StepOf<"move cards">, voice: Voice): string {
  const pile = wording.noun(from, voice);
  if (verb === "shuffle" || !cards) return `shuffle the discards back into ${pile}`;
  const what = wording.noun(cards, voice);
  if (verb === "discard") return what.endsWith(pile) ? `discard ${what}` : `discard ${what} from ${pile}`;
  for (const step of steps)
    if (step.do === "roll") voice.locals.set(step.into.name, what === "1" ? "that card" : "those cards");
  return `draw ${what === "1" ? "a card" : `${what} cards`} from ${pile}${to ? ` into ${wording.noun(to, voice)}` : ""}`;
}
