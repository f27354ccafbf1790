// The package as a stranger gets it: installed in an empty folder, from a packed file and from a git URL.
import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build, preview } from "vite";
import { expect, test } from "./helpers.ts";

const EXAMPLE = /```js\n(.*?)```/s.exec(readFileSync("docs/library.md", "utf8"))[1];
const PRINTED = [...EXAMPLE.matchAll(/; \/\/ (.*)/g)].map(([, line]) => line);
const TYPED = `import { loadRules, odds, type Odds } from "houserule";
const found: Odds = odds(loadRules(), { what: "2d6" });
// @ts-expect-error A chance is a number.
export const chance: string = found.outcomes[0].chance;
`;

const shell = (line, cwd) => execSync(line, { cwd, encoding: "utf8", stdio: "pipe" });

const SOURCES = {
  "a packed file"(scratch) {
    // The tests have just built it.
    const kept = join(scratch, "package");
    const { files, scripts: _scripts, ...manifest } = JSON.parse(readFileSync("package.json", "utf8"));
    for (const name of [...files, "README.md", "LICENSE"]) cpSync(name, join(kept, name), { recursive: true });
    writeFileSync(join(kept, "package.json"), JSON.stringify({ ...manifest, files }));
    return join(kept, shell("npm pack --silent", kept).trim());
  },
  "a git URL"(scratch) {
    const clone = join(scratch, "clone");
    cpSync(".", clone, { recursive: true, filter: (path) => !/^(?:node_modules|dist|test-results|\.git)$/.test(path) });
    shell(
      'git init -q && git add -A && git -c user.name=Test -c user.email=test@example.invalid commit -qm "All"',
      clone,
    );
    return `git+${pathToFileURL(clone).href}`;
  },
};

for (const [name, sourceIn] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command and the library work`, async ({ context, open }) => {
    test.setTimeout(900_000);
    const scratch = mkdtempSync(join(tmpdir(), "houserule-package-"));
    const home = join(scratch, "home");
    const write = (file, text) => writeFileSync(join(home, file), text);
    mkdirSync(home);
    write("package.json", '{ "type": "module", "private": true }');
    shell(`npm install --no-audit --no-fund --prefer-offline "${sourceIn(scratch)}"`, home);

    const json = (words) => JSON.parse(shell(`npx --no houserule ${words} --json`, home));
    expect(json("roll 2d6+1 --dice 3,4").result).toBe(8);
    expect(json("fight Recruit vs Ogre -r tiny-dungeon --odds").outcomes[0].chance).toBeCloseTo(0.5114425836004354, 10);
    expect(json("fight Recruit vs Ogre -r tiny-dungeon --odds --runs 20000 --workers 2").runs).toBe(20_000);
    const server = spawn(
      process.execPath,
      ["node_modules/houserule/dist/houserule.js", "playground", "--port", "0", "--no-open"],
      { cwd: home },
    );
    try {
      const page = await open(context, /http:\S+/.exec(String(await once(server.stdout, "data")))[0]);
      await expect(page.getByText("33.3%").first()).toBeVisible();
      await page.close();
    } finally {
      server.kill();
    }

    write("example.js", EXAMPLE);
    expect(shell("node example.js", home).trim().split(/\r?\n/)).toEqual(PRINTED);
    write("typed.ts", TYPED);
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--lib", "es2023,dom", "typed.ts"];
    expect(
      execFileSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags], {
        cwd: home,
        encoding: "utf8",
      }),
    ).toBe("");

    write("index.html", '<link rel="icon" href="data:," /><script type="module" src="./example.js"></script>');
    await build({ root: home, configFile: false, logLevel: "error" });
    const site = await preview({
      root: home,
      configFile: false,
      logLevel: "error",
      preview: { host: "127.0.0.1", port: 0 },
    });
    try {
      const page = await context.newPage();
      const said = [];
      page.on("console", (message) => said.push(message.text())).on("pageerror", (error) => said.push(error.message));
      await page.goto(site.resolvedUrls.local[0]);
      await expect.poll(() => said).toEqual(PRINTED);
    } finally {
      await site.close();
    }
    rmSync(scratch, { recursive: true });
  });
}
