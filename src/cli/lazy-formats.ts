// The readers and writers of stored files, with their large validators. Load them with `import()` once a file is named.
export { characterFile, graphFile, openGraph, readRoster } from "../data/index.ts";
