export { bounded, COMPARISONS, type Operator, OPERATORS } from "./arithmetic.ts";
export { answerTo, countWays, type DiceQuestion, rollsAsked } from "./counting/count.ts";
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
  isPool,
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
export {
  answerOf,
  diceIn,
  type DiceView,
  facesPicked,
  FIRST_LAZY_ROLL,
  isLazyRoll,
  type Picking,
  type Reading,
  rollsIn,
} from "./readings.ts";
export { type DiceSource, type Drawn, rollDice, checkRollable } from "./rolling.ts";
export { freshSeed, parseFaces, ScriptedDice, SeededDice, seededDice } from "./sources.ts";
