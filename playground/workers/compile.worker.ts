import type { Diagnostic, Graph, Source } from "../engine/rules.ts";
import { encountersOf, type ReadyEncounter } from "./encounters.ts";
import { compiledOf, serve } from "./serve.ts";

/** What the page knows of rules that have no errors. The encounters come along, so that the table waits for no worker. */
export interface WorkingRules {
  graph: Graph;
  encounters: ReadyEncounter[];
}

const compiler = {
  compile(sources: Source[]): { diagnostics: Diagnostic[]; working?: WorkingRules } {
    const { diagnostics, ruleset } = compiledOf(sources);
    if (!ruleset) return { diagnostics };
    // The page reads no examples, and copying them to it takes time at every keystroke.
    return { diagnostics, working: { graph: { ...ruleset.graph, examples: [] }, encounters: encountersOf(ruleset) } };
  },
};

export type Compiler = typeof compiler;
serve(compiler);
