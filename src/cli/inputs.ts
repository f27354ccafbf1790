// What a command names: rules, and the files of its creatures.
import { resolve } from "node:path";
import { fromRoster, type Ruleset } from "../check/index.ts";
import type { ColumnMapping, Roster } from "../data/index.ts";
import { loadRules } from "../rules/index.ts";
import type { Source } from "../syntax/index.ts";
import { FileLoader, isFile, readText } from "./files.ts";
import { printDiagnostics } from "./output.ts";

const MOST_GRAPH_BYTES = 100_000_000;

const isGraph = (name: string): boolean => /\.json$/i.test(name);

/** The readers of stored files are loaded only when one is named, so that a plain roll starts sooner. */
async function openGraphFile(name: string): Promise<Ruleset> {
  const { openGraph } = await import("./lazy-formats.ts");
  return openGraph({ name, text: await readText(name, MOST_GRAPH_BYTES) });
}

export async function loadSources(names: readonly string[], files: FileLoader): Promise<Source[]> {
  const sources: Source[] = [];
  for (const name of names)
    sources.push(
      ...(isGraph(name) ? files.addEmbedded((await openGraphFile(name)).graph.sources) : [await files.load(name)]),
    );
  return sources;
}

export async function loadRuleset(names: readonly string[] = [], files = new FileLoader()): Promise<Ruleset> {
  const [only] = names;
  if (only !== undefined && names.length === 1 && isGraph(only)) return openGraphFile(only);
  const ruleset = loadRules(await loadSources(names, files), files);
  printDiagnostics(ruleset.diagnostics, ruleset.graph.sources);
  return ruleset;
}

export async function loadRoster(name: string, ruleset: Ruleset, mapping?: ColumnMapping): Promise<Roster> {
  const { readRoster } = await import("./lazy-formats.ts");
  return readRoster({ name, text: await readText(name) }, ruleset, mapping);
}

/** `3 party.csv, Tough` and `Guard from party.csv`: a count, a name, a path and further entries. */
const FROM_FILE =
  /^(\d+ )?(?:([^,]+?) from )?(.*?\.(?:json|csv|tsv|txt|md|markdown|xls[xmb]?|ods|numbers))\s*(,.*)?$/is;

/** Gathers the creatures of the files that a command names. */
export class RosterLoader {
  readonly roster: Roster["creatures"] = [];
  /** The sources that the creatures' spans point into. */
  readonly sources: Source[] = [];
  private readonly ruleset: Ruleset;
  private readonly files = new Map<string, Promise<Roster["creatures"]>>();
  private readonly mapping?: ColumnMapping;

  constructor(ruleset: Ruleset, mapping?: ColumnMapping) {
    this.ruleset = ruleset;
    this.mapping = mapping;
  }

  private async read(path: string, yields: boolean): Promise<Roster["creatures"]> {
    const { creatures, warnings, sources } = await loadRoster(path, this.ruleset, this.mapping);
    printDiagnostics(warnings, sources);
    for (const source of sources) this.sources.push(source);
    const own = creatures.map((creature) => ({ ...creature, origin: path, yields }));
    for (const creature of own) this.roster.push(creature);
    return own;
  }

  /**
   * Reads a file once, however often it is named. With `yields`, a plain name means the rules' creature and not the
   * file's.
   */
  add(path: string, yields = false): Promise<Roster["creatures"]> {
    const creatures = this.files.get(resolve(path)) ?? this.read(path, yields);
    this.files.set(resolve(path), creatures);
    return creatures;
  }

  /** If `who` names a file, gives a request item for each creature that it means. Otherwise gives `who` unchanged. */
  async expand(who: string): Promise<string[]> {
    const [, count = "", name, path, rest = ""] = FROM_FILE.exec(who) ?? [];
    if (path === undefined) return [who];
    const isOneRow = name !== undefined && !isFile(`${name} from ${path}`);
    const creatures = await this.add(isOneRow || name === undefined ? path : `${name} from ${path}`, true);
    const cast = isOneRow
      ? [{ name, origin: creatures[0]?.origin }]
      : creatures.flatMap((creature) => Array.from({ length: creature.count ?? 1 }, () => creature));
    return cast.map((creature) => count + fromRoster(creature) + rest);
  }
}
