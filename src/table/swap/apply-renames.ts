// Replaces old names with new ones in what users keep: sheets, the rows of an encounter, and snapshots.
import type { IToken } from "chevrotain";
import { lex, T } from "../../../grammar/index.ts";
import { inflectionsOf, quoteName, splitAtCommas } from "../../check/index.ts";
import type { Holdings, Sheet, Snapshot } from "../../data/index.ts";
import { type Graph, OWN_KIND } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";

/** Maps an old name to its new one, and a name that stays to undefined. */
export type Rename = (name: string) => string | undefined;

/** A `Rename` that ignores case and also matches plurals, except a plural that is itself one of the `others`. */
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

/** Every declaration that a sheet or a snapshot can name, less those that a `remove` line has removed. */
export const namedDeclarations = ({ features, stats, happenings, creatures, dice }: Graph) => [
  ...features.filter(({ removed, kind }) => !removed && kind !== OWN_KIND),
  ...stats,
  ...happenings.filter(({ removed, becoming }) => !removed && becoming === undefined),
  ...creatures,
  ...dice,
];

export const declaredNames = (graph: Graph): string[] => namedDeclarations(graph).map(({ name }) => name);

/** The new spelling of a name as it is written, in brackets or not. Undefined if the name stays. */
function respelled(written: string, rename: Rename): string | undefined {
  const to = rename(written.replace(/^\[(.*)\]$/, "$1").replace(/\s+/g, " "));
  return to && quoteName(to);
}

const SEPARATORS = [T.Comma, T.Colon, T.Equals];

/** One item of a list, such as `2 Orc` or `Speed = Level + 1`. What the lexer takes for a comment may end a name: `Rat #2`. */
function renamedItem(text: string, rename: Rename): string {
  const lexed = lex(text, 0);
  const entries: IToken[][] = [[]];
  for (const token of [...lexed.tokens, ...lexed.comments])
    if (SEPARATORS.includes(token.tokenType)) entries.push([]);
    else entries.at(-1)?.push(token);

  let renamed = "";
  let copiedTo = 0;
  const replace = (first: IToken, last: IToken): boolean => {
    const to = respelled(text.slice(first.startOffset, T.endOf(last)), rename);
    if (to === undefined) return false;
    renamed += text.slice(copiedTo, first.startOffset) + to;
    copiedTo = T.endOf(last);
    return true;
  };
  for (const tokens of entries) {
    const [head, second] = tokens;
    const last = tokens.at(-1);
    if (!head || !last) continue;
    const isCounted = head.tokenType === T.Whole && second !== undefined && second.startOffset > T.endOf(head);
    // A name that is a whole entry may lack its capitals, and is then not one token.
    if (replace(isCounted ? second : head, last)) continue;
    for (const token of tokens) if (token.tokenType === T.Name) replace(token, token);
  }
  return renamed + text.slice(copiedTo);
}

/**
 * Text in the language of the rules, such as `2 Orc, Max Hit Points = Level + 1`. Quoted text is left as it is. Items
 * are lexed one by one, so that a `#` or a lone quote in one name does not hide the items after it.
 */
export function renamedText(text: string, rename: Rename): string {
  let commaAt = -1;
  return splitAtCommas(text)
    .map((item) => {
      commaAt += item.length + 1;
      return renamedItem(item, rename) + text.charAt(commaAt);
    })
    .join("");
}

const INDEXED = /^(.+?) for (.+)$/;

/** A field is one name, or two as in `Mastered for Spear`. */
export const renamedField = (field: string, rename: Rename): string =>
  rename(field) ?? field.replace(INDEXED, (_, a: string, b: string) => `${rename(a) ?? a} for ${rename(b) ?? b}`);

/** Renames fields and their values. `graph`, which has the new names, says which values are plain text and must stay. */
function renamedValues<Cell>(cells: Record<string, Cell>, rename: Rename, graph: Graph): Record<string, Cell | string> {
  return Object.fromEntries(
    Object.entries(cells).map(([old, cell]): [string, Cell | string] => {
      const field = renamedField(old, rename);
      if (typeof cell !== "string") return [field, cell];
      const names = [field, field.replace(INDEXED, "$1")].map(keyOf);
      const sort = graph.stats.find(({ name }) => names.includes(keyOf(name)))?.sort;
      if (sort === "text" || sort === "creature") return [field, cell];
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
    ...(values && { values: renamedValues(values, rename, graph) }),
  };
}

/** The creatures keep their own names, because the log and the recorded moves refer to them by those. */
export function renamedSnapshot<Some extends Omit<Snapshot, "settings">>(
  snapshot: Some,
  rename: Rename,
  graph: Graph,
): Some {
  const newName = (name: string): string => rename(name) ?? name;
  // A counter is named as in `Lucky, after rolling Test (2)`: its owner, then the happening of its hook.
  const newCounterName = (name: string): string =>
    name
      .replace(/^[^,]+?(?=,| \(\d+\)$|$)/, newName)
      .replace(/(?<=, (?:before|after rolling|instead of|after(?! rolling)) ).+?(?= \(\d+\)$|$)/, newName);
  const newPileName = (name: string): string => name.replace(/^.+(?='s discards$)/, newName);
  const holdings = ({ tracks, uses }: Holdings): Holdings => ({
    tracks: Object.fromEntries(
      Object.entries(renamedValues(tracks, rename, graph)).map(([name, value]) => [newPileName(name), value]),
    ),
    uses: Object.fromEntries(Object.entries(uses).map(([name, used]) => [newCounterName(name), used])),
  });
  const { creatures, shared, fight, adventure } = snapshot;
  const turn = fight?.turn;
  return {
    ...snapshot,
    creatures: creatures.map((creature) => ({
      ...creature,
      ...holdings(creature),
      sheet: renamedSheet(creature.sheet, rename, graph),
      gained: creature.gained.map(({ feature, timer }) => ({
        feature: newName(feature),
        ...(timer && { timer: { ...timer, event: newName(timer.event) } }),
      })),
      lost: creature.lost.map(newName),
    })),
    shared: holdings(shared),
    ...(adventure && { adventure: { ...adventure, name: newName(adventure.name) } }),
    ...(turn && {
      fight: { ...fight, turn: { ...turn, within: turn.within.map(newName), usedUp: turn.usedUp.map(newName) } },
    }),
  };
}
