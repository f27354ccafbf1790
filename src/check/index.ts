export type { FullChecker, Ruleset } from "./checker.ts";
export { compile, type Compiled } from "./compile.ts";
export { checkBuild } from "./declarations/builds.ts";
export { CHANGE_PREFIXES } from "./declarations/watches.ts";
export type { CheckListener } from "./listener.ts";
export {
  embeddedResolver,
  findBaseAmong,
  type ParsedAhead,
  parseCached,
  type SourceResolver,
  stemOf,
  titleIn,
  withParse,
} from "./load/files.ts";
export { headingOf } from "./load/merge.ts";
export { BUILT_IN, isDeclaration } from "./load/overlay.ts";
export { findInflected, inflectionsOf, Report, quoteName } from "./report.ts";
export { splitAtCommas, splitItems, membersNamedIn } from "./requests/cast-text.ts";
export { castOfSides, fightScene, type FightSceneRequest, type FightSequel, namesStage } from "./requests/fights.ts";
export { hintOfMeasures } from "./requests/measures.ts";
export { type CheckedScene, checkOptions, RequestChecker, type SceneSetting } from "./requests/request-checker.ts";
export {
  fromRoster,
  fromRules,
  type RosterIdentity,
  nameInRules,
  type RosterEntry,
  RosterNames,
} from "./requests/roster.ts";
export { type CreatureParts, SceneBuilder } from "./requests/scene-builder.ts";
export { rollScene, type RollSceneRequest, type RollWords } from "./requests/scenes.ts";
export { localNames, type Scope, type Shape, type TypedFormula } from "./scope.ts";
export { type Entity, type EntityForm, isA, namespaceOfWord } from "./symbols.ts";
export { ratingOf, describeType } from "./types.ts";
export { ADVENTURE } from "./load/newer-words.ts";
