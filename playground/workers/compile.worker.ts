import type { Diagnostic, Graph, Source } from "../engine/rules.ts";
import { compiledOf, serve } from "./serve.ts";

const compiler = {
  compile(sources: Source[]): { diagnostics: Diagnostic[]; graph?: Graph } {
    const { diagnostics, ruleset } = compiledOf(sources);
    return { diagnostics, graph: ruleset?.graph };
  },
};

export type Compiler = typeof compiler;
serve(compiler);
