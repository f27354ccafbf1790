// Writes the TextMate grammar and the railroad diagrams from grammar/. With --check, fails if they have drifted instead.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { runnerImport } from "vite";

const { module: made } = await runnerImport("./tools/grammar/files.mjs", { logLevel: "error" });

for (const [path, text] of Object.entries(made.FILES)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} does not match the grammar. Run: npm run grammar`);
    process.exitCode = 1;
  }
}
