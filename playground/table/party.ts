// The party at the table, as the encounter and the characters see it.
import { batch, computed, signal } from "@preact/signals";
import { type Advancement, keyOf, type Sheet, stemOf, unnumbered } from "../engine/page.ts";
import { game } from "../state/project.ts";
import { announce } from "../ui/messages.tsx";
import { queueOverride, tableTask } from "./game.ts";
import { nameResolver, replaceSheets, roster } from "./roster.ts";
import { rewriteRows } from "./scene.ts";
import type { TableState } from "./table.worker.ts";

/** The game at the table, unless it is of another game than the chosen one. */
const table = computed((): TableState | undefined => {
  const state = tableTask.answer.value;
  return state?.sources.some(({ name }) => stemOf(name) === game.value) ? state : undefined;
});

/** The table, if it has a party that could go on to another encounter now. */
export const tableBetweenFights = computed(() => {
  const state = table.value;
  return state?.party && state.view.creatures.some(({ side, out }) => side === 1 && !out) ? state : undefined;
});

export const keepsParty = signal(true);
tableTask.answer.subscribe(() => (keepsParty.value = true));

/** The table whose party is side 1 of the encounter that is being set up. */
export const continuing = computed(() => (keepsParty.value ? tableBetweenFights.value : undefined));

/** Writes advancement on the characters' sheets. One of the rules' creatures becomes a character of the project. */
export function keepAdvancement(party: readonly Advancement[]): void {
  const names = party.map(({ sheet }) => sheet.name);
  const sheets = party.map(({ sheet }): Sheet => {
    const notes = roster.peek().find(({ name }) => keyOf(name) === keyOf(sheet.name))?.notes;
    return { ...sheet, ...(notes && { notes }) };
  });
  batch(() => {
    for (const sheet of sheets) replaceSheets([sheet.name], [sheet]);
    rewriteRows((row, side) => nameResolver.peek().disambiguated(row, side === 0 ? "roster" : "rules", names));
    for (const { sheet } of party) queueOverride({ do: "sheet", creature: sheet.name, sheet });
  });
}

/** Passes an edited sheet on to each creature that sat down with the old one. */
export function sendToTable(old: Sheet, sheet: Sheet): void {
  const state = table.peek();
  const seated = (state?.saved.now.creatures ?? [])
    .map((creature) => creature.sheet)
    .filter(({ name, from }) => (name === old.name || unnumbered(name) === old.name) && from === old.from);
  if (!state || seated.length === 0) return;
  for (const { name } of seated) queueOverride({ do: "sheet", creature: name, sheet });
  const when = state.view.atRest ? "" : " once the action under way is over";
  announce("sheet", { text: `The new sheet goes to ${old.name} at the table${when}. Wounds stay.`, ofProject: true });
}
