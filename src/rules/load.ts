import { compile, type Compiled, type Ruleset, type SourceResolver } from "../check/index.ts";
import type { Graph } from "../graph/index.ts";
import { RulesError, type Source } from "../syntax/index.ts";
import { shelfOf } from "./bundled.ts";
import { type Verification, verify } from "./verify.ts";

/** Each source is laid over those before it. Throws a `RulesError` with every error. */
export function loadRules(
  sources: readonly Source[],
  resolver: SourceResolver = shelfOf(sources),
): Ruleset & Pick<Compiled, "diagnostics"> {
  const { ruleset, diagnostics, sources: all } = compile(sources, resolver);
  if (!ruleset) throw new RulesError(diagnostics, all);
  return { ...ruleset, diagnostics };
}

export type CheckedRules = Compiled & Verification;

/** Compiles, and then checks build limits and runs examples. Errors are returned, not thrown. */
export function checkRules(sources: readonly Source[], resolver: SourceResolver = shelfOf(sources)): CheckedRules {
  const compiled = compile(sources, resolver);
  if (!compiled.ruleset) return { ...compiled, examples: [], consequences: [], families: [] };
  const graphs = new Map<string, Graph | undefined>();
  const beneath = (file: string): Graph | undefined => {
    const upTo = compiled.sources.slice(0, compiled.sources.findIndex(({ name }) => name === file) + 1);
    if (!graphs.has(file)) graphs.set(file, compile(upTo, resolver).ruleset?.graph);
    return graphs.get(file);
  };
  const verification = verify(compiled.ruleset.graph, beneath);
  return { ...compiled, ...verification, diagnostics: [...compiled.diagnostics, ...verification.diagnostics] };
}
