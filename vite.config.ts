import { defineConfig } from "vitest/config";
import { parsed } from "./tools/parsed.mjs";
import { prebuilt } from "./tools/prebuilt.mjs";
import { COLLECT_SELDOM, OPTIMISE_LATE } from "./tools/v8-flags.mjs";
import { validators } from "./tools/validators.mjs";

const license = { fileName: "LICENSES.md" };

/** Vite turns each module's `const` into `var`, which V8 cannot fold into the loops that use it. */
const constants = { topLevelVar: false };

/** The command, with its libraries bundled in so that it starts quickly. */
const command = {
  ssr: true,
  target: "node20",
  outDir: "dist",
  emptyOutDir: false,
  minify: true,
  license,
  rolldownOptions: {
    input: { houserule: "src/cli/main.ts", worker: "src/cli/worker.ts" },
    output: {
      ...constants,
      banner: ({ isEntry }) => (isEntry ? "#!/usr/bin/env node" : ""),
      chunkFileNames: "[name].js",
    },
  },
};

/** The library, which is one file for Node and for browsers. */
const library = {
  target: "es2023",
  outDir: "dist/library",
  minify: false,
  license,
  rolldownOptions: { output: constants },
  lib: { entry: "src/index.ts", formats: ["es"], fileName: "index" },
};

// The playground has a config of its own.
export default defineConfig(({ mode }) => ({
  plugins: mode === "library" ? [validators()] : [validators(), parsed(), prebuilt([validators()])],
  build: mode === "library" ? library : command,
  ssr: { noExternal: process.env["VITEST"] ? [] : true },
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    maxWorkers: "100%",
    isolate: false,
    execArgv: [...OPTIMISE_LATE, ...COLLECT_SELDOM],
    // Where this is set, Node reads every certificate as it starts, and the tests start the command hundreds of times.
    env: { NODE_EXTRA_CA_CERTS: "" },
  },
}));
