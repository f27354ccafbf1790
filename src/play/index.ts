export { chanceText, outline, type OutlineLine, stateText, endingText } from "./outline.ts";
export { DRAW, Playthrough, STALEMATE, type Verdict, verdictName, fightResultOf, winnerOf } from "./playthrough.ts";
export { fight, type PlayResult, roll, UnfinishedPlay } from "./results.ts";
export { startingWarnings } from "./starting-figures.ts";
export type { Player } from "./playthrough.ts";
