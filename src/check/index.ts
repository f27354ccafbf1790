export type { FullChecker } from "./checker.ts";
export { compile, type Compiled, type Ruleset } from "./compile.ts";
export { checkBuild } from "./declarations/builds.ts";
export { BECOMING } from "./declarations/features.ts";
export type { CheckListener } from "./listener.ts";
export { carriedShelf, findAmong, parsed, type Shelf, stemOf, titleIn } from "./load/files.ts";
export { BUILT_IN, isDeclaration } from "./load/overlay.ts";
export { findForgiving, otherNumbers, Report, spelled } from "./report.ts";
export { itemsIn, namedIn } from "./requests/lineups.ts";
export { hintOfMeasures } from "./requests/measures.ts";
export { type CheckedScene, checkOptions, RequestChecker, type SceneSetting } from "./requests/request-checker.ts";
export { fromRoster, fromRules, type Identity, nameInRules, type RosterEntry, RosterNames } from "./requests/roster.ts";
export {
  castOfSides,
  fightScene,
  type FightSceneRequest,
  rollScene,
  type RollSceneRequest,
  type RollWords,
} from "./requests/scenes.ts";
export { localNames, type Scope, type Shape, type TypedFormula } from "./scope.ts";
export { type Entity, type EntityForm, isA, spaceOfWord } from "./symbols.ts";
export { ratingOf, wordsFor } from "./types.ts";
