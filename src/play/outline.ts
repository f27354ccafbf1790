// An explanation as lines to read. The short form leaves out minor notes, and events that only wrap other notes.
import { plainText } from "../codegen/index.ts";
import { listed } from "../util/index.ts";
import type { Note } from "../vm/index.ts";
import { verdictName } from "./playthrough.ts";
import type { CreatureState, FightResult, PlayResult } from "./results.ts";

export type OutlineLine = Omit<Note, "notes"> & { depth: number };

function isWrapperEvent({ sort, rule }: Note, depth: number, inFight: boolean): boolean {
  return sort === "fight" || (sort === "event" && (inFight || depth > 0) && rule === undefined);
}

/** A note on a rule that did nothing is shown at a single roll, where it answers "why not?", but only once in a fight. */
function isShown({ kind, sort, minor, text }: Note, alreadyShown: Set<string> | undefined): boolean {
  if (kind !== "unused") return !minor;
  if (!alreadyShown) return !minor || sort === "feature";
  return !minor && sort !== "rule" && !alreadyShown.has(text) && Boolean(alreadyShown.add(text));
}

/** `alreadyShown` is given only inside a fight. It holds the texts of the "unused" notes so far. */
function linesOf(notes: readonly Note[], depth: number, full: boolean, alreadyShown?: Set<string>): OutlineLine[] {
  let childDepth = depth;
  return notes.flatMap(({ notes: children = [], ...note }): OutlineLine[] => {
    if (!full && !isShown(note, alreadyShown)) return [];
    const isHeading = note.kind === "round" || note.kind === "stage";
    if (isHeading) childDepth = depth + 1;
    if (note.kind !== "happening") return [{ ...note, depth: isHeading ? depth : childDepth }];
    const within = alreadyShown ?? (note.sort === "fight" ? new Set<string>() : undefined);
    if (!full && isWrapperEvent(note, childDepth, alreadyShown !== undefined))
      return linesOf(children, childDepth, full, within);
    const below = linesOf(children, childDepth + 1, full, within);
    const [only] = below;
    if (!full && alreadyShown && below.length === 1 && only?.kind === "roll" && note.why === undefined) {
      return [{ ...only, text: `${note.text}, ${only.text}`, depth: childDepth }];
    }
    return [{ ...note, depth: childDepth }, ...below];
  });
}

export const outline = (notes: readonly Note[], { full = false } = {}): OutlineLine[] => linesOf(notes, 0, full);

export function endingText({
  result,
  rounds,
  ending,
  creatures,
}: Pick<FightResult, "result" | "rounds" | "ending"> & {
  creatures: readonly { name: string; side: number; out: boolean }[];
}): string {
  const after = `${rounds} ${rounds === 1 ? "round" : "rounds"}`;
  if (ending === "endless") return `Stalemate after ${after}: no roll of the dice can end this fight.`;
  if (ending === "out of rounds")
    return `Called a stalemate: this fight had not ended after ${after}, which is the limit.`;
  if (result === "stalemate") return `The fight stops after ${after}, with more than one side standing.`;
  if (result === "draw") return `A draw after ${after}: nobody is left standing.`;
  const winners = creatures.filter(({ side, out }) => !out && verdictName(side) === result).map(({ name }) => name);
  if (winners.length === 0) return `The party has fallen, after ${after} of fighting.`;
  return `Side ${result.slice("side ".length)} wins after ${after}: ${listed(winners, "and", 6)}.`;
}

export const chanceText = ({ seed, given, dice }: PlayResult): string =>
  seed === undefined
    ? "With the dice given"
    : dice.length === 0
      ? "No dice were rolled"
      : `One sample, with ${given ? "the dice given and then " : ""}seed ${seed}`;

/** Lists the tracks that changed for any creature, so that the creatures can be compared. */
export function stateText({ tracks, out }: CreatureState, all: readonly CreatureState[]): string {
  const changedTracks = new Set(
    all.flatMap((creature) => creature.tracks.filter(({ changed }) => changed).map(({ name }) => name)),
  );
  const shown = tracks.filter(
    ({ name, changed, value }, index) => changed || (changedTracks.has(name) && (value || index === 0)),
  );
  return (
    [...shown.map(({ name, value }) => `${name} ${plainText(value)}`), ...(out ? ["Out"] : [])].join(", ") ||
    "unchanged"
  );
}
