import { execSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folder } from "./cli/houserule.ts";

test.skipIf(process.platform === "win32")("only a Node that can build installs, and another installs again", () => {
  const { cwd } = folder({ "package-lock.json": "{}", npm: "#!/bin/sh\nmkdir -p node_modules\necho installing\n" });
  chmodSync(join(cwd, "npm"), 0o755);
  const under = (version) => {
    const pretence = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"${version}"})`;
    const env = { ...process.env, PATH: cwd + delimiter + process.env.PATH };
    const words = ["--import", pretence, resolve("tools/install.mjs")];
    const { status, stderr } = spawnSync(process.execPath, words, { cwd, env, encoding: "utf8" });
    return status === 0 ? stderr.trim() : "refused";
  };
  expect(["20.18.0", "21.7.0", "22.11.0"].map(under)).toEqual(["refused", "refused", "refused"]);
  expect(["20.19.0", "20.19.0", "22.12.0"].map(under)).toEqual(["installing", "", "installing"]);
});

test("npm pack in a fresh clone installs before it builds, and prints only the name of the file", () => {
  // The project's own scripts, but for a build that needs one local dependency.
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  const { cwd } = folder({
    "package.json": JSON.stringify({
      name: "fresh",
      version: "1.0.0",
      scripts: { ...scripts, prepare: `node -e "require('builder')"` },
      devDependencies: { builder: "file:builder" },
    }),
  });
  mkdirSync(join(cwd, "builder"));
  writeFileSync(join(cwd, "builder/package.json"), '{ "name": "builder", "version": "1.0.0" }');
  writeFileSync(join(cwd, "builder/index.js"), "");
  cpSync("tools/install.mjs", join(cwd, "tools/install.mjs"));
  const npm = (words) => execSync(`npm ${words} --offline --silent`, { cwd, encoding: "utf8", stdio: "pipe" });
  npm("install --package-lock-only --ignore-scripts --no-audit");
  expect(existsSync(join(cwd, "node_modules"))).toBe(false);
  expect(npm("pack")).toBe("fresh-1.0.0.tgz\n");
});
