import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/** A pane whose code is fetched when it is first shown. */
export function lazy(load: () => Promise<ComponentType>): ComponentType {
  const loaded = signal<ComponentType | undefined>(undefined);
  const Failed: ComponentType = () => <p class="pane">This part could not be loaded. Reload the page while online.</p>;
  let loading: Promise<unknown> | undefined;
  return () => {
    loading ??= load()
      .catch(() => Failed)
      .then((Pane) => (loaded.value = Pane));
    const Pane = loaded.value;
    return Pane ? <Pane /> : null;
  };
}
