// Warnings that go with a sweep or a ranking.
import type { Diagnostic } from "../syntax/index.ts";
import type { SweepRow } from "./answers.ts";
import { CHANCE_EPSILON } from "./statistics.ts";
import { figuresOf } from "./wording.ts";

/** Whether a column has several values, and rows that differ only in that column all have the same chances. */
function changesNothing(rows: readonly SweepRow[], column: number): boolean {
  const firsts = new Map<string, SweepRow>();
  let varies = false;
  for (const row of rows) {
    const others = row.values.toSpliced(column, 1).join("\n");
    const first = firsts.get(others) ?? row;
    firsts.set(others, first);
    varies ||= first !== row;
    if (figuresOf(row).some(({ value }, fight) => Math.abs(value - figuresOf(first)[fight]!.value) > CHANCE_EPSILON))
      return false;
  }
  return varies;
}

/**
 * Warns of each varied name that changes no row, which would otherwise read as a finding about the game. `isUnread`
 * says whether a name is a stat that no rule of these fights reads.
 */
export function noEffectWarnings(
  varied: readonly string[],
  rows: readonly SweepRow[],
  isUnread: (name: string) => boolean,
): Diagnostic[] {
  return varied.flatMap((name, column): Diagnostic[] => {
    if (!changesNothing(rows, column)) return [];
    const [message, hint] = isUnread(name)
      ? [`No rule of this fight reads ${name}, so it changes no row.`, "Sweep something that a fight uses."]
      : [`${name} changes no row.`, "Another rule may set or cap it, or the fight may be settled whatever it is."];
    return [{ severity: "warning", code: "no-effect", message, hint }];
  });
}

/** Keeps the first warning with each code and place, as a range gives the same warning for many rows. */
export function distinctWarnings(warnings: readonly Diagnostic[]): Diagnostic[] {
  const kept = new Map<string, Diagnostic>();
  for (const warning of warnings) {
    const key = `${warning.code} ${warning.span?.file} ${warning.span?.start}`;
    if (!kept.has(key)) kept.set(key, warning);
  }
  return [...kept.values()];
}
