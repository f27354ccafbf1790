export { characterFile } from "./formats/characters.ts";
export {
  type Character,
  type Project,
  type RosterFile,
  type RulesFile,
  type Setup,
  type Sheet,
  VERSIONS,
} from "./formats/formats.ts";
export type {
  CreatureSnapshot,
  FightSnapshot,
  GameFile,
  Holdings,
  Move,
  Newcomer,
  Snapshot,
  TableSettings,
  Timer,
  TrackValue,
  Turn,
} from "./formats/games.ts";
export { canonicalJson, graphFile, openGraph } from "./formats/graphs.ts";
export { fragmentOf, isShareLink, openFragment } from "./formats/links.ts";
export { mergeProjects, MAX_FILES, openProject, projectText } from "./formats/projects.ts";
export type { RequestFields } from "./formats/request-fields.ts";
export type { SavedScene } from "./formats/scenes.ts";
export { refuseField } from "./formats/schema-errors.ts";
export { jsonCopy, openStored } from "./formats/stored.ts";
export { type Column, type ColumnMapping, columnMeanings, readColumns } from "./rosters/headings.ts";
export { isJson, readRoster, readSheets, type Roster } from "./rosters/rosters.ts";
