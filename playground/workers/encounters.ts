import { type CastEntrySyntax, type Ruleset, stagesOf, textAt } from "../engine/rules.ts";

export interface ReadyEncounter {
  name: string;
  sides: string[][];
  adventure?: { text?: string; stages: string[] };
}

/** The ruleset's encounters and adventures, with each side as it is written there. An adventure is its own side 2. */
export function encountersOf({ checker, graph }: Ruleset): ReadyEncounter[] {
  const rowsOf = (side: readonly CastEntrySyntax[]): string[] =>
    side.map(
      ({ count, entries }) =>
        (count > 1 ? `${count} ` : "") + entries.map(({ span }) => textAt(graph.sources, span)).join(", "),
    );
  const encounters = checker.symbols
    .each("encounter")
    .filter(({ name }) => graph.encounters.some((encounter) => encounter.name === name))
    .map(({ name, line }) => ({ name, sides: line.sides.map(rowsOf) }));
  const adventures = checker.symbols
    .each("happening")
    .filter(({ name }) => graph.adventures.some((adventure) => adventure.name === name))
    .map((entity) => {
      const { name } = entity;
      const party = checker.shape(entity).lines.findLast((line) => line.form === "party");
      const { text } = graph.happenings.find((happening) => happening.name === name) ?? {};
      return {
        name,
        sides: [rowsOf(party?.members ?? []), [`[${name}]`]],
        adventure: { text, stages: stagesOf(graph, name) },
      };
    });
  return [...encounters, ...adventures];
}
