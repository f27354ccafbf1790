// Installs the dependencies, unless those in place came from this very lock file, under this Node and system.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const STAMP = "node_modules/.installed-lock";
const [major, minor] = process.versions.node.split(".").map(Number);
// Vite and its bundler ask for these. Under any other, npm leaves out their native parts without a word.
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(`Building Houserule needs Node 20.19, or 22.12 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const lock = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
const stamp = [lock, process.versions.node, process.platform, process.arch].join(" ");
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== stamp) {
  // Under `npm pack`, standard output is for the name of the file, and its --dry-run would be inherited.
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund --dry-run=false", { stdio: ["inherit", 2, 2] });
  writeFileSync(STAMP, stamp);
}
