export { rosterFor, sheetOf } from "./state/cast.ts";
export { unlessRefused } from "./state/losses.ts";
export { sheetFormOf, type SheetFigure, type SheetForm } from "./state/sheet.ts";
export { typedFaces } from "./state/typed-faces.ts";
export { declaredNames, type Rename, renamedSheet, renamedText, renaming } from "./swap/apply-renames.ts";
export { Table, type TableSetup } from "./table.ts";
export { summaryOf } from "./view/summary.ts";
export type { CreatureView, Prompt, TableView, TrackView } from "./view/view.ts";
