// The public API. Whatever is exported here must keep working in every later release.
export type { Balance, Change, Comparison, FightOdds, Odds, Outcome, Sweep, SweepRow } from "./analysis/answers.ts";
export type { Sheet } from "./data/formats/formats.ts";
export type { GameFile, Move } from "./data/formats/games.ts";
export { balance, compare, fightOdds, odds, sweep } from "./library/analyses.ts";
export { type Game, resumeGame, startGame } from "./library/games.ts";
export type { Effort } from "./analysis/requests.ts";
export type { FightRequest, Progress, RollRequest, Setting } from "./library/requests.ts";
export { type Roll, roll } from "./library/rolls.ts";
export { loadRules, type Rules } from "./library/rules.ts";
export type { Note } from "./vm/explanation.ts";
export { type Diagnostic, RulesError } from "./syntax/diagnostic.ts";
export type { Prompt, TableView } from "./table/view/view.ts";
