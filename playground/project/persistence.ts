// A browser may clear a site's storage when short of room, unless it has agreed not to.
import { effect, signal } from "@preact/signals";
import { announce } from "../ui/messages.tsx";
import { readLocal, writeLocal } from "./local-values.ts";
import { downloadProject, isStored, projectId } from "./storage.ts";
import { findLesson } from "../model/tour.ts";

export const MAY_BE_CLEARED =
  "This browser may clear your saved work if it runs short of room, or after a long time unused. Download the project to be safe.";

export const isPersistenceRefused = signal(false);

async function request(): Promise<void> {
  // `navigator.storage` is missing over plain HTTP.
  if ("storage" in navigator && (await navigator.storage.persist().catch(() => false))) return;
  isPersistenceRefused.value = true;
  if (readLocal("warned")) return;
  writeLocal("warned", "yes");
  announce("persistence", { text: MAY_BE_CLEARED, actions: { "Download the project": downloadProject } });
}

/** Asks once there is work to keep, since some browsers put the question to the user. */
export function requestPersistence(): void {
  let hasAsked = false;
  effect(() => {
    if (hasAsked || !isStored.value || findLesson(projectId.value)) return;
    hasAsked = true;
    void request();
  });
}
