// Builds the first release from this repository's history, as a peer for the other benchmarks.
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const RELEASE = "19e8178";

/** The folder of the built release. It is built once, with today's dependencies, so that only our own code differs. */
export function release() {
  const folder = join(tmpdir(), `houserule-${RELEASE}`);
  if (existsSync(join(folder, "dist/playground/index.html"))) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  execFileSync("tar", ["-x", "-C", folder], {
    input: execFileSync("git", ["archive", RELEASE], { maxBuffer: 1 << 28 }),
  });
  symlinkSync(realpathSync("node_modules"), join(folder, "node_modules"), "junction");
  for (const target of ["", "--mode library", "playground"])
    execSync(`npx vite build ${target} --logLevel error`, { cwd: folder, stdio: "inherit" });
  return folder;
}
