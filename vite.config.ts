import { defineConfig } from "vitest/config";
import { validators } from "./tools/validators.mjs";

/** Builds the command, with its libraries bundled in so that it starts quickly. The playground has its own config. */
export default defineConfig({
  plugins: [validators()],
  build: {
    ssr: true,
    target: "node20",
    emptyOutDir: false,
    license: { fileName: "LICENSES.md" },
    rolldownOptions: {
      input: { houserule: "src/cli/main.ts", worker: "src/cli/worker.ts" },
      output: { banner: ({ isEntry }) => (isEntry ? "#!/usr/bin/env node" : ""), chunkFileNames: "[name].js" },
    },
  },
  ssr: { noExternal: process.env["VITEST"] ? [] : true },
  test: { include: ["test/**/*.test.ts"], testTimeout: 120_000 },
});
