// Reads files, and finds the rules that a command or an `extends` line names.
import { type BigIntStats, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { findBaseAmong, type ParsedAhead, type SourceResolver, withParse } from "../check/index.ts";
import { BUNDLED, findBundled, findSkimmed, GAMES } from "../rules/index.ts";
import { type decodeText, didYouMean, fail, type Source } from "../syntax/index.ts";
import { known, LIMITS, withCommas } from "../util/index.ts";

const EXTENSION = ".rules";
const MOST_BYTES = LIMITS.fileCharacters * 4;

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A text that changes whenever the file does. */
export function stampOf(path: string): string {
  try {
    const { mtimeMs, size, ino } = statSync(path);
    return `${mtimeMs} ${size} ${ino}`;
  } catch {
    return "gone";
  }
}

/** The same for every link to a file, and every spelling of its path. */
export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev} ${ino}`;

const inputs = new Set<string>();

/** Whether this command has read the file. On a drive without inode numbers that cannot be told, and this is false. */
export const wasRead = (file: BigIntStats): boolean => file.ino !== 0n && inputs.has(identityOf(file));

export function readBytes(path: string, mostBytes = MOST_BYTES): Uint8Array {
  let bytes: Uint8Array | undefined;
  try {
    const file = statSync(path, { bigint: true });
    inputs.add(identityOf(file));
    bytes = file.size > mostBytes ? undefined : readFileSync(path);
  } catch (error) {
    const missing = error instanceof Error && "code" in error && error.code === "ENOENT";
    fail({
      code: "unreadable-file",
      message: missing ? `There is no file called ${path}.` : `${path} cannot be read.`,
      hint: missing ? "Check its name and folder." : String(error),
    });
  }
  return (
    bytes ??
    fail({
      code: "limit-file",
      message: `${path} is larger than the limit of ${withCommas(mostBytes)} bytes.`,
      hint: "Split it into smaller files.",
    })
  );
}

/** The decoder is loaded only when a file is read, so that a roll under bundled rules starts sooner. */
const loadDecoder = async (): Promise<typeof decodeText> => (await import("./lazy-decode.ts")).decodeText;

export async function readText(path: string, mostBytes = MOST_BYTES): Promise<string> {
  const bytes = readBytes(path, mostBytes);
  return (await loadDecoder())(bytes, path);
}

/** Notepad adds .txt to a name unless it is stopped. */
const fileAt = (path: string): string | undefined =>
  [`${path}${EXTENSION}`, path, `${path}${EXTENSION}.txt`, `${path}.txt`].find(isFile);

export function rulesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name.endsWith(EXTENSION));
  } catch {
    return [];
  }
}

/** A bundled game comes with the syntax tree that the build stored for it. */
function findToPlay(name: string): Source | undefined {
  const source = findSkimmed(name);
  if (!source || !GAMES.includes(source.name)) return source;
  const path = join(dirname(fileURLToPath(import.meta.url)), "parsed", `${source.name}.json`);
  return withParse(source, () => JSON.parse(readFileSync(path, "utf8")) as ParsedAhead);
}

/** The user's files come before the bundled rulesets, so that a new bundled name never changes an old file. */
export class FileLoader implements SourceResolver {
  private readonly read = new Map<string, Source>();
  /** Each file's path, by the name of its source, so that an edited copy of the source has the same path. */
  private readonly paths = new Map<string, string>();
  private readonly embedded: Source[] = [];
  private readonly bundled: typeof findBundled;
  /** Set by `load` for the first file. `find` is synchronous, but opens a file only beside one that was loaded. */
  private decode?: typeof decodeText;

  /** With `toPlay`, bundled games are loaded without their examples, which are two fifths of their text. */
  constructor({ toPlay = false } = {}) {
    this.bundled = toPlay ? findToPlay : findBundled;
  }

  private open(path: string, except?: Source): Source | undefined {
    const found = fileAt(path);
    if (found === undefined) return undefined;
    const real = realpathSync(found);
    const near = relative(".", resolve(found));
    const name =
      near.startsWith("..") || isAbsolute(near)
        ? resolve(found)
        : findBundled(near)?.name === near
          ? `./${near}`
          : near;
    const source = this.read.get(real) ?? { name, text: known(this.decode)(readBytes(found), found) };
    this.read.set(real, source);
    this.paths.set(source.name, found);
    return source.name === except?.name && findBundled(path.split(/[\\/]/).at(-1) ?? "") ? undefined : source;
  }

  /** The paths of the files that have been read. */
  opened(): string[] {
    return [...this.paths.values()];
  }

  pathOf(source: Source): string | undefined {
    return this.paths.get(source.name);
  }

  /** Takes in the files that a compiled graph carries, which `extends` then finds first. */
  addEmbedded(sources: readonly Source[]): readonly Source[] {
    this.embedded.push(...sources);
    return sources;
  }

  find(name: string, from: Source): Source | undefined {
    const embedded = findBaseAmong(this.embedded, name, from);
    if (embedded) return embedded;
    const path = this.paths.get(from.name);
    // Only rules are opened: a stranger's `extends` must not get other files quoted in a message.
    const wanted = name.endsWith(EXTENSION) ? name : `${name}${EXTENSION}`;
    return (path === undefined ? undefined : this.open(resolve(dirname(path), wanted), from)) ?? this.bundled(name);
  }

  names(from?: Source): string[] {
    const folder = from ? dirname(this.paths.get(from.name) ?? "") : ".";
    const beside = rulesIn(folder).filter(
      (name) => !from || resolve(join(folder, name)) !== resolve(this.paths.get(from.name) ?? ""),
    );
    return [...GAMES, ...beside.map((name) => name.slice(0, -EXTENSION.length))];
  }

  /** What the user named on the command line: a path, or a bundled ruleset. */
  async load(name: string): Promise<Source> {
    if (fileAt(name) !== undefined) this.decode ??= await loadDecoder();
    const isPath = /[\\/.]/.test(name);
    const source = isPath
      ? this.open(name)
      : (this.open(`${name}${EXTENSION}`) ?? this.bundled(name) ?? this.open(name));
    if (source) return source;
    const hint =
      didYouMean(name.replace(/\.rules$/, ""), [...this.names(), ...BUNDLED.map((one) => one.name)]) ??
      `Give the path of a .rules file, or one of: ${this.names().join(", ")}.`;
    return fail({
      code: "unknown-ruleset",
      message: `There is no ${isPath ? "file" : "ruleset"} called ${name}.`,
      hint,
    });
  }
}
