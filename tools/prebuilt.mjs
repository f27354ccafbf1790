// A Vite plugin that gives the tests the engine as plain modules, built once. Vitest's own loader turns each imported
// name into a getter, and through the folders' doors that slows the solver by about half.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { build, normalizePath } from "vite";

const ROOT = normalizePath(resolve(import.meta.dirname, ".."));
// Checkouts may share one node_modules through a link.
const BUILT = `${ROOT}/node_modules/.cache/engine-${createHash("sha256").update(ROOT).digest("hex").slice(0, 8)}`;
const FOLDERS = ["grammar", "src"];

const modules = FOLDERS.flatMap((folder) =>
  readdirSync(`${ROOT}/${folder}`, { recursive: true }).map((name) => `${folder}/${normalizePath(name)}`),
).filter((path) => /(?<!\.d)\.ts$/.test(path));

export function prebuilt(plugins) {
  const builtPaths = new Map(modules.map((path) => [`${ROOT}/${path}`, `${BUILT}/${path.replace(/ts$/, "mjs")}`]));
  return {
    name: "prebuilt",
    enforce: "pre",
    apply: "serve",
    async buildStart() {
      await build({
        configFile: false,
        logLevel: "error",
        plugins,
        ssr: { noExternal: ["comlink"] },
        build: {
          ssr: true,
          outDir: BUILT,
          rolldownOptions: {
            input: modules,
            treeshake: false,
            output: {
              preserveModules: true,
              preserveModulesRoot: ROOT,
              entryFileNames: "[name].mjs",
              topLevelVar: false,
            },
          },
        },
      });
    },
    async resolveId(id, importer) {
      return builtPaths.get((await this.resolve(id, importer))?.id);
    },
  };
}
