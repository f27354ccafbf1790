// Follows `extends` lines, and puts the files in the order in which they are laid over each other.
import type { LineOf, Name } from "../../../grammar/index.ts";
import { keyOf, type ParsedFile, parseFile, type Source } from "../../syntax/index.ts";
import { LIMITS } from "../../util/index.ts";
import type { Report } from "../report.ts";

/** Finds the file that an `extends` line names. One file must always come back under one name. */
export interface SourceResolver {
  find(name: string, from: Source): Source | undefined;
  names(from: Source): string[];
}

/** A ruleset's name without its folder or ending, however it is spaced or capitalised. */
export const stemOf = (name: string): string =>
  keyOf(name)
    .replace(/^.*[\\/]|(?:\.rules)?(?:\.txt)?$/g, "")
    .replace(/[\s_]+/g, "-");

/** Among files that are already in order, a base comes before the file that extends it. */
export function findBaseAmong(sources: readonly Source[], name: string, from: Source): Source | undefined {
  const at = sources.indexOf(from);
  return sources.slice(0, at < 0 ? undefined : at).findLast((source) => stemOf(source.name) === stemOf(name));
}

/** The resolver for a stored file that carries all its rules, so that a newer copy of one is never used. */
export const embeddedResolver = (sources: readonly Source[]): SourceResolver => ({
  find: (name, from) => findBaseAmong(sources, name, from),
  names: () => [],
});

/** An editor checks after every keystroke, when most files have not changed. */
const parseCache = new WeakMap<Source, ParsedFile>();

export function parseCached(source: Source): ParsedFile {
  const file = parseCache.get(source) ?? parseFile(source);
  parseCache.set(source, file);
  return file;
}

/** What is kept of a file without errors, when it is parsed ahead of time. */
export type ParsedAhead = Pick<ParsedFile, "lines" | "interpolated">;

/** Spares `source` the parser, which then need not even be built. `read` is not called if it has been parsed already. */
export function withParse(source: Source, read: () => ParsedAhead): Source {
  if (!parseCache.has(source))
    parseCache.set(source, { ...read(), source, diagnostics: [], suppressedNames: new Set() });
  return source;
}

/** The title that the file's `ruleset` line gives. */
export const titleIn = (source: Source): string | undefined =>
  parseCached(source).lines.find((line) => line.form === "ruleset")?.title;

export interface Layers {
  /** Each file once, after those that it extends. */
  layers: ParsedFile[];
  /** Every file that is extended was found. */
  complete: boolean;
  /** Whether a file extends another, however indirectly. */
  isBuiltOn: (file: string, base: string) => boolean;
}

/** A house rule that is named after its game hides that game from every file beside it. */
function warnOfShadowedGame(base: Name, found: Source, report: Report): void {
  if (
    !parseCached(found).lines.some((line) => line.form === "extends" && stemOf(line.base.text) === stemOf(found.name))
  )
    return;
  const message = `This extends the house rule ${found.name}, not just the game of that name.`;
  report.warn(base.span, "hidden-game", message, "If that is not what you meant, give that file another name.");
}

export function loadLayers(sources: readonly Source[], resolver: SourceResolver, report: Report): Layers {
  const layers: ParsedFile[] = [];
  const seen = new Set<string>();
  const bases = new Map<string, Set<string>>();
  let complete = true;

  function follow({ base }: LineOf<"extends">, source: Source, chain: string[]): boolean {
    const found = resolver.find(base.text, source);
    if (!found) {
      report.unknown(
        base,
        "ruleset",
        () => resolver.names(source),
        `Name a .rules file beside this one, or one of: ${resolver.names(source).join(", ")}.`,
        (name) => name,
      );
    } else if (chain.includes(found.name)) {
      const cycle = [...chain.slice(chain.indexOf(found.name)), found.name].join(" extends ");
      report.error(
        base.span,
        "extends-circle",
        `These files extend each other in a circle: ${cycle}.`,
        "One of them must be the base: remove its `extends` line.",
      );
    } else if (seen.size >= LIMITS.layers && !seen.has(found.name)) {
      report.error(
        base.span,
        "limit-layers",
        `More files are laid over each other than the limit of ${LIMITS.layers}.`,
        "Join some of them into one file.",
      );
    } else {
      warnOfShadowedGame(base, found, report);
      load(found, chain);
      bases.set(
        source.name,
        new Set([...(bases.get(source.name) ?? []), found.name, ...(bases.get(found.name) ?? [])]),
      );
      return true;
    }
    return false;
  }

  function load(source: Source, chain: string[]): void {
    if (seen.has(source.name)) return;
    seen.add(source.name);
    const file = parseCached(source);
    for (const line of file.lines)
      if (line.form === "extends" && !follow(line, source, [...chain, source.name])) complete = false;
    for (const diagnostic of file.diagnostics) report.add(diagnostic);
    if (file.suppressedNames.has("extends")) complete = false;
    layers.push(file);
  }

  for (const source of sources) load(source, []);
  return { layers, complete, isBuiltOn: (file, base) => bases.get(file)?.has(base) ?? false };
}
