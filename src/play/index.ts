export { chanceText, outline, type OutlineLine, stateText, verdictText } from "./outline.ts";
export { Playthrough, verdictOf } from "./playthrough.ts";
export { fight, type Played, roll } from "./results.ts";
export { startingWarnings } from "./starting-figures.ts";
