export { asksAnything, type HookResource, readsOf, writesOf } from "./effects.ts";
export {
  type Aggregate,
  type Build,
  type Card,
  type DiceReading,
  type Relation,
  digitFaces,
  type FaceTest,
  FATE_DIE,
  type Formula,
  type Group,
  INDEX,
  type Message,
  type Notation,
  type Sort,
  type StatFormula,
  type Typed,
} from "./formulas.ts";
export {
  type CastMember,
  type Creature,
  DEFAULT_TACTIC,
  type Die,
  discardsOf,
  type Encounter,
  type Example,
  type Feature,
  FIGHT,
  type Graph,
  type Happening,
  type Hook,
  type Modifier,
  OUT,
  OWN_KIND,
  PARTY,
  ROUND,
  ROUND_TRACK,
  AMOUNT,
  ALLOWED,
  type OutcomeRule,
  type Scene,
  type Stat,
  type Try,
  type Value,
  type Watch,
} from "./graph.ts";
export type {
  Answer,
  Argument,
  Call,
  Cost,
  Duration,
  Frequency,
  Gate,
  Preference,
  Question,
  Requirement,
  RollPlace,
  Step,
  StepOf,
} from "./steps.ts";
export { WHILE } from "./steps.ts";
export { withOptionFolded } from "./folding.ts";
export { inHookOrder, tracksSpentBy } from "./hook-order.ts";
export { indexGraph } from "./lookup.ts";
export { statsUsedBy } from "./stat-uses.ts";
export { type Reach, reachOf, type ReachOptions } from "./reach.ts";
export { namesFor, referencesIn } from "./references.ts";
export {
  alwaysHeld,
  canBeGiven,
  givesOut,
  handsOutTurns,
  isCounter,
  isGenerated,
  isHeldSingly,
  isRound,
  isTurn,
  subjectOf,
  turnsOf,
} from "./roles.ts";
export { signatureOf, symmetricDifference } from "./signature.ts";
export { Slice } from "./slice.ts";
export {
  calledIn,
  conjuncts,
  formulasIn,
  groupOf,
  stepsIn,
  tagsReadIn,
  takesFeature,
  triedBy,
  unnumbered,
} from "./walk.ts";
