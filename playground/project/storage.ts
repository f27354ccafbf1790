// Keeps the open project in IndexedDB, as the text of a project file. Each save reads, merges and writes in one
// transaction, so two tabs never overwrite each other, and a crash leaves either the old text or the new.
import { batch, computed, effect, signal } from "@preact/signals";
import { createStore, del, entries, get, update, type UseStore } from "idb-keyval";
import { mergeProjects, openProject, type Project, projectText, RulesError } from "../engine/page.ts";
import { project, replaceProject } from "../state/project.ts";
import { download } from "../ui/download.ts";
import { announce, errorText, withdraw, withdrawProjectMessages } from "../ui/messages.tsx";
import { freeName, newProject } from "../model/files.ts";
import { readLocal, writeLocal } from "./local-values.ts";
import { findLesson } from "../model/tour.ts";

const projects = createStore("houserule", "projects");
const lessons = createStore("houserule-tour", "lessons");
const storeOf = (id: string): UseStore => (findLesson(id) ? lessons : projects);
const tabs = new BroadcastChannel("houserule");

export const projectId = signal("");
/** The project as it was when it last agreed with storage. */
const synced = signal(project.peek());
export const isStored = signal(false);
export const isSaveFailing = signal(false);
export const isSaving = computed(() => project.value !== synced.value && !isSaveFailing.value);

const read = (text: string): Project => openProject({ name: "The project saved in this browser", text });
const fileNameOf = (name: string): string => `${name.trim() || "project"}.houserule.json`;

export const downloadProject = (): void => download(fileNameOf(project.peek().name), projectText(project.peek(), 2));

function reportSaveError(error: unknown): void {
  const cause =
    error instanceof RulesError
      ? errorText(error)
      : error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This browser's storage is full."
        : "This browser does not let the page store anything.";
  isSaveFailing.value = true;
  announce("storage", {
    tone: "error",
    text: `Your work is not being saved. ${cause} Download the project to keep it.`,
    actions: { "Download the project": downloadProject, "Try again": save },
    lasting: true,
  });
}

function mergeWithCopies(base: Project, ours: Project, theirs: Project): Project {
  const { project: merged, clashes } = mergeProjects(base, ours, theirs);
  return clashes.reduce((all, { name, text }) => {
    const copy = freeName(all.files, `${name}-other-tab`);
    announce(`clash ${name}`, {
      tone: "warning",
      text: `Two tabs changed ${name} at once. The other tab's text is kept among the house rules, as ${copy}.`,
      ofProject: true,
    });
    return { ...all, files: [...all.files, { name: copy, text }] };
  }, merged);
}

/** Merges the stored project into the open one. `since` is the version that both started from. */
function adopt(stored: Project, since: Project): void {
  const now = project.peek();
  const next = stored === since ? now : mergeWithCopies(since, now, stored);
  batch(() => {
    project.value = next;
    synced.value = now === since ? next : stored;
    isStored.value = true;
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** Runs storage work in order, so that a change of project never falls in the middle of a save. */
export function enqueue<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work);
  queue = done.catch(() => undefined);
  return done;
}

async function write(): Promise<void> {
  const id = projectId.peek();
  const base = synced.peek();
  const ours = project.peek();
  let merged = ours;
  const merge = (stored?: string): string => {
    if (stored !== undefined && stored !== projectText(base)) merged = mergeWithCopies(base, ours, read(stored));
    const text = projectText(merged);
    // What could not be opened again must not replace what can.
    openProject({ name: "The project", text });
    return text;
  };
  await update(id, merge, storeOf(id));
  adopt(merged, ours);
  writeLocal(`changed/${id}`, String(Date.now()));
  withdraw("deleted elsewhere");
  isSaveFailing.value = false;
  withdraw("storage");
  tabs.postMessage(id);
}

async function writeChanges(): Promise<void> {
  if (project.peek() !== synced.peek()) await write();
}

export const save = (): Promise<void> => enqueue(write).catch(reportSaveError);

async function loadChanges(): Promise<void> {
  const id = projectId.peek();
  const stored = await get<string>(id, storeOf(id));
  if (stored === undefined) return reportDeleted();
  withdraw("deleted elsewhere");
  if (stored === projectText(synced.peek())) isStored.value = true;
  else adopt(read(stored), synced.peek());
}

function reportDeleted(): void {
  if (!isStored.peek()) return;
  isStored.value = false;
  announce("deleted elsewhere", {
    tone: "warning",
    text: "This project was deleted in another tab. It will be gone when you leave it, unless you keep it or change it.",
    actions: { "Keep it": save, "Download the project": downloadProject },
    lasting: true,
    ofProject: true,
  });
}

async function show(id: string, opened: Project, stored: boolean): Promise<void> {
  // The user may have gone on typing while the next project was read.
  while (hasUnsavedWork() && !isSaveFailing.peek()) await write();
  batch(() => {
    withdrawProjectMessages();
    projectId.value = id;
    synced.value = opened;
    isStored.value = stored;
    replaceProject(opened);
  });
}

const freshId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const hasUnsavedWork = (): boolean => project.peek() !== synced.peek();
export const flush = (): Promise<void> => enqueue(writeChanges).catch(reportSaveError);

/** Opens a project beside the others. It is not stored until it is changed or saved. */
export const openUnstored = (opened: Project): Promise<void> => enqueue(() => show(freshId(), opened, false));

async function showText(id: string, text: string): Promise<void> {
  let opened: Project;
  try {
    opened = read(text);
  } catch (error) {
    await show(freshId(), newProject(), false);
    return announce("unreadable", {
      tone: "error",
      text: `${errorText(error)} It is left as it is, and this is a new project.`,
      actions: { "Download it": () => download(fileNameOf("recovered"), text) },
    });
  }
  await show(id, opened, true);
}

/** Opens what is stored under an id, or else `unstored`. Says whether there was either. */
export function openSaved(id: string, unstored?: Project): Promise<boolean> {
  return enqueue(async () => {
    let text: string | undefined;
    try {
      text = await get<string>(id, storeOf(id));
    } catch (error) {
      reportSaveError(error);
    }
    if (text !== undefined && id === projectId.peek()) await loadChanges();
    else if (text !== undefined) await showText(id, text);
    else if (unstored) await show(id, unstored, false);
    return text !== undefined || unstored !== undefined;
  }).catch((error: unknown) => (reportSaveError(error), true));
}

export interface SavedProject {
  id: string;
  name: string;
  /** Absent if it cannot be opened. */
  project?: Project;
  /** When it was last saved, if that is known. */
  changed?: number;
}

/** Every stored project, with the most recently changed first. */
export async function savedProjects(): Promise<SavedProject[]> {
  const all = await enqueue(() => entries<string, string>(projects)).catch(() => []);
  const saved = all.map(([id, text]): SavedProject => {
    try {
      const opened = read(text);
      return { id, name: opened.name, project: opened, changed: Number(readLocal(`changed/${id}`)) || undefined };
    } catch {
      return { id, name: "A project that cannot be opened" };
    }
  });
  return saved.sort((one, other) => (other.changed ?? 0) - (one.changed ?? 0));
}

/** Deletes a stored project. Returns a function that puts it back, or nothing if the deletion failed. */
export function deleteSaved(id: string): Promise<(() => Promise<void>) | void> {
  async function putBack(text: string): Promise<void> {
    // Another tab may have kept it meanwhile, and changed it.
    await update<string>(id, (stored) => stored ?? text, projects);
    tabs.postMessage(id);
  }
  return enqueue(async () => {
    const text = await get<string>(id, projects);
    await del(id, projects);
    writeLocal(`changed/${id}`);
    tabs.postMessage(id);
    return async () => (text === undefined ? undefined : enqueue(() => putBack(text)).catch(reportSaveError));
  }).catch(reportSaveError);
}

export function startAutosave(): void {
  const catchUp = (): void => void enqueue(loadChanges).catch(reportSaveError);
  // The save waits a microtask, so that History stores the replaced version before the change itself is stored.
  effect(() => void (project.value !== synced.peek() && Promise.resolve().then(flush)));
  tabs.addEventListener("message", ({ data }) => data === projectId.peek() && catchUp());
  // A tab that the browser put to sleep has missed its messages.
  document.addEventListener("visibilitychange", () => !document.hidden && isStored.peek() && catchUp());
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}
