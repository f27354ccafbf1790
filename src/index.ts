// The public API. Whatever is exported here must keep working in every later release.
export type { Balance, Change, Comparison, FightOdds, Odds, Outcome, Sweep, SweepRow } from "./analysis/index.ts";
export type { Sheet } from "./data/index.ts";
export type { GameFile, Move } from "./data/index.ts";
export { balance, compare, fightOdds, odds, randomCharacter, sweep } from "./library/index.ts";
export { type Game, resumeGame, startGame } from "./library/index.ts";
export type { Effort } from "./analysis/index.ts";
export type { FightRequest, Progress, RollRequest, Setting } from "./library/index.ts";
export { type Roll, roll } from "./library/index.ts";
export { loadRules, type Rules } from "./library/index.ts";
export type { Note } from "./vm/index.ts";
export { type Diagnostic, RulesError } from "./syntax/index.ts";
export type { Prompt, TableView } from "./table/index.ts";
