import { NOWHERE } from "../../codegen/index.ts";
import { turnsOf } from "../../graph/index.ts";
import type { Note } from "../../vm/index.ts";
import type { LinkedScene } from "../state/linked-scene.ts";

export const BY_THE_GM = "the GM";

const holdsFight = (note: Note): boolean => note.sort === "fight" || (note.notes?.some(holdsFight) ?? false);

/**
 * Flattens an explanation to one entry for each round, action and test. Events that only contain those, such as a turn,
 * are unwrapped, so the log only ever grows at its end. So is a table of an adventure, from the fight that it starts.
 */
export function logEntries(notes: readonly Note[], { rules, goal }: LinkedScene): Note[] {
  const turns = new Set(turnsOf(rules.graph).map(({ span }) => span));
  function unwrap(note: Note): Note[] {
    const { kind, sort, why, span, notes: inner = [] } = note;
    if (kind === "stage") return [];
    if (sort === "fight" || (sort === "event" && (why === undefined || turns.has(span)))) return inner.flatMap(unwrap);
    const fight = goal === "adventure" ? inner.findIndex(holdsFight) : -1;
    return fight < 0 ? [note] : [{ ...note, notes: inner.slice(0, fight) }, ...inner.slice(fight).flatMap(unwrap)];
  }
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
