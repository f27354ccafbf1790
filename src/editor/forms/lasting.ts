// The phrases for what a feature does all the time: modifiers, immunities and other features that it gives.
import { quoteName } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { possessive, YOU } from "../english/voice.ts";
import {
  choiceBlank,
  numberBlank,
  fill,
  type FilledPhrase,
  type BlankOption,
  pairsBlank,
  type Phrase,
  phrase,
} from "./phrase.ts";
import {
  sortedByScore,
  trackEvents,
  featureOptions,
  featuresOf,
  statOptions,
  originsOf,
  temporaryKinds,
} from "./queries.ts";
import { standingConditions } from "./conditions.ts";
import { lifeTracksOf } from "./harm.ts";
import { tagsOn, UNUSED_TAGS_GROUP, unusedTags } from "./tags.ts";

/** The harm that can be ignored: that with one tag, from one action, or from one choice within an action. */
function immunities(graph: Graph): BlankOption[] {
  return trackEvents(graph, "subtract").flatMap((harm) => {
    const unless = (what: string, condition: string): string =>
      `before ${quoteName(what)} on me if ${condition}: prevent`;
    const origins = originsOf(harm, graph);
    const ofChoices = origins.flatMap(({ name, values }) =>
      values.flatMap(({ name: value, open }) =>
        (open?.from.of === "features" ? featuresOf(graph, open.from.kind) : []).map((chosen) => ({
          label: `${name} with ${chosen.name}`,
          group: "By its kind",
          source: unless(name, `${quoteName(value)} = ${quoteName(chosen.name)}`),
        })),
      ),
    );
    const { likely, stray } = tagsOn(graph, harm);
    const marked = (mark: string, label: string, group: string): BlankOption => ({
      label,
      group,
      source: unless(harm.name, quoteName(mark)),
    });
    return [
      ...ofChoices,
      ...likely.map((tag) => marked(tag, `${tag} ${harm.name}`, "By its kind")),
      ...origins.map(({ name }) => marked(name, `${harm.name} from ${name}`, "By its source")),
      ...stray.map((tag) => marked(tag, `${harm.name} dealt with ${tag}`, "By how it was dealt")),
      ...unusedTags(graph).map((tag) => marked(tag, `${tag} ${harm.name}`, UNUSED_TAGS_GROUP)),
    ];
  });
}

/** The conditions that a creature can be kept from, and the tracks of life that can be kept from rising. */
const refusals = (graph: Graph): BlankOption[] => [
  ...[...temporaryKinds(graph)]
    .flatMap((kind) => featuresOf(graph, kind))
    .map(({ name }) => ({ label: `become ${name}`, source: `become ${quoteName(name)}` })),
  ...lifeTracksOf(graph).map((name) => ({ label: `gain ${name}`, source: `gain ${quoteName(name)}` })),
];

export function lastingPhrases(graph: Graph, kind: string): Phrase[] {
  const modifiers = featuresOf(graph, kind).flatMap((feature) => feature.modifiers);
  const usual = ({ label }: BlankOption): number =>
    modifiers.filter(({ stat, index }) => stat === label || (index?.op === "feature" && index.name === label)).length;
  const stats = graph.stats.filter(({ role }) => role === "stat").flatMap((stat) => statOptions(graph, stat));
  const which = choiceBlank("Which figure", sortedByScore(stats, usual));
  const gifts = featuresOf(graph, kind).flatMap(({ gives }) => gives.map(({ feature }) => feature));
  const giftKinds = new Set(graph.features.flatMap((one) => (gifts.includes(one.name) ? [one.kind] : [])));
  const figures = [
    ...phrase(
      "Change a figure",
      "{0} {2} by {1}",
      "{0}",
      pairsBlank("Change", { raise: "add {1} to {2}", lower: "subtract {1} from {2}" }),
      numberBlank("Amount", 1),
      which,
    ),
    ...phrase("Set a figure", "{0} to {1}", "set {0} to {1}", which, numberBlank("Amount", 1)),
  ];
  if (kind === "rule") return figures;
  return [
    ...figures,
    ...phrase("Ignore harm", "{0}", "{0}", choiceBlank("What is ignored", immunities(graph))),
    ...phrase("Also have", "{0}", "give {0}", choiceBlank("What else it has", featureOptions(graph, giftKinds))),
    ...phrase("Never", "{0}", "before I {0}: prevent", choiceBlank("What never happens", refusals(graph))),
  ];
}

/** What a feature's `while` can hang on, and what can hang on it. A rule's is judged for each creature by itself. */
export function whilePhrases(graph: Graph, kind: string): { conditions: Phrase[]; lasting: Phrase[] } {
  const who = kind === "rule" ? "a creature" : YOU;
  const creatures = { subjects: [{ label: who, source: "me" }], owners: [{ label: possessive(who), source: "my" }] };
  return { conditions: standingConditions(graph, creatures), lasting: lastingPhrases(graph, kind) };
}

/** If every feature of the kind changes one figure, as races do Hit Points, a new one starts with that. */
export function usualLasting(graph: Graph, kind: string): FilledPhrase[] {
  const sameKind = featuresOf(graph, kind);
  const [change, set] = lastingPhrases(graph, kind);
  const shared = sameKind[0]?.modifiers.find(
    ({ stat, index, amount }) =>
      !index && amount.op === "number" && sameKind.every(({ modifiers }) => modifiers.some((one) => one.stat === stat)),
  );
  if (!set || !change || shared?.amount.op !== "number" || sameKind.length < 2) return [];
  const stat = quoteName(shared.stat);
  const amount = String(shared.amount.value);
  return [shared.operation === "set" ? fill(set, [stat, amount]) : fill(change, ["add {1} to {2}", amount, stat])];
}
