// Sheets that were closed without being saved or cancelled. They last until the page is closed.
import { computed, signal } from "@preact/signals";
import type { Sheet } from "../engine/page.ts";
import { projectId } from "../project/storage.ts";
import { game } from "../state/project.ts";

/** Stands for the name of a character who has never been saved. */
export const UNSAVED = "";

type Drafts = ReadonlyMap<string, Sheet>;

const all = signal<ReadonlyMap<string, Drafts>>(new Map());
const scope = computed(() => `${projectId.value}/${game.value}`);

/** The drafts of this project and game, by the name that each character is saved under. */
export const drafts = computed((): Drafts => all.value.get(scope.value) ?? new Map());

export function setDraft(name: string, sheet: Sheet | undefined): void {
  const here = new Map(drafts.peek());
  if (sheet) here.set(name, sheet);
  else here.delete(name);
  all.value = new Map(all.peek()).set(scope.peek(), here);
}
