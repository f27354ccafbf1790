// Keeps the open project in IndexedDB, as the text of a project file. Each save reads, merges and writes in one
// transaction, so two tabs never overwrite each other, and a crash leaves either the old text or the new.
import { batch, computed, effect, signal } from "@preact/signals";
import { createStore, del, entries, get, update } from "idb-keyval";
import type { Project } from "../../src/data/formats.ts";
import { mergeProjects, openProject, projectText } from "../../src/data/projects.ts";
import { RulesError } from "../../src/syntax/diagnostic.ts";
import { project, replaceProject } from "../state.ts";
import { download } from "../ui/download.ts";
import { announce, faultText, withdraw } from "../ui/messages.tsx";
import { freeName, newProject } from "./files.ts";

const FIRST = "first";
const LAST_OPEN = "houserule/project";
const store = createStore("houserule", "projects");
const tabs = new BroadcastChannel("houserule");

export const projectId = signal(FIRST);
/** The project as it was when it last agreed with storage. */
const synced = signal(project.peek());
export const isStored = signal(false);
export const isFailing = signal(false);
export const isSaving = computed(() => project.value !== synced.value && !isFailing.value);

const read = (text: string): Project => openProject({ name: "The project saved in this browser", text });
const fileNameOf = (name: string): string => `${name.trim() || "project"}.houserule.json`;

export const downloadProject = (): void => download(fileNameOf(project.peek().name), projectText(project.peek(), 2));

function sayUnsaved(error: unknown): void {
  const cause =
    error instanceof RulesError
      ? faultText(error)
      : error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This browser's storage is full."
        : "This browser does not let the page store anything.";
  isFailing.value = true;
  announce("storage", {
    tone: "error",
    text: `Your work is not being saved. ${cause} Download the project to keep it.`,
    actions: { "Download the project": downloadProject, "Try again": save },
    lasting: true,
  });
}

/** Each tab goes back to its own project, and a new tab to the latest. Without these stores, that is the first. */
function lastOpen(id?: string): string {
  try {
    if (id !== undefined) for (const place of [sessionStorage, localStorage]) place.setItem(LAST_OPEN, id);
    return sessionStorage.getItem(LAST_OPEN) ?? localStorage.getItem(LAST_OPEN) ?? FIRST;
  } catch {
    return FIRST;
  }
}

function joined(base: Project, ours: Project, theirs: Project): Project {
  const { project: merged, clashes } = mergeProjects(base, ours, theirs);
  return clashes.reduce((all, { name, text }) => {
    const copy = freeName(all.files, `${name}-other-tab`);
    announce(`clash ${name}`, {
      tone: "warning",
      text: `Two tabs changed ${name} at once. The other tab's text is kept among the house rules, as ${copy}.`,
    });
    return { ...all, files: [...all.files, { name: copy, text }] };
  }, merged);
}

/** Takes up what storage now holds, along with whatever was done here since `since`. */
function adopt(stored: Project, since: Project): void {
  const now = project.peek();
  const next = stored === since ? now : joined(since, now, stored);
  batch(() => {
    project.value = next;
    synced.value = now === since ? next : stored;
    isStored.value = true;
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** One at a time, so that a change of project never falls in the middle of a save. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

async function write(): Promise<void> {
  const [id, base, ours] = [projectId.peek(), synced.peek(), project.peek()];
  let merged = ours;
  const merge = (stored?: string): string => {
    if (stored !== undefined && stored !== projectText(base)) merged = joined(base, ours, read(stored));
    const text = projectText(merged);
    // What could not be opened again must not replace what can.
    openProject({ name: "The project", text });
    return text;
  };
  await update(id, merge, store);
  adopt(merged, ours);
  lastOpen(id);
  isFailing.value = false;
  withdraw("storage");
  tabs.postMessage(id);
}

async function writeChanges(): Promise<void> {
  if (project.peek() !== synced.peek()) await write();
}

export const save = (): Promise<void> => inTurn(write).catch(sayUnsaved);

async function takeUpChanges(): Promise<void> {
  const stored = await get<string>(projectId.peek(), store);
  if (stored !== undefined && stored !== projectText(synced.peek())) adopt(read(stored), synced.peek());
}

function show(id: string, opened: Project, stored: boolean): void {
  batch(() => {
    [projectId.value, synced.value, isStored.value] = [id, opened, stored];
    replaceProject(opened);
  });
  if (stored) lastOpen(id);
}

const freshId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const hasUnsavedWork = (): boolean => project.peek() !== synced.peek();
export const flush = (): Promise<void> => inTurn(writeChanges).catch(sayUnsaved);

/** Opens a project beside the others. It is not stored until it is changed or saved. */
export const visit = (opened: Project): Promise<void> => inTurn(async () => show(freshId(), opened, false));

async function load(id: string): Promise<void> {
  const text = await get<string>(id, store);
  try {
    show(id, text === undefined ? newProject() : read(text), text !== undefined);
  } catch (error) {
    show(freshId(), newProject(), false);
    announce("unreadable", {
      tone: "error",
      text: `${faultText(error)} It is left as it is, and this is a new project.`,
      actions: { "Download it": () => download(fileNameOf("recovered"), String(text)) },
    });
  }
}

/** Without an id, the project that was last open. */
export const openSaved = (id = lastOpen()): Promise<void> => inTurn(() => load(id)).catch(sayUnsaved);

export async function savedProjects(): Promise<{ id: string; name: string }[]> {
  const all = await inTurn(() => entries<string, string>(store)).catch(() => []);
  return all.map(([id, text]) => {
    try {
      return { id, name: read(text).name };
    } catch {
      return { id, name: "A project that cannot be opened" };
    }
  });
}

export const deleteSaved = (id: string): Promise<void> => inTurn(() => del(id, store)).catch(sayUnsaved);

export function keepSaved(): void {
  const catchUp = (): void => void inTurn(takeUpChanges).catch(sayUnsaved);
  effect(() => void (project.value !== synced.peek() && flush()));
  tabs.addEventListener("message", ({ data }) => data === projectId.peek() && catchUp());
  // A tab that the browser put to sleep has missed its messages.
  document.addEventListener("visibilitychange", () => !document.hidden && isStored.peek() && catchUp());
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}
