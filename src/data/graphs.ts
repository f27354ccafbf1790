import { compile, type Ruleset } from "../check/compile.ts";
import { carriedShelf } from "../check/load.ts";
import type { Graph } from "../graph/graph.ts";
import { type Diagnostic, RulesError } from "../syntax/diagnostic.ts";
import type { Source } from "../syntax/source.ts";
import { type GraphFile, VERSIONS } from "./formats.ts";
import { openStored } from "./stored.ts";

export const graphFile = (graph: Graph): GraphFile => ({
  format: "houserule-graph",
  version: VERSIONS.graph,
  ...graph,
});

/** Fields in any order, so that a file which another program has rewritten still compares equal. */
export const canonical = (data: object): string =>
  JSON.stringify(data, (_, part: unknown) =>
    typeof part === "object" && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/**
 * A schema cannot tell that a graph makes sense, so it is held against the rules that it carries. Those are needed
 * anyway, to check the names in a command.
 */
export function openGraph(source: Source): Ruleset & { diagnostics: Diagnostic[] } {
  const { format: _format, version: _version, ...graph } = openStored(source, "graph");
  const { ruleset, diagnostics, sources } = compile(graph.sources, carriedShelf(graph.sources));
  if (!ruleset) throw new RulesError(diagnostics, sources);
  if (canonical(ruleset.graph) === canonical(graph)) return { ...ruleset, graph, diagnostics: [] };
  const message = `${source.name} does not match the rules that it carries, so it was compiled again from them.`;
  return {
    ...ruleset,
    diagnostics: [
      {
        severity: "warning",
        code: "stale-graph",
        message,
        hint: "To change a game, edit its rules and run `houserule compile` again.",
      },
    ],
  };
}
