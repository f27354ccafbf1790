// Earlier versions of the open project's files. This module watches the project signal, so it sees every change however
// it is made. Versions have a database of their own, and are in no project file or link.
import { effect, signal, untracked } from "@preact/signals";
import { createStore, del, get, set, update } from "idb-keyval";
import type { RulesFile } from "../engine/page.ts";
import { editFile, isBroken, isChecked, ownFiles, stack } from "../state/project.ts";
import { enqueue, isStored, projectId } from "./storage.ts";
import { isWorthKeeping, type Version, withPin, withVersion } from "../model/versions.ts";

type Versions = readonly Version[];

const store = createStore("houserule-history", "versions");
const tabs = new BroadcastChannel("houserule-history");

export const versions = signal<Versions>([]);
export const isHistoryFailing = signal(false);

let latestRequest = 0;

/** Puts the result of a storage request in `versions`, unless a later request has been made. */
function showStored(request: () => Promise<Versions | undefined>): void {
  const number = ++latestRequest;
  enqueue(request).then(
    (stored) => stored && number === latestRequest && (versions.value = stored),
    () => (isHistoryFailing.value = true),
  );
}

function load(): void {
  const id = projectId.peek();
  showStored(() => get<Versions>(id, store));
}

/** The change is shown at once, and made again to what is stored, which another tab may have added to. */
function updateVersions(change: (versions: Versions) => Versions): void {
  const id = projectId.peek();
  const shown = change(versions.peek());
  versions.value = shown;
  // A link that is only being read leaves nothing in the browser.
  const isUnsavedLink = (): boolean =>
    id === projectId.peek() && !isStored.peek() && ownFiles.peek() === filesAtOpening;
  showStored(async () => {
    if (isUnsavedLink()) return undefined;
    let result = shown;
    await update<Versions>(id, (stored) => (result = stored ? change(stored) : shown), store);
    isHistoryFailing.value = false;
    tabs.postMessage(id);
    return result;
  });
}

/** The files as the project opened with them. */
let filesAtOpening: readonly RulesFile[] = [];
/** The files in play when the rules were last found to have errors. */
let brokenFiles: readonly RulesFile[] = [];

export function versionOf({ name, text }: RulesFile): Version {
  return { name, text, time: Date.now(), broken: brokenFiles.some((file) => file.name === name && file.text === text) };
}

const keep = (version: Version): void => updateVersions((all) => withVersion(all, version));

/** Writes a file, and keeps its present text however little the two differ. */
export function replaceText(name: string, text: string): void {
  const old = ownFiles.peek().find((file) => file.name === name);
  if (old && old.text !== text) keep(versionOf(old));
  editFile(name, text);
}

/** One version is pinned among the files in play. Without a version, none is. */
export function pin(version?: Version): void {
  const names = stack.peek().map(({ name }) => name);
  updateVersions((all) => withPin(all, names, version));
}

/** Deletes a project's versions. Returns a function that puts them back. */
export async function deleteVersions(id: string): Promise<() => Promise<void>> {
  const deleted = await enqueue(async () => {
    const stored = await get<Versions>(id, store);
    await del(id, store);
    return stored;
  }).catch(() => undefined);
  return async () => deleted && enqueue(() => set(id, deleted, store)).catch(() => undefined);
}

function keepReplaced(before: readonly RulesFile[], after: readonly RulesFile[]): void {
  const texts = new Map(after.map(({ name, text }) => [name, text]));
  for (const file of before) {
    const next = texts.get(file.name);
    if (next === file.text) continue;
    const version = versionOf(file);
    if (isWorthKeeping(versions.peek(), version, next)) keep(version);
  }
}

export function keepHistory(): void {
  let last: { id: string; files: readonly RulesFile[]; stored: boolean } | undefined;
  effect(() => {
    const before = last;
    const now = { id: projectId.value, files: ownFiles.value, stored: isStored.value };
    last = now;
    untracked(() => {
      if (before?.id !== now.id) {
        filesAtOpening = now.files;
        versions.value = [];
        return load();
      }
      keepReplaced(before.files, now.files);
      // When an unstored project is first saved, the versions that it has gathered are stored too.
      if (now.stored && !before.stored && versions.value.length > 0) updateVersions((all) => all);
    });
  });
  effect(() => {
    if (isChecked.value) brokenFiles = isBroken.value ? stack.value : [];
  });
  tabs.addEventListener("message", ({ data }) => data === projectId.peek() && load());
}
