// Merges the lines of a declaration into those that it changes or inherits.
import { type Line, linesWithin } from "../../../grammar/index.ts";
import { keyOf, placeOf } from "../../syntax/index.ts";
import { quoteName, type Report } from "../report.ts";
import type { Entity } from "../symbols.ts";

/** A key that is equal for two nodes which differ only in their spans and in the case of their text. */
export const structuralKey = (part: unknown): string =>
  keyOf(JSON.stringify(part, (key, value: unknown) => (key === "span" ? undefined : value)));

/** The identity of a line within its declaration. A plain step has none, so it never replaces another line. */
export function headingOf(line: Line, inFeature: boolean): string | undefined {
  switch (line.form) {
    case "text":
    case "target":
    case "permission":
    case "lasts":
    case "frequency":
      return line.form;
    case "value":
    case "outcome":
    case "roll":
    case "let":
      return structuralKey([line.form, line.name]);
    case "on":
      return structuralKey(["on", line.patterns]);
    case "party":
      return line.form;
    case "while":
      return structuralKey(["while", line.condition]);
    case "cost":
      return structuralKey(["cost", line.track]);
    case "require":
      return structuralKey(["require", line.message ?? line.condition]);
    case "hook":
      return structuralKey([line.timing, line.verb, line.names, line.watches, line.condition]);
    case "try":
      return structuralKey(["try", line.call]);
    case "answer":
    case "may":
      return structuralKey([line.form, line.question]);
    case "choose":
      return structuralKey([line.form, line.question, line.index]);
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

/** What a plain step does, without how much. */
function effectOf(line: Line): string | undefined {
  if (line.guard) return undefined;
  if (line.form === "hook") {
    const effects = linesWithin(line.body).flatMap((inner) => effectOf(inner) ?? []);
    return effects.length > 0 ? structuralKey([line.timing, line.verb, line.names, line.watches, effects]) : undefined;
  }
  if (line.form === "change") return structuralKey([line.operation, line.subject]);
  if (line.form === "do") return structuralKey([line.call.happening, line.call.on]);
  return line.form === "give" ? structuralKey(line.features) : undefined;
}

/**
 * Under `change`, a plain step is added, and so is a hook with another condition. If the old lines do the same thing,
 * both will run.
 */
export function warnOfAddedSteps({ body, form, word, name }: Entity, added: readonly Line[], report: Report): void {
  const isNewHook = (line: Line): boolean =>
    line.form === "hook" && !body.some((other) => headingOf(other, true) === headingOf(line, true));
  for (const line of form === "happening" ? added : added.filter(isNewHook)) {
    const effect = line.form === "change" && line.operation === "set" ? undefined : effectOf(line);
    const old = effect === undefined ? undefined : body.find((other) => effectOf(other) === effect);
    if (old)
      report.warn(
        line.span,
        "step-added",
        `This is added to ${name}, and does not take the place of the ${line.form === "hook" ? "hook" : "step"} at ${placeOf(old.span)}. Both will run.`,
        `To take its place, copy the lines that \`houserule show "${name}"\` prints under \`replace ${word} ${quoteName(name)}:\`. If both are meant, put this one in ${line.form === "hook" ? "a feature of its own" : `an \`after ${quoteName(name)}\` hook`}.`,
      );
  }
}
