export { aggregated, bounded, COMPARISONS, type Operator, OPERATORS } from "./arithmetic.ts";
export { drawFrom, handNamed, handOf, pileIn, pileOfDeck, withCards } from "./cards.ts";
export { answerTo, countWays, type DiceQuestion, dieMadeOf, outlineOfDice, rollsAsked } from "./counting/count.ts";
export { multisetCount } from "./counting/enumerate.ts";
export { refuseAbove, WorkLimitExceeded } from "./counting/ways.ts";
export {
  multisetTaker,
  type Dice,
  diceText,
  type DieShape,
  UNBOUNDED,
  extremes,
  faceName,
  type Faces,
  facesOf,
  facesWhere,
  FATE,
  holdsCards,
  isPool,
  landed,
  largestTotal,
  mapPools,
  plainDie,
  type Pool,
  poolsOf,
  shows,
  topFace,
  totalOf,
  type Treatment,
} from "./dice.ts";
export { distributed } from "./each-die.ts";
export { facesOfPart, partsOf } from "./parts.ts";
export {
  answerOf,
  type CompoundReading,
  FIRST_LAZY_ROLL,
  isLazyRoll,
  keyOfPart,
  type PartTable,
  type Reading,
  rollsIn,
} from "./readings.ts";
export { type DiceSource, type Drawn, rollDice, checkRollable } from "./rolling.ts";
export {
  freshSeed,
  parseFaces,
  parseFacesAndCards,
  ScriptedDice,
  type ScriptedFace,
  SeededDice,
  seededDice,
} from "./sources.ts";
export { diceIn, type DiceView, facesPicked, type Picking, rollsInView } from "./views.ts";
