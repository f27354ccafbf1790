// Each thing that a ruleset declares, read back as it might stand in a rulebook.
import { type Span, T } from "../../../grammar/index.ts";
import {
  type Creature,
  type Die,
  type Encounter,
  type Feature,
  type Formula,
  formulasIn,
  type Graph,
  type Happening,
  INDEX,
  indexGraph,
  type Modifier,
  type Requirement,
  type Stat,
  type Try,
  unnumbered,
} from "../../graph/index.ts";
import { lineAt } from "../../syntax/index.ts";
import { article, counted, listed } from "../../util/index.ts";
import { isSharedPeriod } from "../periods.ts";
import { buildItems } from "./arrivals.ts";
import { argumentWords } from "./calls.ts";
import { changeWords, durationWords } from "./changes.ts";
import { wording } from "./conditions.ts";
import { holdingVerbOf } from "./features.ts";
import { frequencyWords, preferenceWords, costsWords, requirementPassage } from "./gates.ts";
import { hookPassage } from "./hooks.ts";
import { type Passage, asSentences } from "./passages.ts";
import { stepPassages } from "./steps.ts";
import { withLocal, isPlural, type Voice, voiceOf, YOU } from "./voice.ts";

export interface RulebookEntry {
  name: string;
  /** The word that declares it, such as `trait`, `action` or `stat`. */
  word: string;
  span: Span;
  /** The author's own words. */
  text?: string;
  passages: Passage[];
}

const entry = (
  { name, span, text }: Omit<RulebookEntry, "word" | "passages">,
  word: string,
  passages: Passage[],
): RulebookEntry => ({
  name,
  word,
  span,
  text,
  passages: asSentences(passages),
});

const listedInFull = (items: string[]): string => listed(items, "and", Infinity);
const sheetVoice = (graph: Graph): Voice => voiceOf(graph, { sheetOf: YOU });
const conditionSuffix = (condition: Formula | undefined, voice: Voice, word = "while"): string =>
  condition ? ` ${word} ${wording.condition(condition, voice)}` : "";

function modifierPassage({ stat, index, operation, amount, condition, span }: Modifier, graph: Graph): Passage {
  const per = indexGraph(graph).stats.get(stat)?.per;
  const voice = withLocal(sheetVoice(graph), INDEX, `that ${per}`);
  const name = wording.statName({ op: "stat", name: stat, index }, voice);
  const what = per !== undefined && !index ? `${name} for each ${per}` : name;
  const figure = wording.noun(amount, voice);
  const text =
    amount.op === "flag"
      ? `you ${amount.value ? "" : "do not "}count as ${what}`
      : operation === "set"
        ? `${what} ${isPlural(what) ? "are" : "is"} ${figure}`
        : changeWords(operation, what, figure);
  return { text: text + conditionSuffix(condition, voice), span };
}

const limitPassage = ({ condition, message, span }: Requirement, voice: Voice): Passage => ({
  text: message?.every((part) => typeof part === "string")
    ? wording.message(message, voice).replace(/\.$/, "")
    : `allowed only if ${wording.condition(condition, voice)}`,
  span,
});

function tacticPassage({ call, first, condition, preferences, span }: Try, graph: Graph): Passage {
  const voice = voiceOf(graph, { actor: YOU, happening: indexGraph(graph).happenings.get(call.happening) });
  const on = call.target ? ` on ${wording.noun(call.target, voice)}` : "";
  const whom = preferenceWords(preferences, { ...voice, sheetOf: voice.target });
  const what = `${call.happening}${on}${argumentWords(call, voice)}${conditionSuffix(condition, voice, "if")}${whom}`;
  return { text: `in automatic play, ${first ? "first " : ""}try ${what}`, span };
}

function lastsWords({ starts, ...clock }: NonNullable<Feature["lasts"]>, graph: Graph): string {
  const duration = { ...clock, starts: { op: "number", value: starts }, whose: { op: "me" } } as const;
  return `it lasts${durationWords(duration, YOU, { ...sheetVoice(graph), me: YOU })}`;
}

function holdingWords(name: string, graph: Graph): string {
  const verb = holdingVerbOf(name, graph);
  return verb === "possession" ? `you have ${name}` : `you are ${verb === "state" ? name : article(name)}`;
}

/** A feature's entry. Its `try` lines are for automatic play, and are left out unless asked for or all that it does. */
export function featureEntry(feature: Feature, graph: Graph, withTactics = false): RulebookEntry {
  const { name, span, kind } = feature;
  const voice = sheetVoice(graph);
  const data = graph.stats.flatMap((stat) =>
    stat.data.filter((one) => one.feature === name).map(({ value }) => `${stat.name}: ${wording.noun(value, voice)}`),
  );
  const brought = (what: string, at: Span): Passage => ({ text: `you have the ${what}`, span: at });
  return entry(feature, kind, [
    ...(feature.threshold && feature.kind === "threshold"
      ? [{ text: `you are ${name}${conditionSuffix(feature.threshold, voiceOf(graph))}`, span }]
      : []),
    ...data.map((text) => ({ text, span })),
    ...(feature.lasts ? [{ text: lastsWords(feature.lasts, graph), span }] : []),
    ...feature.modifiers.map((one) => modifierPassage(one, graph)),
    // A feature may give again what its kind gives.
    ...[
      ...new Set(
        feature.gives.map((gift) => holdingWords(gift.feature, graph) + conditionSuffix(gift.condition, voice)),
      ),
    ].map((text) => ({ text, span })),
    ...graph.stats
      .filter(({ within }) => within === name)
      .map((stat) => brought(`${stat.role} ${stat.name}, which ${definitionWords(stat, graph)}`, stat.span)),
    ...graph.happenings
      .filter(({ within, removed }) => within === name && !removed)
      .map((happening) => brought(`${happening.sort} ${happening.name}`, happening.span)),
    ...feature.hooks.map((hook) => hookPassage(hook, feature, graph)),
    ...feature.limits.map((one) => limitPassage(one, voice)),
    ...(withTactics || kind === "tactic" || (kind === "rule" && feature.hooks.length === 0)
      ? feature.tries.map((one) => tacticPassage(one, graph))
      : []),
  ]);
}

/** "Brun and Mira against 4 × Wolf" */
function castWords({ cast }: Encounter): string {
  const sides = new Map<number, Map<string, number>>();
  for (const { name, side } of cast) {
    const counts = sides.get(side) ?? new Map<string, number>();
    const stem = unnumbered(name);
    sides.set(side, counts.set(stem, (counts.get(stem) ?? 0) + 1));
  }
  const sideTexts = [...sides.values()].map((counts) =>
    listedInFull([...counts].map(([name, count]) => (count > 1 ? `${count} × ${name}` : name))),
  );
  return sideTexts.join(" against ");
}

export function happeningEntry(happening: Happening, graph: Graph): RulebookEntry {
  const { name, span, gate, target, lineage } = happening;
  const voice = voiceOf(graph, { happening, ...(isSharedPeriod(name, graph) ? {} : { actor: YOU }) });
  const line = (text: string | false | undefined, at = span): Passage[] => (text ? [{ text, span: at }] : []);
  const adventure = graph.adventures.find((one) => one.name === name);
  return entry(happening, adventure ? "adventure" : happening.sort, [
    ...line(adventure?.cast.length ? `the party is ${castWords(adventure)}` : undefined),
    ...line(lineage.length > 1 && `counts as ${listedInFull(lineage.slice(1).map(article))}`),
    ...line(happening.sort === "action" && happening.within && `it comes with ${happening.within}`),
    ...line(gate.costs.length > 0 && `costs ${costsWords(gate, voice)}`, gate.costs.at(-1)?.span),
    ...line(happening.needsPermission && "the GM must allow it"),
    ...line(gate.frequency && frequencyWords(gate.frequency)),
    ...line(target && `the target is ${article(wording.members(target, voice))}`),
    ...happening.values.flatMap(({ name: value, open }) =>
      line(open && `choose ${article(wording.members(open.from, voice))}, called ${value}`),
    ),
    ...gate.requires.map((one) => requirementPassage(one, voice)),
    ...happening.tags.flatMap((tag) =>
      line(`it is tagged ${tag.name}${conditionSuffix(tag.if, voice, "if")}`, tag.span),
    ),
    ...stepPassages(happening.steps, voice),
  ]);
}

function definitionWords({ role, sort, per, base, least, most, refills }: Stat, graph: Graph): string {
  const voice = withLocal(sheetVoice(graph), INDEX, `that ${per}`);
  const start = wording.operand(base, voice);
  const low = least && wording.operand(least, voice);
  const high = most && wording.operand(most, voice);
  if (role === "option" && base.op === "flag") return `is ${base.value ? "on" : "off"}`;
  if (role !== "track")
    return sort === "flag" && base.op !== "flag"
      ? `holds if ${wording.condition(base, voice)}`
      : `is ${wording.noun(base, voice)}`;
  const bounds =
    low && high ? `runs from ${low} to ${high}` : low ? `is at least ${low}` : high && `is at most ${high}`;
  return listedInFull([
    `starts at ${start}`,
    ...(bounds ? [bounds] : []),
    ...(refills ? [`refills each ${refills}`] : []),
  ]);
}

/** An option is one line, and the comment at its end is where its author says what it does. */
function commentAfter(span: Span, { sources }: Graph): string | undefined {
  const line = lineAt(sources.find(({ name }) => name === span.file)?.text ?? "", span);
  return T.lex(line, 0).comments[0]?.image.replace(/^#\s*/, "").trim() || undefined;
}

function pileEntry(pile: Stat, graph: Graph, sharing: string): RulebookEntry {
  const { name, deck, base, span } = pile;
  const size = base.op === "cards" ? base.cards.reduce((sum, { copies }) => sum + copies, 0) : 0;
  const content =
    deck === name
      ? `it has ${counted(size, "card")}: ${wording.noun(base, voiceOf(graph))}`
      : `it holds cards from ${deck}, and starts empty`;
  return entry(
    pile,
    deck === name ? "deck" : "hand",
    [content, sharing].map((text) => ({ text, span })),
  );
}

export function statEntry(stat: Stat, graph: Graph): RulebookEntry {
  const { role, per, shared, span } = stat;
  const scope = [
    ...(per === undefined ? [] : [`there is one for each ${per}`]),
    ...(shared && role !== "option" ? [`${shared === "side" ? "each side" : "the whole table"} shares one`] : []),
  ];
  const isPlain = formulasIn(stat.base).length === 1;
  const content = `it ${definitionWords(stat, graph)}${role === "stat" && isPlain ? ", unless something changes it" : ""}`;
  if (stat.deck !== undefined) return pileEntry(stat, graph, scope[0] ?? "each creature has its own");
  return entry(
    { ...stat, text: stat.text ?? (role === "option" ? commentAfter(span, graph) : undefined) },
    role,
    [content, ...scope].map((text) => ({ text, span })),
  );
}

export function creatureEntry(creature: Creature, graph: Graph, withTactics = false): RulebookEntry {
  const { name, build, choices, span } = creature;
  const own = indexGraph(graph).features.get(name);
  const voice = sheetVoice(graph);
  const values = build.values.filter(
    (value) => !choices.some(({ stat, index }) => stat === value.stat && index === value.index),
  );
  const items = buildItems({ features: build.features.filter((held) => held !== name), values }, graph);
  const made = entry(creature, "creature", [
    ...(items.length > 0 ? [{ text: items.join(", "), span }] : []),
    ...choices.map(({ stat, index, from, count = 1 }) => ({
      text: `${stat === undefined ? "it has" : `${stat}${index ? ` for ${index}` : ""}:`} any ${count > 1 ? `${count} different ` : ""}${wording.members(from, voice, count > 1)}`,
      span,
    })),
    ...creature.requires.map((one) => limitPassage(one, voice)),
  ]);
  return own ? { ...made, passages: [...made.passages, ...featureEntry(own, graph, withTactics).passages] } : made;
}

export const encounterEntry = (encounter: Encounter): RulebookEntry =>
  entry(encounter, "encounter", [{ text: castWords(encounter), span: encounter.span }]);

export function dieEntry(die: Die, graph: Graph): RulebookEntry {
  if (die.madeOf)
    return entry(die, "die", [
      { text: `it shows the total of ${wording.noun(die.madeOf, voiceOf(graph))}`, span: die.span },
    ]);
  const faces = die.symbols?.map((face) => face.join(" and ") || "blank") ?? die.faces.map(String);
  return entry(die, "die", [{ text: `its ${faces.length} faces are: ${faces.join("; ")}`, span: die.span }]);
}

/** The entry of the stat, feature, happening, creature or die with this name. */
export function entryNamed(name: string, graph: Graph): RulebookEntry | undefined {
  const { features, happenings, stats, creatures } = indexGraph(graph);
  const feature = features.get(name);
  const happening = happenings.get(name);
  const stat = stats.get(name);
  const creature = creatures.get(name);
  const die = graph.dice.find((one) => one.name === name);
  if (creature) return creatureEntry(creature, graph, true);
  if (feature) return featureEntry(feature, graph, true);
  if (happening) return happeningEntry(happening, graph);
  if (stat) return statEntry(stat, graph);
  return die && dieEntry(die, graph);
}
