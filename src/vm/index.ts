export { ScriptedAnswers } from "./answers.ts";
export { answering, drive, type Policy, type RequestOf } from "./driver.ts";
export { Explanation, type Note } from "./explanation.ts";
export type { Address, CreatureId, FeatureId, Offset, Register } from "./indexes.ts";
export { CLOCK, KEY, Layout, NEXT, PLACE, SIDE, SORTING, STARTS, TEMPLATE, WHOSE } from "./layout.ts";
export {
  ACTOR,
  BUSY,
  CALLER,
  CAUSE,
  CAUSE_HOLDER,
  type Cells,
  DRY_RUN,
  FLAGS,
  withCapacity,
  type Instruction,
  Machine,
  MAX_DEPTH,
  NOBODY,
  NobodyError,
  PAYS,
  PC,
  withSpan,
  type Read,
  type Routine,
  TAGS,
  TARGET,
  unlessNobody,
  type WorldObserver,
} from "./machine.ts";
export { applyNow, collect, combine, flatten, isSet, TALLY_SIZE } from "./modifiers.ts";
export type {
  ChoiceRequest,
  DecisionForm,
  DecisionPoint,
  Move,
  MoveRequest,
  Offer,
  Request,
  RollRequest,
} from "./requests.ts";
export { type Oracle, Store } from "./store.ts";
export {
  followPlaces,
  inTurnOrder,
  keepTied,
  KEYED,
  levelPlaces,
  orderCells,
  placeByKey,
  WAITING,
} from "./turn-order.ts";
