// Going from one project to another. Each entry of the tab's history names its project, for Back and for a reload.
import { effect } from "@preact/signals";
import { isShareLink, openFragment, type Project } from "../engine/page.ts";
import { writeHistoryState, readHistoryState, showResults } from "../state/navigation.ts";
import { checkForUpdate } from "./offline.ts";
import { project } from "../state/project.ts";
import { announce, ask, errorText, withdraw } from "../ui/messages.tsx";
import { diagnosticsOf } from "../workers/task.ts";
import { newProject, titleOf } from "../model/files.ts";
import { readLocal, writeLocal } from "./local-values.ts";
import { flush, hasUnsavedWork, isStored, openSaved, projectId, save, savedProjects, openUnstored } from "./storage.ts";
import { findLesson, lessonProject } from "../model/tour.ts";

/** The id of the project that a first visit starts with. */
const FIRST = "first";
/** The key of the local value that names the project which a new tab opens. */
const LATEST = "project";
/** The key of the local value that names the user's own project. Links and lessons lead back to it. */
const HOME = "home";

const readTabOrLocal = (name: string): string | undefined => readLocal(name, "tab") ?? readLocal(name);
const homeId = (): string => readTabOrLocal(HOME) ?? readTabOrLocal(LATEST) ?? FIRST;

/** Whether the open project may give way to another. */
async function mayLeave(): Promise<boolean> {
  await flush();
  if (!hasUnsavedWork()) return true;
  const text = "This project could not be saved. Unless you have downloaded it, your changes will be lost.";
  return (await ask({ title: "Leave this project?", text, answers: ["Leave it"], destroys: true })) !== undefined;
}

/** Opens a project, and returns whether it exists. A lesson and the first project exist before they are stored. */
function open(id: string): Promise<boolean> {
  const lesson = findLesson(id);
  return openSaved(id, lesson ? lessonProject(lesson) : id === FIRST ? newProject() : undefined);
}

/** Opens that project, or another if it has been deleted. */
async function openOrFallBack(id: string): Promise<void> {
  if (await open(id)) return;
  const other = (await savedProjects()).find((one) => one.project && one.id !== projectId.peek());
  await open(other?.id ?? FIRST);
}

const plainAddress = (): string => location.pathname + location.search;
const dropFragment = (): void => history.replaceState(history.state, "", plainAddress());

function makeHome(): void {
  if (!findLesson(projectId.peek())) writeLocal(HOME, projectId.peek());
}

/** Leaves the open project for another. Returns false if the user chose to stay. */
async function leaveFor(openNext: () => Promise<unknown>): Promise<boolean> {
  if (!(await mayLeave())) return false;
  history.pushState(history.state, "", plainAddress());
  await openNext();
  makeHome();
  return true;
}

export const switchTo = (id: string): Promise<boolean> => leaveFor(() => openOrFallBack(id));
export const goHome = (): Promise<boolean> => switchTo(homeId());

async function withFreeName(added: Project): Promise<Project> {
  const taken = new Set((await savedProjects()).map(({ name }) => name));
  let { name } = added;
  for (let count = 2; taken.has(name); count++) name = `${added.name} ${count}`;
  return { ...added, name };
}

/** Stores a project beside the others, and opens it. */
export const addProject = (added: Project): Promise<boolean> =>
  leaveFor(async () => openUnstored(await withFreeName(added)).then(save));

/** A game or a file of the user's belongs in their own project, so an open lesson is left for it. */
export async function leaveTour(): Promise<boolean> {
  const lesson = findLesson(projectId.peek());
  if (!lesson) return true;
  if (!(await goHome())) return false;
  announce("lesson", {
    text: `You are back in your own project. The tour waits at lesson ${titleOf(lesson)}.`,
    actions: { "Back to the lesson": () => switchTo(lesson.name) },
  });
  return true;
}

function refuseLink(error: unknown): void {
  const isNewer = diagnosticsOf(error).some(({ code }) => code === "newer-version");
  if (isNewer) checkForUpdate();
  else dropFragment();
  const fate = isNewer ? "The link stays in the address bar, and opens after the update. " : "";
  announce("link", { tone: "error", text: `${errorText(error)} ${fate}Your own work is as you left it.` });
}

/** A link opens as a project of its own, so it cannot touch the reader's. */
async function followLink(fragment: string): Promise<void> {
  try {
    const shared = await openFragment(fragment);
    if (!(await mayLeave())) return dropFragment();
    const name = `${shared.name.replace(/ \(shared\)(?: \d+)?$/, "")} (shared)`;
    await openUnstored(await withFreeName({ ...shared, name }));
  } catch (error) {
    return refuseLink(error);
  }
  if (project.peek().scene) showResults("table");
  const id = projectId.peek();
  async function keep(): Promise<void> {
    withdraw("link");
    await save();
    makeHome();
  }
  announce("link", {
    text: "This link opened as a project of its own. Your other work is untouched.",
    actions: { "Keep it": keep, "Back to my project": goHome },
    ofProject: true,
  });
  // Until it is stored, the fragment is what brings it back after a reload.
  const stop = effect(() => {
    const isOpen = projectId.value === id;
    if (isOpen && !isStored.value) return;
    if (isOpen && location.hash === fragment) dropFragment();
    queueMicrotask(() => stop());
  });
}

/** Opens the project of a history entry, after Back, Forward, or a link pasted into this tab. */
async function followEntry(id: string | undefined, fragment: string): Promise<void> {
  if (isShareLink(fragment)) await followLink(fragment);
  else if (id !== undefined && id !== projectId.peek() && (await mayLeave()) && !(await open(id)))
    announce("link", { text: "The project that was open there has been deleted.", ofProject: true });
  writeHistoryState({ project: projectId.peek() });
}

/** Each tab goes back to its own project, and a new tab to the latest. */
async function openAtStart(): Promise<void> {
  const fragment = location.hash;
  const reloaded = readHistoryState("project");
  await openOrFallBack(reloaded ?? readTabOrLocal(LATEST) ?? FIRST);
  if (readTabOrLocal(HOME) === undefined || (reloaded === undefined && !isShareLink(fragment))) makeHome();
  // Whatever other tabs choose later, this one keeps its home.
  else if (readLocal(HOME, "tab") === undefined) writeLocal(HOME, homeId());
  if (isShareLink(fragment)) await followLink(fragment);
}

/** Opens the project that the address stands for, and goes on following Back and Forward. */
export async function followAddress(): Promise<void> {
  // One at a time and from the start, so that Back is heard while the page loads, and the last press wins.
  let following = openAtStart();
  addEventListener("popstate", () => {
    const id = readHistoryState("project");
    const { hash } = location;
    following = following.then(() => followEntry(id, hash));
  });
  await following;
  projectId.subscribe((id) => writeHistoryState({ project: id }));
  effect(() => {
    if (project.value && isStored.value && !findLesson(projectId.value)) writeLocal(LATEST, projectId.value);
  });
}
