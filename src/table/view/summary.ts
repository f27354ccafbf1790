// What came of an entry of the log, at a glance: its dice and what they changed.
import type { Note } from "../../vm/index.ts";

const SUMMARY_KINDS = new Set<Note["kind"]>(["roll", "outcome", "track", "feature", "say", "stopped"]);

export interface SummaryLine extends Note {
  /** Whose dice these are and what for, unless they go with the dice before them or the entry's heading. */
  label?: string;
}

const headingOf = ({ text, rule }: Note): string => text.replace(/, with .*/, "") + (rule ? ` (${rule})` : "");

export function summaryOf(entry: Note): SummaryLine[] {
  let lastRolled = entry;
  const linesIn = (happening: Note): SummaryLine[] =>
    (happening.notes ?? []).flatMap((note): SummaryLine[] => {
      if (note.minor) return [];
      if (note.kind === "happening") return linesIn(note);
      if (!note.dice) return SUMMARY_KINDS.has(note.kind) ? [note] : [];
      const label = [happening === lastRolled ? [] : headingOf(happening), /^(.*): rolled/.exec(note.text)?.[1] ?? []];
      lastRolled = happening;
      return [{ ...note, label: label.flat().join(", ") || undefined }];
    });
  return linesIn(entry);
}
