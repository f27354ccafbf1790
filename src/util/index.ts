export { append, byName, known, memoised } from "./collections.ts";
export { type Components, stronglyConnectedComponents, componentLists } from "./components.ts";
export { LIMITS } from "./limits.ts";
export { article, counted, listed, printable, withCommas } from "./wording.ts";
