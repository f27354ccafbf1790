// Registers the service worker, and tells the user of a new version or of files that will not work offline.
import { flush } from "./storage.ts";
import { announce, withdraw } from "../ui/messages.tsx";

let registration: ServiceWorkerRegistration | undefined;

/** The check fails while offline, which is not worth reporting. */
export const checkForUpdate = (): void => void registration?.update().catch(() => undefined);

function sayIncomplete(text: string): void {
  announce("offline", { tone: "warning", text: `${text} The next visit tries again.` });
}

function sayMissing(files: readonly string[]): void {
  if (files.length === 0) return withdraw("offline");
  const others = files.length > 1 ? ` and ${files.length - 1} more` : "";
  sayIncomplete(`Part of this page will not work offline: its host did not supply ${files[0]}${others}.`);
}

const sayNotStored = (): void => sayIncomplete("This page could not be stored, so it will not work offline.");

function watchRegistration(workers: ServiceWorkerContainer, registered: ServiceWorkerRegistration): void {
  function offer(): void {
    const { waiting, active } = registered;
    if (!waiting || !active) return;
    const actions = { "Use it now": () => waiting.postMessage("take over") };
    announce("update", { text: "A new version of Houserule is ready.", actions });
  }
  function watch(): void {
    const worker = registered.installing;
    worker?.addEventListener("statechange", () => {
      if (worker.state === "redundant" && !registered.active) sayNotStored();
      else offer();
    });
  }
  offer();
  watch();
  registered.addEventListener("updatefound", watch);

  // On a first visit, the first worker to take control holds the version that is already running.
  let isFirstWorker = !registered.active;
  workers.addEventListener("controllerchange", () => {
    // The old version's files go with it, so every tab must move on.
    if (!isFirstWorker) void flush().then(() => location.reload());
    isFirstWorker = false;
  });
  workers.addEventListener("message", ({ data }: MessageEvent<{ missing: string[] }>) => sayMissing(data.missing));
  void workers.ready.then(({ active }) => active?.postMessage("check"));
  document.addEventListener("visibilitychange", () => !document.hidden && checkForUpdate());
}

/** Where a browser allows no service worker, the page still works online. */
export async function workOffline(): Promise<void> {
  if (!import.meta.env.PROD || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  try {
    // The address is relative to the page, not to this module.
    registration = await workers.register("./service-worker.js");
  } catch {
    if (!workers.controller) sayNotStored();
  }
  if (registration) watchRegistration(workers, registration);
}
