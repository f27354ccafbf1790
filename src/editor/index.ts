// The editor's side of the language: the language service, rules read back in English, and forms that write rules.
export { Catalogue, type Description, type Listing, type Touch } from "./catalogue/catalogue.ts";
export { BUILT_IN_WORDS, type BuiltInWord, builtInWordNamed } from "./catalogue/built-in.ts";
export { type Recipe, recipesFor } from "./catalogue/recipes.ts";
export { GameReference, type ReferencePage } from "./catalogue/reference.ts";
export { entitiesNamed, entitiesNear, ownersOfPart } from "./catalogue/search.ts";
export { usesIn } from "./catalogue/uses.ts";
export { groupHeading, groupMeaning, touchesByHeading } from "./catalogue/wording.ts";
export { type Chances, chancesLine, chancesOf } from "./chances.ts";
export type { Completion } from "./completion/complete.ts";
export {
  creatureEntry,
  dieEntry,
  encounterEntry,
  featureEntry,
  happeningEntry,
  type RulebookEntry,
  statEntry,
} from "./english/entries.ts";
export { escapeMarkdown } from "./english/markdown.ts";
export { type Passage, passageLines } from "./english/passages.ts";
export { capitalised, pluralOf } from "./english/voice.ts";
export { MISFIT_GROUP } from "./forms/carry-over.ts";
export {
  type Clause,
  clauseAt,
  formErrors,
  type Form,
  hasMisfit,
  kindsFor,
  menuFor,
  newForm,
  type FormPurpose,
  type WhileClause,
} from "./forms/form.ts";
export { type Block, blocksOf, switchedOff, withAdded, withBlock, withBlockDeleted } from "./forms/blocks.ts";
export { buildPhrases, castPhrases } from "./forms/creatures.ts";
export { type BlockReading, readBack, type SourceNumber } from "./forms/read-back.ts";
export { formOf } from "./forms/reading.ts";
export { fallenGuardOf, needsLimit } from "./forms/safeguards.ts";
export { newRow, type RandomTable, rangesOf, rowPhrases, spreadEvenly, TABLE_DICE } from "./forms/tables.ts";
export { sourceOfForm } from "./forms/writing.ts";
export { lastingPhrases, whilePhrases } from "./forms/lasting.ts";
export { type Trigger, timingsOf, watchables } from "./forms/triggers.ts";
export { AS_WRITTEN, type Blank, blankError, fill, type FilledPhrase, type Phrase } from "./forms/phrase.ts";
export { type Place, type Preview, previewOf } from "./forms/preview.ts";
export { happeningsOf } from "./forms/queries.ts";
export { type Colour, highlight } from "./service/highlight.ts";
export { hoverMarkdown } from "./service/hover.ts";
export { iconOf, ICONS } from "./service/icons.ts";
export { type OutlineItem, outlineOf } from "./service/navigation.ts";
export { buildModel, type CursorPosition, rebuildModel, type SemanticModel } from "./service/semantic-model.ts";
export { LanguageService } from "./service/service.ts";
export { applyFixes, type Edit, tidy } from "./service/tidy.ts";
export { asName } from "./spelling.ts";
