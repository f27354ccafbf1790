// What the editor's workers use of the engine.
export type { Span } from "../../grammar/index.ts";
export { parseCached } from "../../src/check/index.ts";
export {
  applyFixes,
  chancesLine,
  chancesOf,
  type Edit,
  type OutlineItem,
  hoverMarkdown,
  LanguageService,
  outlineOf,
  type CursorPosition,
  formOf,
  GameReference,
  type Listing,
  type Place,
  previewOf,
  readBack,
  rebuildModel,
} from "../../src/editor/index.ts";
export { checkRules, shelfOf } from "../../src/rules/index.ts";
export type { Diagnostic, Source } from "../../src/syntax/index.ts";
export { declaredNames } from "../../src/table/index.ts";
