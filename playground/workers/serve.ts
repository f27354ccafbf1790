// For the worker's end: `serve(api)`, and `rulesetOf(sources)` for the rules that the page sent.
import {
  compile,
  type Compiled,
  findBundled,
  RulesError,
  type Ruleset,
  shelfOf,
  type Source,
} from "../engine/rules.ts";
import "./errors.ts";

export { expose as serve } from "comlink";

/** How many compiled rulesets are kept: enough for the rules before and after a change. */
const CACHE_SIZE = 3;
let recent: { sources: Source[]; compiled: Compiled }[] = [];

const isSame = (one: Source, other: Source): boolean =>
  one.name === other.name && one.text === other.text && one.skimmed === other.skimmed;

export function compiledOf(given: readonly Source[]): Compiled {
  // An unchanged file keeps its identity, and so is not parsed again.
  const known = recent.flatMap(({ sources }) => sources);
  const sources = given.map((file) => known.find((one) => isSame(one, file)) ?? file);
  const entry = recent.find(
    (one) => one.sources.length === sources.length && one.sources.every((file, index) => file === sources[index]),
  ) ?? { sources, compiled: compile(sources, shelfOf(sources)) };
  recent = [entry, ...recent.filter((one) => one !== entry)].slice(0, CACHE_SIZE);
  return entry.compiled;
}

export function rulesetOf(sources: readonly Source[]): Ruleset {
  const { ruleset, diagnostics } = compiledOf(sources);
  if (!ruleset) throw new RulesError(diagnostics.filter(({ severity }) => severity === "error"));
  return ruleset;
}

/** For work that runs no examples. Those of the bundled games are two fifths of their text, and are left unread. */
export const rulesetToPlay = (sources: readonly Source[]): Ruleset =>
  rulesetOf(sources.map((file) => (file.text === findBundled(file.name)?.text ? { ...file, skimmed: true } : file)));
