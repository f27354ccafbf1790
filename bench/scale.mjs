// How cost grows with the size of the rules, and how soon runaway rules are refused. Run `npm run build` first.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RUNAWAYS } from "../test/runaways.mjs";

const folder = mkdtempSync(join(tmpdir(), "houserule-bench-"));
const file = join(folder, "bench.rules");
const PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** The best of three runs of the whole command. */
function measure(text, words, status = 0) {
  writeFileSync(file, text);
  const runs = [1, 2, 3].map(() => {
    const started = performance.now();
    const ran = spawnSync(process.execPath, ["--import", PEAK, "dist/houserule.js", ...words], {
      encoding: "utf8",
      maxBuffer: 1 << 28,
      timeout: 120_000,
    });
    if (ran.status !== status)
      throw new Error(`${words.join(" ")} exited with ${ran.status}: ${ran.stderr.slice(0, 300)}`);
    return { ms: performance.now() - started, mb: Number(/peak (\d+)/.exec(ran.stderr)[1]) / 1024 };
  });
  return runs.reduce((best, next) => (next.ms < best.ms ? next : best));
}

/** Tiny Dungeon `times` over, each copy with names of its own. */
function enlarged(times) {
  const game = readFileSync("rulesets/tiny-dungeon.rules", "utf8");
  const body = game
    .replace(/^(?:ruleset|extends) .*$|^replace event Line Up:\n(?: .*\n)+|^tactic Default:\n(?: .*\n)+/gm, "")
    .replace(/^example .*\n(?: .*\n)+/gm, (example) =>
      /Line Up|do (?:Fight|Round|Turn|Session)/.test(example) ? "" : example,
    );
  const kinds = new RegExp(
    `\\b(${[...game.matchAll(/^kind (\w+)/gm)].map((found) => found[1]).join("|")})(s?)\\b`,
    "g",
  );
  const copy = (mark) =>
    body
      .replace(/\b[A-Z][\w-]*(?: (?:of )?[A-Z][\w-]*)*/g, (name) =>
        ["I", "Out", "Fight", "Turn", "Day", "Session"].includes(name) ? name : name + mark,
      )
      .replace(kinds, `$1${mark}$2`)
      .replace(/^example "/gm, `example "${mark} `);
  return [game, ...Array.from({ length: times - 1 }, (_, index) => copy(`x${index}`))].join("\n");
}

const idle = measure("", ["roll", "1", "-r", file]);
console.log(`An empty file takes ${idle.ms.toFixed(0)} ms and ${idle.mb.toFixed(0)} MB. Ratios leave that out.\n`);
for (const words of [
  ["roll", "Attack", "--by", "Brun", "--on", "Ogre", "-r"],
  ["fight", "Bandit Ambush", "--seed", "1", "-r"],
  ["fmt", "--check"],
  ["check"],
]) {
  const [small, large] = [1, 10].map((times) =>
    measure(words[0] === "fmt" ? enlarged(times).replace(/\n{4,}/g, "\n\n\n") : enlarged(times), [...words, file]),
  );
  const ratio = (part) => ((large[part] - idle[part]) / (small[part] - idle[part])).toFixed(1);
  console.log(
    `${words[0].padEnd(6)} ten times the rules: ${ratio("ms")} times the time (${large.ms.toFixed(0)} ms), ${ratio("mb")} times the memory (${large.mb.toFixed(0)} MB)`,
  );
}
console.log();
for (const { title, text, what = "Go" } of RUNAWAYS)
  console.log(`${measure(text, ["roll", what, "-r", file], 1).ms.toFixed(0).padStart(5)} ms to refuse ${title}`);
rmSync(folder, { recursive: true });
