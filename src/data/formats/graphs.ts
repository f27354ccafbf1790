import { embeddedResolver, compile, type Ruleset } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { RulesError, type Source } from "../../syntax/index.ts";
import { type GraphFile, VERSIONS } from "./formats.ts";
import { openStored } from "./stored.ts";

export const graphFile = (graph: Graph): GraphFile => ({
  format: "houserule-graph",
  version: VERSIONS.graph,
  ...graph,
});

/** JSON with its fields sorted, so that a file which another program has rewritten still compares equal. */
export const canonicalJson = (data: object): string =>
  JSON.stringify(data, (_, part: unknown) =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/** The text that a graph carries is its truth. The rest is a cache for other programs, so it is compiled afresh. */
export function openGraph(source: Source): Ruleset {
  const carried = openStored(source, "graph").sources.map(({ name, text }) => ({ name, text }));
  const { ruleset, diagnostics, sources } = compile(carried, embeddedResolver(carried));
  if (!ruleset) throw new RulesError(diagnostics, sources);
  return ruleset;
}
