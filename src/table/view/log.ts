import { NOWHERE } from "../../codegen/index.ts";
import { type Graph, turnsOf } from "../../graph/index.ts";
import type { Note } from "../../vm/index.ts";

export const BY_THE_GM = "the GM";

/**
 * Flattens an explanation to one entry for each round, action and test. Events that only contain those, such as a turn,
 * are unwrapped, so the log only ever grows at its end.
 */
export function logEntries(notes: readonly Note[], graph: Graph): Note[] {
  const turns = new Set(turnsOf(graph).map(({ span }) => span));
  const unwrap = (note: Note): Note[] =>
    note.sort === "fight" || (note.sort === "event" && (note.why === undefined || turns.has(note.span)))
      ? (note.notes ?? []).flatMap(unwrap)
      : [note];
  return notes.flatMap(unwrap);
}

/** Each event of a rest is an entry. */
export const restLogEntries = (notes: readonly Note[]): Note[] =>
  notes.map((note) => (note.kind === "happening" ? { ...note, sort: "test" } : note));

/** An entry for something that the GM does outside the rules. */
export const gmNote = (text: string, notes?: Note[]): Note => ({
  kind: notes ? "happening" : "feature",
  text,
  why: BY_THE_GM,
  span: NOWHERE,
  ...(notes && { notes }),
});

/** A test that the GM calls for is one entry, even if it is only an event or some dice. */
export function testLogEntries(notes: readonly Note[], result: string | undefined): Note[] {
  const [first, ...rest] = notes;
  const whole: Note = { kind: "happening", text: "Roll", span: NOWHERE, notes: [...notes] };
  const entry = first?.kind === "happening" ? first : whole;
  const text = result === undefined ? entry.text : `${entry.text}: ${result}`;
  return [{ ...entry, sort: "test", text, why: BY_THE_GM }, ...(entry === whole ? [] : rest)];
}
