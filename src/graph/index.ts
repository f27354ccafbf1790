export { asksAnything, readsOf, writesOf } from "./effects.ts";
export {
  type Answer,
  type Argument,
  type Build,
  type Call,
  type CastMember,
  type Cost,
  type Creature,
  DEFAULT_TACTIC,
  type DiceReading,
  type Die,
  digitFaces,
  type Duration,
  type Encounter,
  type Example,
  type FaceTest,
  FATE_DIE,
  type Feature,
  FIGHT,
  type Formula,
  type Frequency,
  type Gate,
  type Graph,
  type Group,
  type Happening,
  type Hook,
  INDEX,
  type Message,
  type Modifier,
  type Notation,
  OUT,
  type OutcomeRule,
  type Preference,
  type Question,
  type Requirement,
  type RollPlace,
  type Scene,
  type Sort,
  type Stat,
  type StatFormula,
  type Step,
  type StepOf,
  type Try,
  type Typed,
  type Value,
  type Watch,
} from "./graph.ts";
export { inHookOrder } from "./hook-order.ts";
export { indexGraph } from "./lookup.ts";
export { statsUsedBy } from "./reach-stats.ts";
export { type Reach, reachOf, type ReachOptions } from "./reach.ts";
export { namesFor, referencesIn } from "./references.ts";
export { alwaysHeld, canBeGiven, isHeldSingly, isTurn, turnsOf } from "./roles.ts";
export { signatureOf, symmetricDifference } from "./signature.ts";
export { Slice } from "./slice.ts";
export { calledIn, conjuncts, formulasIn, groupOf, stepsIn, tagsReadIn, triedBy, unnumbered } from "./walk.ts";
