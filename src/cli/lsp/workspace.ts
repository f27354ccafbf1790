// The files that a language server sees: those open in the editor, those on disk, and the bundled ones.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Range, TextDocuments } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Span } from "../../../grammar/index.ts";
import type { SourceResolver } from "../../check/index.ts";
import { LanguageService } from "../../editor/index.ts";
import { BUNDLED, findBundled } from "../../rules/index.ts";
import { decodeText, RulesError, type Source } from "../../syntax/index.ts";
import { isFile, readBytes, rulesIn, stampOf } from "../files.ts";

/** Some editors leave a `%` bare. What has no path on this system, such as a file on another host, keeps its URI. */
function pathOf(uri: string): string {
  try {
    return fileURLToPath(uri.replace(/%(?![\da-f]{2})/gi, "%25"));
  } catch {
    return uri;
  }
}

interface CachedService {
  service: LanguageService;
  root: Source | undefined;
  /** What each `extends` line resolved to. The service is stale once any of them resolves differently. */
  bases: Map<string, { name: string; from: Source; found: Source | undefined }>;
}

/** A source's name is its path. A bundled ruleset has its own name, and a file that was never saved has its URI. */
export class Workspace implements SourceResolver {
  private readonly documents: TextDocuments<TextDocument>;
  private readonly sources = new Map<string, Source>();
  private readonly services = new Map<string, CachedService>();
  private readonly decoded = new Map<string, { stamp: string; text: string }>();
  private readonly lineIndexes = new WeakMap<Source, TextDocument>();
  private bundledFolder?: string;

  constructor(documents: TextDocuments<TextDocument>) {
    this.documents = documents;
  }

  nameOf(uri: string): string {
    const path = pathOf(uri);
    return (
      BUNDLED.find(({ name }) => this.bundledFolder && path === join(this.bundledFolder, `${name}.rules`))?.name ?? path
    );
  }

  private opened(name: string): TextDocument | undefined {
    return this.documents.all().find(({ uri }) => this.nameOf(uri) === name);
  }

  isBundled(name: string): boolean {
    return findBundled(name)?.name === name;
  }

  /** An editor can only open files, so a bundled ruleset is written out, read-only, for as long as the server runs. */
  uriOf(name: string): string {
    const opened = this.opened(name);
    const bundled = findBundled(name);
    if (opened || bundled?.name !== name) return opened?.uri ?? pathToFileURL(name).href;
    if (this.bundledFolder === undefined) {
      const folder = (this.bundledFolder = mkdtempSync(join(tmpdir(), "houserule-")));
      process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
    }
    const path = join(this.bundledFolder, `${name}.rules`);
    if (!isFile(path)) writeFileSync(path, bundled.text, { mode: 0o444 });
    return pathToFileURL(path).href;
  }

  private onDisk(name: string): string | undefined {
    try {
      if (!isFile(name)) return undefined;
      const stamp = stampOf(name);
      if (this.decoded.get(name)?.stamp !== stamp)
        this.decoded.set(name, { stamp, text: decodeText(readBytes(name), name) });
      return this.decoded.get(name)?.text;
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }

  /** An unchanged file keeps its identity, and so is not parsed again. */
  source(name: string): Source | undefined {
    if (this.isBundled(name)) return findBundled(name);
    const text = this.opened(name)?.getText() ?? this.onDisk(name);
    if (text === undefined) return undefined;
    if (this.sources.get(name)?.text !== text) this.sources.set(name, { name, text });
    return this.sources.get(name);
  }

  find(name: string, from: Source): Source | undefined {
    const path = resolve(dirname(from.name), name.endsWith(".rules") ? name : `${name}.rules`);
    // A copy of a bundled game may extend the original.
    const isOwnFile = isAbsolute(from.name) && !(path === from.name && findBundled(name));
    return (isOwnFile ? this.source(path) : undefined) ?? findBundled(name);
  }

  private siblingsOf(name: string): string[] {
    return isAbsolute(name) ? rulesIn(dirname(name)).filter((file) => join(dirname(name), file) !== name) : [];
  }

  names(from: Source): string[] {
    const games = BUNDLED.flatMap(({ name, folder }) => (folder ? [] : [name]));
    return [...games, ...this.siblingsOf(from.name).map((file) => file.replace(/\.rules$/, ""))];
  }

  /** The service for a file and its bases. It is rebuilt only when one of them has changed. */
  service(name: string): LanguageService {
    const known = this.services.get(name);
    const root = this.source(name);
    const isCurrent =
      known?.root === root &&
      [...(known?.bases.values() ?? [])].every((base) => this.find(base.name, base.from) === base.found);
    if (known && isCurrent) return known.service;
    const bases: CachedService["bases"] = new Map();
    const service = new LanguageService([root ?? { name, text: "" }], {
      names: (from) => this.names(from),
      find: (base, from) => {
        const found = this.find(base, from);
        bases.set(`${from.name}\n${base}`, { name: base, from, found });
        return found;
      },
    });
    this.services.set(name, { service, root, bases });
    return service;
  }

  /** The services of the open and sibling files that share a source with this one, other than a bundled source. */
  neighbours(name: string): LanguageService[] {
    const open = this.documents.all().map(({ uri }) => this.nameOf(uri));
    const names = new Set([...open, ...this.siblingsOf(name).map((file) => join(dirname(name), file))]);
    const own = this.service(name).model.sources;
    const sharesAFile = ({ model }: LanguageService): boolean =>
      model.sources.some((source) => own.includes(source) && !this.isBundled(source.name));
    return [...names].flatMap((other) => (other === name ? [] : [this.service(other)])).filter(sharesAFile);
  }

  rangeOf({ file, start, end }: Pick<Span, "file" | "start" | "end">): Range {
    const source = this.sources.get(file) ?? this.source(file) ?? { name: file, text: "" };
    const document = this.lineIndexes.get(source) ?? TextDocument.create(file, "", 0, source.text);
    this.lineIndexes.set(source, document);
    return { start: document.positionAt(start), end: document.positionAt(end) };
  }
}
