// Words an error of a JSON Schema for someone who edits the file by hand.
import type { ErrorObject } from "ajv";
import { closest, fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";

const SHEET_FIELDS = ["format", "version", "ruleset", "name", "from", "features", "values", "notes", "creatures"];
const TYPE_NAMES = new Map([
  ["string", "text in quotes"],
  ["array", "a list in square brackets"],
  ["object", "a set of fields in braces"],
  ["number", "a number"],
  ["integer", "a whole number"],
  ["boolean", "true or false"],
]);

/** `/creatures/2/values/Speed` is "creatures, item 3, values, Speed". */
const fieldAt = (pointer: string): string[] =>
  pointer
    .split("/")
    .slice(1)
    .map((part) =>
      /^\d+$/.test(part) ? `item ${Number(part) + 1}` : part.replaceAll("~1", "/").replaceAll("~0", "~"),
    );

function refuseSchemaError(
  { instancePath, schemaPath, keyword, params, message }: ErrorObject,
  name: string,
  format: unknown,
): never {
  const where = [name, ...fieldAt(instancePath).slice(0, 12)].join(", ");
  const refuse = (problem: string, hint: string): never =>
    fail({ code: "bad-field", message: `${where}: ${problem}.`, hint });
  if (keyword === "required") return refuse(`the field "${params["missingProperty"]}" is missing`, "Add it.");
  if (keyword === "const" || keyword === "enum")
    return refuse("this is not one of the words that belong here", "Check its spelling.");
  if (keyword === "additionalProperties") {
    const field = String(params["additionalProperty"]);
    const isSheet =
      instancePath === ""
        ? format === "houserule-character" || format === "houserule-roster"
        : /^\/(?:creatures|characters)\/\d+$/.test(instancePath) && !schemaPath.includes("anyOf");
    const meant = isSheet && !SHEET_FIELDS.includes(field) ? closest(field, SHEET_FIELDS) : undefined;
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
          .map((type) => TYPE_NAMES.get(type) ?? type),
      )}`,
      "Correct it, or leave it out.",
    );
  return refuse(
    keyword === "minLength" ? "this is empty" : `this ${message ?? "is not allowed"}`,
    "Correct it, or save the file again from Houserule.",
  );
}

/** Names the deepest field that a schema refused. `format` is that of the file, if the value is one. */
export function refuseField(errors: readonly ErrorObject[], name: string, format?: unknown): never {
  return refuseSchemaError(
    errors.reduce((most, next) => (next.instancePath.length > most.instancePath.length ? next : most)),
    name,
    format,
  );
}
