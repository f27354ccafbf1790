// Makes each of some calls of the library once, in a fresh process, and prints their times and answers as JSON. The times
// leave out starting Node, importing the library and loading the rules, as those of Icepool leave out importing it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const jobs = JSON.parse(process.argv[2]);
const library = await import(pathToFileURL(join(jobs[0].folder ?? ".", "dist/library/index.js")).href);
const rulesets = new Map([...new Set(jobs.map(({ rules }) => rules))].map((name) => [name, library.loadRules(name)]));
const results = [];
for (const { rules, call, request } of jobs) {
  const started = performance.now();
  const answer = await library[call](rulesets.get(rules), request);
  results.push({ ms: performance.now() - started, mb: process.resourceUsage().maxRSS / 1024, answer });
}
console.log(JSON.stringify(results));
