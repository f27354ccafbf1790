// What every worker uses of the engine, to compile the rules that the page sends.
export { compile, type Compiled, type Ruleset } from "../../src/check/index.ts";
export type { Graph } from "../../src/graph/index.ts";
export { shelfOf } from "../../src/rules/index.ts";
export { type Diagnostic, RulesError, type Source } from "../../src/syntax/index.ts";
