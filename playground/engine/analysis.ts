// What the analysis workers use of the engine.
export {
  adviseOn,
  balance,
  type BalanceMemo,
  type BalanceRequest,
  type BestRequest,
  type Change,
  compare,
  compareGoodPlay,
  compareRolls,
  type Effort,
  fightOdds,
  odds,
  randomCharacter,
  type JobServer,
  jobServer,
  sweep,
  type SweepRequest,
  type Variant,
  remoteWorker,
} from "../../src/analysis/index.ts";
export type { FightSceneRequest, RollSceneRequest } from "../../src/check/index.ts";
export { readSheets, type Setup, type Sheet } from "../../src/data/index.ts";
export type { Source } from "../../src/syntax/index.ts";
