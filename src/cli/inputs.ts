// What a command names: rules, and the files of its creatures.
import type { Ruleset } from "../check/compile.ts";
import type { Roster } from "../data/rosters.ts";
import { loadRules } from "../play/load.ts";
import type { Source } from "../syntax/source.ts";
import { Files, readText } from "./files.ts";
import { printDiagnostics } from "./output.ts";

const MOST_GRAPH_BYTES = 100_000_000;

const isGraph = (name: string): boolean => /\.json$/i.test(name);

/** The readers of stored files are loaded only when one is named, so that a plain roll starts sooner. */
async function openGraphFile(name: string): Promise<Ruleset> {
  const { openGraph } = await import("../data/graphs.ts");
  const ruleset = openGraph({ name, text: readText(name, MOST_GRAPH_BYTES) });
  printDiagnostics(ruleset.diagnostics, []);
  return ruleset;
}

export async function sourcesNamed(names: readonly string[], files: Files): Promise<Source[]> {
  const sources: Source[] = [];
  for (const name of names)
    sources.push(...(isGraph(name) ? files.adopt((await openGraphFile(name)).graph.sources) : [files.named(name)]));
  return sources;
}

export async function rulesNamed(names: readonly string[] = [], files = new Files()): Promise<Ruleset> {
  const [only] = names;
  if (only !== undefined && names.length === 1 && isGraph(only)) return openGraphFile(only);
  const ruleset = loadRules(await sourcesNamed(names, files), files);
  printDiagnostics(ruleset.diagnostics, ruleset.graph.sources);
  return ruleset;
}

export async function rosterAt(name: string, ruleset: Ruleset): Promise<Roster> {
  const { readRoster } = await import("../data/rosters.ts");
  return readRoster({ name, text: readText(name) }, ruleset);
}

/** Gathers the creatures of the files that a command names. */
export class Rosters {
  readonly roster: Roster["creatures"] = [];
  /** The texts that their builds were written in. */
  readonly sources: Source[] = [];
  private readonly ruleset: Ruleset;

  constructor(ruleset: Ruleset) {
    this.ruleset = ruleset;
  }

  /** Returns how to name each of the file's creatures. */
  async add(path: string): Promise<string[]> {
    const { creatures, warnings, sources } = await rosterAt(path, this.ruleset);
    printDiagnostics(warnings, sources);
    for (const source of sources) this.sources.push(source);
    for (const creature of creatures) this.roster.push(creature);
    return creatures.map(({ name }) => `[${name}]`);
  }

  /** `who` as it stands, or the creatures of the file that it names. A count may come before the path, and features after. */
  async expand(who: string): Promise<string[]> {
    const [, count = "", path = "", rest = ""] = /^(\d+ )?(.*?\.(?:json|csv|tsv))\s*(,.*)?$/is.exec(who) ?? [];
    return path ? (await this.add(path)).map((name) => count + name + rest) : [who];
  }
}
