// What every worker uses of the engine, to compile the rules that the page sends.
export type { CastEntrySyntax } from "../../grammar/index.ts";
export { compile, type Compiled, type Ruleset } from "../../src/check/index.ts";
export type { Graph } from "../../src/graph/index.ts";
export { findBundled, shelfOf } from "../../src/rules/index.ts";
export { type Diagnostic, RulesError, type Source, textAt } from "../../src/syntax/index.ts";
export { stagesOf } from "../../src/table/index.ts";
