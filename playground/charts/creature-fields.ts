// The fields of a form that name creatures.
import { computed, type ReadonlySignal } from "@preact/signals";
import type { ResultsView } from "../state/navigation.ts";
import { nameResolver } from "../table/roster.ts";
import { formFor } from "./pane-parts.tsx";

export const rowsOf = (text: string): string[] => text.split("\n").filter((line) => line.trim());

export const eachRow = (text: string, rewrite: (row: string) => string): string =>
  text.split("\n").map(rewrite).join("\n");

/**
 * A form whose `named` fields hold creatures, one to a line. It records which characters the fields meant when they
 * were filled in, so that a character who is added later does not replace a creature of that name in the rules.
 */
export function formWithCreatures<Field extends string, Fields extends Record<Field, string>>(
  view: ResultsView,
  named: readonly Field[],
  defaults: () => Fields,
): [ReadonlySignal<Fields>, (some: Partial<Fields>) => void] {
  const [stored, store] = formFor<Fields & { characters?: string[] }>(view, defaults);
  const rowsIn = (fields: Fields): string[] => named.flatMap((field) => rowsOf(fields[field]));
  const form = computed((): Fields => {
    const fields = stored.value;
    const newcomers = nameResolver.value
      .ambiguousIn(rowsIn(fields))
      .filter((name) => !fields.characters?.includes(name));
    const disambiguate = (row: string): string => nameResolver.value.disambiguated(row, "rules", newcomers);
    return { ...fields, ...Object.fromEntries(named.map((field) => [field, eachRow(fields[field], disambiguate)])) };
  });
  function fill(some: Partial<Fields>): void {
    const fields = { ...form.peek(), ...some };
    store({ ...fields, characters: nameResolver.peek().charactersIn(rowsIn(fields)) });
  }
  return [form, fill];
}

/** Each line is a later fight, rest or adventure, and `+` joins the foes of one fight. */
export const stagesOf = (text: string): string[][] =>
  rowsOf(text).map((line) => line.split(/\s\+\s/).map((who) => who.trim()));
