import { effect } from "@preact/signals";
import type { Project } from "../../src/data/formats.ts";
import { fragmentOf, isShareLink, openFragment } from "../../src/data/links.ts";
import { showResults } from "../navigation.ts";
import { project, scene, setup, stack } from "../state.ts";
import { sheetsIn } from "../table/roster.ts";
import { announce, ask, faultText, withdraw } from "../ui/messages.tsx";
import { flush, hasUnsavedWork, isStored, openSaved, projectId, save, visit } from "./storage.ts";

/** Only the rules in play, the scene and those who are in it: no other file, and nobody's notes. */
function sharedPart({ name, game, files }: Project): Project {
  const { scene: _scene, ...rules } = setup.peek();
  const encounter = scene.peek();
  return {
    name,
    game,
    files: files.filter((file) => stack.peek().some((used) => used.name === file.name)),
    setups: [rules],
    characters: sheetsIn(encounter?.sides.flat() ?? []).map(({ notes: _notes, ...sheet }) => ({ ...sheet, game })),
    scene: encounter && { ...encounter, game },
  };
}

export const shareLink = async (): Promise<string> =>
  new URL(await fragmentOf(sharedPart(project.peek())), location.href.split(/[?#]/)[0]).href;

/** Whether the open project may give way to another. */
export async function mayLeave(): Promise<boolean> {
  await flush();
  if (!hasUnsavedWork()) return true;
  const text = "This project could not be saved. Unless you have downloaded it, your changes will be lost.";
  return (await ask({ title: "Leave this project?", text, answers: ["Leave it"], destroys: true })) !== undefined;
}

const dropFragment = (): void => history.replaceState(history.state, "", location.pathname + location.search);

/** A link opens as a project of its own, so it cannot touch the reader's. */
export async function followLink(): Promise<void> {
  const fragment = location.hash;
  if (!isShareLink(fragment)) return;
  try {
    const shared = await openFragment(fragment);
    if (!(await mayLeave())) return dropFragment();
    await visit({ ...shared, name: `${shared.name.replace(/ \(shared\)$/, "")} (shared)` });
  } catch (error) {
    dropFragment();
    return announce("link", { tone: "error", text: `${faultText(error)} Your own work is as you left it.` });
  }
  if (project.peek().scene) showResults("table");
  const id = projectId.peek();
  announce("link", {
    text: "This link opened as a project of its own. Your other work is untouched.",
    actions: { "Keep it": save, "Back to my project": () => openSaved() },
  });
  // Until it is stored, the fragment is what brings it back after a reload.
  const stop = effect(() => {
    if (projectId.value === id && !isStored.value) return;
    if (location.hash === fragment) dropFragment();
    withdraw("link");
    queueMicrotask(() => stop());
  });
}
