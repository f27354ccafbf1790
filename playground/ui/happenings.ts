import { formulasIn, type Graph, type Happening, happeningsOf, OUT, quoteName } from "../engine/page.ts";
import type { Choice } from "./controls.tsx";

const GROUPS = { action: "Actions", test: "Tests", table: "Tables", event: "Events" };

export const happeningsBySort = (graph: Graph): Happening[] =>
  Object.keys(GROUPS).flatMap((sort) => happeningsOf(graph).filter((one) => one.sort === sort));

export const choiceOf = ({ name, sort }: Pick<Happening, "name" | "sort">): Choice => ({
  value: name,
  group: GROUPS[sort],
});

/**
 * The default measure of an aimed action that has no dice or outcomes of its own, such as an attack that always lands:
 * the track that keeps its target standing.
 */
export function usualMeasureOf(
  { features, stats }: Graph,
  { outcomes, thrown, needsTarget, target }: Happening,
): string | undefined {
  if (outcomes.length > 0 || thrown.length > 0 || !(needsTarget || target)) return undefined;
  const felling = features.filter(({ name, gives }) => name === OUT || gives.some(({ feature }) => feature === OUT));
  const read = formulasIn(felling.map(({ threshold }) => threshold)).flatMap((one) =>
    one.op === "stat" ? one.name : [],
  );
  const vital = stats.find(({ name, role, per, shared }) => role === "track" && !per && !shared && read.includes(name));
  return vital && `target's ${quoteName(vital.name)}`;
}
