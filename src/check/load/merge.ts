// Merges the lines of a declaration into those that it changes or inherits.
import type { Line } from "../../../grammar/index.ts";
import { keyOf } from "../../syntax/index.ts";

/** A key that is equal for two nodes which differ only in their spans and in the case of their text. */
export const structuralKey = (part: unknown): string =>
  keyOf(JSON.stringify(part, (key, value: unknown) => (key === "span" ? undefined : value)));

/** The identity of a line within its declaration. A plain step has none, so it never replaces another line. */
export function headingOf(line: Line, inFeature: boolean): string | undefined {
  switch (line.form) {
    case "text":
    case "target":
    case "permission":
    case "frequency":
      return line.form;
    case "value":
    case "outcome":
    case "roll":
    case "let":
      return structuralKey([line.form, line.name]);
    case "on":
      return structuralKey(["on", line.patterns]);
    case "cost":
      return structuralKey(["cost", line.track]);
    case "require":
      return structuralKey(["require", line.message ?? line.condition]);
    case "hook":
      return structuralKey([line.timing, line.names, line.watches, line.condition]);
    case "try":
      return structuralKey(["try", line.call]);
    case "answer":
    case "choose":
    case "may":
      return structuralKey([line.form, line.question]);
    case "change":
      return inFeature
        ? structuralKey([line.operation === "subtract" ? "add" : line.operation, line.subject, line.guard])
        : undefined;
    default:
      return undefined;
  }
}

const KEPT_TOGETHER = new Set<Line["form"]>(["roll", "outcome", "on"]);

/** For `change` and `is a`: a line with the same heading replaces the old one, and any other line is added. */
export function mergeLines(old: readonly Line[], added: readonly Line[], inFeature: boolean): Line[] {
  const merged = [...old];
  const headings = new Map(old.map((line) => [headingOf(line, inFeature), line]));
  headings.delete(undefined);
  let previous: Line | undefined;
  for (const line of added) {
    const heading = headingOf(line, inFeature);
    const replaced = headings.get(heading);
    headings.delete(heading);
    if (replaced) merged[merged.indexOf(replaced)] = line;
    else if (line.form === "otherwise" && previous) {
      const at = merged.lastIndexOf(previous) + 1;
      merged.splice(at, merged[at]?.form === "otherwise" && old.includes(merged[at]) ? 1 : 0, line);
    } else {
      const joins =
        KEPT_TOGETHER.has(line.form) &&
        old.some(({ form }) => form === line.form) &&
        (line.form !== "on" || previous?.form !== "do");
      merged.splice(joins ? merged.findLastIndex(({ form }) => form === line.form) + 1 : merged.length, 0, line);
    }
    previous = line;
  }
  return merged;
}
