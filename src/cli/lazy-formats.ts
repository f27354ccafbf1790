// The readers and writers of stored files, with their large validators. Load this with `import()`, once a file is named.
export { characterFile, graphFile, openGraph, readRoster } from "../data/index.ts";
