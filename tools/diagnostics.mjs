// Writes docs/diagnostics.md from the table in src/syntax/codes.ts. With --check, fails if it has drifted instead.
// Either way, fails if the table and the source disagree on which codes exist.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { runnerImport } from "vite";

const TABLE = join("src", "syntax", "codes.ts");
const PAGE = "docs/diagnostics.md";
const INTRODUCTION = `<!-- Generated from src/syntax/codes.ts by \`npm run diagnostics\`. -->

# Diagnostic codes

Every error and warning has a code, which is printed in brackets after its message and is the \`code\` field in JSON. A
code stays the same in later releases, while a message's wording may change. Some codes are an error in one place and a
warning in another, so read \`severity\` too. [Formats and limits](formats.md) gives the figures behind the \`limit-\` codes.`;

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

const { module: table } = await runnerImport(`./${TABLE}`, { logLevel: "error" });
const groups = Object.entries(table.DIAGNOSTIC_CODES);
const codes = groups.flatMap(([, meanings]) => Object.keys(meanings));
const source = ["src", "playground"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))))
  .filter((path) => /\.tsx?$/.test(path) && path !== TABLE)
  .map((path) => readFileSync(path, "utf8"))
  .join("\n");

// The public `Diagnostic` type takes any string as its code, so tsc does not check one that is written out in full.
for (const [, code] of source.matchAll(/\bcode: "([^"]+)"/g))
  if (!codes.includes(code)) complain(`The code ${code} is used, but ${TABLE} does not list it.`);
for (const [index, code] of codes.entries()) {
  if (codes.indexOf(code) < index) complain(`${TABLE} lists ${code} twice.`);
  if (!source.includes(`"${code}"`)) complain(`${TABLE} lists ${code}, which nothing uses.`);
}

const sections = groups.map(([title, meanings]) => {
  const rows = Object.entries(meanings).map(([code, meaning]) => `| \`${code}\` | ${meaning} |`);
  return [`## ${title}`, "", "| Code | Meaning |", "| - | - |", ...rows].join("\n");
});
const text = await format([INTRODUCTION, ...sections].join("\n\n"), { ...(await resolveConfig(PAGE)), filepath: PAGE });

if (!process.argv.includes("--check")) writeFileSync(PAGE, text);
else if (!existsSync(PAGE) || readFileSync(PAGE, "utf8") !== text)
  complain(`${PAGE} does not match ${TABLE}. Run: npm run diagnostics`);
