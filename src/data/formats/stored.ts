// Opens a stored JSON file: checks its format, migrates it to the current version, and validates it.
import { getNodeValue, type ParseError, parseTree, visit } from "jsonc-parser";
import * as validators from "virtual:validators";
import { type Diagnostic, fail, locator, RulesError, type Source, blankCodeFences } from "../../syntax/index.ts";
import { article, listed } from "../../util/index.ts";
import {
  type CharacterFile,
  type Format,
  type GraphFile,
  type ProjectFile,
  type RosterFile,
  VERSIONS,
} from "./formats.ts";
import type { GameFile, GameFileV1 } from "./games.ts";
import { migrateToCurrent, type VersionHistory } from "./migrations.ts";

interface StoredFiles {
  character: CharacterFile;
  roster: RosterFile;
  graph: GraphFile;
  project: ProjectFile;
  game: GameFile;
}

/** The versions of each format. docs/formats.md says how to add one. */
export const HISTORIES: Record<Format, VersionHistory> = {
  character: { current: VERSIONS.character, minimum: 1, migrations: [], validate: validators.character },
  roster: { current: VERSIONS.roster, minimum: 1, migrations: [], validate: validators.roster },
  graph: { current: VERSIONS.graph, minimum: 1, migrations: [], validate: validators.graph },
  project: { current: VERSIONS.project, minimum: 1, migrations: [], validate: validators.project },
  game: {
    current: VERSIONS.game,
    minimum: 1,
    migrations: [{ validate: validators.gameV1, migrate: (file: GameFileV1) => ({ ...file, wellPlayed: [] }) }],
    validate: validators.game,
  },
};

function refuseJson(source: Source, at: number | undefined): never {
  const hint = "Look for a missing comma or quote, a curly quote, or a bracket that is not closed.";
  const span = at === undefined ? undefined : locator(source)(at, at + 1);
  throw new RulesError(
    [{ severity: "error", code: "bad-json", message: `${source.name} is not valid JSON.`, hint, span }],
    [source],
  );
}

/** Rewrites JSON as people type it, with comments and trailing commas, as strict JSON. */
function strictJson(text: string, source: Source): string {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(text, errors, { allowTrailingComma: true });
    if (tree && errors.length === 0) return JSON.stringify(getNodeValue(tree));
  } catch (error) {
    // The parser recurses, so brackets without end overflow the stack.
    if (!(error instanceof RangeError)) throw error;
  }
  return refuseJson(source, errors[0]?.offset);
}

function parseJson(source: Source): unknown {
  if (!source.text.trim())
    fail({ code: "bad-json", message: `${source.name} is empty.`, hint: "Save or export it again." });
  const text = blankCodeFences(source.text.replace(/^\ufeff/, " "));
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(strictJson(text, source));
  }
}

/** What a caller's value would be if it were saved and opened. */
export function jsonCopy(value: unknown, name: string): unknown {
  try {
    return JSON.parse(JSON.stringify(value) ?? "null");
  } catch (error) {
    const message = `${name} cannot be written as JSON: ${error instanceof Error ? error.message : String(error)}`;
    return fail({ code: "bad-field", message, hint: "Give only text, numbers, true, false, lists and fields." });
  }
}

/** Warns of each field that is given twice in one object, since `JSON.parse` silently keeps only the last. */
export function repeatedFields(source: Source): Diagnostic[] {
  const locate = locator(source);
  const open: Set<string>[] = [];
  const warnings: Diagnostic[] = [];
  visit(source.text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(field, start, length) {
      if (open.at(-1)?.has(field))
        warnings.push({
          severity: "warning",
          code: "given-twice",
          message: `The field "${field}" is given twice, and only this one is used.`,
          hint: "Join the two, or remove one.",
          span: locate(start, start + length),
        });
      open.at(-1)?.add(field);
    },
  });
  return warnings;
}

/** Throws a `RulesError` unless the file is valid, and in one of `formats`. */
export function openStored<F extends Format>(source: Source, ...formats: F[]): StoredFiles[F] {
  const data = parseJson(source);
  const head: { format?: unknown; version?: unknown; seed?: unknown } =
    typeof data === "object" && data !== null ? data : {};
  const format = formats.find((one) => head.format === `houserule-${one}`);
  if (format === undefined) {
    const is =
      typeof head.format === "string" && head.format.startsWith("houserule-")
        ? `is ${article(head.format.slice("houserule-".length, 40))}, not`
        : "is not";
    return fail({
      code: "wrong-format",
      message: `${source.name} ${is} ${listed(formats.map(article))}.`,
      hint: `Such a file starts { "format": "houserule-${formats[0]}", "version": ${formats[0] && VERSIONS[formats[0]]},`,
    });
  }
  // The library of the first release saved a seed as a number, if it was given one.
  if (format === "game" && typeof head.seed === "number") head.seed = String(head.seed);
  return migrateToCurrent(head, HISTORIES[format], source.name) as StoredFiles[F];
}
