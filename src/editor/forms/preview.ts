import { compile } from "../../check/index.ts";
import { indexGraph } from "../../graph/index.ts";
import { checkBuildLimits, shelfOf } from "../../rules/index.ts";
import type { Diagnostic, Source } from "../../syntax/index.ts";
import { featureEntry, type RulebookEntry } from "../english/entries.ts";

export interface Preview {
  /** What the new feature does, read back from the checked graph. Missing when there are errors. */
  entry?: RulebookEntry;
  diagnostics: Diagnostic[];
}

const FILE = "(the form)";

/** Reads back what a form would write, laid over rules that have no errors of their own. */
export function previewOf(rules: readonly Source[], text: string): Preview {
  const { ruleset, diagnostics } = compile([...rules, { name: FILE, text }], shelfOf(rules));
  const graph = ruleset?.graph;
  const feature = graph && [...indexGraph(graph).features.values()].find(({ span }) => span.file === FILE);
  // A broken build limit stops no play, so it is only a warning here.
  const limits = feature?.limits.some(({ alone }) => alone) && graph ? checkBuildLimits(graph) : [];
  const shown = [...diagnostics, ...limits.map((one): Diagnostic => ({ ...one, severity: "warning" }))]
    .filter(({ span, severity }) => span?.file === FILE || severity === "error")
    .map((one) => (one.code === "declared-twice" ? { ...one, hint: "Choose another name." } : one));
  return { entry: feature && graph && featureEntry(feature, graph), diagnostics: shown };
}
