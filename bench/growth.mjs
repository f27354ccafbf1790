// How cost grows at ten times the usual size, and how soon runaway rules are refused.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fightOdds, loadRules, odds } from "../dist/library/index.js";
import { RUNAWAYS } from "../test/runaways.mjs";
import { command, repeated, row, shown } from "./timing.mjs";

/** The file's path is the command's last word. */
function withFile(text, words, options) {
  const folder = mkdtempSync(join(tmpdir(), "houserule-bench-"));
  try {
    writeFileSync(join(folder, "bench.rules"), text);
    return command([...words, join(folder, "bench.rules")], options);
  } finally {
    rmSync(folder, { recursive: true });
  }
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

function growthOfRules() {
  const idle = withFile("", ["roll", "1", "-r"]);
  for (const words of [["roll", "Attack", "--by", "Brun", "--on", "Ogre", "-r"], ["fmt", "--check"], ["check"]]) {
    const measure = (times) => withFile(enlarged(times).replace(/\n{4,}/g, "\n\n\n"), words);
    const small = measure(1);
    const large = measure(10);
    // One copy takes so little more memory than an empty file that a ratio of memory would be noise.
    const ratio = ((large.ms - idle.ms) / (small.ms - idle.ms)).toFixed(1);
    row(
      `Ten times the rules: ${words[0]}`,
      `${ratio} times the time (${shown(large.ms)}), and ${large.mb.toFixed(0)} MB`,
    );
  }
}

async function tenTimes(label, workAt) {
  const small = await repeated(workAt(1), 3);
  const large = await repeated(workAt(10), 3);
  row(`Ten times the ${label}`, `${(large.ms / small.ms).toFixed(1)} times the time (${shown(large.ms)})`);
}

export async function growth() {
  const plain = loadRules();
  const spare = (_, index) => `trait Spare${index}:\n  before Attack by me: add 1 to Harm\n`;
  growthOfRules();
  await tenTimes("traits, none held", (times) => {
    const rules = loadRules("tiny-dungeon", {
      name: "spare",
      text: Array.from({ length: 40 * (times - 1) }, spare).join(""),
    });
    return () => fightOdds(rules, { encounter: "Ogre Bridge", runs: 50_000, seed: "1" });
  });
  await tenTimes("dice, exact: 50d6 to 500d6", (times) => () => odds(plain, { what: `${50 * times}d6` }));
  await tenTimes(
    "dice, sampled: 100d6 to 1000d6",
    (times) => () => odds(plain, { what: `${100 * times}d6`, runs: 2000, seed: "1" }),
  );
  const sample = (runs) =>
    command(["fight", "Ogre Bridge", "-r", "tiny-dungeon", "--odds", "--runs", runs, "--workers", "1"], { times: 1 });
  const few = sample("100000");
  const many = sample("1000000");
  row(
    "Ten times the runs",
    `${(many.ms / few.ms).toFixed(1)} times the time (${shown(many.ms)}), ${(many.mb / few.mb).toFixed(2)} times the memory`,
  );
}

export function refusals() {
  const times = RUNAWAYS.map(({ title, text, what = "Go" }) => ({
    title,
    ...withFile(text, ["roll", what, "-r"], { status: 1, times: 2 }),
  }));
  const slowest = times.reduce((most, next) => (next.ms > most.ms ? next : most));
  row(`Refusing ${times.length} runaway files`, `at most ${shown(slowest.ms)}, for ${slowest.title}`);
}
