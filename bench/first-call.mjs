// Makes one call of the library in a fresh process, and prints its time and its answer as JSON. The time leaves out
// starting Node, importing the library and loading the rules, as the time of Icepool leaves out importing it.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const { folder = ".", rules, call, request } = JSON.parse(process.argv[2]);
const library = await import(pathToFileURL(join(folder, "dist/library/index.js")).href);
const loaded = library.loadRules(rules);
const started = performance.now();
const answer = await library[call](loaded, request);
const ms = performance.now() - started;
console.log(JSON.stringify({ ms, mb: process.resourceUsage().maxRSS / 1024, answer }));
