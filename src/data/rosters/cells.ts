// A sheet's fields, as entries of a `creature` line.
import type { EntrySyntax } from "../../../grammar/index.ts";
import { type FullChecker, isA, type RequestChecker } from "../../check/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { looksLikeArithmetic } from "./figures.ts";

export type CellValue = number | boolean | string;

/** One creature of a roster, before it is checked. Messages name it by `place`, and each cell by its `field`. */
export interface RosterRow {
  place: string;
  name: string;
  features: [field: string, name: string][];
  values: [field: string, value: CellValue][];
  notes?: string;
  count?: number;
}

const YES = /^(?:yes|y|true|x|1|✓|✔)$/i;
const NO = /^(?:no|n|false|0)$/i;

/** `Mastered for Spear` is Mastered and Spear. */
export function splitIndex(field: string): [name: string, index?: string] {
  const [, name = field, index] = /^(.+?) for (.+)$/i.exec(field) ?? [];
  return [name, index];
}

/** The sort of value that a field takes. A feature's field is a flag, or a number if its kind is rated. */
export function sortOf(field: string, checker: FullChecker): string | undefined {
  const { symbols } = checker;
  const entity = symbols.lookupFuzzy(symbols.lookupFuzzy(field) ? field : splitIndex(field)[0], ["stat", "feature"]);
  if (!entity) return undefined;
  if (isA(entity, "stat")) return checker.stat(entity).sort;
  return entity.form === "feature" && symbols.kind(entity.word)?.line.ratedBy !== undefined ? "number" : "flag";
}

export const isNumeric = (sort: string | undefined): boolean => sort === "number" || sort === "dice";

/** A feature's name is taken whole, so it needs no brackets, whatever is in it. */
export function featureEntry(place: string, text: string, requestChecker: RequestChecker): EntrySyntax {
  const name = requestChecker.name(place, text);
  const [stat, index] = requestChecker.checker.symbols.lookupFuzzy(name.text) ? [] : splitIndex(name.text);
  return stat !== undefined && index !== undefined
    ? { name: { ...name, text: stat }, index: { ...name, text: index }, span: name.span }
    : { name, span: name.span };
}

export function valueEntries(
  place: string,
  field: string,
  cell: CellValue,
  requestChecker: RequestChecker,
): EntrySyntax[] {
  const { checker, report } = requestChecker;
  const entry = featureEntry(place, field, requestChecker);
  const entity = checker.symbols.lookupFuzzy(entry.name.text, ["stat", "feature"]);
  const sort = sortOf(field, checker);
  const text = String(cell);
  const { span } = requestChecker.name(place, text);
  if (!entity) return [entry];
  if (sort === "text") return [{ ...entry, value: { form: "text", value: text, span } }];
  if (sort === "feature")
    return [
      {
        ...entry,
        value: keyOf(text) === "none" ? { form: "none", span } : { form: "name", name: { text, span }, span },
      },
    ];
  if (sort === "flag") {
    if (!YES.test(text) && !NO.test(text))
      report.error(
        span,
        "wrong-type",
        `${entity.name} is yes or no, not ${text}.`,
        "Write yes or no, or leave it empty.",
      );
    if (entity.form === "feature") return YES.test(text) ? [entry] : [];
    return [{ ...entry, value: { form: "flag", value: YES.test(text), span } }];
  }
  // 6.0 is 6 anywhere, but 1,000 and 1.000 are each 1 in one country and 1000 in another.
  const plain = text.normalize("NFKC").replace(/^([-+−]?\d+)[.,]0{1,2}$/, "$1");
  const whole = /^-?\d+(?:\.\d+)?e[-+]?\d+$/i.test(plain) ? String(Number(plain)) : plain;
  const isFormula = /\dd|d\d|[-+*/]\s|^\(/i.test(whole) || checker.symbols.lookupFuzzy(whole) !== undefined;
  if (!/^[-+−]?\d+$/.test(whole) && !isFormula) {
    report.error(
      span,
      "bad-number",
      `${text} is not plainly a whole number.`,
      "Write digits alone, with no separators or decimals. If the spreadsheet made a date of it, format the column as a number.",
    );
    return [];
  }
  if (looksLikeArithmetic(whole))
    report.warn(
      span,
      "read-as-formula",
      `${text} is worked out as a formula.`,
      "Write the one number that is meant, or put the formula in brackets.",
    );
  const value = requestChecker.read(place, whole, (grammar) => grammar.expression());
  // The entry reads as it would on a `creature` line, so that the build can be written out again.
  return value ? [{ ...entry, value, span: requestChecker.name(place, `${field} = ${whole}`).span }] : [];
}
