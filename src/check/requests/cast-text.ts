// Splits the creatures of a command or a form, as people type them: unusual names without brackets, and several
// creatures in one text.
import { quoteName } from "../report.ts";
import type { SymbolTable } from "../symbols.ts";
import { type RosterIdentity, nameInRules, RosterNames } from "./roster.ts";

/** The text between two commas, such as `3 Bandit` or `Speed = 30`. */
interface ListItem {
  text: string;
  /** The leading count with the space after it, or empty. */
  count: string;
  name: string;
}

/** A name with more commas than this needs its brackets. */
const MAX_COMMAS = 3;

const COUNT = /^\d+(?:(?:\s+to\s+|\s*(?:\.\.|[-–])\s*)\d+)?\s+/;

/** Splits at the commas that stand outside brackets and quotes. */
export function splitAtCommas(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of text.match(/\[[^\]]*\]|"[^"]*"|“[^”]*”|[^]/g) ?? []) {
    if (token === "(") depth++;
    if (token === ")") depth--;
    if (depth <= 0 && /^[,，、]$/.test(token)) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

function itemOf(written: string, isName: (text: string) => boolean): ListItem {
  const text = written.trim();
  const count = isName(text) ? "" : (COUNT.exec(text)?.[0] ?? "");
  const name = text.slice(count.length).replace(/^\[(.*)\]$/, "$1");
  return { text: isName(name) && quoteName(name) !== name ? `${count}[${name}]` : text, count, name };
}

/** A name such as `Orc, Elder` is one item, unless each of its parts is a name too. */
export function splitItems(text: string, isName: (text: string) => boolean): ListItem[] {
  const parts = splitAtCommas(text);
  const items: ListItem[] = [];
  while (parts.length > 0) {
    const joined = (length: number): ListItem => itemOf(parts.slice(0, length).join(","), isName);
    const isOneName = (length: number): boolean =>
      isName(joined(length).name) && !parts.slice(0, length).every((part) => isName(itemOf(part, isName).name));
    let length = Math.min(parts.length, MAX_COMMAS + 1);
    while (length > 1 && !isOneName(length)) length--;
    items.push(joined(length));
    parts.splice(0, length);
  }
  return items;
}

/** Splits `Brun, Tough, 2 Orc 1` into `Brun, Tough` and `2 [Orc 1]`, which the grammar can read. */
export function splitCastEntries(text: string, symbols: SymbolTable, roster: RosterNames): string[] {
  const inRules = (name: string): ReturnType<SymbolTable["lookupFuzzy"]> =>
    symbols.lookupFuzzy(nameInRules(name) ?? name);
  const isListed = (name: string): boolean => roster.meanings(name, symbols.lookup(name) !== undefined).length > 0;
  const castEntries: string[][] = [[]];
  let hasCreature = false;
  for (const item of splitItems(text, (name) => isListed(name) || inRules(name) !== undefined)) {
    const form = inRules(item.name)?.form;
    // After a creature, `Goblin` is the heritage, even where a character is called that.
    const isCreature: boolean = form === "creature" || (isListed(item.name) && !(hasCreature && form === "feature"));
    if (castEntries.at(-1)!.length > 0 && (item.count || (isCreature && hasCreature))) {
      castEntries.push([]);
      hasCreature = false;
    }
    castEntries.at(-1)!.push(item.text);
    hasCreature ||= isCreature;
  }
  return castEntries.map((items) => items.join(", "));
}

/** The members of a roster that these texts name, in the roster's order. */
export function membersNamedIn<Member extends RosterIdentity>(
  texts: readonly string[],
  roster: readonly Member[],
): Member[] {
  const names = new RosterNames(roster);
  const isName = (name: string): boolean => names.meanings(name, false).length > 0;
  const named = new Set(
    texts.flatMap((text) => splitItems(text, isName)).flatMap(({ name }) => names.meanings(name, false)),
  );
  return roster.filter((member) => named.has(member));
}
