// What came of an entry of the log, at a glance: its dice and what they changed.
import type { Note } from "../../vm/index.ts";

const TOLD = new Set<Note["kind"]>(["roll", "outcome", "track", "feature", "say", "stopped"]);

export interface Told extends Note {
  /** Whose dice these are and what for, unless they go with the dice before them or the entry's heading. */
  label?: string;
}

const headingOf = ({ text, rule }: Note): string => text.replace(/, with .*/, "") + (rule ? ` (${rule})` : "");

export function summaryOf(entry: Note): Told[] {
  let lastRolled = entry;
  const toldIn = (happening: Note): Told[] =>
    (happening.notes ?? []).flatMap((note): Told[] => {
      if (note.minor) return [];
      if (note.kind === "happening") return toldIn(note);
      if (!note.dice) return TOLD.has(note.kind) ? [note] : [];
      const label = [happening === lastRolled ? [] : headingOf(happening), /^(.*): rolled/.exec(note.text)?.[1] ?? []];
      lastRolled = happening;
      return [{ ...note, label: label.flat().join(", ") || undefined }];
    });
  return toldIn(entry);
}
