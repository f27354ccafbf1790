import { defineConfig } from "vite";
import { validators } from "../tools/validators.mjs";

export default defineConfig({
  base: "./",
  plugins: [validators()],
  worker: { format: "es", plugins: () => [validators()] },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 5000,
    license: { fileName: "LICENSES.md" },
  },
});
