import { type SourceResolver, stemOf } from "../check/index.ts";
import type { Source } from "../syntax/index.ts";

// Recipes are for reading and copying. No file extends one, so their names are free to change.
const texts = import.meta.glob<string>(["../../rulesets/**/*.rules", "!**/recipes/**"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export interface Bundled extends Source {
  /** Its folder under `rulesets`, if it has one. */
  folder?: string;
}

/** The rulesets that ship with Houserule, each named by its file. */
export const BUNDLED: readonly Bundled[] = Object.entries(texts).map(([path, text]) => {
  const [name = "", folder] = path
    .replace(/^.*\/rulesets\/|\.rules$/g, "")
    .split("/")
    .reverse();
  return { name, text, folder };
});

/** The names of the bundled files that are in no folder: the games, and the file that they are built on. */
export const GAMES: readonly string[] = BUNDLED.filter(({ folder }) => !folder).map(({ name }) => name);

const BY_NAME = new Map(BUNDLED.map((source) => [source.name, source]));

export const findBundled = (name: string): Source | undefined =>
  /[\\/\n]/.test(name) ? undefined : BY_NAME.get(stemOf(name));

/** Each bundled file, marked so that the parser skips the bodies of its examples. */
const SKIMMED = new Map(BUNDLED.map((source): [Source | undefined, Source] => [source, { ...source, skimmed: true }]));

export const findSkimmed = (name: string): Source | undefined => SKIMMED.get(findBundled(name));

/** Resolves `extends` among `own` and then among the bundled rulesets, so a file of `own` hides its bundled namesake. */
export function shelfOf(own: readonly Source[] = []): SourceResolver {
  return {
    find: (name, from) =>
      own.find((source) => source !== from && stemOf(source.name) === stemOf(name)) ?? findBundled(name),
    names: () => [...new Set([...own.map(({ name }) => name), ...GAMES])],
  };
}
