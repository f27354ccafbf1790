// The decoder of text files, which is large. The page loads this with `import()` when a file is first opened.
export { decodeText } from "../../src/syntax/index.ts";
