import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";

/** A folder of files in which to run the built command. */
export function folder(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "houserule-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const run = (...words) =>
    spawnSync(process.execPath, [resolve("dist/houserule.js"), ...words], {
      cwd,
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  return {
    run,
    json: (...words) => JSON.parse(run(...words, "--json").stdout),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}
