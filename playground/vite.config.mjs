import { defineConfig } from "vite";
import { offline } from "../tools/offline.mjs";
import { validators } from "../tools/validators.mjs";

export default defineConfig({
  base: "./",
  plugins: [validators(), offline()],
  worker: { format: "es", plugins: () => [validators()] },
  build: {
    outDir: "../dist/playground",
    emptyOutDir: true,
    chunkSizeWarningLimit: 5000,
    license: { fileName: "LICENSES.md" },
  },
});
