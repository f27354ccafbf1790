import type { Span } from "../../grammar/index.ts";

/** One line of an explanation. */
export interface Note {
  kind:
    | "happening"
    | "round"
    | "stage"
    | "value"
    | "tag"
    | "roll"
    | "outcome"
    | "track"
    | "feature"
    | "choice"
    | "say"
    | "order"
    | "target"
    | "stopped"
    | "unused";
  text: string;
  /** For a happening, who does what to whom. For a roll, its name or its roller, if the text gives one. */
  subject?: string;
  /** The cause, or for a roll its outcome. */
  why?: string;
  /** The feature or rule at work. */
  rule?: string;
  span: Span;
  dice?: { die: string; face: string }[];
  /** Left out of a short explanation. */
  minor?: boolean;
  /** A happening's sort, or whether what went unused is a `rule` or a `feature`. */
  sort?: string;
  /** What a happening led to. */
  notes?: Note[];
}

interface ExplanationLevel {
  notes: Note[];
  /** The line that gave each tag. */
  tags: Map<string, Note>;
}

/** Gathers the explanation. It lies outside the game's state, and play is the same without it. */
export class Explanation {
  readonly notes: Note[] = [];
  private readonly levels: ExplanationLevel[] = [{ notes: this.notes, tags: new Map() }];
  /** The thresholds that each creature was last seen to hold. */
  readonly seen = new Set<string>();

  get level(): ExplanationLevel {
    return this.levels.at(-1)!;
  }

  add(note: Note): Note {
    this.level.notes.push(note);
    return note;
  }

  open(note: Note): void {
    this.add(note);
    this.levels.push({ notes: (note.notes = []), tags: new Map() });
  }

  /** Closes every happening that is under way. */
  closeAll(): void {
    this.levels.length = 1;
  }

  close(): void {
    this.levels.pop();
  }
}
