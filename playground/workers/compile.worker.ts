import type { Diagnostic, Graph, Source } from "../engine/rules.ts";
import { compiledOf, serve } from "./serve.ts";

const compiler = {
  compile(sources: Source[]): { diagnostics: Diagnostic[]; graph?: Graph } {
    const { diagnostics, ruleset } = compiledOf(sources);
    // The page reads no examples, and copying them to it takes time at every keystroke.
    return { diagnostics, graph: ruleset && { ...ruleset.graph, examples: [] } };
  },
};

export type Compiler = typeof compiler;
serve(compiler);
