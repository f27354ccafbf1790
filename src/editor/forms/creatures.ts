// The phrases of the forms for a creature and an encounter, and what a new one starts with.
import { quoteName } from "../../check/index.ts";
import { type CastMember, type Graph, indexGraph, unnumbered } from "../../graph/index.ts";
import { capitalised } from "../english/voice.ts";
import { matched } from "./matching.ts";
import {
  choiceBlank,
  fill,
  type FilledPhrase,
  nameOption,
  numberBlank,
  type Phrase,
  phrase,
  sourceOfPhrase,
} from "./phrase.ts";
import { featuresOf, sortedByScore, statOptions } from "./queries.ts";

const creatureOptions = (graph: Graph, except?: string) =>
  graph.creatures.filter(({ name }) => name !== except).map(({ name }) => nameOption(name));

/** What a creature can be made of. `own` is its name, since it cannot start from itself. */
export function buildPhrases(graph: Graph, own?: string): Phrase[] {
  const given = graph.creatures.flatMap(({ build }) => build.values.map(({ stat }) => stat));
  const stats = sortedByScore(
    graph.stats.filter(({ role, shared }) => role !== "option" && !shared),
    ({ name }) => given.filter((one) => one === name).length,
  );
  const optionsOf = (sort: string) =>
    stats.flatMap((stat) => (stat.sort === sort ? statOptions(graph, { ...stat, sort: "number" }) : []));
  const rated = new Set(graph.stats.flatMap(({ rates, per }) => (rates ? [per] : [])));
  const indexKinds = new Set(graph.stats.map(({ per }) => per));
  const held = new Set(graph.creatures.flatMap(({ build }) => build.features));
  // A kind that only indexes stats, such as the elements, is nothing that a creature holds.
  const isHeld = (kind: string): boolean =>
    !rated.has(kind) && (!indexKinds.has(kind) || featuresOf(graph, kind).some(({ name }) => held.has(name)));
  const kinds = sortedByScore([...graph.kinds.map(({ name }) => name), "tactic"].filter(isHeld), (kind) =>
    Number(kind !== "tactic" && featuresOf(graph, kind).filter(({ name }) => held.has(name)).length),
  );
  const flags = optionsOf("flag").filter(({ label }) => given.some((stat) => label.startsWith(stat)));
  return [
    ...phrase(
      "A figure",
      "{0} is {1}",
      "{0} = {1}",
      choiceBlank("Which figure", optionsOf("number")),
      numberBlank("Amount", 1),
    ),
    ...phrase(
      "Dice or a figure",
      "{0} is {1}",
      "{0} = {1}",
      choiceBlank("Which figure", optionsOf("dice")),
      numberBlank("Amount", 1, "amount"),
    ),
    ...kinds.flatMap((kind) =>
      phrase(
        capitalised(kind),
        "{0}",
        "{0}",
        choiceBlank(
          `Which ${kind}`,
          featuresOf(graph, kind).map(({ name }) => nameOption(name)),
        ),
      ),
    ),
    ...phrase("Counts as", "{0}", "{0}", choiceBlank("Counts as what", flags)),
    ...phrase("All that another has", "{0}", "{0}", choiceBlank("Which creature", creatureOptions(graph, own))),
  ];
}

/** A new creature starts with the figures of the game's first foe, and with the features that all its foes share. */
export function usualBuild(graph: Graph): FilledPhrase[] {
  const foes = graph.encounters.flatMap(({ cast }) => cast.filter(({ side }) => side !== cast[0]?.side));
  const builds = (foes.length > 0 ? foes : graph.creatures).map(({ build }) => build);
  const [first] = builds;
  const entries = [
    ...(first?.features ?? []).filter((name) => builds.every(({ features }) => features.includes(name))).map(quoteName),
    ...(first?.values ?? []).flatMap(({ stat, index, value }) => {
      const number = value.op === "fixed" ? value.amount : value;
      const isShared = builds.every(({ values }) => values.some((one) => one.stat === stat));
      return isShared && index === undefined && number.op === "number" ? [`${quoteName(stat)} = ${number.value}`] : [];
    }),
  ];
  const phrases = buildPhrases(graph);
  const usual = entries.flatMap((entry) => matched(phrases, entry) ?? []);
  return usual.length > 0 ? usual : phrases.slice(0, 1).map((one) => fill(one));
}

export const castPhrases = (graph: Graph): Phrase[] =>
  phrase(
    "Creatures",
    "{0} × {1}",
    "{0} {1}",
    { ...numberBlank("How many", 1), least: 1 },
    choiceBlank("Which creature", creatureOptions(graph)),
  );

/** A new encounter starts with the party of the game's first, against one of its foes. */
export function usualSides(graph: Graph): FilledPhrase[][] {
  const [creatures] = castPhrases(graph);
  if (!creatures) return [[], []];
  const cast = graph.encounters[0]?.cast ?? [];
  const entryOf = ({ from, name }: CastMember): string => from ?? unnumbered(name);
  const known = cast.filter((member) => indexGraph(graph).creatures.has(entryOf(member)));
  const party = known.filter(({ side }) => side === cast[0]?.side).map(entryOf);
  const foes = known.filter(({ side }) => side !== cast[0]?.side).map(entryOf);
  return [[...new Set(party)], foes.slice(0, 1)].map((names) =>
    names.length > 0 ? names.map((name) => fill(creatures, ["1", quoteName(name)])) : [fill(creatures)],
  );
}

export const sidesSource = (sides: readonly FilledPhrase[][]): string =>
  sides.map((side) => side.map((one) => sourceOfPhrase(one).replace(/^1 /, "")).join(", ")).join(" vs ");
