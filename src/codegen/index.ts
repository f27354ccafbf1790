export type { HeldHook } from "./context.ts";
export { link, OUTCOME_SEPARATOR } from "./env.ts";
export { linkCondition } from "./formulas/formulas.ts";
export { everyone, linkGroup } from "./formulas/groups.ts";
export { linkProgram, NOWHERE, type Opening, type Program } from "./program.ts";
export { evaluateFor, type Plain, plainText } from "./state/stats.ts";
export type { Track } from "./state/world.ts";
export { linkRequires } from "./steps/gates.ts";
export { durationText } from "./steps/world.ts";
