// The decoder of text files, which is large. Load it with `import()`, so that a roll under bundled rules starts sooner.
export { decodeText, isMisread } from "../syntax/index.ts";
