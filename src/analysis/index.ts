// The questions that can be asked of a ruleset: the odds of a roll or a fight, a comparison of two rulesets, a ranking
// of features, and a sweep over a range or a family. Also their answers as tables and text, and the worker threads.
export type {
  Balance,
  BestRoll,
  Chance,
  Change,
  ChoiceAdvice,
  Comparison,
  Effect,
  FightOdds,
  FoundTactic,
  GoodPlay,
  GoodPlayComparison,
  Method,
  Odds,
  Outcome,
  PlayedChange,
  Stage,
  Sweep,
  SweepRow,
  Tuning,
} from "./answers.ts";
export { balance } from "./balance/balance.ts";
export { placeAmong } from "./balance/ranks.ts";
export type { BalanceMemo } from "./balance/bench.ts";
export { balanceSummary, coinText, idleText, notesOn, shiftText, tuningText } from "./balance/wording.ts";
export { Advisor, type Hint } from "./best/advisor.ts";
export { bestSides } from "./best/request.ts";
export { actionsSummary, adviceSource, idleSummary, playSummary, worthText } from "./best/wording.ts";
export { adviseOn } from "./compare/choices.ts";
export { compare, compareGoodPlay } from "./compare/compare.ts";
export { compareRolls } from "./compare/rolls.ts";
export { fightOdds } from "./fight-odds.ts";
export { odds } from "./odds.ts";
export type { BalanceRequest, BestRequest, Effort, SweepRequest, Variant } from "./requests.ts";
export { sum } from "./statistics.ts";
export { randomCharacter } from "./sweep/families.ts";
export { rosterOfSweep, spreadEvenly, sweep } from "./sweep/sweep.ts";
export { balanceTable, comparisonTable, csvOf, fightTable, oddsTable, type ResultTable, sweepTable } from "./tables.ts";
export {
  figuresOf,
  GETS_THROUGH,
  figureText,
  sweptText,
  searchSummary,
  intervalText,
  meanText,
  methodsText,
  methodText,
  percent,
  points,
  signed,
} from "./wording.ts";
export type { Work } from "./workers/pool.ts";
export { type JobServer, jobServer, remoteWorker } from "./workers/remote.ts";
