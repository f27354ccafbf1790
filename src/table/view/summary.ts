// The summary of an entry of the log: its dice, and what they changed.
import type { Note } from "../../vm/index.ts";

const SUMMARY_KINDS = new Set<Note["kind"]>(["roll", "outcome", "track", "feature", "say", "stopped"]);

export interface SummaryLine extends Note {
  /** Who rolled these dice, and for what. Missing if the previous roll or the entry's heading already says so. */
  label?: string;
}

const headingOf = ({ text, subject = text, rule }: Note): string => subject + (rule ? ` (${rule})` : "");

export function summaryOf(entry: Note): SummaryLine[] {
  let lastRolled = entry;
  const linesIn = (happening: Note): SummaryLine[] =>
    (happening.notes ?? []).flatMap((note): SummaryLine[] => {
      if (note.minor) return [];
      if (note.kind === "happening") return linesIn(note);
      if (!note.dice) return SUMMARY_KINDS.has(note.kind) ? [note] : [];
      const label = [happening === lastRolled ? [] : headingOf(happening), note.subject ?? []];
      lastRolled = happening;
      return [{ ...note, label: label.flat().join(", ") || undefined }];
    });
  return linesIn(entry);
}
