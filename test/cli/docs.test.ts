// Each `console` block of the docs is run, with the last `rules` block above it as mine.rules. `…` stands for any lines.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folder } from "./houserule.ts";

const PAGES = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => `docs/${String(name)}`)].filter(
  (name) => name.endsWith(".md"),
);

const RUNS = PAGES.flatMap((page) => {
  let rules = "";
  return [...readFileSync(page, "utf8").matchAll(/```(rules|console)\n(.*?)```/gs)].flatMap(([, sort, text]) => {
    if (sort === "rules") rules = text;
    const [command, ...shown] = text.trimEnd().split("\n");
    return sort === "console" ? [{ page, command, shown, rules }] : [];
  });
});

test.each(RUNS)("$page: $command", { timeout: 600_000 }, ({ command, shown, rules }) => {
  const words = [...command.replace("$ houserule ", "").matchAll(/"([^"]*)"|\S+/g)].map(
    ([word, quoted]) => quoted ?? word,
  );
  const { stdout, stderr } = folder({ "mine.rules": rules }).run(...words);
  const pattern = shown.map((line) =>
    line === "…" ? "(?:.*\n)+" : `${line.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}\n`,
  );
  expect(stderr).toBe("");
  expect(stdout).toMatch(new RegExp(`^${pattern.join("")}$`));
});

test.each(PAGES)("%s links only to what is there", (page) => {
  const headingsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = [...readFileSync(page, "utf8").matchAll(/\]\((?!http)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, path, heading]) => {
      const text = readFileSync(new URL(path, new URL(`../../${page}`, import.meta.url)), "utf8");
      return heading && !headingsOf(text).includes(heading);
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
