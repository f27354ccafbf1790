// What the table's workers use of the engine.
export { type FightOdds, fightOdds } from "../../src/analysis/index.ts";
export {
  type Column,
  type ColumnMapping,
  columnMeanings,
  type GameFile,
  isJson,
  type Move,
  readColumns,
  readRoster,
  type Sheet,
} from "../../src/data/index.ts";
export { calledIn, canBeGiven, formulasIn, type Graph, type Happening, stepsIn } from "../../src/graph/index.ts";
export { type Diagnostic, RulesError, type Source } from "../../src/syntax/index.ts";
export {
  type Advancement,
  castSheets,
  counterOf,
  unlessRefused,
  sheetFormOf,
  rosterFor,
  type SheetForm,
  sheetOf,
  Table,
  type TableHint,
  type TableSetup,
  type TableView,
} from "../../src/table/index.ts";
