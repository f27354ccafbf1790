import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import { OPTIMISE_LATE } from "../../tools/v8-flags.mjs";

const COMMAND = [...OPTIMISE_LATE, resolve("dist/houserule.js")];

/** A command that goes on running. `says` waits for a text, and gives all that came since the last. */
function started(cwd, words) {
  const child = spawn(process.execPath, [...COMMAND, ...words], { cwd });
  onTestFinished(() => void child.kill());
  let unread = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (unread += data));
  return {
    type: (...lines) => child.stdin.write(`${lines.join("\n")}\n`),
    async says(text) {
      await expect.poll(() => unread, { timeout: 60_000 }).toContain(text);
      const said = unread.slice(0, unread.indexOf(text) + text.length);
      unread = unread.slice(said.length);
      return said;
    },
  };
}

/** A folder of files in which to run the built command. */
export function folder(files = {}, env = process.env) {
  const cwd = mkdtempSync(join(tmpdir(), "houserule-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const typing = (lines, ...words) =>
    spawnSync(process.execPath, [...COMMAND, ...words], {
      cwd,
      env,
      input: lines.map((line) => `${line}\n`).join(""),
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
  const run = (...words) => typing([], ...words);
  return {
    cwd,
    run,
    typing,
    start: (...words) => started(cwd, words),
    json: (...words) => JSON.parse(run(...words, "--json").stdout),
    read: (name) => readFileSync(join(cwd, name), "utf8"),
  };
}
