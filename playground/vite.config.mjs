import { defineConfig } from "vite";
import { offline } from "../tools/offline.mjs";
import { validators } from "../tools/validators.mjs";

const quiet = { checks: { bundlerTimings: false } };

export default defineConfig({
  base: "./",
  plugins: [validators(), offline()],
  worker: {
    format: "es",
    plugins: () => [validators()],
    rolldownOptions: { ...quiet, output: { topLevelVar: false } },
  },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    rolldownOptions: quiet,
    chunkSizeWarningLimit: 5000,
    license: { fileName: "LICENSES.md" },
  },
});
