import { flush } from "./project/storage.ts";
import { announce } from "./ui/messages.tsx";

async function register(workers: ServiceWorkerContainer): Promise<void> {
  const registration = await workers.register("./service-worker.js");
  if (!workers.controller) return;
  const offer = (): void => {
    const { waiting } = registration;
    if (!waiting) return;
    const actions = { "Use it now": () => waiting.postMessage("take over") };
    announce("update", { text: "A new version of Houserule is ready.", actions });
  };
  const watch = (): void => registration.installing?.addEventListener("statechange", offer);
  offer();
  watch();
  registration.addEventListener("updatefound", watch);
  // The old version's files go with it, so every tab must move on.
  workers.addEventListener("controllerchange", () => void flush().then(() => location.reload()));
}

/** Where a browser allows no service worker, the page still works online. */
export function workOffline(): void {
  if (import.meta.env.PROD && "serviceWorker" in navigator) register(navigator.serviceWorker).catch(() => undefined);
}
