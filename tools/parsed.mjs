// A Vite plugin that parses the bundled games at build time, and writes each tree beside the command.
import { runnerImport } from "vite";

export const parsed = () => ({
  name: "parsed",
  apply: "build",
  async generateBundle() {
    const { module } = await runnerImport("./src/rules/parsed-games.ts", { logLevel: "error" });
    for (const [name, tree] of module.parsedGames())
      this.emitFile({ type: "asset", fileName: `parsed/${name}.json`, source: JSON.stringify(tree) });
  },
});
