export { rosterFor, sheetOf } from "./state/cast.ts";
export { givable } from "./state/linked-scene.ts";
export { attempt } from "./state/losses.ts";
export { formOf, type SheetFigure, type SheetForm } from "./state/sheet.ts";
export { typedFaces } from "./state/typed-faces.ts";
export { namesOf, type Rename, renamedSheet, renamedText, renaming } from "./swap/renaming.ts";
export { Table, type TableSetup } from "./table.ts";
export { gistOf } from "./view/summary.ts";
export type { CreatureView, Prompt, TableView, TrackView } from "./view/view.ts";
