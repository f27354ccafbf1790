// Brings a stored file of any supported version up to the current version of its format.
//
// A file of version 1, opened by a release that writes version 3, goes: validate as 1, migrate to 2, validate as 2,
// migrate to 3, validate as 3. So a migration is only ever given a file that fits the schema it was written for, and a
// user's own error is reported in the terms of the file that the user has.
import type { ValidateFunction } from "ajv";
import { fail } from "../../syntax/index.ts";
import { known } from "../../util/index.ts";
import { refuseField } from "./schema-errors.ts";

/** One step from a version to the next. Once released, a step is never changed. */
export interface Migration {
  /** The schema of the version that this step reads, as it was released. */
  validate: ValidateFunction;
  /** Takes a file that fits that schema, and returns its fields in the next version. `version` is set afterwards. */
  migrate(file: never): object;
}

export interface VersionHistory {
  /** The version that this release writes. */
  current: number;
  /** The oldest version that opens. It is never raised past a version that a release has written. */
  minimum: number;
  /** One for each version from `minimum` up to the one before `current`, oldest first. */
  migrations: readonly Migration[];
  /** The schema of the current version. */
  validate: ValidateFunction;
}

function checkSchema(file: object, validate: ValidateFunction, name: string): void {
  const format = "format" in file ? file.format : undefined;
  try {
    if (validate(file)) return;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    fail({ code: "limit-nesting", message: `${name} nests too deep to read.`, hint: "Save it again from Houserule." });
  }
  refuseField(validate.errors ?? [], name, format);
}

function supportedVersion(version: unknown, { current, minimum }: VersionHistory, name: string): number {
  const hint = `Give the version that it was saved with, such as "version": ${current}.`;
  if (version === undefined) fail({ code: "bad-field", message: `${name}: the field "version" is missing.`, hint });
  if (typeof version === "number" && version > current)
    fail({
      code: "newer-version",
      message: `${name} is version ${version} of its format, and this Houserule reads up to version ${current}.`,
      hint: "Update Houserule. The file has not been touched.",
    });
  if (typeof version !== "number" || !Number.isInteger(version))
    return fail({ code: "bad-field", message: `${name}, version: this must be a whole number, with no quotes.`, hint });
  if (version < minimum) {
    const message = `${name} is version ${version} of its format, and the oldest that Houserule reads is version ${minimum}.`;
    fail({ code: "bad-field", message, hint });
  }
  return version;
}

/** The file in the current version, which fits the current schema. `name` is what messages call the file. */
export function migrateToCurrent(file: { version?: unknown }, history: VersionHistory, name: string): unknown {
  const savedVersion = supportedVersion(file.version, history, name);
  const nameAt = (version: number): string =>
    version === savedVersion ? name : `${name} (as brought up to version ${version})`;
  let migrated: object = file;
  for (let version = savedVersion; version < history.current; version++) {
    const step = known(history.migrations[version - history.minimum]);
    checkSchema(migrated, step.validate, nameAt(version));
    migrated = { ...step.migrate(migrated as never), version: version + 1 };
  }
  checkSchema(migrated, history.validate, nameAt(history.current));
  return migrated;
}
