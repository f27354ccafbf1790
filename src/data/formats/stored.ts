// Opens a JSON file of ours: its format, its version, then its schema.
import type { ErrorObject } from "ajv";
import { visit } from "jsonc-parser";
import * as validators from "virtual:validators";
import {
  closest,
  type Diagnostic,
  fail,
  locator,
  RulesError,
  type Source,
  blankCodeFences,
} from "../../syntax/index.ts";
import { article, listed } from "../../util/index.ts";
import {
  type CharacterFile,
  type Format,
  type GraphFile,
  type ProjectFile,
  type RosterFile,
  VERSIONS,
} from "./formats.ts";
import type { GameFile } from "./games.ts";

interface StoredFiles {
  character: CharacterFile;
  roster: RosterFile;
  graph: GraphFile;
  project: ProjectFile;
  game: GameFile;
}

const FIELDS = ["format", "version", "ruleset", "name", "from", "features", "values", "notes", "creatures"];
const TYPES = new Map([
  ["string", "text in quotes"],
  ["array", "a list in square brackets"],
  ["object", "a set of fields in braces"],
  ["number", "a number"],
  ["integer", "a whole number"],
  ["boolean", "true or false"],
]);

function parseJson(source: Source): unknown {
  try {
    return JSON.parse(blankCodeFences(source.text.replace(/^\ufeff/, " ")));
  } catch (error) {
    const at = Number(/position (\d+)/.exec(String(error))?.[1] ?? Number.NaN);
    const span = Number.isNaN(at) ? undefined : locator(source)(at, at + 1);
    const hint =
      "Look for a comma that is missing or left over, a curly quote, a comment, or a bracket that is not closed.";
    throw new RulesError(
      [
        {
          severity: "error",
          code: "bad-json",
          message: `${source.name} is ${source.text.trim() ? "not valid JSON" : "empty"}.`,
          hint,
          span,
        },
      ],
      [source],
    );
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

/** `JSON.parse` keeps only the last of two fields with one name. */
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

/** `/creatures/2/values/Speed` is "creatures, item 3, values, Speed". */
const fieldAt = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((part) =>
      /^\d+$/.test(part) ? `item ${Number(part) + 1}` : part.replaceAll("~1", "/").replaceAll("~0", "~"),
    );

function wordSchemaError({ instancePath, schemaPath, keyword, params, message }: ErrorObject, name: string): never {
  const where = [name, ...fieldAt(instancePath).slice(0, 12)].join(", ");
  const refuse = (problem: string, hint: string): never =>
    fail({ code: "bad-field", message: `${where}: ${problem}.`, hint });
  if (keyword === "required") return refuse(`the field "${params["missingProperty"]}" is missing`, "Add it.");
  if (keyword === "const" || keyword === "enum")
    return refuse("this is not one of the words that belong here", "Check its spelling.");
  if (keyword === "additionalProperties") {
    const field = String(params["additionalProperty"]);
    const isSheet = /^(?:|\/(?:creatures|characters)\/\d+)$/.test(instancePath) && !schemaPath.includes("anyOf");
    const meant = isSheet && !FIELDS.includes(field) ? closest(field, FIELDS) : undefined;
    const advice = isSheet
      ? 'Stats go inside "values", and anything else in "notes".'
      : "Check its spelling, or leave it out.";
    return refuse(`there is no field "${field}"`, meant === undefined ? advice : `Did you mean "${meant}"?`);
  }
  if (keyword === "type")
    return refuse(
      `this must be ${listed(
        String(params["type"])
          .split(",")
          .map((type) => TYPES.get(type) ?? type),
      )}`,
      "Correct it, or leave it out.",
    );
  return refuse(
    keyword === "minLength" ? "this is empty" : `this ${message ?? "is not allowed"}`,
    "Correct it, or save the file again from Houserule.",
  );
}

/** Names the deepest field that a schema refused. */
export function refuseField(errors: readonly ErrorObject[], name: string): never {
  return wordSchemaError(
    errors.reduce((most, next) => (next.instancePath.length > most.instancePath.length ? next : most)),
    name,
  );
}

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
      hint: `Such a file starts { "format": "houserule-${formats[0]}", "version": 1,`,
    });
  }
  if (typeof head.version === "number" && head.version > VERSIONS[format]) {
    const message = `${source.name} is version ${head.version} of its format, and this Houserule reads up to version ${VERSIONS[format]}.`;
    return fail({ code: "newer-version", message, hint: "Update Houserule. The file has not been touched." });
  }
  // The library could save a game whose seed was given as a number.
  if (format === "game" && typeof head.seed === "number") head.seed = String(head.seed);
  const validate = validators[format];
  try {
    if (validate(data)) return data as StoredFiles[F];
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return fail({
      code: "limit-nesting",
      message: `${source.name} nests too deep to read.`,
      hint: "Save it again from Houserule.",
    });
  }
  return refuseField(validate.errors ?? [], source.name);
}
