import type { Graph } from "../../src/graph/graph.ts";
import type { Diagnostic } from "../../src/syntax/diagnostic.ts";
import type { Source } from "../../src/syntax/source.ts";
import { compiledOf, serve } from "./serve.ts";

const compiler = {
  compile(sources: Source[]): { diagnostics: Diagnostic[]; graph?: Graph } {
    const { diagnostics, ruleset } = compiledOf(sources);
    return { diagnostics, graph: ruleset?.graph };
  },
};

export type Compiler = typeof compiler;
serve(compiler);
