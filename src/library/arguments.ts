// Validates the library's arguments at run time, since the caller may be plain JavaScript.
import * as validators from "virtual:validators";
import { refuseField, type RequestFields } from "../data/index.ts";
import { closest, type Diagnostic, fail } from "../syntax/index.ts";
import { listed } from "../util/index.ts";

type Field = keyof RequestFields | "onProgress" | "signal" | "rules";

const SETTING = ["options", "answers", "roster"] as const;
const EFFORT = ["budget", "runs", "tolerance", "seed"] as const;
const PROGRESS = ["onProgress", "signal"] as const;
const ROLL = ["what", "by", "on", "with", "of", ...SETTING] as const;

/** The fields of each call. At least one of `needs` must be given, and only the first that is given is used. */
const REQUESTS = {
  roll: { needs: ["what"], takes: [...ROLL, "seed", "dice"] },
  odds: { needs: ["what"], takes: [...ROLL, ...EFFORT, "best"] },
  fightOdds: {
    needs: ["encounter", "sides"],
    takes: ["best", "without", "next", "of", ...SETTING, ...EFFORT, ...PROGRESS],
  },
  compare: { needs: [], takes: ["asWritten", "encounters", ...EFFORT, ...PROGRESS] },
  "a side of compare": { needs: [], takes: ["rules", "options", "tactic"] },
  balance: { needs: [], takes: ["kind", "encounters", "pairs", "asWritten", "match", ...ROLL, ...EFFORT, ...PROGRESS] },
  sweep: {
    needs: ["sides", "encounter", "what"],
    takes: [
      "each",
      "pick",
      "aim",
      "top",
      "having",
      "mixes",
      "next",
      "by",
      "on",
      "with",
      "of",
      ...SETTING,
      ...EFFORT,
      ...PROGRESS,
    ],
  },
  randomCharacter: { needs: ["family"], takes: ["seed"] },
  startGame: {
    needs: ["sides", "encounter"],
    takes: ["roster", "options", "seed", "realDice", "automatic", "playsWell", "fight"],
  },
  swap: { needs: [], takes: ["options", "preview"] },
} satisfies Record<string, { needs: Field[]; takes: Field[] }>;

export type LibraryCall = keyof typeof REQUESTS;

const ANY_FIELD = new Set<string>(Object.values(REQUESTS).flatMap(({ needs, takes }) => [...needs, ...takes]));
const SHEET_FIELDS = ["name", "from", "features", "values", "notes"];
/** Passed over without a warning, so that a character file can be given as a sheet. */
const FILE_LABELS = ["format", "version", "ruleset", "$schema"];
const MAX_DEPTH = 4;

export const refuseArgument = (message: string, hint = "Correct it, or leave it out."): never =>
  fail({ code: "bad-field", message, hint });

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The validator coerces in place (`"3"` to 3, 7 to `"7"`), so it is given a copy. Null fields are dropped. */
function copyOf(value: unknown, depth = 0): unknown {
  if (depth > MAX_DEPTH || typeof value !== "object" || value === null) return value ?? undefined;
  if (Symbol.iterator in value) return Array.from(value as Iterable<unknown>, (item) => copyOf(item, depth + 1));
  return Object.fromEntries(
    Object.entries(value).flatMap(([field, inner]) =>
      inner === undefined || inner === null ? [] : [[field, copyOf(inner, depth + 1)]],
    ),
  );
}

/** Keeps the `used` fields. A field that looks like a misspelling of one is an error, and any other gets a warning. */
function usedFields(
  given: Record<string, unknown>,
  used: readonly string[],
  where: string,
  warnings: Diagnostic[],
): Record<string, unknown> {
  for (const [field, value] of Object.entries(given)) {
    if (used.includes(field) || FILE_LABELS.includes(field) || value === undefined || value === null) continue;
    const meant = ANY_FIELD.has(field) ? undefined : closest(field, used);
    if (meant !== undefined) refuseArgument(`${where}: there is no field "${field}".`, `Did you mean "${meant}"?`);
    const hint = `The fields are ${listed(used, "and", Infinity)}.`;
    warnings.push({ severity: "warning", code: "unused-field", message: `${where}: "${field}" is not used.`, hint });
  }
  return Object.fromEntries(
    used.flatMap((field) => ((given[field] ?? undefined) === undefined ? [] : [[field, given[field]]])),
  );
}

/** A copy of a request in which every field has its declared type, and a warning for each field that was dropped. */
export function validateRequest<Request extends object>(
  call: LibraryCall,
  request: Request | undefined,
): { request: Request; warnings: Diagnostic[] } {
  const { needs, takes }: { needs: Field[]; takes: Field[] } = REQUESTS[call];
  const given: unknown = request ?? {};
  if (!isRecord(given)) return refuseArgument(`${call}: the request must be a set of fields in braces.`);
  const needed = needs.find((field) => given[field] !== undefined && given[field] !== null);
  if (needs.length > 0 && needed === undefined)
    refuseArgument(`${call}: the field ${listed(needs.map((field) => `"${field}"`))} is missing.`, "Add it.");
  const warnings: Diagnostic[] = [];
  const used = [...new Set([...(needed ? [needed] : []), ...takes])];
  const { onProgress, signal, rules, ...data } = usedFields(given, used, call, warnings);
  if (onProgress !== undefined && typeof onProgress !== "function")
    refuseArgument(`${call}, onProgress: this must be a function.`);
  if (signal !== undefined && !(isRecord(signal) && "aborted" in signal))
    refuseArgument(`${call}, signal: this must be the signal of an AbortController.`);
  const copy = copyOf(data) as Record<string, unknown>;
  if (Array.isArray(copy["roster"]))
    copy["roster"] = copy["roster"].map((sheet: unknown, at) =>
      isRecord(sheet) ? usedFields(sheet, SHEET_FIELDS, `${call}, roster, item ${at + 1}`, warnings) : sheet,
    );
  if (!validators.request(copy)) refuseField(validators.request.errors ?? [], call);
  return { request: Object.assign(copy, { onProgress, signal, rules }) as Request, warnings };
}

export function withWarnings<Answer extends object>(
  answer: Answer & { warnings?: Diagnostic[] },
  warnings: readonly Diagnostic[],
): Answer {
  return warnings.length === 0 ? answer : { ...answer, warnings: [...warnings, ...(answer.warnings ?? [])] };
}
