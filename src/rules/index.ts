export { brokenLimits, checkBuildLimits } from "./build-limits.ts";
export { BUNDLED, findBundled, findSkimmed, GAMES, shelfOf } from "./bundled.ts";
export { runExample } from "./examples.ts";
export { FamilySpace, type Member } from "./families.ts";
export { gameAndHouseRules } from "./layers.ts";
export { checkRules, loadRules } from "./load.ts";
export { newGame, newHouseRule } from "./templates.ts";
