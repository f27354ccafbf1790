export { chanceText, outline, type OutlineLine, stateText, endingText } from "./outline.ts";
export { Playthrough, fightResultOf } from "./playthrough.ts";
export { fight, type PlayResult, roll } from "./results.ts";
export { startingWarnings } from "./starting-figures.ts";
