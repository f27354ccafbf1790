import { happeningsOf } from "../src/editor/forms/stock.ts";
import type { Graph, Happening } from "../src/graph/graph.ts";
import type { Choice } from "./ui/controls.tsx";

const GROUPS = { action: "Actions", test: "Tests", table: "Tables", event: "Events" };

export const happeningsBySort = (graph: Graph): Happening[] =>
  Object.keys(GROUPS).flatMap((sort) => happeningsOf(graph).filter((one) => one.sort === sort));

export const choiceOf = ({ name, sort }: Pick<Happening, "name" | "sort">): Choice => ({
  value: name,
  group: GROUPS[sort],
});
