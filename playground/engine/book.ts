// What the printing worker uses of the engine.
export { bookOf, type BookRequest, decksOf, htmlOf, markdownOf } from "../../src/book/index.ts";
export { readSheets, type Sheet } from "../../src/data/index.ts";
export type { Source } from "../../src/syntax/index.ts";
