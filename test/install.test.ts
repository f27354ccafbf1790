import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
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
