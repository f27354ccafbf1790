import type { Graph, Happening } from "../src/graph/graph.ts";
import type { Choice } from "./ui/controls.tsx";

const GROUPS = { action: "Actions", test: "Tests", table: "Tables", event: "Events" };

export const happeningsOf = ({ happenings }: Graph): Happening[] =>
  Object.keys(GROUPS).flatMap((sort) =>
    happenings.filter((one) => one.sort === sort && !one.removed && one.becoming === undefined),
  );

export const choiceOf = ({ name, sort }: Pick<Happening, "name" | "sort">): Choice => ({
  value: name,
  group: GROUPS[sort],
});
