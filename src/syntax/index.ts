export { parseWithRecovery, type GrammarRule } from "./recovery.ts";
export type { DiagnosticCode } from "./codes.ts";
export { decodeText, isMisread } from "./decode.ts";
export {
  closest,
  type Diagnostic,
  didYouMean,
  fail,
  type Fix,
  formatDiagnostic,
  hasErrors,
  insertAfter,
  type DiagnosticBody,
  rethrow,
  rewrite,
  RulesError,
} from "./diagnostic.ts";
export { formatText } from "./format.ts";
export { logicalLinesOf, blankCodeFences } from "./layout.ts";
export { type ParsedFile, parseFile, parseFragment } from "./parse.ts";
export { START_HINT, diagnoseUnknownStart } from "./parse-errors.ts";
export { keyOf, LINE_BREAK, lineAt, locator, placeOf, type Source, textAt } from "./source.ts";
export { isTitle } from "./titles.ts";
