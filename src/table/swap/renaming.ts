// Puts new names for old into what people keep: sheets, the rows of an encounter, and the game as it stands.
import { inflectionsOf, quoteName } from "../../check/index.ts";
import type { Holdings, Sheet, Snapshot } from "../../data/index.ts";
import type { Graph } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";

/** Gives nothing for a name that stays. */
export type Rename = (name: string) => string | undefined;

/** A name may be written in the plural, unless that is one of the `others`. */
export function renaming(pairs: Iterable<readonly [from: string, to: string]>, others: readonly string[] = []): Rename {
  const names = new Map([...pairs].map(([from, to]) => [keyOf(from), to]));
  const taken = new Set(others.map(keyOf));
  return (name) =>
    names.get(keyOf(name)) ??
    (taken.has(keyOf(name))
      ? undefined
      : inflectionsOf(name)
          .map((key) => names.get(key))
          .find(Boolean));
}

/** All that a sheet or a game can name, and that still stands. */
export const namedIn = ({ features, stats, happenings, creatures, dice }: Graph) => [
  ...features.filter(({ removed }) => !removed),
  ...stats,
  ...happenings.filter(({ removed, becoming }) => !removed && becoming === undefined),
  ...creatures,
  ...dice,
];

export const declaredNames = (graph: Graph): string[] => namedIn(graph).map(({ name }) => name);

const WORD = String.raw`(?!\p{Ll})\p{L}[\p{L}\p{M}\p{N}_]*(?:-\p{L}[\p{L}\p{M}\p{N}_]*)*`;
const WHOLE = String.raw`["“][^"”]*["”]|\[[^\]]*\]`;
/** The page does not load the lexer, so this finds names by itself. Quoted text is matched to be passed over. */
const NAME = new RegExp(String.raw`${WHOLE}|${WORD}(?: +(?:(?:of|the) +){0,2}${WORD})*`, "gu");
const ENTRY = new RegExp(String.raw`(?:${WHOLE}|[^,:=])+`, "gu");

/** Text in the language of the rules, such as `2 Orc, Max Hit Points = Level + 1`. */
export function renamedText(text: string, rename: Rename): string {
  const respelled = (written: string): string | undefined => {
    const to = /^["“]/.test(written) ? undefined : rename(written.replace(/^\[(.*)\]$/, "$1").replace(/\s+/g, " "));
    return to && quoteName(to);
  };
  return text.replace(ENTRY, (entry) => {
    // A name that stands alone may lack its capitals.
    const [, count = "", name = "", gap = ""] = /^(\s*(?:\d+\s+)?)(.*?)(\s*)$/s.exec(entry) ?? [];
    return count + (respelled(name) ?? name.replace(NAME, (one) => respelled(one) ?? one)) + gap;
  });
}

const INDEXED = /^(.+?) for (.+)$/;

/** A name, or two as in `Mastered for Spear`. */
const renamedField = (field: string, rename: Rename): string =>
  rename(field) ?? field.replace(INDEXED, (_, a: string, b: string) => `${rename(a) ?? a} for ${rename(b) ?? b}`);

/** `graph` has the new names, and tells a figure that holds a name from one that holds mere text. */
function renamedCells<Cell>(cells: Record<string, Cell>, rename: Rename, graph: Graph): Record<string, Cell | string> {
  return Object.fromEntries(
    Object.entries(cells).map(([old, cell]): [string, Cell | string] => {
      const field = renamedField(old, rename);
      const names = [field, field.replace(INDEXED, "$1")].map(keyOf);
      const sort = graph.stats.find(({ name }) => names.includes(keyOf(name)))?.sort;
      if (typeof cell !== "string" || sort === "text" || sort === "creature") return [field, cell];
      return [field, sort === "feature" ? (rename(cell) ?? cell) : renamedText(cell, rename)];
    }),
  );
}

export function renamedSheet<Kept extends Sheet>(sheet: Kept, rename: Rename, graph: Graph): Kept {
  const { from, features, values } = sheet;
  return {
    ...sheet,
    ...(from !== undefined && { from: rename(from) ?? from }),
    ...(features && { features: features.map((feature) => renamedField(feature, rename)) }),
    ...(values && { values: renamedCells(values, rename, graph) }),
  };
}

/** Those at the table keep their own names, which the log and the moves go by. */
export function renamedSnapshot(snapshot: Snapshot, rename: Rename, graph: Graph): Snapshot {
  const now = (name: string): string => rename(name) ?? name;
  const counterNow = (name: string): string =>
    name
      .replace(/^[^,]+?(?=,| \(\d+\)$|$)/, now)
      .replace(/(?<=, (?:before|after rolling|instead of|after(?! rolling)) ).+?(?= \(\d+\)$|$)/, now);
  const holdings = ({ tracks, uses }: Holdings): Holdings => ({
    tracks: renamedCells(tracks, rename, graph),
    uses: Object.fromEntries(Object.entries(uses).map(([name, used]) => [counterNow(name), used])),
  });
  const { creatures, shared, fight } = snapshot;
  const turn = fight?.turn;
  return {
    ...snapshot,
    creatures: creatures.map((creature) => ({
      ...creature,
      ...holdings(creature),
      sheet: renamedSheet(creature.sheet, rename, graph),
      gained: creature.gained.map(({ feature, timer }) => ({
        feature: now(feature),
        ...(timer && { timer: { ...timer, event: now(timer.event) } }),
      })),
      lost: creature.lost.map(now),
    })),
    shared: holdings(shared),
    ...(turn && { fight: { ...fight, turn: { ...turn, within: turn.within.map(now), usedUp: turn.usedUp.map(now) } } }),
  };
}
