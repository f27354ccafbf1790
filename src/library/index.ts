export { balance, compare, fightOdds, odds, randomCharacter, sweep } from "./analyses.ts";
export { type Game, resumeGame, startGame } from "./games.ts";
export type { FightRequest, Progress, RollRequest, Setting } from "./requests.ts";
export { type Roll, roll } from "./rolls.ts";
export { loadRules, type Rules } from "./rules.ts";
