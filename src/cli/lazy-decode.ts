// The decoder of text files, which is large. Load this with `import()`, so that a roll under bundled rules starts sooner.
export { decodeText, isMisread } from "../syntax/index.ts";
