// `npm run bench` runs every group, and `npm run bench -- exact sampling` only those.
import { cpus } from "node:os";
import { abandoned, family, ranking, start } from "./commands.mjs";
import { exact, posted } from "./exact.mjs";
import { growth, refusals } from "./growth.mjs";
import { best, large } from "./large.mjs";
import { sampling, workers } from "./sampling.mjs";
import { tactics } from "./tactics.mjs";
import { typing } from "./typing.mjs";

const GROUPS = {
  exact,
  posted,
  best,
  sampling,
  workers,
  large,
  abandoned,
  typing,
  start,
  ranking,
  family,
  tactics,
  growth,
  refusals,
};
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) {
  console.error(`There is no group called ${unknown}. There are ${Object.keys(GROUPS).join(", ")}.`);
  process.exit(2);
}
console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);
for (const [name, group] of Object.entries(GROUPS)) if (asked.length === 0 || asked.includes(name)) await group();
